"""Everything in a record that looks like a path, wherever it stands."""

import re
from collections.abc import Iterator
from typing import Literal

from adrtui.formats.forges import file_at
from adrtui.formats.record.document import Document
from adrtui.model.code import Mention
from adrtui.model.log import local_path
from adrtui.model.names import file_of
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, blanked, disjoint

MAX_MENTIONS = 2000
_URL = lazy_pattern(r"\b[a-z]{3,10}+://[^\s<>()\[\]`\"'|]{1,600}+")
_PART = r"(?:[\w@+$.*-]|\[[\w.\[\]]{1,40}\]|\{[\w.,/*-]{1,200}+\}|(?<=/)\(\w{1,40}+\)(?=/))"
"""A letter of a path, or a bracketed piece such as those of `app/(shop)/[id]/page.{ts,tsx}`."""
_TOKEN = lazy_pattern(rf"(?<![\w@+$.*/\\~-])(?:{_PART}|[/\\](?=\S)|/){{2,300}}+")
_MAY_HOLD_A_PATH = lazy_pattern(r"/|\\\w|\.[A-Za-z]|file\b|CODEOWNERS")
_FILE_NAME = lazy_pattern(r"\.[A-Za-z]\w{0,11}+$|[A-Z][a-z]{2,12}file$|^CODEOWNERS$")
_PATH_WITH_SPACES = lazy_pattern(r"(?=[^ ]*+ )[\w-]++/(?:[\w-]++[ /])++[\w-]++\.\w{1,12}+")
_PACKAGE = lazy_pattern(r"[a-z][a-z0-9]*+(?:-[a-z0-9]++)++")
"""As in `billing-api`, which counts only as a package, or as a folder at the top of the project."""
_MODULE = lazy_pattern(r"[a-z_]\w*+(?:\.\w++){2,12}+")
_GRADLE_MODULE = lazy_pattern(r"(?::[\w-]++){2,9}+")
"""As in `:feature:mail`, whose folder is `feature/mail`."""
_WORD_BREAK = lazy_pattern(r"\S++")
_PAST = lazy_pattern(
    r"""\b (?: (?: remov | delet | renam | relocat | mov | replac | supersed | retir | deprecat | consolidat | eliminat
                 | migrat | merg ) (?:e|es|ed|ing)
             | removal | deletion | drop(?:s|ped)? | split | folded | extracted
             | former(?:ly)? | previous(?:ly)? | original(?:ly)? | legacy | old | used\ to | no\ longer
             | instead\ of | rather\ than | e\.g | for\ example | such\ as ) \b
      | → | ->""",
    re.VERBOSE | re.IGNORECASE,
)
"""Words that say a path is one of the past, or only an example."""
_SENTENCE_BREAK = lazy_pattern(r"\n ?[-*|\n]|\. ")
_AROUND = 200
_GOES_ON = ("- ", "* ", "-", "*", "  ", "| ", "|-", "|")
"""How the lines of a list or a table begin."""


def read_mentions(document: Document) -> tuple[Mention, ...]:
    """Each path once in each form, at its first place. If the record says anywhere that it goes, that holds for all."""
    first: dict[tuple[str, str, str], Mention] = {}
    past = set()
    for mention in _all_mentions(document):
        first.setdefault((mention.path, mention.form, mention.project), mention)
        if mention.is_of_the_past:
            past.add(mention.path)
        if len(first) == MAX_MENTIONS:
            break
    in_order = sorted(first.values(), key=lambda each: each.line)
    return tuple(each._replace(is_of_the_past=each.path in past) for each in in_order)


def _all_mentions(document: Document) -> Iterator[Mention]:
    links = sorted([*document.links, *document.definitions], key=lambda link: link.span)
    for link in links:
        if path := local_path(file_of(document.path), link.target):
            yield _mention(document, path, link.target, link.span.start, "link")
        else:
            yield from _in_url(document, link.target, link.span.start)
    # A link's label names its target, which may well be a file of another project.
    prose = blanked(document.prose, disjoint(link.span for link in links))
    code = disjoint(document.markup.code_spans(prose))
    for span in code:
        yield from _in_code(document, prose, span)
    prose = blanked(prose, code)
    for offset, word in _words(prose, Span(0, len(prose))):
        yield from _in_word(document, word, offset, "prose")
    yield from _in_title(document)
    for fence in document.fences:
        if fence.language != "adr-check":
            for offset, word in _words(document.text, fence.content):
                yield from _in_word(document, word, offset, "fence")


def _in_title(document: Document) -> Iterator[Mention]:
    """A package's name needs no backticks there."""
    field = document.field("title")
    titles = [(field.value, field.start)] if field else []
    titles += [(document.title.text, document.title.start)] if document.title else []
    for title, start in titles:
        for word in filter(_PACKAGE.fullmatch, (each.strip("(),.:;*_`") for each in title.split())):
            yield Mention(word, word, word, document.line(start), "title")


