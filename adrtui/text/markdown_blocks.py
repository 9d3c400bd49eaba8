"""The blocks of a Markdown document, as CommonMark defines them, in one pass over its lines.

A full parser is many times slower, and gives no offsets. One is this scanner's oracle in the tests. The scanner departs
from the specification in one way: a heading or a fence directly below a tag such as `<details>` still counts, because
that is what its author meant, and what MDX makes of it.
"""

from adrtui.text.markdown_inlines import comments, read_definition
from adrtui.text.outline import Fence, Heading, Link, Outline
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, blanked, trimmed

_QUOTE = 0
"""Stands for a block quote among the open containers. A list item is the width of its indent."""
_MAX_DEPTH = 20
_OPENS_A_BLOCK = frozenset(" \t>#`~<[=-_*+0123456789")
_ATX = lazy_pattern(r"#{1,6}(?= |$)")
_FENCE = lazy_pattern(r"(`{3,}+(?![^`]*+`)|~{3,}+) *+([^\s{]*+)")
"""The opening of a fence, as in `~~~python`. Its groups are the marks and the language."""
_MARKER = lazy_pattern(r"(?:[-*+]|(\d{1,9})[.)])(?= |$)")
_PLAIN_ITEM = lazy_pattern(r"[-*+] (?:\*\*|`)?[^\W\d_]")
"""A bullet with a word after it, so that no other block opens on its line."""
_MORE_OF_A_PARAGRAPH = lazy_pattern(r"(?:\n *+[^\W\d_].*+)++")
"""Lines that open with a letter only go on with an open paragraph, however deep that lies."""
_PLAIN_PARAGRAPHS = lazy_pattern(r"(?:(?:\n[^\W\d_].*+(?:\n *+[^\W\d_].*+)*+)?+\n *+(?=\n))++")
"""Blank lines, and paragraphs of such lines that end at one. Where no block is open, they leave none open."""
_RAW_TAG = lazy_pattern(r"(?i)<(pre|script|style|textarea)(?=[ >]|$)")
_HTML_TITLE = lazy_pattern(r"(?i)<h([1-6])(?: [^<>]{0,200}+)?> *+([^<>]{1,600}+)</h\1> *+$")
"""As in `<h1 align="center">Use queues</h1>`. Its groups are the level and the text."""


