import pytest

from adrtui.formats.index.edits import add_row, update_rows
from adrtui.formats.index.layout import Layout
from adrtui.formats.index.reading import Index
from adrtui.formats.record import edits, status_edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.drafting import rebase
from adrtui.formats.registry import append_stance, read_registry
from adrtui.formats.status import Wording
from adrtui.model.log import Log
from adrtui.model.record import Record, Status
from adrtui.model.stances import parse_stance
from adrtui.text.spans import splice

NEW = Record("log/0003-c-d.md", "ADR-0003", 3, "", "C | D", Status.PROPOSED, date="2025-01-03")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("💡 Proposed", "✅ Accepted"),
        ("Proposta", "Aceita"),
        ("![x](https://b.example/ADR/proposed/orange)", "![x](https://b.example/ADR/accepted/green)"),
        ("**Proposed** | Accepted | Rejected", "Proposed | **Accepted** | Rejected"),
        ("- [x] Proposed\n- [ ] Accepted", "- [ ] Proposed\n- [x] Accepted"),
        ("On hold (until May)", "Accepted\n\nPrevious status: On hold (until May)"),
    ],
)
def test_a_status_changes_in_its_own_dialect(old, new):
    text = "# T\n\n## Status\n\n{}\n"
    document = Document("0001-t.md", text.format(old))
    assert splice(document.text, status_edits.set_status(document, Status.ACCEPTED, Wording())) == text.format(new)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("README.md", "* [1. A](0001-a.md)\n", "* [1. A](0001-a.md)\n* [3. C | D](0003-c-d.md)\n"),
        (
            "README.md",
            "- [ADR-0001](./0001-a.md) - A (accepted)\n",
            "- [ADR-0001](./0001-a.md) - A (accepted)\n- [ADR-0003](./0003-c-d.md) - C | D (proposed)\n",
        ),
        (
            "README.md",
            "- [B](0002-b.md)\n- [A](0001-a.md)\n\nEnd.\n",
            "- [C | D](0003-c-d.md)\n- [B](0002-b.md)\n- [A](0001-a.md)\n\nEnd.\n",
        ),
        (
            "README.md",
            "- 0001 – A (`log/0001-a.md`)\n",
            "- 0001 – A (`log/0001-a.md`)\n- 0003 – C | D (`log/0003-c-d.md`)\n",
        ),
        (
            "README.md",
            "| ID | Title |\r\n|-|-|\r\n",
            "| ID | Title |\r\n|-|-|\r\n| [ADR-0003](0003-c-d.md) | C \\| D |\r\n",
        ),
        (
            "README.md",
            "|#|Title|Owner|Date|\n|-|-|-|-|\n|[1](0001-a.md)|A|Ops|2025-01-01|\n",
            "|#|Title|Owner|Date|\n|-|-|-|-|\n|[1](0001-a.md)|A|Ops|2025-01-01|\n|[3](0003-c-d.md)|C \\| "
            "D||2025-01-03|\n",
        ),
        (
            "index.rst",
            ".. toctree::\n   :maxdepth: 1\n\n   0001-a.md\n",
            ".. toctree::\n   :maxdepth: 1\n\n   0001-a.md\n   0003-c-d.md\n",
        ),
    ],
)
def test_a_row_takes_the_shape_and_order_of_its_index(name, old, new):
    assert splice(old, add_row(Layout(Index(f"log/{name}", old, "log")), NEW, Wording()).splices) == new


def test_a_row_moves_in_an_index_that_is_grouped_by_status():
    text = "# Log\n\n## Proposed\n\n- [B](0002-b.md)\n- [C](0003-c-d.md)\n\n## Accepted\n\n- [A](0001-a.md)\n"
    index = Index("log/README.md", text, "log", log=Log([NEW]))
    moved = splice(text, update_rows(Layout(index), NEW._replace(status=Status.ACCEPTED), Wording()).splices)
    assert moved.endswith("- [B](0002-b.md)\n\n## Accepted\n\n- [A](0001-a.md)\n- [C](0003-c-d.md)\n")


def test_the_options_of_a_toctree_are_not_rows():
    index = Index("log/index.rst", ".. toctree::\n   :maxdepth: 1\n   :caption: All\n\n   0001-a\n", "log")
    assert [each.path for each in index.entries] == ["log/0001-a.rst"]


BROKEN = """# Mine.
interfaces:
  - contract: old
    status: superseded_by: ADR-0004
    pattern: polling
  - contract: sound   # agreed
    pattern: signal
  - contract: slipped
    used_by:
- here
      - there

# Bans.
forbidden_patterns: []
"""


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_broken_registry_gives_its_sound_entries_and_takes_new_ones(saved):
    text = saved(BROKEN)
    registry = read_registry(text)
    assert ([each.key for each in registry.stances], [line for line, _ in registry.errors]) == (["old", "sound"], [10])
    for stance in ("interfaces.new=a: b", "forbidden_patterns.globals"):
        text = splice(text, append_stance(text, parse_stance(stance), "0005-x.md", "2025-01-01"))
    assert [each.declaration for each in read_registry(text).stances] == [
        "interfaces.old=polling",
        "interfaces.sound=signal",
        "interfaces.new=a: b",
        "forbidden_patterns.globals=forbidden",
    ]
    assert text.index("contract: new") < text.index("# Bans.")


def test_edits_to_a_draft_outlive_a_new_number_and_new_notes():
    base = "# 3. T\n\n## Context\n\n{Why?}\n\n## Risks\n\n{What?}\n"
    edited = base.replace("{Why?}", "Mine.").replace("{What?}", "- My risk")
    newer = base.replace("3.", "4.").replace("{What?}", "- A note") + "\n## Stances\n\n- One\n"
    assert (
        rebase("x.md", base, edited, newer)
        == "# 4. T\n\n## Context\n\nMine.\n\n## Risks\n\n- My risk\n- A note\n\n## Stances\n\n- One\n"
    )


def test_what_the_flow_withdraws_leaves_an_edited_draft():
    base = "# T\n\n## Stances\n\n- Exception\n- Other\n\n## Notes\n\n- Old\n"
    newer = "# T\n\n## Stances\n\n- Other\n"
    assert rebase("x.md", base, base.replace("- Other", "- Other\nMine."), newer).strip() == newer + "Mine."


def test_a_new_field_keeps_the_hard_line_breaks_of_its_neighbours():
    document = Document("0001-t.md", "# T\n\n**Status**: Proposed  \n")
    assert splice(document.text, [edits.add_field(document, "tags", "a")]) == f"{document.text}**Tags**: a  \n"
