"""The minutes of a triage: what became of each proposal, and why."""

import re
from collections.abc import Mapping, Sequence

from adrtui.checks.agenda import still_deferred_until
from adrtui.flows.engine.flow import DECLINED, Flow, Minute, Outcome
from adrtui.flows.engine.planner import Planner
from adrtui.flows.questions import approved
from adrtui.formats.record.people import people
from adrtui.model.errors import AlreadyExists, Outside, Unsupported
from adrtui.model.log import href_to
from adrtui.model.messages import Message
from adrtui.model.names import file_of
from adrtui.model.record import RETIRED, UNDECIDED, Record
from adrtui.model.steps import Form, FormField
from adrtui.publishing.escaping import as_quotation
from adrtui.repository.repository import Repository
from adrtui.text.markups import MARKDOWN
from adrtui.text.plain import counted, listed, printable
from adrtui.text.spans import Span, insert, newline_of, scannable

LEFT = "Left for later"
_NO_MORE_ITEMS = r"(?![ \t]*+[-*+] |[ \t]++\S)"
"""A line that somebody has added to the last list belongs to its record, so those minutes count as reworded."""
DECISIONS = ("Accepted", "Rejected", "Deferred")


def outcomes(repository: Repository, queue: Sequence[str]) -> dict[str, list[Record]]:
    """The records by what became of them. One that was decided in another window counts too."""
    groups: dict[str, list[Record]] = {heading: [] for heading in DECISIONS}
    left = []
    for record in filter(None, map(repository.log.by_path.get, queue)):
        if record.status not in UNDECIDED:
            groups.setdefault(record.status_word, []).append(record)
        elif still_deferred_until(repository, record):
            groups["Deferred"].append(record)
        else:
            left.append(record)
    return {heading: records for heading, records in (groups | {LEFT: left}).items() if records}


def minutes(repository: Repository, queue: Sequence[str], taken: Mapping[str, Minute], page: str = "") -> str:
    """As Markdown. With the `page` that they go into, each record is a link from there."""
    lines = [_heading(repository)]
    for heading, records in outcomes(repository, queue).items():
        lines += ["", f"### {as_quotation(heading)}", ""]
        for record in records:
            name = MARKDOWN.link(record.id, href_to(record, page)) if page else as_quotation(record.id)
            lines.append(f"- {name} {as_quotation(record.title)}")
            facts = _facts(repository, record, taken.get(record.path), heading)
            lines += [f"  - {label}: {as_quotation(value)}" for label, value in facts]
    return "\n".join(lines) + "\n"


def _heading(repository: Repository) -> str:
    return f"## Triage of {repository.iso_today}"


def commit_message(repository: Repository, queue: Sequence[str], taken: Mapping[str, Minute]) -> str:
    """The minutes as plain text."""
    groups = outcomes(repository, queue)
    decided = sum(len(records) for heading, records in groups.items() if heading != LEFT)
    lines = [f"Triage {counted(decided, 'decision record')}"]
    for heading, records in groups.items():
        lines += ["", heading, ""]
        for record in records:
            lines.append(f"- {record.id} {record.title}")
            facts = _facts(repository, record, taken.get(record.path), heading)
            lines += [f"  - {label}: {value}" for label, value in facts]
    return "".join(f"{printable(each)}\n" for each in lines)


def _facts(repository: Repository, record: Record, minute: Minute | None, outcome: str) -> list[tuple[str, str]]:
    """What the meeting entered, as long as the record still stands as the meeting left it."""
    until = still_deferred_until(repository, record) if outcome == "Deferred" else ""
    if not minute or (minute.outcome, minute.until) != (outcome, until):
        return [("Note", "This was done by hand, or outside this meeting.")] if outcome in DECISIONS else []
    # Those whom the meeting entered did not decide alone if the record named others before.
    named = people(repository.document_or_empty(record.path).field("deciders")) if minute.deciders else ()
    who = "Deciders added" if len(named) > len(minute.deciders) else "Deciders"
    facts = (("Until", minute.until), ("Reason", minute.reason), (who, listed(minute.deciders)))
    replaced = repository.log.targets(record, "supersedes") if outcome == "Accepted" else ()
    supersedes = listed(each.id for each in replaced if each.status in RETIRED)
    return [(label, value) for label, value in (*facts, ("Supersedes", supersedes)) if value]