def _in_code(document: Document, prose: str, span: Span) -> Iterator[Mention]:
    """What stands between backticks: a path, which may hold spaces, a module, a package's folder, or a command."""
    text = span.of(prose).strip("` ")
    if _PATH_WITH_SPACES.fullmatch(text) or _PACKAGE.fullmatch(text):
        yield _mention(document, text, text, span.start, "code")
        return
    if _GRADLE_MODULE.fullmatch(text):
        yield _mention(document, text[1:].replace(":", "/"), text, span.start, "code")
        return
    if _MODULE.fullmatch(text):
        # Its last part may be a class or a function.
        for module in filter(lambda each: "." in each, (text, text.rpartition(".")[0])):
            yield _mention(document, module.replace(".", "/") + ".py", text, span.start, "code")
    for offset, word in _words(prose, span):
        # A bare name among other words is an argument, as in `python manage.py migrate`.
        is_an_argument = " " in text and "/" not in word and not text.startswith(word.strip("`"))
        yield from _in_word(document, word, offset, "fence" if is_an_argument else "code")


def _words(text: str, span: Span) -> Iterator[tuple[int, str]]:
    """The runs of characters that could hold a path. Looking for a slash or a dot first is ten times faster."""
    position = span.start
    while found := _MAY_HOLD_A_PATH.search(text, position, span.end):
        earliest = max(position, found.start() - 600)
        start = max(earliest - 1, text.rfind(" ", earliest, found.start()), text.rfind("\n", earliest, found.start()))
        word = _WORD_BREAK.search(text, start + 1, span.end)
        assert word
        position = max(word.end(), found.end())
        yield word.start(), word[0]


def _in_word(document: Document, word: str, offset: int, form: Literal["code", "prose", "fence"]) -> Iterator[Mention]:
    if "://" in word:
        for url in _URL.finditer(word):
            yield from _in_url(document, url[0].rstrip(".,;:"), offset)
        # Godot's `res://` is the root of the project.
        if "res://" not in word:
            return
        word = word.partition("res://")[2]
    if form == "prose":
        word = document.markup.plain(word)
    for token in _TOKEN.finditer(word):
        written = _without_emphasis(token[0], form).rstrip(".")
        path = written.replace("\\", "/")
        if re.search(r"[^\W\d]", path) and ("/" in path or _FILE_NAME.search(path)):
            yield _mention(document, path, written, offset, form)


def _without_emphasis(token: str, form: str) -> str:
    if form != "prose":
        return token
    token = token.rstrip(".")
    return token.strip("_") if token.startswith("_") and token.endswith("_") else token.strip("*")


def _in_url(document: Document, url: str, offset: int) -> Iterator[Mention]:
    if found := file_at(url):
        mention = _mention(document, found.path, found.path, offset, "url")
        yield mention._replace(project=found.project, is_of_the_past=mention.is_of_the_past or found.is_pinned)


def _mention(
    document: Document, path: str, written: str, offset: int, form: Literal["link", "url", "code", "prose", "fence"]
) -> Mention:
    is_a_pattern = form not in ("link", "url") and ("*" in path or ("{" in path and "," in path))
    name = "*" if is_a_pattern else path.rstrip("/").rpartition("/")[2]
    is_of_the_past = form != "fence" and bool(_PAST.search(_words_around(document, offset, written)))
    return Mention(name, path, written, document.line(offset), form, is_of_the_past=is_of_the_past)


def _words_around(document: Document, offset: int, written: str) -> str:
    """The sentence or the item that a path stands in, with the line that leads into its list, and without code."""
    prose = document.prose
    before = prose[max(0, offset - _AROUND) : offset]
    after = prose[offset : offset + len(written) + _AROUND]
    lead = _lead_in(prose, offset)
    sentence = _SENTENCE_BREAK.split(before)[-1] + _SENTENCE_BREAK.split(after)[0]
    return re.sub(r"[\w.-]{0,80}+/[\w./-]*+|[\w-]{1,80}+\.\w{2,}+", " ", f"{lead} {sentence}")


def _lead_in(prose: str, offset: int) -> str:
    """The heading or the line with a colon above a list or a table, such as "Files to remove:"."""
    above = prose[max(0, offset - 1500) : offset].split("\n")
    if not above[-1].lstrip().startswith(("-", "*", "|")):
        return ""
    line = next((each for each in map(str.rstrip, reversed(above)) if each and each[:2] not in _GOES_ON), "")
    return line[-_AROUND:] if line.startswith(("#", "=")) or line.rstrip("*_").endswith((":", "**")) else ""
