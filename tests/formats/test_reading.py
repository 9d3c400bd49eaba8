from unicodedata import normalize

import pytest

from adrtui.formats.record.reader import read_record

FORMS = {
    "bold bullet": ("0007-x.md", "# ADR-0007: Ship\n\n- **Status**: Accepted\n- **Date**: 2024-03-09\n"),
    "plain bullet": ("0007-x.md", "<!-- note -->\n# Ship\n\n* Status: [accepted] <!-- any -->\n* Date: 9.3.2024\n"),
    "section": ("0007-x.md", "# 7. Ship\n\nDate: 9 Mar 2024\n\n## Status\n\n✅ Accepted (phase B remains Proposed)\n"),
    "last section": ("0007-x.md", "# 007 Ship\n\n## Context\n\nx\n\n## STATUS\n\n**Accepted** *2024-03-09*\n"),
    "row": ("ADR-7.md", "# ADR 7 — Ship\n\n| | |\n|-|-|\n| Date | Mar 9th, 2024 |\n| **Status** | Approved |\n"),
    "labelled in its section": ("0007-x.md", "# Ship\n\n## Status\n\n**Status**: Accepted\n**Date**: 2024-03-09\n"),
    "no colon": ("0007-x.md", "# Ship\n\n**Status** Accepted\n\n**Date** 2024-03-09\n"),
    "sentence": ("0007-x.md", "# Ship\n\n## Status\n\nThis ADR was accepted on 2024-03-09.\n"),
    "column": ("0007-x.md", "# Ship\n\n| Status | Date |\n|---|---|\n| accepted | 2024/03/09 |\n"),
    "one line": ("0007-x.md", "# Ship\n\n**Status:** Accepted | **Date:** March 9, 2024\n"),
    "front matter": (
        "0007-x.md",
        "---\ntitle: 'ADR-7: Ship'\nstatus: active\ncreated: '2024-03-09'\nlinks:\n- status: rejected\n---\n",
    ),
    "toml": ("0007-x.md", '+++\ntitle = "Ship"\nstatus = "accepted"\ndate = 2024-03-09\n+++\n'),
    "banner": ("0007-x.md", "> Moved from the wiki.\n\nShip\n====\n\nStatus: accepted\nDate: 09-03-2024\n"),
    "badge": (
        "0007-x.md",
        "# Ship\n\n## Status\n\n![b](https://b.example/ADR/approved/green)\n\n## Date\n2024-03-09\n",
    ),
    "marked option": ("0007-x.md", "# Ship\n\nDate: 2024-03-09\n\n## Status\n\nProposed | **Accepted** | Rejected\n"),
    "ticked option": ("0007-x.md", "# Ship\n\nDate: 2024-03-09\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted\n"),
    "asciidoc": ("ADR007-x.adoc", "= ADR007: Ship\n:status: accepted\n:date: 2024-03-09\n\n* Status: {status}\n"),
    "rst": ("0007-x.rst", ".. _a:\n\n7. Ship\n#######\n\nStatus\n******\n\n**Accepted** 2024-03-09\n"),
    "german": ("0007-x.md", "# ADR 0007 – Ship\n\nStatus: akzeptiert\nDatum: 9. März 2024\n"),
    "french": ("0007-x.md", "# Ship\n\n- Statut : Acceptée\n- Date : 9 mars 2024\n"),
    "spanish": ("0007-x.md", "# Ship\n\nFecha: 9 de marzo de 2024\n\n## Estado\n\nAceptado\n"),
    "portuguese": ("0007-x.md", "# Ship\n\n- **Status:** Aceito\n- **Data:** 2024-03-09\n"),
    "japanese": ("0007-x.md", "# Ship\n\n- ステータス: 承認済み\n- 日付: 2024年3月9日\n"),
    "chinese": ("0007-x.md", "# ADR-0007：Ship\n\n* **状态**：已采纳\n* **日期**：2024-03-09\n"),
}
SAVED = {
    "clean": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank rows": lambda text: f"\n\n{text}\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "loose accents": lambda text: normalize("NFD", text),
    "no last newline": str.rstrip,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_record(form, saved):
    path, text = FORMS[form]
    record = read_record(path, SAVED[saved](text))
    assert (record.number, record.title, record.status, record.date, record.problems) == (
        7,
        "Ship",
        "accepted",
        "2024-03-09",
        (),
    )


@pytest.mark.parametrize(
    "body",
    [
        "```yaml\nstatus: rejected\ndate: 2020-01-01\n```\n",
        "<!--\nStatus: accepted\n-->\n",
        "## Options\n\n### Queue\n\n#### Status\n\nRejected\n",
        "## Rollout\n\n- Status: done\n- Date: 2020-01-01\n",
        "Status: proposed | accepted | rejected\nDate: YYYY-MM-DD\n",
        "## Status\n\n> Accepted or Rejected\n",
        "Date: March, 2024\n",
    ],
)
def test_nothing_is_guessed(body):
    record = read_record("0001-x.md", f"# Ship\n\n{body}")
    assert (record.status, record.date) == (None, None)


@pytest.mark.parametrize("written", ["03/04/2021", "2021-02-30", "3.4.21"])
def test_a_doubtful_date_is_a_problem_that_names_it(written):
    record = read_record("0001-x.md", f"# Ship\n\nDate: {written}\n")
    assert record.date is None
    assert written in record.problems[0].text


@pytest.mark.parametrize(
    ("value", "status", "relations"),
    [
        ("Superceded by [Bus](0020-bus.md)", "superseded", [("superseded_by", "ADR-0020")]),
        ("⌛ Superseded [0020](0020-bus.md)", "superseded", [("superseded_by", "ADR-0020")]),
        ("superseded by ADR20", "superseded", [("superseded_by", "ADR20")]),
        ("被 ADR-020 取代", "superseded", [("superseded_by", "ADR-020")]),
        ("Ersetzt durch ADR-020", "superseded", [("superseded_by", "ADR-020")]),
        ("Supersedes ADR-0003", "accepted", [("supersedes", "ADR-0003")]),
        ("Accepted. Supersedes ADR-3. Amends ADR-4.", "accepted", [("supersedes", "ADR-3"), ("amends", "ADR-4")]),
        ("Accepted\n\nSupersedes: nothing, extends ADR-3", "accepted", [("extends", "ADR-3")]),
        ("Clarified by [9. More](0009-more.md)\n\nAccepted", "accepted", [("clarified_by", "ADR-0009")]),
        ("Accepted\n\nThe old memo was\nsuperseded long ago.", "accepted", []),
        ("On hold", "other", []),
    ],
)
def test_a_status_and_what_it_points_at(value, status, relations):
    record = read_record("0007-x.md", f"# Ship\n\n## Status\n\n{value}\n")
    assert (record.status, [each[:2] for each in record.relations]) == (status, relations)


def test_relations_wherever_they_stand():
    text = "---\nsupersededBy: ''\nsupersedes: [0002]\nrelations:\n- {type: refines, target: R-1}\n---\n# Ship\n\n"
    text += "## ADR Dependencies\n\n| Field | Value |\n|-|-|\n| **Depends On** | ADR-ARCH-004 (after ADR-9), ADR-5 |\n"
    assert [each[:2] for each in read_record("0007-x.md", text).relations] == [
        ("supersedes", "0002"),
        ("refines", "R-1"),
        ("depends_on", "ADR-ARCH-004"),
        ("depends_on", "ADR-5"),
    ]


def test_two_statuses_that_disagree_are_a_problem():
    record = read_record("0001-x.md", "---\nstatus: proposed\n---\n# Ship\n\n## Status\n\nAccepted\n")
    assert record.status == "proposed"
    assert "line 8" in record.problems[0].text


def test_broken_front_matter_loses_only_the_broken_key():
    record = read_record("0001-x.md", "---\ntitle: a: b\nstatus: accepted\n---\n# Ship\n")
    assert (record.title, record.status) == ("Ship", "accepted")
    assert "line 2" in record.problems[0].text


@pytest.mark.parametrize(
    ("name", "heading", "expected"),
    [
        ("2024-03-queues.md", "Queues", ("2024-03-queues", None, "Queues")),
        ("ACME-ADR-BL-0001-q.md", "ACME-ADR-BL-0001: Queues", ("ACME-ADR-BL-0001", 1, "Queues")),
        ("0003-x.md", "n. Queues", ("ADR-0003", 3, "Queues")),
        ("0003-x.md", "ADR-XXX: Queues", ("ADR-0003", 3, "Queues")),
        ("0003-x.md", "X: a window system", ("ADR-0003", 3, "X: a window system")),
        ("0003-x.md", "12 factor apps", ("ADR-0003", 3, "12 factor apps")),
        ("0003-x.md", "ADR tools in CI", ("ADR-0003", 3, "ADR tools in CI")),
        ("0003-x/README.md", "Architecture Decision Record: .NET", ("ADR-0003", 3, ".NET")),
    ],
)
def test_ids_and_titles(name, heading, expected):
    record = read_record(name, f"# {heading}\n")
    assert (record.id, record.number, record.title) == expected
