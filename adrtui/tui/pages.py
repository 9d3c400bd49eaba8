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
from adrtui.text.plain import counted, listed
from adrtui.tui import theme
from adrtui.tui.details import Details
from adrtui.tui.theme import plain

RELATIONS_SHOWN = 9


class Subject(NamedTuple):
    repository: Repository
    details: Details
    row: Any
    display: Display


def related(repository: Repository, record: Record) -> list[Record]:
    """The records that the keys 1 to 9 lead to."""
    return [other for _, other, _ in neighbours(repository.log, record) if isinstance(other, Record)][:RELATIONS_SHOWN]


def page(subject: Subject) -> Iterator[RenderableType]:
    repository, details, row, display = subject
    if isinstance(row, Record):
        yield from _record(repository, details, row, display)
    elif isinstance(row, Finding):
        yield from _finding(repository, row, display)
    elif isinstance(row, Stance):
        yield from _stance(repository, details, row, display)
    elif isinstance(row, Text):
        yield row
    elif not repository.log.records:
        yield _welcome(repository, display)


def _welcome(repository: Repository, display: Display) -> Text:
    folder = display.path(next(iter(repository.folders), "") or repository.conventions("").style.folder)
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


def _record(repository: Repository, details: Details, record: Record, display: Display) -> Iterator[RenderableType]:
    from adrtui.tui.prose import prose

    facts = headline(record)
    unreviewed = [plain("unreviewed", theme.WARNING)] if record.reviewed is False else []
    yield Text.assemble(
        plain(f"{record.id}  " if record.number is not None else "", theme.MUTED), plain(record.title, "bold")
    )
    yield Text(" · ", theme.MUTED).join([theme.badge(record), *unreviewed, *(plain(each) for each in facts)])
    if lines := [*_state(repository, details, record, display), *_relations(repository, record)]:
        yield Text("\n").join([Text(), *lines])
    yield Rule(style=theme.MUTED)
    yield from prose(record.path, repository.text_or_empty(record.path))


def _state(repository: Repository, details: Details, record: Record, display: Display) -> Iterator[Text]:
    log, facts = repository.log, details.facts.get(record.path)
    if record.status in UNDECIDED:
        freed = [each.path for each in acceptance.waiting_on(log, record, details.stories) if not each.also_on]
        unblocks = ([acceptance.become_ready(len(freed))] if freed else []) + [
            f"{each.id} can follow" for each in acceptance.freed_by(log, record)[:3]
        ]
        blockers = blockers_of(repository, record)
        for blocker in blockers[:5]:
            yield plain(f"✕ {_worded(blocker, record, display)}", theme.BAD)
        if not blockers and not facts:
            yield plain("… Checking whether it can be accepted", theme.MUTED)
        elif not blockers and facts and (facts.unwritten or facts.stub):
            unwritten = f"under {listed(facts.unwritten)}" if facts.unwritten else "in it"
            yield plain(f"! Nothing blocks it, but nothing is written {unwritten} yet", theme.WARNING)
        elif not blockers:
            yield plain("✓ Ready to accept" + (": " if unblocks else "") + "; ".join(unblocks), theme.GOOD)
        elif unblocks:
            yield plain(f"  Once accepted: {'; '.join(unblocks)}", theme.MUTED)
    findings = [each for each in details.findings if each.path == record.path]
    yield from (
        plain(f"! {each}", theme.WARNING)
        for each in list(
            dict.fromkeys([*(each.text for each in record.problems), *(display.words(each.cause) for each in findings)])
        )[:4]
    )
    if not facts or record.status is not Status.ACCEPTED:
        return
    if record.path in details.unconfirmed:
        yield plain("✕ Its Confirmation fails", theme.BAD)
    elif facts.assertions:
        yield plain(f"✓ Confirmed: {counted(len(facts.assertions), 'check passes', 'checks pass')}", theme.GOOD)
    if facts.scripts or (facts.confirmation_prose and not facts.assertions):
        why = "its commands run in `adr confirm`" if facts.scripts else "prose, not verifiable by command"
        yield plain(f"– Confirmation NOT ASSESSED: {why}", theme.MUTED)


def _worded(blocker: Blocker, record: Record, display: Display) -> str:
    if blocker.code == "unknown-dependencies":
        return f"The dependencies of {record.id} are UNKNOWN. The a key asks for them."
    return display.words(blocker.message)


def _relations(repository: Repository, record: Record) -> Iterator[Text]:
    found, key = list(neighbours(repository.log, record)), 0
    for words, other, reviewed in found[:RELATIONS_SHOWN]:
        line = Text(no_wrap=True, overflow="ellipsis")
        key += isinstance(other, Record)
        line.append(f"{key} " if isinstance(other, Record) else "  ", f"bold {theme.ACCENT}")
        line.append_text(plain(f"{words} ", theme.MUTED))
        if isinstance(other, Record):
            line.append_text(
                Text.assemble(
                    plain(f"{other.id} " if other.number is not None else ""),
                    plain(f"{GLYPHS[other.status]} ", theme.status_style(other)),
                    plain(other.title),
                )
            )
            line.stylize(Style(meta={"follow": key}))
        else:
            line.append_text(plain(other))
        yield line.append(" · unreviewed" if reviewed is False else "", theme.WARNING)
    if len(found) > RELATIONS_SHOWN:
        yield theme.keys(("r", f"shows all {len(found)} relations"))


def _finding(repository: Repository, finding: Finding, display: Display) -> Iterator[RenderableType]:
    yield Text.assemble(
        plain(f"{finding.severity} ", theme.BAD if finding.severity == ERROR else theme.WARNING),
        plain(finding.rule, "bold"),
    )
    yield plain(f"{display.path(finding.path)}:{finding.line}", theme.MUTED)
    yield plain(f"\n{display.words(finding.cause)}\n{display.words(finding.remedy)}\n")
    yield theme.keys(
        ("enter", "Go to the line"), *([("F", "Fix it")] if finding.fixable or finding.rule in OFFERED else [])
    )
    yield Rule(style=theme.MUTED)
    first = max(0, finding.line - 4)
    for number, line in enumerate(
        re.split(r"\r?\n", repository.tree.read_or_empty(file_of(finding.path)))[first : first + 9], first + 1
    ):
        here = number == finding.line
        yield Text.assemble(
            (f"{'▶' if here else ' '}{number:>4} ", theme.MUTED),
            plain(line[:600], "bold" if here else ""),
            no_wrap=not here,
            overflow="ellipsis",
        )


OFFERED = {
    "duplicate-number": "renumber",
    "missing-status": "retrofit",
    "missing-section": "retrofit",
    "pugh-sum": "pugh",
}
"""For findings with no automatic repair, the flow that helps."""


def _stance(repository: Repository, details: Details, stance: Stance, display: Display) -> Iterator[RenderableType]:
    yield plain(stance.claim, "bold")
    state = (
        "in force" if stance.active else f"superseded by {stance.superseded_by}" if stance.superseded_by else "lapsed"
    )
    yield plain(f"{stance.name} · {state}\n{stance.description}", theme.MUTED)
    for record in repository.log.candidates(stance.adr)[:1]:
        yield from _record(repository, details, record, display)
