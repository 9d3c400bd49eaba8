"""The records that follow a relation's label, and whether the words around them narrow the relation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from adrtui.formats.other_projects import other_project
from adrtui.formats.record.document import Document
from adrtui.formats.vocabulary import FILLER, LIMITING, says_partly
from adrtui.model.names import CITATION, SUFFIXES, cited_ids, file_name, is_section
from adrtui.model.record import Relation
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, blanked, disjoint

UNREVIEWED = " (unreviewed)"
SUPERSESSION = ("supersedes", "superseded_by")
MAX_TEXT = 4000
_PATH = lazy_pattern(r"(?<![\w./:-])[\w./-]{1,300}\.(?:mdx?|adoc|rst)\b")
_ARTIFACT = lazy_pattern(r"(?<![\w-])[A-Z]{1,6}-\d{1,6}[\w-]{0,200}+|https?://[^\s<>)]{1,600}+")
"""An id such as `REQ-12`, or a URL."""
_NUMBERS = lazy_pattern(r"\W*+(\d{1,6}+(?:(?:, ?| and )#?\d{1,6}+)*+)\W*+")
"""Nothing but numbers, as in `3, 4 and #7`."""
_MORE_NUMBERS = lazy_pattern(r"(?:/|, ?| and | & )(0\d{1,5})(?![\w-])")
"""The rest of `ADR-0001/0002` and of `ADR-0001, 0002`."""
_REMARK = lazy_pattern(
    r"""[.;。] \ ++ (?= [*_]{0,2} [A-Z] (?![A-Z]*-?\d) )  # a new sentence, unless it opens with an id
      | (?<=\S) \ [—–]\                                   # a dash after a word
      | (?<=\ {3}) [—–]\                                  # a dash after a link that was blanked
    """,
    re.VERBOSE,
)
_FULL_STOP = lazy_pattern(r"(?<!\w\.\w)\. ")
"""Not the last one of "e.g."."""
_ITEM_START = lazy_pattern(
    r"""(?: (?P<comma> , | \band | [+&·] ) | [;.] | <br\ ?/?>  # a separator
          | \n \ *+ (?:[-*+]|\d{1,3}\.)                        # or a bullet
    ) [\s*_`]{0,12}+ $""",
    re.VERBOSE,
)
_NEW_ITEM = lazy_pattern(r"\n *+(?:[-*+]|\d{1,3}\.) |<br ?/?>")
_NUMBERED_PART = lazy_pattern(r"[^\W\d] #?\d{1,2} (?:of|in|from)\b")
"""As in "decision 2 of"."""
_REST_STANDS = lazy_pattern(
    r"""\b only [*_]{0,2} (?: [).,] | \ \( | \s{0,9}$ )                             # (the retry rule only)
      | \b (?: stands? | unchanged | still\ appl(?:y|ies) | remains?\ (?:in|valid) ) \b  # the rest still applies
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NO_VERB_FOLLOWS = r"[*_`]{0,3}+(?: *+(?:[—–:;]|$)|  )"
_NAMES_A_PART = r"#\w|['’]s\b|[*_`]{0,3}+ ?§"
"""What follows the id in `ADR-4#3`, `ADR-4's` and `ADR-4 §3`."""
_OPENS_A_LIMIT = ("for", "regarding", "where", "when", "with", "except", "insofar")


class Target(NamedTuple):
    """Something that a relation points at, as it is written: an id, a path or a link."""

    span: Span
    name: str
    href: str = ""
    label: str = ""


def read_targets(document: Document, kind: str, text: str, label: str = "", in_asides: bool = False) -> list[Relation]:
    """The relations in the text that follows a label. Asides in brackets, and later remarks, state none."""
    text = text[:MAX_TEXT]
    reviewed = False if UNREVIEWED in text else None
    records_only = kind in (*SUPERSESSION, "depends_on", "relates_to") and reviewed is None
    links = document.links_in(text)
    # All three have the same offsets: `words` is the text with its links blanked, and `main` has no asides either.
    words = blanked(text, disjoint(link.span for link in links))
    main = words if in_asides else blanked(words, asides(words))
    in_main = (link for link in links if in_asides or not _is_inside(link.span, words, main))
    linked = [Target(link.span, _name(link.label, link.target), link.target, link.label) for link in in_main]
    targets = sorted([*linked, *_written_targets(document, main, records_only)])
    if not targets and not links and (numbers := _NUMBERS.fullmatch(main)):
        targets = [Target(Span(*each.span()), each[0]) for each in re.finditer(r"\d+", numbers[0])]
    remark = _REMARK.search(main)
    end = remark.start() if remark else len(main)
    if kind in SUPERSESSION and targets and (stop := _FULL_STOP.search(main, targets[0].span.end, end)):
        end = stop.start()  # A later sentence about another record does not retire it.
    targets = [each for each in targets if each.span.start < end or _opens_an_item(kind, main, each)]
    targets = [each for each in targets if each.name and (not records_only or _may_be_a_record(each, document))]
    is_one_remark = remark and "—" in remark[0] and "\n" not in text and all(each.span.start < end for each in targets)
    rationale = text[end:].replace(UNREVIEWED, "").strip(" —") if is_one_remark else ""
    relations = []
    for at, target in enumerate(targets):
        # What stands before the first target governs them all, but each item of a list speaks for itself.
        previous_end = targets[at - 1].span.end if at else 0
        items = _NEW_ITEM.split(main[previous_end : target.span.start])
        before = items[-1] if len(items) > 1 else main[: targets[0].span.start]
        has_next = at + 1 < len(targets)
        next_start = targets[at + 1].span.start if has_next else len(words)
        after = _own_words(words[target.span.end : next_start], has_next)
        foreign = "" if target.href else other_project(main, target.span)
        # A fragment leads to a part of a record, except between the records of one file.
        is_to_a_part = "#" in target.href and not _leads_to_a_section(target, document)
        relations.append(
            Relation(
                type=kind,
                target=f"{foreign} {target.name}".strip(),
                href=target.href,
                label=label,
                rationale=rationale,
                reviewed=reviewed,
                partial=kind in SUPERSESSION and _is_partial(target, before, after, words, is_to_a_part),
                qualified=bool(_telling_words(after.replace(UNREVIEWED, ""))),
            )
        )
    return relations


