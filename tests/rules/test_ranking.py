import math
import random
from collections import Counter

import pytest

from adrtui.rules.ranking import TermIndex, counts_of
from adrtui.rules.search import readable_snippet, snippet
from adrtui.text.terms import as_written, terms_in


def index_of(texts):
    index = TermIndex({}, {})
    index.add({path: lambda text=text: terms_in(text) for path, text in texts.items()})
    return index


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Caching queues", "the queue, cachier"),
        ("ＰｏｓｔｇｒｅＳＱＬ", "postgres"),
        ("Straße", "STRASSE"),
        ("Cafe\u0301", "café"),
        ("хранилища данных", "хранилище данными"),
        ("数据库", "数据 据库"),
        ("डेटाबेस", "डेटाबेस।"),
        ("see https://example.org/other 2024", "see"),
    ],
)
def test_spellings_that_are_the_same_terms(one, other):
    assert terms_in(one).keys() == terms_in(other).keys() != set()


def test_terms_are_shown_as_they_were_typed():
    assert as_written(["loggi", "数据"], "Enable Logging 数据库") == ["logging", "数据"]


def test_the_score_is_the_cosine_and_updates_change_nothing():
    chance = random.Random(14)
    words = [f"w{first}{second}" for first in "abcdef" for second in "ghijkl"]
    texts = {str(at): " ".join(chance.choices(words, k=chance.randint(3, 30))) for at in range(40)}
    index = index_of(texts | {"gone": "wag wah only", "7": "wbg earlier"})
    for path in ("gone", "7"):
        index.remove(path)
    index.add({"7": lambda: terms_in(texts["7"])})
    having = Counter(term for text in texts.values() for term in terms_in(text))
    rarity = {term: math.log(41 / (count + 0.5)) for term, count in having.items()}

    def cosine(query, text):
        weights = {term: count * rarity[term] for term, count in terms_in(text).items()}
        shared = sum(count * rarity[term] * weights.get(term, 0) for term, count in query.items())
        return shared / math.hypot(*weights.values())

    for _ in range(20):
        query = counts_of("", " ".join(chance.choices(words, k=4)))
        found = index.closest(query, 5, bool)
        assert found == index_of(texts).closest(query, 5, bool)
        best = sorted((cosine(query, text) for text in texts.values()), reverse=True)[:5]
        assert [each.score for each in found] == pytest.approx(best)
    assert index.closest(terms_in("only earlier"), 5, bool) == []


def test_a_snippet_is_the_line_with_the_most_words():
    text = "# 1. Night trains\n\nTrains run.\n\n" + "Far " * 60 + "night trains are calm. " + "More " * 60
    found = snippet(text, "Night trains", "tag:x night trains")
    assert found.startswith("… Far")
    assert found.endswith("More …")
    assert "night trains are calm" in found
    assert snippet(text, "Night trains", "tag:x") is snippet(text, "Night trains", "zzyzx") is None


def test_a_record_keeps_its_terms_in_a_vocabulary_of_any_size():
    index = TermIndex({}, {})
    many = Counter(f"t{number}" for number in range(70_000))
    index.add({"early": lambda: Counter(["queue"]), "many": lambda: many, "late": lambda: Counter(["ledge"])})
    index.remove("many")
    for term, path in (("queue", "early"), ("ledge", "late")):
        assert [(each.path, each.terms) for each in index.closest({term: 1}, 3, bool)] == [(path, [term])]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("- See **the** [rail map](https://example.com/map).", "See the rail map."),
        ("See [a map](https://example.com/rail).\n\nWe go by *rail*.", "We go by rail."),
        ("> - -40 degrees stops the rail.", "-40 degrees stops the rail."),
        ("--force skips rail.", "--force skips rail."),
        ("See [a map](https://example.com/rail).", "See [a map](https://example.com/rail)."),
        (f"[The map](https://example.com/{'x' * 300}) shows each rail line.", "The map shows each rail line."),
    ],
)
def test_a_snippet_for_a_person_has_no_markup_unless_the_hit_is_in_it(log, body, expected):
    record = log.repository().find("1")
    assert readable_snippet(f"# 1. {record.title}\n\n{body}\n", record, "rail") == expected
