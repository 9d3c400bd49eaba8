"""Ties between decisions and code as every face gives them out. Their fields are those of the JSON."""

from collections import defaultdict
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from adrtui.checks.decisions_for import Answers, Bearing
from adrtui.formats.citations import is_a_page
from adrtui.model.code import KINDS, Tie
from adrtui.model.messages import Display
from adrtui.model.record import Record, Status
from adrtui.publishing.related import RelatedView, related_view
from adrtui.publishing.results import NotAssessedView
from adrtui.repository.repository import Repository
from adrtui.text.plain import counted

_SHOWN_FIRST = ("named", "renamed", "folder", "glob", "class")
_LINES_SHOWN = 4


class TieView(NamedTuple):
    """One reason why a decision bears on a file."""

    kind: str
    """`cited`, `named`, `glob` or `renamed`, or the weaker `class`, `folder` or `commit`."""
    at: str
    """Where the reason stands: a file and a line, or a commit."""
    file: str
    """The file or folder that it is about."""
    text: str
    """The citing line, the path, glob or class as the record has it, or the commit's subject."""
    file_count: int = 1
    """How many files a glob covers, where `file` is a folder."""


class DecisionView(NamedTuple):
    """A decision that bears on a file."""

    id: str
    path: str
    line: int
    title: str
    status: Status | None
    decision: str | None
    superseded_by: tuple[str, ...]
    successors: tuple[str, ...]
    """What stands in its place today. That differs where its replacement was replaced in turn."""
    ties: tuple[TieView, ...]


class FileView(NamedTuple):
    """What bears on one path."""

    path: str
    decisions: tuple[DecisionView, ...]
    nearby: tuple[DecisionView, ...]
    """Those with only a weak tie."""
    change: str | None = None
    """`added`, `modified`, `deleted` or `renamed`, where a change was asked about."""
    renamed_from: str | None = None


class ProposalView(NamedTuple):
    """A record that a change proposes, with the close decisions that it does not mention."""

    id: str
    path: str
    related: tuple[RelatedView, ...]


class FilesView(NamedTuple):
    """The answer of `adr for`."""

    files: tuple[FileView, ...]
    not_assessed: tuple[NotAssessedView, ...]
    proposals: tuple[ProposalView, ...] = ()


class Grouped(NamedTuple):
    """A decision, with its ties to all the paths that were asked about."""

    record: Record
    ties: dict[str, tuple[Tie, ...]]
    """By the path that was asked about."""


def tie_view(tie: Tie, display: Display) -> TieView:
    at = tie.commit or f"{display.path(tie.file if tie.kind == 'cited' else tie.record.path)}:{tie.line}"
    return TieView(tie.kind, at, display.path(tie.file), tie.text, tie.file_count)


def files_view(answers: Answers, display: Display) -> FilesView:
    repository = answers.repository

    def decision_view(bearing: Bearing) -> DecisionView:
        record = bearing.record
        return DecisionView(
            id=record.id,
            path=display.path(record.path),
            line=record.line,
            title=record.title if record.titled else "",
            status=record.status,
            decision=repository.decision_of(record),
            superseded_by=tuple(each.id for each in repository.log.superseded_by(record)),
            successors=tuple(each.id for each in repository.log.successors(record)),
            ties=tuple(tie_view(each, display) for each in bearing.ties),
        )

    files = (
        FileView(
            path=display.path(each.path),
            decisions=tuple(map(decision_view, each.decisions)),
            nearby=tuple(map(decision_view, each.nearby)),
            change=each.change.action if each.change else None,
            renamed_from=display.path(each.change.renamed_from) if each.change and each.change.renamed_from else None,
        )
        for each in answers.files
    )
    not_assessed = (NotAssessedView(each.rule, display.words(each.reason)) for each in answers.not_assessed)
    proposals = (
        ProposalView(
            record.id, display.path(record.path), tuple(related_view(repository.log, each) for each in matches)
        )
        for record, matches in answers.proposals
    )
    return FilesView(tuple(files), tuple(not_assessed), tuple(proposals))