def require_a_place(repository: Repository, page: str) -> None:
    if not repository.tree.allows(page):
        raise Outside(Message("{page:path} is outside the repository. Name a file inside it.", page=page))
    if not page.lower().endswith((".md", ".markdown", ".txt")):
        raise Unsupported(Message("The minutes are Markdown, and {page:path} is not. Name a .md file.", page=page))
    if any(file_of(each.path) == page for each in repository.log.records):
        raise Unsupported(Message("{page:path} is a record. Name another file.", page=page))


def save_minutes(
    queue: Sequence[str], taken: Mapping[str, Minute], earlier: Sequence[str], repository: Repository
) -> Flow:
    """They go at the end of the file, so that one file can hold every meeting.

    `earlier` has what this meeting saved before. If the file still has that, the minutes take its place.
    """

    def from_root(typed: str) -> str:
        page = repository.tree.relative(repository.tree.absolute(typed))
        require_a_place(repository, page)
        return page

    default = f"minutes/triage-{repository.iso_today}.md"
    field = FormField("minutes", "File", default=default, hint="from the repository's root", check=from_root)
    page = from_root((yield Form("minutes", "Where do the minutes go?", (field,)))["minutes"])
    planner = Planner(repository, "Save the minutes")
    _put_in(planner, page, minutes(repository, queue, taken, page), earlier)
    if page in repository.after(planner.plan()).log.by_path:
        raise Unsupported(Message("{page:path} would be read as a record. Name a file outside the log.", page=page))
    if not (yield from approved(planner, Message("Save the minutes in {page:path}?", page=page))):
        return DECLINED
    return Outcome(path=page, report=(Message("Saved the minutes in {page:path}.", page=page),))


def has_the_decisions(repository: Repository, taken: Mapping[str, Minute], page: str) -> bool:
    """Whether minutes of today name each of these records under its outcome, however else they have been reworded."""
    text = repository.tree.read_or_empty(page)
    decided = [(record, taken[path].outcome) for path in taken if (record := repository.log.by_path.get(path))]
    for meeting in text.split(_heading(repository))[1:]:
        parts = meeting.partition("\n## ")[0].split("\n### ")[1:]
        if all(any(_lists(each, record, outcome, page) for each in parts) for record, outcome in decided):
            return True
    return False


def _lists(part: str, record: Record, outcome: str, page: str) -> bool:
    """Whether this part of some minutes, from its heading on, is about the outcome and names the record."""
    is_named = f"[{record.id}]" in part or f"]({href_to(record, page)})" in part
    return is_named and part.casefold().startswith(outcome.casefold())


def has_word_for_word(repository: Repository, block: str, page: str) -> bool:
    return _body_in(repository.tree.read_or_empty(page), block) is not None


def _put_in(planner: Planner, page: str, block: str, earlier: Sequence[str]) -> None:
    """A further meeting on one day is numbered, so that no two headings of the file are the same."""
    text = planner.text(page) or ""
    heading, _, body = block.partition("\n")
    if (same := _body_in(text, block)) and same.end == len(text):
        raise AlreadyExists(Message("{page:path} has these minutes already.", page=page))
    if old := next(filter(None, (_body_in(text, each) for each in reversed(earlier))), None):
        planner.edit(page, [old.replaced(body)], dropped=old.of(text))
        return
    if numbers := re.findall(_any_meeting(heading), text):
        heading += f", meeting {max(int(each or 1) for each in numbers) + 1}"
    source = scannable(text)
    line_ends = source[len(source.rstrip()) :].count("\n")
    opening = "\n" * (2 - line_ends) if source.strip() else "# Minutes\n\n"
    planner.edit(page, [insert(len(text), f"{opening}{heading}\n{body}")])


def _any_meeting(heading: str) -> str:
    """A pattern for the line with this heading, with or without a meeting's number."""
    return rf"{re.escape(heading)}(?:, meeting (\d{{1,4}}))?\r?\n"


def _body_in(text: str, block: str) -> Span | None:
    """Where a file last has these minutes, below their heading."""
    heading, _, body = block.partition("\n")
    as_saved = body.replace("\n", newline_of(text))
    found = list(re.finditer(f"{_any_meeting(heading)}(?P<body>{re.escape(as_saved)}){_NO_MORE_ITEMS}", text))
    return Span(*found[-1].span("body")) if found else None
