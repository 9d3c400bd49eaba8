"""Deciders join those that a record names, in its own form."""

import pytest

FRONT = "---\nstatus: proposed\n{}\n---\n# Fly\n\n## Context\n\nFar.\n"
ITEMS = "# Fly\n\n* Status: proposed\n{}\n\n## Context\n\nFar.\n"
SECTION = "# Fly\n\n## Status\n\nProposed\n\n## Deciders\n\n{}\n\n## Context\n\nFar.\n"
TABLE = "# Fly\n\n| | |\n|-|-|\n| Status | Proposed |\n{}\n\n## Context\n\nFar.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("form", "before", "after"),
    [
        (FRONT, "deciders: Ann, Bob", "deciders: Ann, Bob, Cy"),
        (FRONT, "deciders: [Ann]", "deciders: [Ann, Cy]"),
        (FRONT, "deciders:\n  - Ann", "deciders:\n  - Ann\n  - Cy"),
        (ITEMS, "* Deciders: Ann", "* Deciders: Ann, Cy"),
        (ITEMS, "* Deciders:\n  * Ann\n  * Bob", "* Deciders:\n  * Ann\n  * Bob\n  * Cy"),
        (SECTION, "- Ann\n- Bob", "- Ann\n- Bob\n- Cy"),
        (SECTION, "Ann", "Ann, Cy"),
        (SECTION, "| Name | Role |\n|-|-|\n| Ann | Guide |", "| Name | Role |\n|-|-|\n| Ann | Guide |\n\nCy"),
        (ITEMS, "* Deciders: [name all who took part] <!-- may go -->", "* Deciders: Cy, Ann <!-- may go -->"),
        (TABLE, "| Deciders | TBD |", "| Deciders | Cy, Ann |"),
    ],
)
def test_a_decider_is_added(log, form, before, after, newline):
    log.write({"doc/adr/0003-x.md": form.format(before).replace("\n", newline)})
    log.adr("accept", 3, "--yes", "--decider", "Cy", "--decider", "Ann")
    assert f"\n{after}\n".replace("\n", newline) in log.text("0003-*")
