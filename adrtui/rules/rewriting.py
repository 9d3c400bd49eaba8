"""Whether an edit changed the words of a decision. Layout, links, corrected spelling and added notes do not."""

import re
from collections.abc import Iterator, Sequence, Set
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from adrtui.model.names import CITATION, SUFFIXES
from adrtui.text.patterns import lazy_pattern
from adrtui.text.sentences import sentences

_ALIKE = 0.5
"""A new sentence with this share of an old one's words is its rewording."""
_MOST_COMPARED = 200
_LONGEST_LABEL = 4
"""A bare address may become a link with a label of this many words."""
_STRUCK_OUT = lazy_pattern(r"~~[^~]{1,2000}+~~|<(?:del|s)>[^<]{1,2000}+</(?:del|s)>")
_ADDRESS = lazy_pattern(r"(?<![\w./-])(?:https?://\S++|[\w.-]*+(?:/[\w.*{}<>-]*+)++|[\w-]++\.(?:md|adoc|rst)\b)")
_BRACKETS = lazy_pattern(r"\((?:[^()]|\(\)){1,600}+\)|\[[^\[\]]{1,600}+\]")
_IS_A_NOTE = lazy_pattern(
    r"""(?ix) \b adrs? \b | \#\d
      | (?<!until\ ) (?<!by\ ) (?<!before\ ) (?<!after\ ) \b \d{4}-\d\d      # a day, but not a deadline
      | ^\W{1,4}+ (?: docs? | link | source | \d{1,3}+ ) \W{1,4}+ $         # the label of a link
      | ^\W{0,4}+ (?: see | cf | note | nb | update | edit | amend | supersed | revis | correct | clarif
                    | now\b | later\b | since\b | as\ of | formerly | previously | originally | renamed | histor
                    | deprecat | partial )"""
)
"""Of what stands in brackets."""
_IS_A_BANNER = lazy_pattern(r"(?i)\badr\b|#\d|^\W{0,4}+(?:amended|supersed|deprecated|partial|histor|renamed)")
_TAKES_BACK = lazy_pattern(
    r"(?i)\b(?:no longer|any ?more|instead(?! of)|(?:is|was|been) (?:reversed|reverted|abandoned|revoked|withdrawn))\b"
)
_SHORTENED = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "n't": " not",
    "&": " and ",
    "'ll": " will",
    "'re": " are",
    "'ve": " have",
}
_SAY_NOTHING = frozenset(["a", "an", "the", "will"])
_GRAMMAR = (
    {"is", "are", "be", "was", "were"},
    {"has", "have"},
    {"does", "do"},
    {"at", "on", "in", "into", "of", "for"},
    {"which", "that", "who"},
    {"this", "these"},
    {"it", "its"},
    {"then", "than"},
    {"to", "too"},
)
"""One of these in the place of another mends the grammar."""
_POINTS_ELSEWHERE = lazy_pattern(
    r"(?i)\W{0,4}+(?:(?:please )?see|cf|ps|for (?:more )?(?:details|information))\b|\W*+(?:todo|tbd)\W*+$"
)
_TELLS_OF_A_SUCCESSOR = lazy_pattern(r"(?i)\b(?:super[sc]eded|amended|replaced) (?:in part )?by (?:adr|\d)")
_UNNUMBERED = lazy_pattern(r"\bADR[- ]?(?:N{2,4}+|X{2,4}+)\b")
_WORD = lazy_pattern(
    r"""(?x) [\u3040-\u9fff]
      | [^\W_\u3040-\u9fff]++ (?: \.\d++ )*+ (?: \+\+ | \#(?!\w) )?      # with 1.5, C++ and C#
      | [<>≤≥] =? (?=\ ?\d) | [%$€£¥✅❌✓✔✗✘]"""
)
_EXACT = lazy_pattern(r"`[^`]{1,600}+`|\b[A-Za-z][a-z]*+[A-Z]\w*+")
"""Code, acronyms and names such as `NextJS`, in which every letter counts."""
_A_URL, _A_PATH = "url", "path"