def by_decision(answers: Answers) -> tuple[list[Grouped], list[Grouped]]:
    """Each decision once, with the strongest ties first, and then those that are only nearby."""
    direct: dict[Record, dict[str, tuple[Tie, ...]]] = defaultdict(dict)
    nearby: dict[Record, dict[str, tuple[Tie, ...]]] = defaultdict(dict)
    for answer in answers.files:
        for bearings, into in ((answer.decisions, direct), (answer.nearby, nearby)):
            for record, ties in bearings:
                into[record][answer.path] = ties
    only_nearby = {record: ties for record, ties in nearby.items() if record not in direct}
    return _in_order(direct), _in_order(only_nearby)


def _in_order(found: dict[Record, dict[str, tuple[Tie, ...]]]) -> list[Grouped]:
    def strength(item: tuple[str, tuple[Tie, ...]]) -> int:
        return KINDS.index(item[1][0].kind)

    grouped = [Grouped(record, dict(sorted(ties.items(), key=strength))) for record, ties in found.items()]
    return sorted(
        grouped, key=lambda each: (min(map(strength, each.ties.items())), -len(each.ties), each.record.number or 0)
    )


def code_of(repository: Repository, record: Record) -> list[Tie]:
    """The lines that cite a record, and then each file that it governs, by its strongest tie. Pages come last."""
    code = repository.code
    governed: dict[str, Tie] = {}
    ties = [*code.governed_by(record), *code.classes_of(record, repository.reach_of(record))]
    for tie in sorted(ties, key=lambda each: (_SHOWN_FIRST.index(each.kind), each.file)):
        governed.setdefault(tie.file, tie)
    return sorted([*code.citations_of(record), *governed.values()], key=lambda each: is_a_page(each.file))


def code_row(tie: Tie, display: Display) -> tuple[str, str]:
    """A tie as a record's list of code has it: the place, and what stands there or why it is listed."""
    path = display.path(tie.file)
    if tie.kind == "cited":
        return f"{path}:{tie.line}", tie.text
    if tie.kind == "class":
        return path, f"named after {tie.text}, a weak tie"
    if tie.kind == "renamed":
        return path, f"named as {tie.text}"
    return (f"{path}/" if tie.kind == "folder" else path), (f"in {tie.text}" if tie.kind == "glob" else "named")


def code_summary(ties: Sequence[Tie]) -> str:
    """As in "cited on 3 lines, names or covers 14 paths"."""
    cited = sum(each.kind == "cited" for each in ties)
    weak = sum(each.kind == "class" for each in ties)
    named = len(ties) - cited - weak
    parts = [
        (cited, f"cited on {counted(cited, 'line')}"),
        (named, f"names or covers {counted(named, 'path')}"),
        (weak, f"weakly tied to {counted(weak, 'file')}"),
    ]
    return ", ".join(words for count, words in parts if count)


def reason(ties: Sequence[Tie], asked: str, display: Display) -> str:
    """Why a decision bears on a path, in a few words. The files of a folder are named, or else counted."""
    parts = []
    for kind in KINDS:
        if its := [each for each in ties if each.kind == kind]:
            files = list(dict.fromkeys(each.file for each in its))
            more = f" and {counted(len(files) - 1, 'more file')}" if len(files) > 1 and kind != "folder" else ""
            parts.append(_reason([each for each in its if each.file == files[0]], asked, display) + more)
    return "; ".join(parts)


def _reason(ties: Sequence[Tie], asked: str, display: Display) -> str:
    first = ties[0]
    file = display.path(first.file)
    it = "it" if first.file == asked else file
    if first.kind == "cited":
        lines = ", ".join(str(each.line) for each in ties[:_LINES_SHOWN])
        where = f"{'line' if len(ties) == 1 else 'lines'} {lines}"
        where += f" and {len(ties) - _LINES_SHOWN} more" if len(ties) > _LINES_SHOWN else ""
        return f"cited on {where}" + ("" if first.file == asked else f" of {file}")
    if first.kind == "named":
        return f"line {first.line} of the record names {it}"
    if first.kind == "glob":
        files = f"{first.file_count} files of it" if first.file_count > 1 else it
        return f"the record covers {files} with {first.text}"
    if first.kind == "renamed":
        return f"line {first.line} of the record names {it} by its earlier path, {first.text}"
    if first.kind == "class":
        return f"line {first.line} of the record names {first.text}, which {it} is named after"
    if first.kind == "folder":
        return "the record names the current folder" if file == "." else f"the record names the folder {file}/"
    subject = shorten(first.text, 72, placeholder=" …")
    return f"commit {first.commit[:7]} changed {it}, and added or cited the record: “{subject}”"
