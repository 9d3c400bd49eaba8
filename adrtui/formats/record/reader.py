"""From a record's text to its `Record`. A value that is not stated is left empty, never guessed."""

import re
from sys import intern
from unicodedata import normalize

from adrtui.formats.dates import find_date
from adrtui.formats.record.document import Document
from adrtui.formats.record.fields import Field
from adrtui.formats.record.relations import read_relations
from adrtui.formats.record.titles import split_title
from adrtui.formats.status import is_whole_supersession, read_status
from adrtui.formats.vocabulary import UNKNOWN, is_empty, opens_with, section_role
from adrtui.model.names import FileName, anchor_of, file_name, is_section, stem_of
from adrtui.model.record import REDIRECT, Problem, Record, Status
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span
from adrtui.text.wrapping import statements

MAX_TITLE = 300
_PLACEHOLDER = lazy_pattern(r"\{.*\}|<.*>|\[[^, ]*+ [^, ]*+ [^,]*\]")
"""As in `{tags}`, `<tags>` and `[list the tags]`."""
_HEADING_WITHOUT_A_SPACE = lazy_pattern(r"(?m)^(?:#{1,6}+|={1,6}+)(?P<words>\w.{0,30}+)$")
_UNFILLED_NUMBER = lazy_pattern(r"(?:n|N{3,4}|n{3,4}|X{3,4}|x{3,4}|ADR[- ](?i:n{1,4}|x{1,4}))[.:] (?=\S)")
"""What a template has in the place of the number, as in "n. Use queues" and "ADR-XXX: Use queues"."""
_ABOUT_ANOTHER_DAY = r"\[|(?i:super[sc]ed|amend|until|review)"
"""In a status, a date after a link or one of these words is not the record's own."""


def read_record(path: str, text: str) -> Record:
    return summarise(Document(path, text))


def unreadable_record(path: str, cause: str) -> Record:
    """The record for a file that cannot be read, with only what its name tells."""
    name = file_name(path)
    return Record(
        path=path,
        id=name.id,
        number=name.number,
        series=name.series,
        title=name.stem,
        problems=(Problem("unreadable", f"The file {cause}"),),
        readable=False,
    )


def summarise(document: Document) -> Record:
    """The `Record` that a scanned document states."""
    name = file_name(document.path)
    first: dict[str, Field] = {field.role: field for field in reversed(document.fields)}
    problems = _syntax_problems(document)
    status, status_text = _status(document, problems)
    if status is None and (mistyped := _status_heading_without_a_space(document)):
        problems.append(mistyped)
    title = _title(document, name, first.get("title"), problems)
    day = _date(document, name, first, problems)
    roles = document.roles
    record_traits = sum((status is not None, "context" in roles or "problem" in roles, "decision" in roles))
    return Record(
        path=document.path,
        id=name.id,
        number=name.number,
        series=name.series,
        title=title or name.stem,
        status=status,
        relations=read_relations(document),
        status_text=intern(status_text),
        date=day and intern(day),
        tags=tuple(map(intern, _words(first.get("tags")))),
        problems=tuple(problems),
        alias=first["id"].value if "id" in first and first["id"].form == "front" else "",
        subsystems=_words(first.get("subsystems")),
        unknown_dependencies="depends_on" in first and opens_with(first["depends_on"].value, UNKNOWN),
        reviewed={"true": True, "false": False}.get(first["reviewed"].value.lower()) if "reviewed" in first else None,
        titled=bool(title),
        record_traits=REDIRECT if _is_a_redirect(document, status) else record_traits,
        line=document.line(0),
        anchor=_anchor(document),
        review_by=_day(first.get("review_by")),
        last_reviewed=_day(first.get("last_reviewed")),
        names_deciders="deciders" in first and bool(_words(first["deciders"])),
    )


def _anchor(document: Document) -> str:
    if not is_section(document.path) or not document.title:
        return ""
    heading = document.markup.plain(document.title.text)
    if document.markup.suffix == ".md":
        _, is_a_copy, copy = stem_of(document.path).partition("~")
        return anchor_of(heading) + (f"-{int(copy) - 1}" if is_a_copy else "")  # As forges number equal headings.
    if document.markup.suffix == ".adoc":
        return "_" + re.sub(r"[ .\-_]+", "_", re.sub(r"[^\w .\-]", "", heading.lower())).strip("_")
    return ""  # Sphinx links to a heading only through a label that somebody has given it.


