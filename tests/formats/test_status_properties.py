"""Any status edit changes only its own span, reads back, and undoes to the same bytes."""

import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st
from workspace import Workspace

from adrtui.formats.convert import to_madr
from adrtui.formats.index.edits import NeedsJudgement, add_row
from adrtui.formats.index.layout import Layout
from adrtui.formats.index.reading import Index
from adrtui.formats.record import edits, linking, status_edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import read_facts
from adrtui.formats.record.reader import read_record, status_fields
from adrtui.formats.registry import read_registry
from adrtui.formats.status import Wording
from adrtui.formats.template import Values, fill
from adrtui.model.record import Status
from adrtui.text.spans import splice

FORMS = [
    ("md", "---\n# mine\nstatus: @  # why\ndate: 2025-01-01\n---\n# T\n"),
    ("md", "---\nstatus: '@'\ndate: 2025-01-01\n---\n# T\n"),
    ("md", "# T\n\n- **Status**: @ <!-- x -->\n- Date: 2025-01-01\n"),
    ("md", "# T\n\nDate: 2025-01-01\n\n## Status\n\n**@**.\n"),
    ("md", "# T\n\n| | |\n|-|-|\n| Status | @ |\n| Date | 2025-01-01 |\n"),
    ("adoc", "= T\n:status: @\n:date: 2025-01-01\n\n* Status: {status}\n"),
    ("rst", "T\n===\n\nStatus\n------\n\n*@*\n"),
]
WORDS = ["Proposed", "proposed", "DRAFT", "In review", "Vorgeschlagen", "Proposé", "提案中", "提议"]
TARGETS = [Status.ACCEPTED, Status.REJECTED, Status.DEPRECATED, Status.SUPERSEDED]
PIECES = [
    *(
        "---",
        "status: proposed",
        "status:",
        "relations:",
        "- type: a",
        "# T",
        "## Status",
        "Status",
        "======",
        "== Status",
    ),
    *(
        "Proposed",
        "- Status: Draft",
        "| Status | Proposed |",
        "|---|---|",
        "|===",
        "Status:",
        "- [x] Proposed",
        "- [ ] Accepted",
    ),
    *(
        "```",
        "<!--",
        "-->",
        "",
        "",
        "Date:",
        "Supersedes [1](0001-a.md)",
        "* [A](0001-a.md)",
        "| [1](0001-a.md) | A |",
        "a: &a [*a]",
    ),
    *(
        "## Pugh Matrix",
        "| Sum | 1 |",
        "| a | +1 |",
        "interfaces:",
        "  - contract: a",
        "## Context",
        ".. toctree::",
        "   0001-a",
    ),
]
debris = st.lists(st.sampled_from(PIECES) | st.text("#:|[]()*- a1\t", max_size=8), max_size=14).map("\n".join)
suffixes = st.sampled_from(["md", "adoc", "rst"])


@st.composite
def records(draw):
    """The file's name, and its text before, at and after the status word."""
    suffix, form = draw(st.sampled_from(FORMS))
    prose = draw(st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=40))
    text = draw(st.sampled_from(["", "\ufeff"])) + form + f"\nIt was {prose}" + draw(st.sampled_from(["", "\n"]))
    before, _, after = text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))).partition("@")
    return f"0001-t.{suffix}", before, draw(st.sampled_from(WORDS)), after


@given(records(), st.sampled_from(TARGETS))
def test_an_edit_changes_only_the_word_and_reads_back(record, status):
    name, before, word, after = record
    text = before + word + after
    edited = splice(text, status_edits.set_status(Document(name, text), status, Wording()))
    assert edited.startswith(before)
    assert edited.endswith(after)
    assert read_record(name, edited).status is status


@settings(max_examples=25)
@given(records(), st.sampled_from(["accept", "reject"]))
def test_undo_gives_back_the_same_bytes(record, command):
    name, *parts = record
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(Path(scratch)).write({f"docs/adr/{name}": "".join(parts)})
        before = workspace.tree()
        workspace.adr(command, "1", "--yes", "--reason", "Because: # it is so")
        assert workspace.shown(1)["status"] == f"{command}ed"
        workspace.adr("undo")
        assert workspace.tree() == before


@given(debris, suffixes, st.booleans())
@example("status:\nDate:\n---", "md", False)
def test_debris_is_read_and_edited_within_its_bounds(text, suffix, windows):
    text = "\ufeff" + text.replace("\n", "\r\n") if windows else text
    document = Document(f"0002-b.{suffix}", text)
    record = read_record(document.path, text)
    assert all(0 <= field.span.start <= field.span.end <= len(text) for field in document.fields)
    assert read_facts(document).status_line >= 1
    if status_fields(document):
        changes = [
            status_edits.set_status(document, Status.SUPERSEDED, Wording(), ("ADR-3", "[3](0003-c.md)")),
            [edits.add_reason(document, "Reason", "why")],
            [edits.add_date(document, "2025-01-01", as_section=windows)],
            linking.add_relation(document, "refines", linking.Citation("ADR-1", "[1](0001-a.md)"), "why", review=True),
        ]
        assert all(splice(text, each).startswith("\ufeff") == windows for each in changes)
    index = Index(f"README.{suffix}", text, ".")
    with suppress(NeedsJudgement):
        assert len(splice(text, add_row(Layout(index), record, Wording()).splices)) > len(text)
    assert all(line >= 1 for line, _ in read_registry(text).errors)
    assert (
        "Ship"
        in fill(f"# TITLE\n\n{text}", Values("0003-ship.md", 3, "Ship", "ship", "2025-01-01", None, Wording())).text
    )


@given(st.lists(st.text("abc .,", min_size=1, max_size=20).map(lambda text: f"It is {text}."), min_size=4, max_size=4))
def test_conversion_loses_no_line_of_prose(prose):
    text = (
        "# 1. T\n\nDate: 2025-01-01\n\n## Status\n\nAccepted. {}\n\n## Context\n\n{}\n\n## Decision\n\n{}\n"
        "\n## Cost\n\n{}\n"
    ).format(*prose)
    converted = to_madr(Document("0001-t.md", text))
    assert converted.startswith("---\nstatus: accepted\ndate: 2025-01-01\n---\n")
    assert all(converted.count(line) == text.count(line) for line in prose)
