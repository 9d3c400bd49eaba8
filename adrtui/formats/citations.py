"""What looks like a citation of a record in a file of any language."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator

from adrtui.formats.other_projects import other_project
from adrtui.model.code import Citation
from adrtui.model.names import SUFFIXES
from adrtui.text.patterns import lazy_pattern
from adrtui.text.plain import around
from adrtui.text.spans import LineCounter, Span, blanked

MAX_CITATIONS = 5000
_LONGEST_LINE = 2000
"""A longer line is data or minified code."""
_SHOWN = 200
_DATA = (".json", ".jsonl", ".csv", ".log", ".html", ".svg", ".astro")
"""An id in one of these is as often sample content as a citation."""
_ADR = lazy_pattern(
    r"""(?:ADR|adr|Adr) (?P<plural>s)? (?: [-_] (?P<series>[A-Z][A-Z0-9]{0,15}+) (?=[-_]\d) )?
    (?P<joint> [-‑_(]? | :?\ ?\#? | \ (?:no\.|number|-)\ ?
             | -? \ *+ \r?\n [ \t]*+ (?: //[/!]? | \#+ | \* | -- | ;+ )? \ *+   # wrapped onto the next comment line
    ) (?P<digits>\d{1,6}+) (?!-\d\d-\d\d|\.0\b|\.\d++\.\d|[A-Za-z]{2}|%)""",
    re.VERBOSE,
)
_MORE_NUMBERS = lazy_pattern(r"(?:/|, ?(?:and )?| and | & | ?\+ ?)(?P<digits>\d{1,6}+)(?![\w-]|\.\d)")
"""The rest of `ADR-0001/0002` and of `ADRs 3, 4 and 7`."""
_ENDS_A_LABEL = lazy_pattern(r"[^\[\]\n]{0,150}+\]\(")
_PATH_END = lazy_pattern(r"[\w+.%/-]*+(?:#[\w%-]++)?")
_PATH_START = lazy_pattern(r"[\w+.%/@:~-]*+")
"""It is matched against reversed text."""
_EXAMPLE = lazy_pattern(
    r"(?i)(?:\be\.g\.?|\bsuch as|\bfor example|\bexample:)[,:]? "
    r"[`\"'(]{0,2}(?:[\w-]{1,20}+[`\"']? or [`\"']?)?$"
)
_NOT_YET = lazy_pattern(
    r"(?i)\b(?:future|planned|forthcoming|upcoming|pending|tbd|to be|not yet|unwritten|former|reserved)"
)
_TEST = lazy_pattern(r"(?:^|[/_.-])(?:tests?|specs?|e2e|__tests__)(?:[/_.-]|$)|[a-z](?:Tests?|Spec|IT)[./]")
_STRING_OR_COMMENT = lazy_pattern(
    r"""  (?://|\#|--\ ) [^\n]*+  |  /\* (?:[^*]|\*(?!/))*+
        | (?P<string> \"{3} (?:[^"\\]|\\.|"(?!""))*+ (?:\"{3})? | '{3} (?:[^'\\]|\\.|'(?!''))*+ (?:'{3})?
                    | ` (?:[^`\\]|\\.)*+ `?  |  " (?:[^"\\\n]|\\.)*+ "?  |  (?<!\w) ' (?:[^'\\\n]|\\.)*+ '? )""",
    re.VERBOSE | re.DOTALL,
)
_NAMES_A_TEST = lazy_pattern(
    r"\b(?:describe|it|test|context|suite|group|Run|DisplayName|scenario)(?:\.\w{1,9}+)?[( ]\s*+$"
)

_MINUTES = lazy_pattern(
    r"""^\#\#\ Triage\ of\ \d{4}-\d\d-\d\d [^\n]*+
        (?: \n (?: \r?$ | (?: \#\#\#\  | -\ \[[^\]\n]*+\]\( | \ \ -\  ) [^\n]*+ ) )*+  # outcomes, records and facts
    """,
    re.VERBOSE | re.MULTILINE,
)
"""adr wrote these. They tell what became of a record, and are no work that follows it."""


def is_a_page(path: str) -> bool:
    """Whether a file is documentation, and not code."""
    name = path.rpartition("/")[2].lower()
    return name.endswith((*SUFFIXES, ".txt", ".mdc")) and not name.startswith(("cmakelists", "requirements"))


def read_citations(path: str, text: str, prefixes: Collection[str], cues: Collection[str]) -> list[Citation]:
    """`prefixes` are those of the log's own ids, such as `ARCH`, and a path to a record holds one of the `cues`."""
    if "adr:brief" in text:
        from adrtui.formats.brief_block import without_brief

        text = without_brief(text)
    if "## Triage of " in text and is_a_page(path):
        text = blanked(text, [Span(*each.span()) for each in _MINUTES.finditer(text)])
    found = sorted([*_paths(text, cues), *_ids(text), *_house_ids(text, prefixes)], key=lambda each: each[0])
    if not found:
        return []
    fixtures = _fixture_strings(text) if _TEST.search(path) and not is_a_page(path) else []
    counter = LineCounter(text)
    citations = []
    for span, citation in found[: 2 * MAX_CITATIONS]:
        start = text.rfind("\n", max(0, span.start - _LONGEST_LINE), span.start) + 1
        end = text.find("\n", span.start, span.start + _LONGEST_LINE)
        end = len(text) if end < 0 else end
        before = text[max(start, span.start - 40) : span.start]
        # A test's message may give its reason in brackets, as in "must round down (ADR-7)".
        is_test_data = _is_within(fixtures, span.start) and not (before.endswith(" (") and not citation.path)
        is_an_example = bool(_EXAMPLE.search(before))
        if end - start > _LONGEST_LINE or is_test_data or (is_an_example and not citation.path):
            continue
        line = text[start:end]
        is_in_doubt = is_an_example or path.lower().endswith(_DATA) or _is_data(text, span) or _NOT_YET.search(line)
        elsewhere = "" if citation.path else other_project(text, span)
        if elsewhere and not _surely_names_a_project(elsewhere, text, span):
            elsewhere, is_in_doubt = "", True
        citations.append(
            citation._replace(
                line=counter.at(span.start),
                text=around(line.removeprefix("\ufeff"), span.start - start, _SHOWN),
                elsewhere=elsewhere,
                is_a_label=bool(_ENDS_A_LABEL.match(text, span.end)),
                is_certain=citation.is_certain and not is_in_doubt,
            )
        )
    return citations[:MAX_CITATIONS]


def _surely_names_a_project(words: str, text: str, span: Span) -> bool:
    """In a comment, "TCP/IP", "in read/write mode" and "in production" are far more common than a project's name."""
    if "/" not in words:
        return bool(re.search(r"(?i)upstream|their|external|sibling|['’]s$| repo$|^of the ", words))
    if not words.islower() or re.search(r"/\d", words):
        return False
    after = text[span.end : span.end + 200].partition(words)[2]
    return not re.match(r" (?!repo|for|and|which)[a-z]", after)


def _ids(text: str) -> Iterator[tuple[Span, Citation]]:
    for found in _ADR.finditer(text):
        if not _is_an_id(text, found):
            continue
        series = f"{found['series']}-" if found["series"] else ""
        is_certain = found[0].startswith("ADR") and (found["digits"].startswith("0") or found["joint"] in ("-", " "))
        is_certain = is_certain and not re.fullmatch(r"(?:19|20)\d\d", found["digits"])
        written = " ".join(found[0].split()) if "\n" not in found[0] else f"ADR {found['digits']}"
        written += ")" if found["joint"] == "(" else ""
        span, path = Span(*found.span()), _path_around(text, found.start(), found.end())[1]
        yield span, Citation(written, 0, "", f"ADR-{series}{found['digits']}", _if_a_path(path), is_certain=is_certain)
        end = found.end()
        while (more := _MORE_NUMBERS.match(text, end)) and (found["plural"] or _is_padded_alike(found, more)):
            yield span, Citation(more["digits"], 0, "", f"ADR-{series}{more['digits']}", is_certain=False)
            end = more.end()


def _is_padded_alike(first: re.Match[str], second: re.Match[str]) -> bool:
    return second["digits"].startswith("0") and len(first["digits"]) == len(second["digits"])


def _is_an_id(text: str, found: re.Match[str]) -> bool:
    """`adr1` is an address and `ADR0_EN` a register. Padding, capitals or a mark in front tell an id from those."""
    before, after = text[max(0, found.start() - 1) : found.start()], text[found.end() : found.end() + 1]
    is_padded = found["digits"].startswith("0") and len(found["digits"]) > 1
    if before.isalnum() and not (before.islower() and found[0][0] == "A" and is_padded):
        return False
    if is_padded or before == "@":
        return True
    if found["joint"] in ("(", ":", ": ") or ("\n" in found["joint"] and not found[0].startswith("ADR")):
        return found[0].startswith("ADR") and found["joint"] != "(" and after in ("", " ", "\n", "\r")
    if found[0].startswith("ADR"):
        return found["joint"] not in ("", "_") or "_" not in (before, after)
    return found["joint"] in ("-", " #", "#")


def _house_ids(text: str, prefixes: Collection[str]) -> Iterator[tuple[Span, Citation]]:
    for prefix in prefixes:
        for found in re.finditer(re.escape(prefix) + r"(?P<joint>[-_ ]?)(?P<digits>\d{1,6}+)(?!\w|-\d\d-\d\d)", text):
            is_plain = found["joint"] == "-" or found["digits"].startswith("0")
            if is_plain and not re.match(r"[\w-]", text[max(0, found.start() - 1) : found.start()]):
                path = _if_a_path(_path_around(text, *found.span())[1])
                is_certain = found["digits"].startswith("0") and len(prefix) > 1
                id = f"{prefix}-{found['digits']}"
                yield Span(*found.span()), Citation(found[0], 0, "", id, path, is_certain=is_certain)


def _paths(text: str, cues: Collection[str]) -> Iterator[tuple[Span, Citation]]:
    """Each path or URL that holds a cue, and each name that follows `ADR:`."""
    spans: dict[Span, str] = {}
    for cue in cues:
        position = 0
        while (at := text.find(cue, position)) >= 0 and len(spans) < MAX_CITATIONS:
            span, path = _path_around(text, at, at + len(cue))
            spans[span] = path
            position = max(span.end, at + len(cue))
    for found in re.finditer(r"ADR:? (?P<name>\w{1,80}+[-_][\w-]{1,200}+)", text):
        spans.setdefault(Span(*found.span("name")), found["name"])
    yield from ((span, Citation(path, 0, "", path=path)) for span, path in spans.items())


def _path_around(text: str, start: int, end: int) -> tuple[Span, str]:
    before, after = _PATH_START.match(text[max(0, start - 400) : start][::-1]), _PATH_END.match(text, end, end + 400)
    assert before and after
    path = text[start - before.end() : after.end()].rstrip(".")
    if "://" not in path:
        path = path.rpartition(":")[2]
        path = path.lstrip("/") if path.startswith("//") else path
    end = start - before.end() + len(text[start - before.end() : after.end()].rstrip("."))
    return Span(end - len(path), end), path


def _if_a_path(path: str) -> str:
    """An id in a web address or in a page's name says no more than the whole of that does."""
    is_a_page_name = path.partition("#")[0].lower().endswith(SUFFIXES)
    return path if path.startswith(("http://", "https://")) or is_a_page_name else ""


def _is_data(text: str, span: Span) -> bool:
    """A string that is nothing but an id may be a value of the program's own."""
    return text[max(0, span.start - 1) : span.start] in ('"', "'") and text[span.end : span.end + 1] in ('"', "'")


def _fixture_strings(text: str) -> list[Span]:
    """The strings of a test, which are its data, apart from docstrings and the names of tests."""
    spans = []
    for found in _STRING_OR_COMMENT.finditer(text):
        if found["string"]:
            before = text[max(0, found.start() - 80) : found.start()]
            last = before.rstrip().rpartition("\n")[2]
            is_a_docstring = found[0][:3] in ('"""', "'''") and (not last or last.endswith(":") or last[0] == "#")
            if not is_a_docstring and not _NAMES_A_TEST.search(before):
                spans.append(Span(*found.span()))
    return spans


def _is_within(spans: list[Span], offset: int) -> bool:
    at = bisect_right(spans, (offset, offset)) - 1
    return at >= 0 and offset < spans[at].end