def _syntax_problems(document: Document) -> list[Problem]:
    if "<<<<<<< " in document.text and (line := document.conflict_line):
        return [Problem("conflict-markers", f"It holds the markers of a merge conflict at line {line}.", line)]
    if not document.front:
        return []
    return [
        Problem(
            "front-matter",
            f"The front matter is not valid YAML at {error.located(document.text)}.",
            document.line(error.offset),
        )
        for error in document.front.errors
    ]


def _status_heading_without_a_space(document: Document) -> Problem | None:
    """A forge shows `##Status` as plain text, so it is no heading here either. But its author meant one."""
    for found in _HEADING_WITHOUT_A_SPACE.finditer(document.prose):
        if section_role(found["words"]) == "status":
            line, typed = document.line(found.start()), found[0].strip()
            text = f"The status cannot be read, since “{typed}” on line {line} needs a space to be a heading."
            return Problem("heading", text, line)
    return None


def _is_a_redirect(document: Document, status: Status | None) -> bool:
    """A few words and a link, left at a record's old name."""
    if document.sections or status not in (None, Status.OTHER) or len(document.text) > 800 or not document.links:
        return False
    return bool(re.search(r"(?i)\b(?:moved|renumbered|renamed|redirect(?:s|ed)?|relocated)\b", document.prose))


def status_fields(document: Document) -> list[Field]:
    """Every place that states the status. `{status}` only repeats an AsciiDoc attribute."""
    return [field for field in document.fields if field.role == "status" and field.value != "{status}"]


def _status(document: Document, problems: list[Problem]) -> tuple[Status | None, str]:
    status: Status | None = None
    written = ""
    for field in status_fields(document):
        stated = read_status(field.value)
        if status is None:
            status = stated.status
            written = " ".join(field.value.split())
            if stated.problem:
                problems.append(Problem("status", stated.problem))
        elif stated.status not in (status, None, Status.OTHER) and stated.word.end:
            line = document.line(field.span.start)
            text = f"The status is stated twice: “{written}”, and “{field.value}” on line {line}."
            problems.append(Problem("two-statuses", text, line))
    if status in (Status.ACCEPTED, Status.PROPOSED) and (retiring := _later_supersession(document)):
        return Status.SUPERSEDED, f"{written} {retiring}"
    return status, written


def _later_supersession(document: Document) -> str:
    """A line "Superseded by …" that somebody added to the status section, below the status that it ends."""
    field = document.field("status")
    if not field or field.form != "section":
        return ""
    heading = next(each for each in document.sections if each.start == field.start)
    for span in statements(document.prose, Span(field.span.end, document.own_body(heading).end)):
        if is_whole_supersession(text := span.of(document.prose).lstrip("-*_> ")):
            return " ".join(text.split())
    return ""


def _title(document: Document, name: FileName, field: Field | None, problems: list[Problem]) -> str:
    headed = split_title(document.title.text, name).text if document.title else ""
    stated = ""
    if field and (field.form == "front" or not headed) and field.value not in ("null", "~"):
        stated = split_title(field.value, name).text
    title = normalize("NFC", " ".join((stated or document.markup.plain(headed)).split()))
    if name.number and (unfilled := _UNFILLED_NUMBER.match(title)):
        title = title[unfilled.end() :]
    if len(title) > MAX_TITLE:
        text = f"The title is longer than the limit of {MAX_TITLE} characters, and is shown cut."
        problems.append(Problem("title", text))
    return title[:MAX_TITLE]


def _date(document: Document, name: FileName, first: dict[str, Field], problems: list[Problem]) -> str | None:
    values = [field.value for field in document.fields if field.role == "date"]
    values += [first[role].value for role in ("created", "updated") if role in first]
    if not values:
        # A date that stood beside an earlier status is still the record's date.
        for field in [*reversed(document.fields_for("previous")), *document.fields_for("status")[:2]]:
            values.append(re.split(_ABOUT_ANOTHER_DAY, field.value)[0])
    for value in [*values, name.dated]:
        if value and (found := find_date(value)):
            if found.problem:
                problems.append(Problem("date", found.problem))
            return found.iso
    return None


def _day(field: Field | None) -> str | None:
    found = find_date(field.value) if field else None
    return found.iso if found else None


def _words(field: Field | None) -> tuple[str, ...]:
    if field and field.node and field.node.kind == "list":
        return tuple([item.text for item in field.node.children if item.text])
    if not field or is_empty(field.value) or _PLACEHOLDER.fullmatch(field.value):
        return ()
    parts = re.split(r"[,;，、\n]", field.value)
    if len(parts) == 1:
        parts = field.value.split()
    return tuple(word for part in parts if (word := part.strip(" -`*_#[]\"'")))
