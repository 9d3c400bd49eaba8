"""The usual names, headings, labels and statuses are read by a shorter way, which must give what the long one does."""

import re
from itertools import product

from adrtui.formats.record import titles
from adrtui.formats.status import read_status
from adrtui.formats.vocabulary import STATUSES, normal
from adrtui.model import names

NEVER = re.compile("(?!)")
NUMBERS = ("7", "0007", "1900", "2024", "202403", "123456", "1234567", "12-01-02")


def test_a_file_name(monkeypatch):
    stems = ["".join(each) for each in product(NUMBERS, ("-", "a-", "_", "-03-"), ("use", "Use", "2", ""))]
    short = list(map(names._read_name, stems))
    monkeypatch.setattr(names, "_USUAL", NEVER)
    assert short == list(map(names._read_name, stems))


def test_a_heading(monkeypatch):
    parts = product(("", "ADR-", "ADR ", "ADR"), NUMBERS, (". ", ":  ", ".", ".5 ", " "), ("Use", "- Use", "2", ""))
    cases = list(product(map("".join, parts), map(names.file_name, ("0007-use.md", "use.md"))))
    short = [titles.split_title.__wrapped__(*each) for each in cases]
    monkeypatch.setattr(titles, "_USUAL_PREFIX", NEVER)
    assert short == [titles.split_title.__wrapped__(*each) for each in cases]


def test_a_label():
    for label in map(
        "".join, product(("", " ", "_", "a", "A"), ("Status", "superseded_by", "seeAlso", "A b"), ("", "_ "))
    ):
        assert normal(label) == normal(f"{label}\N{NO-BREAK SPACE}")


def test_a_bare_status_word():
    for word in filter(str.isalpha, STATUSES):
        for spelled in (word, word.title(), word.upper()):
            assert read_status(spelled) == read_status(f"{spelled} ")
