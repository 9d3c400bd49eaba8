"""What the preview says about a record, a problem or a stance."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rich.console import RenderableType
from rich.rule import Rule
from rich.style import Style
from rich.text import Text

from adrtui.checks.blockers import blockers as blockers_of
from adrtui.model.findings import ERROR, Finding
from adrtui.model.messages import Display
from adrtui.model.names import file_of
from adrtui.model.record import GLYPHS, UNDECIDED, Record, Status
from adrtui.model.stances import Stance
from adrtui.publishing.view import headline, neighbours
from adrtui.repository.repository import Repository
from adrtui.rules import acceptance
from adrtui.rules.acceptance import Blocker
from adrtui.rules.search import snippet, words_of
from adrtui.text.plain import counted, listed
from adrtui.tui import theme
from adrtui.tui.details import Details
from adrtui.tui.theme import plain

RELATIONS_SHOWN = 9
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


def related(repository: Repository, record: Record) -> list[Record]:
    """The records that the keys 1 to 9 lead to."""
    return [other for _, other, _ in neighbours(repository.log, record) if isinstance(other, Record)][:RELATIONS_SHOWN]


def page(subject: Subject) -> Iterator[RenderableType]:
    """Yield the preview of a row, piece by piece. With no row and no records, yield the welcome."""
    repository, row, display = subject.repository, subject.row, subject.display
    if isinstance(row, Record):
        yield from _record(subject, row)
    elif isinstance(row, Finding):
        yield from _finding(repository, row, display)
    elif isinstance(row, Stance):
        yield from _stance(subject, row)
    elif isinstance(row, Text):
        yield row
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
    yield Text.assemble(plain(number, theme.MUTED), plain(record.title, "bold"))
    facts = [theme.badge(record)]
    if record.reviewed is False:
        facts.append(plain("unreviewed", theme.WARNING))
    facts += [plain(each) for each in headline(record)]
    if decided := details.by_git.get(record.path):
        from adrtui.publishing.history import by_git

        facts.append(plain(by_git(record, decided), theme.MUTED))
    yield Text(" · ", theme.MUTED).join(facts)
    lines: list[Text] = []
    if record.status in UNDECIDED and not repository.tree.moment:
        lines += _readiness(repository, details, record, display)
    lines += _problems(details, record, display)
    if record.status is Status.ACCEPTED:
        lines += _confirmation(details, record)
    if record.path in details.due:
        lines.append(plain(f"! {display.words(details.due[record.path])} V marks it as looked at.", theme.WARNING))
    lines += _relations(repository, record)
    if subject.has_panes and (ties := details.code(record)):
        from adrtui.publishing.ties import code_summary

        lines.append(Text.assemble(("c ", f"bold {theme.ACCENT}"), plain("code ", theme.MUTED), code_summary(ties)))
    close = (
        _not_mentioned(repository, record, not subject.has_panes)
        if record.status in UNDECIDED and details.searched
        else []
    )
    if hit := snippet(repository.text_or_empty(record.path), record.title, subject.query):
        found = plain(hit, theme.MUTED)
        found.highlight_words(words_of(subject.query), f"bold {theme.WARNING}", case_sensitive=False)
        lines.append(Text.assemble(("/ ", f"bold {theme.ACCENT}"), found))
    if lines:
        yield Text("\n").join([Text(), *lines])
    for line in close:
        # A line each, so that they leave room for the record itself.
        line.no_wrap, line.overflow = True, "ellipsis"
        yield line
    yield Rule(style=theme.MUTED)
    yield from prose(record.path, repository.text_or_empty(record.path))


def _not_mentioned(repository: Repository, record: Record, in_full: bool) -> list[Text]:
    """The closest decisions in force that a proposal says nothing of. Beside the list, a key leads to more."""
    from adrtui.checks.related import unmentioned

    if not (matches := unmentioned(repository, record)):
        return []
    if not in_full:
        names = ", ".join(each.record.id for each in matches)
        return [
            Text.assemble(("w ", f"bold {theme.ACCENT}"), plain("close, not mentioned ", theme.MUTED), plain(names))
        ]
    lines = [Text("Close decisions in force that it does not mention", "bold")]
    for match in matches:
        decision = plain(f" “{match.decision}”" if match.decision else "", theme.MUTED)
        lines.append(Text.assemble(_related_record(match.record), decision))
    return lines


def _readiness(repository: Repository, details: Details, record: Record, display: Display) -> Iterator[Text]:
    """Say whether an undecided record can be accepted, and what that would unblock."""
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
    elif unblocks:
        yield plain(f"✓ Ready to accept: {unblocks}", theme.GOOD)
    else:
        yield plain("✓ Ready to accept", theme.GOOD)


def _unblocks(repository: Repository, details: Details, record: Record) -> str:
    """Name the stories and the records that wait only for this one."""
    parts = []
    stories = [each for each in acceptance.waiting_on(repository.log, record, details.stories) if not each.also_on]
    if stories:
        parts.append(acceptance.become_ready(len(stories)))
    parts += [f"{each.id} can follow" for each in acceptance.freed_by(repository.log, record)[:3]]
    return "; ".join(parts)


def _problems(details: Details, record: Record, display: Display) -> list[Text]:
    texts = [each.text for each in record.problems]
    texts += [display.words(each.cause) for each in details.findings if each.path == record.path]
    distinct = list(dict.fromkeys(texts))
    return [plain(f"! {each}", theme.WARNING) for each in distinct[:4]]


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


def _relations(repository: Repository, record: Record) -> Iterator[Text]:
    """Yield a line for each relation. One that leads to a record starts with the key that follows it."""
    found = list(neighbours(repository.log, record))
    key = 0
    for words, other, reviewed in found[:RELATIONS_SHOWN]:
        line = Text(no_wrap=True, overflow="ellipsis")
        if isinstance(other, Record):
            key += 1
            line.append(f"{key} ", f"bold {theme.ACCENT}")
            line.append_text(plain(f"{words} ", theme.MUTED))
            line.append_text(_related_record(other))
            line.stylize(Style(meta={"follow": key}))
        else:
            line.append("  ", f"bold {theme.ACCENT}")
            line.append_text(plain(f"{words} ", theme.MUTED))
            line.append_text(plain(other))
        if reviewed is False:
            line.append(" · unreviewed", theme.WARNING)
        yield line
    if len(found) > RELATIONS_SHOWN:
        yield theme.keys(("r", f"shows all {len(found)} relations"))


def _related_record(record: Record) -> Text:
    return Text.assemble(
        plain(f"{record.id} " if record.number is not None else ""),
        plain(f"{GLYPHS[record.status]} ", theme.status_style(record)),
        plain(record.title),
    )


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