class Rewording(NamedTuple):
    """One of the two is empty where a sentence was only taken out, or only put in."""

    old: str
    new: str


class _Statement(NamedTuple):
    text: str
    words: tuple[str, ...]
    lead_in: str
    """The last line before it that ends in a colon, such as "Forbidden:"."""


def rewordings(old_blocks: Sequence[str], new_blocks: Sequence[str]) -> list[Rewording]:
    """Each side is the paragraphs, items and rows of a decision."""
    old, new = _statements(old_blocks), _statements(new_blocks)
    had, has = {each.words for each in old}, {each.words for each in new}
    added = [each for each in new if each.words not in had]
    found = []
    for is_kept, run in groupby(old, key=lambda each: each.words in has):
        lost = [] if is_kept else list(run)
        if lost and not _is_only_laid_out_anew(lost, new):
            found += [each for one in lost if not _is_only_laid_out_anew([one], new) and (each := _fate(one, added))]
    if found or not old:
        return found
    # Added words become the decision if they are put before all of it, or take it back.
    first = new[0] if old[0].words in has else None
    deciding = (each for each in added if each is first or _TAKES_BACK.search(each.text))
    return [*_moved(old, new), *(Rewording("", each.text) for each in deciding if _is_new(each, old))]


def _is_new(added: _Statement, old: Sequence[_Statement]) -> bool:
    """Whether it is neither a banner nor an old sentence that has been corrected."""
    cues = {each.casefold() for each in _TAKES_BACK.findall(added.text)}
    was_said = any(cue in each.text.casefold() for each in old for cue in cues)
    return not was_said and not _IS_A_BANNER.search(added.text)


def _moved(old: Sequence[_Statement], new: Sequence[_Statement]) -> Iterator[Rewording]:
    """The items that have gone from one list to another."""
    lists = ({each.lead_in for each in old} & {each.lead_in for each in new}) - {""}
    stands = {(each.lead_in, each.words) for each in new}
    now_under = {each.words: each.lead_in for each in new}
    for text, words, lead_in in old:
        if (lead_in, words) not in stands and {lead_in, now_under.get(words)} <= lists and not text.endswith(":"):
            yield Rewording(f"{lead_in} {text}", f"{now_under[words]} {text}")


def _statements(blocks: Sequence[str]) -> list[_Statement]:
    own = (_STRUCK_OUT.sub("", block) for block in blocks if not _TELLS_OF_A_SUCCESSOR.search(block[:80]))
    statements, lead_in = [], ""
    for text in (each for block in own for each in sentences(block)):
        if not _POINTS_ELSEWHERE.match(text) and (words := _words(text)):
            statements.append(_Statement(text, words, lead_in))
            lead_in = text if text.endswith(":") else lead_in
    return statements


def _words(text: str) -> tuple[str, ...]:
    """A record's number and a file's path may change while the decision stays the same."""
    text = _UNNUMBERED.sub("ADR", CITATION.sub("ADR", text))
    text = _BRACKETS.sub(lambda aside: "" if _IS_A_NOTE.search(aside[0]) else aside[0], text)
    text = _ADDRESS.sub(lambda found: _masked(found[0]), text).casefold().replace("’", "'")
    for short, long in _SHORTENED.items():
        text = text.replace(short, long)
    return tuple(word for word in _WORD.findall(text) if word not in _SAY_NOTHING)


def _masked(text: str) -> str:
    """`and/or`, `React/Next.js` and `github.com/some/library` are no paths, and stay as they are."""
    if "://" in text:
        return _A_URL
    text = text.rstrip(".")
    first = text.partition("/")[0]
    if not text.endswith(SUFFIXES) and (first[:1].isupper() or "." in first.lstrip(".")):
        return text
    return _A_PATH if text.count("/") > 1 or "." in text or text.endswith("/") else text


def _is_only_laid_out_anew(lost: Sequence[_Statement], new: Sequence[_Statement]) -> bool:
    """Whether the same words still stand, as more sentences or as fewer."""
    wanted = "".join(word for each in lost for word in each.words)
    for start in range(len(new)):
        rest = wanted
        for at in range(start, len(new)):
            if not rest.startswith(piece := "".join(new[at].words)):
                break
            if not (rest := rest[len(piece) :]):
                return True
    return False