class BlockScanner:
    """Finds a text's headings, fences and link definitions, and what in it is not prose. Call `scan` once."""

    def __init__(self, text: str, indented_code: bool = True) -> None:
        self.text = text
        self.indented_code = indented_code
        self.headings: list[Heading] = []
        self.fences: list[Fence] = []
        self.definitions: list[Link] = []
        self.hidden: list[Span] = []
        self.containers: list[int] = []
        self.item_is_empty = False
        self.has_comments = "<!--" in text
        # At most one leaf block is open. Each of these is -1 or empty while its kind is not.
        self.paragraph = -1
        self.fence = self.language = self.html_closer = ""
        self.opened = self.content = 0
        self.start = self.end = 0
        """Of the current line."""

    def scan(self) -> Outline:
        # Blank rows above the text, as blanked front matter leaves, open nothing.
        text = f"{self.text}\n"
        start = text.rfind("\n", 0, len(self.text) - len(self.text.lstrip(" \n"))) + 1
        while (end := text.find("\n", start)) >= 0:
            self.start, self.end, line = start, end, text[start:end]
            if not self._read_usual_line(line):
                self._read_line(line.expandtabs(4) if "\t" in line else line)
            if self.paragraph >= 0:
                skipped = _MORE_OF_A_PARAGRAPH.match(text, end)
            elif self.containers or self.fence or self.html_closer or self.has_comments:
                skipped = None
            else:
                skipped = _PLAIN_PARAGRAPHS.match(text, end)
            start = (skipped.end() if skipped else end) + 1
        self.start = start
        self._close_leaf()
        return Outline(blanked(self.text, self.hidden), self.headings, self.fences, self.definitions)

    def _read_usual_line(self, line: str) -> bool:
        """Take a short cut for the commonest kinds of line, and say whether this was one."""
        if self.fence or self.html_closer:
            return bool(self.fence) and not self.containers and self.fence not in line
        if not line:
            if self.containers and (self.item_is_empty or _QUOTE in self.containers):
                return False
            if self.paragraph >= 0:
                self._close_paragraph()
        elif line[0] not in _OPENS_A_BLOCK:
            if self.containers:
                return False
            if self.paragraph < 0:
                self.paragraph = self.start
        elif line[0] == "#" and (hashes := _ATX.match(line)):
            # A heading or a bullet at the margin closes every container.
            if self.containers or self.paragraph >= 0:
                self._close_to(0)
            self._add_atx(hashes.end(), self.start, marked=False)
        elif _PLAIN_ITEM.match(line):
            self._close_paragraph()
            self.containers = [2]
            self.item_is_empty = False
            self.paragraph = self.start + 2
        else:
            return False
        return True

    def _read_line(self, line: str) -> None:
        line = line.rstrip()
        depth, column = self._continue_containers(line)
        if self.fence or self.html_closer:
            if depth == len(self.containers):
                self._continue_raw_block(line[column:])
                return
            self._close_leaf()
        self.item_is_empty = False
        marked = ">" in line[:column]
        while True:
            rest = line[column:].lstrip(" ")
            indent = len(line) - column - len(rest)
            in_paragraph = self.paragraph >= 0 and depth == len(self.containers)
            if indent > 3 and self.indented_code:
                break
            opened = _container_at(rest, indent, in_paragraph) if depth < _MAX_DEPTH else None
            if opened is None:
                break
            self._close_to(depth)
            self.containers.append(opened)
            depth += 1
            marked = True
            if opened == _QUOTE:
                column += indent + (2 if rest.startswith("> ") else 1)
            else:
                column += opened
            self.item_is_empty = opened != _QUOTE and column >= len(line)
        self._read_leaf(rest, indent, depth, marked)

    def _continue_containers(self, line: str) -> tuple[int, int]:
        """How many of the open containers this line stays in, and the column at which its own text begins."""
        column = 0
        for depth, width in enumerate(self.containers):
            if width == _QUOTE:
                rest = line[column : column + 5].lstrip(" ")
                mark = line.find(">", column, column + 4)
                if mark < 0 or not rest.startswith(">"):
                    return depth, column
                column = mark + (2 if line.startswith("> ", mark) else 1)
            elif column >= len(line):
                if self.item_is_empty and depth == len(self.containers) - 1:
                    return depth, column
            elif line.startswith(" " * width, column):
                column += width
            else:
                return depth, column
        return len(self.containers), column

    def _read_leaf(self, rest: str, indent: int, depth: int, marked: bool) -> None:
        """`marked` says that a bullet or a `>` stands before it: a heading there is no section of the document."""
        first = rest[:1]
        if not rest:
            self._close_to(depth)
        elif indent > 3 and self.indented_code:
            if self.paragraph < 0:
                self._close_to(depth)
                self.hidden.append(Span(self._offset(rest), self.end))
        elif first == "#" and (hashes := _ATX.match(rest)):
            self._close_to(depth)
            self._add_atx(hashes.end(), self._offset(rest), marked)
        elif first in "`~" and (fence := _FENCE.match(rest)):
            self._close_to(depth)
            self.fence = fence[1]
            self.language = fence[2].lower()
            self.opened = self._offset(rest)
            self.content = min(self.end + 1, len(self.text))
        elif first == "<" and self._read_html(rest, depth):
            pass
        elif first in "=-" and not rest.strip(first) and self.paragraph >= 0 and depth == len(self.containers):
            self._add_setext(1 if first == "=" else 2)
        elif _is_rule(rest):
            self._close_to(depth)
        elif self.paragraph < 0:
            self._close_to(depth)
            self._open_paragraph(self._offset(rest))

    def _offset(self, rest: str) -> int:
        """Where the end of the current line stands in the text, whose tabs are not expanded."""
        line = self.text[self.start : self.end].rstrip()
        if "\t" not in line:
            return self.start + len(line) - len(rest)
        before = len(line.expandtabs(4)[: -len(rest)].replace(" ", ""))
        visible = (at for at, letter in enumerate(line) if letter not in " \t")
        return self.start + next(at for count, at in enumerate(visible) if count == before)

    def _open_paragraph(self, start: int) -> None:
        if self.text.startswith("[", start) and (definition := read_definition(self.text, start, self.end)):
            self.definitions.append(definition)
            self.hidden.append(Span(start, self.end))
        else:
            self.paragraph = start

    def _add_atx(self, level: int, start: int, marked: bool) -> None:
        rest = self.text[start + level : self.end].lstrip()
        title = rest.rstrip()
        start = self.end - len(rest) if title else start + level
        found = self._hide_comments(start, start + len(title)) if self.has_comments else None
        if found and found[-1].end == start + len(title):
            title = self.text[start : found[0].start].rstrip()
        if title.endswith("#"):
            bare = title.rstrip("#")
            if not bare or bare.endswith((" ", "\t")):
                title = bare.rstrip()
        if not marked:
            self.headings.append(Heading(level, title, self.start, start, self.end))

    def _add_setext(self, level: int) -> None:
        span = trimmed(self.text, self.paragraph, self.start)
        self._close_paragraph()
        title = span.of(self.text)
        # Several lines above `---` are nearly always fields or prose above a rule.
        if not self.containers and ("\n" not in title or level == 1):
            start = self.text.rfind("\n", 0, span.start) + 1
            self.headings.append(Heading(level, title, start, span.start, self.end))

    def _read_html(self, rest: str, depth: int) -> bool:
        if heading := _HTML_TITLE.match(rest):
            self._close_to(depth)
            start = self._offset(rest) + heading.start(2)
            title = self.text[start : start + len(heading[2].rstrip())]
            self.headings.append(Heading(int(heading[1]), title, self.start, start, self.end))
            return True
        tag = _RAW_TAG.match(rest)
        if not tag and not rest.startswith("<!--"):
            return False
        self._close_to(depth)
        self.html_closer = f"</{tag[1].lower()}>" if tag else "-->"
        self.opened = self._offset(rest)
        self._continue_raw_block(rest)
        return True

    def _continue_raw_block(self, rest: str) -> None:
        if self.fence:
            mark = rest.lstrip(" ")
            indented = len(rest) - len(mark) > 3 and self.indented_code
            if mark.startswith(self.fence) and not mark.strip(self.fence[0]) and not indented:
                self.fences.append(Fence(self.language, Span(self.content, max(self.content, self.start))))
                self.hidden.append(Span(self.opened, self.end))
                self.fence = ""
        elif self.html_closer in rest.lower():
            end = self.end
            if self.html_closer == "-->":
                end = self.text.index("-->", max(self.start, self.opened)) + 3  # What follows on the line is shown.
            self.hidden.append(Span(self.opened, end))
            self._hide_comments(end, self.end)
            self.html_closer = ""

    def _hide_comments(self, start: int, end: int) -> list[Span]:
        found = comments(self.text, start, end) if self.has_comments else []
        self.hidden += found
        return found

    def _close_paragraph(self) -> None:
        if self.paragraph >= 0 and self.has_comments:
            self._hide_comments(self.paragraph, self.start - 1)
        self.paragraph = -1

    def _close_leaf(self) -> None:
        """A fence or a comment that is never closed ends with its container."""
        end = self.start - 1
        if self.fence:
            self.fences.append(Fence(self.language, Span(min(self.content, end), end)))
        if self.fence or self.html_closer:
            self.hidden.append(Span(self.opened, end))
        self.fence = self.html_closer = ""
        self._close_paragraph()

    def _close_to(self, depth: int) -> None:
        self._close_paragraph()
        del self.containers[depth:]


def _is_rule(rest: str) -> bool:
    return rest[:1] in ("-", "*", "_") and not rest.strip(f"{rest[0]} ") and rest.count(rest[0]) > 2


def _container_at(rest: str, indent: int, in_paragraph: bool) -> int | None:
    """The block quote or list item that the rest of a line opens, if any."""
    if rest.startswith(">"):
        return _QUOTE
    if rest[:1] not in _OPENS_A_BLOCK:
        return None
    marker = _MARKER.match(rest)
    if not marker or _is_rule(rest):
        return None
    content = rest[marker.end() :].lstrip(" ")
    if in_paragraph and (not content or (marker[1] and int(marker[1]) != 1)):
        return None
    gap = len(rest) - marker.end() - len(content)
    return indent + marker.end() + (gap if 0 < gap < 5 else 1)
