"""What the preview says about a record, a problem or a stance."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.rule import Rule
from rich.text import Text

from adrtui.checks.agenda import still_deferred_until
from adrtui.checks.blockers import blockers as blockers_of
from adrtui.formats.record.placeholders import sections_with_leftovers
from adrtui.model.findings import ERROR, Finding
from adrtui.model.messages import Display
from adrtui.model.names import file_of
from adrtui.model.record import RETIRED, UNDECIDED, Record, Status
from adrtui.model.stances import Stance
from adrtui.publishing.view import headline
from adrtui.repository.repository import Repository
from adrtui.rules import acceptance
from adrtui.rules.acceptance import Blocker
from adrtui.rules.search import readable_snippet, words_of
from adrtui.text.plain import counted, listed
from adrtui.tui import theme
from adrtui.tui.details import Details
from adrtui.tui.relations import relation_lines, with_glyph
from adrtui.tui.theme import plain

_MOST_PROBLEMS = 3
FLOW_FOR_RULE = {
    "duplicate-number": "renumber",
    "missing-status": "retrofit",
    "missing-section": "retrofit",
    "pugh-sum": "pugh",
}
"""For findings with no automatic repair, the flow that helps."""


class Subject(NamedTuple):
    """The row that the preview shows, with what is needed to describe it."""

    repository: Repository
    details: Details
    row: Any
    display: Display
    query: str = ""
    has_panes: bool = False


class Markdown(NamedTuple):
    """A page that is no record, such as the minutes."""

    text: str


def page(subject: Subject) -> Iterator[RenderableType]:
    """Yield the preview of a row, piece by piece. With no row and no records, yield the welcome."""
    repository, row, display = subject.repository, subject.row, subject.display
    if isinstance(row, Record):
        yield from _record(subject, row)
    elif isinstance(row, Finding):
        yield from _finding(repository, row, display)
    elif isinstance(row, Stance):
        yield from _stance(subject, row)
    elif isinstance(row, Markdown):
        from adrtui.tui.prose import formatted

        yield from formatted(row.text)
    elif not repository.log.records:
        yield _welcome(repository, display)


def _welcome(repository: Repository, display: Display) -> Text:
    first_log = repository.folders[0] if repository.folders else ""
    folder = display.path(first_log or repository.conventions("").style.folder)
    return Text("\n").join(
        [
            Text("\nWelcome to adr\n", "bold"),
            plain(
                "This repository has no decision records yet. "
                "A record says what was decided and why, for whoever wonders later.\n"
            ),
            theme.keys(("n", f"Write the first one, in {folder}")),
            theme.keys(("?", "See every key")),
            plain(
                "\nNothing is written until you have seen it and said yes. "
                "If the records are somewhere else, start with adr --dir FOLDER.",
                theme.MUTED,
            ),
        ]
    )


def _record(subject: Subject, record: Record) -> Iterator[RenderableType]:
    from adrtui.tui.prose import prose

    repository, details, display = subject.repository, subject.details, subject.display
    number = f"{record.id}  " if record.number is not None else ""
    yield Text.assemble(plain(number, theme.MUTED), _with_code(record.title, "bold"))
    facts = [theme.badge(record)]
    if record.reviewed is False:
        facts.append(plain("unreviewed", theme.WARNING))
    facts += [plain(each) for each in headline(record)]
    if note := details.git_notes.get(record.path):
        facts.append(plain(note, theme.MUTED))
    yield _on_one_line(Text(" · ", theme.MUTED).join(facts))
    if decision := repository.decision_of(record):
        yield _Quoted(_with_code(decision, theme.MUTED if record.status in RETIRED else ""))
    if record.status in UNDECIDED and not repository.tree.moment:
        yield from _readiness(repository, details, record, display)
    yield from _problems(details, record, display)
    if record.status is Status.ACCEPTED:
        yield from _confirmation(details, record)
    if record.path in details.due:
        yield plain(f"! {display.words(details.due[record.path])} V marks it as looked at.", theme.WARNING)
    yield from relation_lines(repository.log, details.mentions, record)
    if record.status in UNDECIDED and details.searched:
        # A line each, so that they leave room for the record itself.
        yield from map(_on_one_line, _not_mentioned(repository, record, not subject.has_panes))
    text = repository.text_or_empty(record.path)
    if hit := readable_snippet(text, record, subject.query):
        yield Text.assemble(("/ ", f"bold {theme.ACCENT}"), theme.with_hits(hit, words_of(subject.query)))
    yield Rule(_pane_keys(details, record) if subject.has_panes else "", style=theme.MUTED, align="left")
    yield from prose(record.path, text)


class _Quoted:
    """Text with a bar down its left side."""

    def __init__(self, text: Text) -> None:
        self._text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self._text.wrap(console, max(1, options.max_width - 2)):
            line.rstrip()
            yield Text.assemble(("▌ ", theme.ACCENT), line)


def _with_code(text: str, style: str) -> Text:
    """A title or a deciding sentence has no markup left but the backticks around code."""
    pieces = re.split(r"``([^`]++)``|`([^`]++)`", text)
    return Text(style=style).join(plain(piece, "cyan" if at % 3 else "") for at, piece in enumerate(pieces) if piece)


def _on_one_line(line: Text) -> Text:
    line.no_wrap, line.overflow = True, "ellipsis"
    return line


def _pane_keys(details: Details, record: Record) -> Text:
    ties = len(details.code(record))
    return theme.keys(("c", f"Code {ties}" if ties else "Code"), ("H", "History"), ("w", "Related"))


def _not_mentioned(repository: Repository, record: Record, in_full: bool) -> list[Text]:
    """The closest decisions that a proposal says nothing of. Beside the list, a key leads to more."""
    from adrtui.checks.related import unmentioned

    if not (matches := unmentioned(repository, record)):
        return []
    if not in_full:
        names = ", ".join(each.record.id for each in matches)
        return [
            Text.assemble(("w ", f"bold {theme.ACCENT}"), plain("close, not mentioned ", theme.MUTED), plain(names))
        ]
    lines = [Text("The closest decisions that it does not mention", "bold")]
    for match in matches:
        decision = plain(f" “{match.decision}”" if match.decision else "", theme.MUTED)
        lines.append(Text.assemble(with_glyph(match.record), decision))
    return lines


def _readiness(repository: Repository, details: Details, record: Record, display: Display) -> Iterator[Text]:
    """Say whether an undecided record can be accepted, and what that would unblock."""
    if day := still_deferred_until(repository, record):
        yield plain(f"– Deferred until {day}, so triage passes over it", theme.MUTED)
    facts = details.facts.get(record.path)
    unblocks = _unblocks(repository, details, record)
    if blockers := blockers_of(repository, record):
        for blocker in blockers[:5]:
            yield plain(f"✕ {_blocker_text(blocker, record, display)}", theme.BAD)
        if unblocks:
            yield plain(f"  Once accepted: {unblocks}", theme.MUTED)
    elif not facts:
        yield plain("… Checking whether it can be accepted", theme.MUTED)
    elif facts.unwritten or facts.stub:
        unwritten = f"under {listed(facts.unwritten)}" if facts.unwritten else "in it"
        yield plain(f"! Nothing blocks it, but nothing is written {unwritten} yet", theme.WARNING)
    elif leftovers := _leftovers(repository, record):
        yield plain(f"! Nothing blocks it, but template text is left in {listed(leftovers)}", theme.WARNING)
    elif day or _has_a_loose_end(repository, details, record):
        yield plain("– Nothing blocks accepting it" + (f": {unblocks}" if unblocks else ""), theme.MUTED)
    elif unblocks:
        yield plain(f"✓ Ready to accept: {unblocks}", theme.GOOD)
    else:
        yield plain("✓ Ready to accept", theme.GOOD)


def _leftovers(repository: Repository, record: Record) -> list[str]:
    """The first few sections about which `accept` would warn."""
    template = repository.conventions(repository.folder_of(record)).template_lines
    return sections_with_leftovers(repository.document_or_empty(record.path), template)[:3]


def _has_a_loose_end(repository: Repository, details: Details, record: Record) -> bool:
    """Neither a finding nor a decision that is still to be made stops `accept`, but such a record is not ready."""
    has_a_finding = any(each.path == record.path for each in details.findings)
    return has_a_finding or bool(re.match(r"(?:TBD|TBC|TODO)\b", repository.decision_of(record) or ""))


def _unblocks(repository: Repository, details: Details, record: Record) -> str:
    """Name the stories and the records that wait only for this one."""
    parts = []
    stories = [each for each in acceptance.waiting_on(repository.log, record, details.stories) if not each.also_on]
    if stories:
        parts.append(acceptance.become_ready(len(stories)))
    parts += [f"{each.id} can follow" for each in acceptance.freed_by(repository.log, record)[:3]]
    return "; ".join(parts)


def _problems(details: Details, record: Record, display: Display) -> list[Text]:
    is_an_error = dict.fromkeys((each.text for each in record.problems), False)
    is_an_error |= {
        display.words(each.cause): each.severity == ERROR for each in details.findings if each.path == record.path
    }
    lines = [
        plain(f"✕ {text}", theme.BAD) if it else plain(f"! {text}", theme.WARNING) for text, it in is_an_error.items()
    ]
    if len(lines) > _MOST_PROBLEMS:
        lines[_MOST_PROBLEMS - 1 :] = [
            plain(f"  and {len(lines) - _MOST_PROBLEMS + 1} more, under Problems", theme.MUTED)
        ]
    return lines


def _confirmation(details: Details, record: Record) -> Iterator[Text]:
    facts = details.facts.get(record.path)
    if not facts:
        return
    if record.path in details.unconfirmed:
        yield plain("✕ Its Confirmation fails", theme.BAD)
    elif any((record.path, line) in details.unreadable for _, line in facts.assertions):
        yield plain("– Confirmation NOT ASSESSED: a file that it covers cannot be read", theme.WARNING)
    elif facts.assertions:
        yield plain(f"✓ Confirmed: {counted(len(facts.assertions), 'check passes', 'checks pass')}", theme.GOOD)
    if facts.scripts or (facts.confirmation_prose and not facts.assertions):
        why = "its commands run in `adr confirm`" if facts.scripts else "prose, not verifiable by command"
        yield plain(f"– Confirmation NOT ASSESSED: {why}", theme.MUTED)


def _blocker_text(blocker: Blocker, record: Record, display: Display) -> str:
    if blocker.code == "unknown-dependencies":
        return f"The dependencies of {record.id} are UNKNOWN. The a key asks for them."
    return display.words(blocker.message)


def _finding(repository: Repository, finding: Finding, display: Display) -> Iterator[RenderableType]:
    yield Text.assemble(
        plain(f"{finding.severity} ", theme.BAD if finding.severity == ERROR else theme.WARNING),
        plain(finding.rule, "bold"),
    )
    yield plain(f"{display.path(finding.path)}:{finding.line}", theme.MUTED)
    yield plain(f"\n{display.words(finding.cause)}\n{display.words(finding.remedy)}\n")
    keys = [("enter", "Go to the line")]
    if finding.fixable or finding.rule in FLOW_FOR_RULE:
        keys.append(("F", "Fix it"))
    yield theme.keys(*keys)
    yield Rule(style=theme.MUTED)
    yield from lines_around(repository, finding.path, finding.line)


def lines_around(repository: Repository, path: str, marked: int) -> Iterator[Text]:
    """A few numbered lines of a file, with one of them marked."""
    lines = re.split(r"\r?\n", repository.tree.read_or_empty(file_of(path)))
    first = max(0, marked - 4)
    for number, line in enumerate(lines[first : first + 9], first + 1):
        here = number == marked
        yield Text.assemble(
            (f"{'▶' if here else ' '}{number:>4} ", theme.MUTED),
            plain(line[:600], "bold" if here else ""),
            no_wrap=not here,
            overflow="ellipsis",
        )


def _stance(subject: Subject, stance: Stance) -> Iterator[RenderableType]:
    yield plain(stance.claim, "bold")
    if stance.active:
        state = "in force"
    elif stance.superseded_by:
        state = f"superseded by {stance.superseded_by}"
    else:
        state = "lapsed"
    yield plain(f"{stance.name} · {state}\n{stance.description}", theme.MUTED)
    if records := subject.repository.log.candidates(stance.adr):
        yield from _record(subject._replace(query=""), records[0])