def _fate(lost: _Statement, added: Sequence[_Statement]) -> Rewording | None:
    """None where it has only been corrected."""
    matchers = ((SequenceMatcher(None, lost.words, each.words, False), each) for each in added[:_MOST_COMPARED])
    alike = [(matcher.ratio(), matcher, each) for matcher, each in matchers if matcher.quick_ratio() >= _ALIKE]
    if not alike:
        return Rewording(lost.text, added[0].text if len(added) == 1 else "")
    _, matcher, successor = max(alike, key=lambda each: each[0])
    exact = {word for each in (lost, successor) for name in _EXACT.findall(each.text) for word in _words(name)}
    changes = _changes(matcher, lost.words, successor.words)
    if all(_is_a_correction(gone, come, exact) for gone, come in changes):
        return None
    return Rewording(lost.text, successor.text)


def _changes(
    matcher: "SequenceMatcher[str]", old: Sequence[str], new: Sequence[str]
) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            yield old[old_start:old_end], new[new_start:new_end]


def _is_a_correction(old: Sequence[str], new: Sequence[str], exact: Set[str] = frozenset()) -> bool:
    """One of the `exact` words in the place of another is no slip."""
    if "".join(old) == "".join(new) or (not old and new[0] == "see"):
        return True
    if list(old) == [_A_URL] and 0 < len(new) <= _LONGEST_LABEL:
        return True
    if len(old) == 1 and not new:
        return any(_is_respelt(old[0], each) for each in _SAY_NOTHING)
    return len(old) == len(new) and all(
        _is_respelt(*pair) and not set(pair) <= exact for pair in zip(old, new, strict=True)
    )


def _is_respelt(old: str, new: str) -> bool:
    """A slip keeps a word's start, which tells it from `sync` and `async`. No number is a slip."""
    if re.search(r"[\d+#]", old + new) or {old, new} == {"http", "https"}:
        return False
    if any({old, new} <= each for each in _GRAMMAR):
        return True
    if sorted(old) == sorted(new):
        return len(old) > 2
    longer = max(len(old), len(new))
    same = sum(block.size for block in SequenceMatcher(None, old, new).get_matching_blocks())
    is_a_letter_short = same == len(old) == len(new) - 1 and old[0] == new[0]
    starts_alike = old[:2].replace("i", "e") == new[:2].replace("i", "e")  # As "discribe" and "describe" do.
    return (starts_alike or is_a_letter_short) and longer > 3 and longer - same <= (2 if longer > 7 else 1)


def one_substitution(changes: Sequence[Rewording]) -> tuple[str, str] | None:
    """The word and its replacement, if all the changes come to that, as when a product gets a new name."""
    found: set[tuple[str, str]] = set()
    for change in changes:
        old, new = _words(change.old), _words(change.new)
        pairs = _changes(SequenceMatcher(None, old, new, False), old, new)
        found.update((" ".join(gone), " ".join(come)) for gone, come in pairs if not _is_a_correction(gone, come))
    return found.pop() if len(found) == 1 and all(min(found)) else None


def marked(rewording: Rewording, context: int = 5) -> str:
    """The changed words among a few others, as `git diff --word-diff` marks them: `We [-brew-]{+buy+} tea.`"""
    old, new = rewording.old.split(), rewording.new.split()
    pieces = []
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        gone, come = old[old_start:old_end], new[new_start:new_end]
        if kind == "equal":
            head, tail = context * (old_start + new_start > 0), context * (old_end < len(old) or new_end < len(new))
            pieces += gone if len(gone) <= head + tail + 1 else [*gone[:head], "…", *gone[len(gone) - tail :]]
        else:
            pieces.append((f"[-{_cut(gone)}-]" if gone else "") + (f"{{+{_cut(come)}+}}" if come else ""))
    return " ".join(pieces)


def _cut(words: list[str]) -> str:
    text = " ".join(words)
    return text if len(text) <= 160 else f"{text[:160]}…"