def _own_words(after: str, has_next: bool) -> str:
    """What follows a target, with any items below it, but without the start of the next target's item."""
    items = _NEW_ITEM.split(after)
    if has_next and len(items) > 1:
        items.pop()
    return " ".join(items[:2])


def asides(text: str) -> list[Span]:
    """The outermost pairs of round brackets."""
    found: list[Span] = []
    opened: list[int] = []
    for bracket in re.finditer(r"[()（）]", text):
        if bracket[0] in "(（":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while found and found[-1].start > start:
                found.pop()
            found.append(Span(start, bracket.end()))
    return found


def _is_inside(link: Span, words: str, main: str) -> bool:
    """Whether a link stands in an aside: the nearest bracket before it was blanked, and opens one."""
    opening, closing = words.rfind("(", 0, link.start), words.rfind(")", 0, link.start)
    return opening > closing and main[opening] == " "


def _written_targets(document: Document, text: str, records_only: bool) -> Iterator[Target]:
    """Paths, ids and URLs that stand outside any link."""
    name = file_name(document.path)
    paths = [Target(Span(*found.span()), found[0], found[0]) for found in _PATH.finditer(text)]
    yield from paths
    text = blanked(text, [each.span for each in paths])
    cited = cited_ids(text, name.prefix.strip("-_ ").lower() if "adr" not in name.prefix.lower() else "")
    for found in cited:
        yield Target(Span(*found.span()), found[0])
        position = found.end()
        while more := _MORE_NUMBERS.match(text, position):
            yield Target(Span(*more.span(1)), text[found.start() : found.start("digits")] + more[1])
            position = more.end()
    if not records_only:
        rest = blanked(text, disjoint(Span(*found.span()) for found in cited))
        yield from (Target(Span(*found.span()), found[0]) for found in _ARTIFACT.finditer(rest))


def _opens_an_item(kind: str, text: str, target: Target) -> bool:
    """In a list whose items each have a remark, as in `ADR-1 — health; ADR-2 — physics`."""
    start = _ITEM_START.search(text[max(0, target.span.start - 24) : target.span.start])
    if not start or (kind != "depends_on" and not start[0].startswith(("\n", "<"))):
        return False
    # A later sentence, or a list inside a remark, may also open with a record, but goes on with a verb.
    stands_alone = re.match(_NO_VERB_FOLLOWS, text[target.span.end : target.span.end + 200])
    return bool(stands_alone) or start[0].startswith(("\n", "<", ";"))


def _telling_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+", text.lower()) if word not in FILLER]


def _is_partial(target: Target, before: str, after: str, words: str, is_to_a_part: bool) -> bool:
    """`Supersedes the retry rule of ADR-4`, `ADR-4's retry rule`, `ADR-4 (section 3)` and `ADR-4#3` retire nothing."""
    sentence = re.split(r"\.\s|;|。", after, maxsplit=1)[0]
    if is_to_a_part or re.match(_NAMES_A_PART, after) or says_partly(before + sentence):
        return True
    if _NUMBERED_PART.search(before) or _label_narrows(target.label):
        return True
    if _telling_words(before) and not other_project(words, target.span):
        return True
    if _REST_STANDS.search(sentence):
        return True
    is_an_aside = "(" in sentence[:4]
    remark = sentence.partition(")")[0] if is_an_aside else re.split(r" [—–-] |: ", sentence, maxsplit=1)[0]
    following = _telling_words(remark)
    opens_a_limit = bool(following) and following[0] in _OPENS_A_LIMIT
    return opens_a_limit or not LIMITING.isdisjoint(following) or "§" in remark


def _label_narrows(label: str) -> bool:
    """As `[ADR-4, retry rule only]` does. After a colon or a dash comes the title, which narrows nothing."""
    cited = CITATION.match(label)
    rest = label[cited.end() :] if cited else ""
    if not rest.startswith((",", " (", " §", "§")):
        return False
    return "§" in rest or says_partly(rest) or bool(_REST_STANDS.search(rest))


def _name(label: str, target: str) -> str:
    """What to call a link's target until the log resolves it."""
    name = file_name(target.partition("#")[0])
    beside = "/" not in target.removeprefix("./")
    cited = CITATION.search(label)
    if name.digits and beside:
        labelled = cited["digits"] if cited else label.partition(". ")[0]
        differs = labelled.isdecimal() and len(labelled) < 7 and int(labelled) != name.number
        return name._replace(digits=labelled.zfill(len(name.digits))).common_id if differs else name.common_id
    if cited:
        return cited[0]
    return (name.stem or label) if beside else target


def _leads_to_a_section(target: Target, document: Document) -> bool:
    return target.href.startswith("#") and is_section(document.path)


def _may_be_a_record(target: Target, document: Document) -> bool:
    if _leads_to_a_section(target, document):
        return True
    path = target.href.partition("#")[0]
    is_a_page = path.lower().endswith(SUFFIXES) or document.markup.suffix != ".md" or bool(file_name(path).digits)
    return not target.href or bool(CITATION.match(target.name)) or (is_a_page and "://" not in path)
