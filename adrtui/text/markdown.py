"""Markdown and MDX: how each is scanned, and how each is written."""

import re
from collections.abc import Mapping, Sequence

from adrtui.text import markdown_inlines
from adrtui.text.markdown_blocks import BlockScanner
from adrtui.text.markup import Markup, url_path
from adrtui.text.outline import Link, Outline
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, blanked
from adrtui.text.tables import pipe_row

_EDGE_UNDERSCORE = r"(?<![^\W_])_(?=\w)|(?<=\w)_(?![^\W_])"
"""The underscores of `_word_`, but not that of `snake_case`."""
_MORE_SYNTAX = lazy_pattern(
    r"""\*(?=\S) | (?<=\S)\*       # *emphasis*
      | \](?=\()                   # [a](link)
      | &(?=\#?\w{1,32};)          # &amp;
      | ~(?=~)                     # ~~struck out~~
      | \\(?=[!-/:-@\[-`{-~])      # an escape
      | (?<=\ )\#(?=\#{0,9}$)      # the closing marks of a heading
    """,
    re.VERBOSE,
)


class Markdown(Markup):
    name = "Markdown"
    suffix = ".md"
    _syntax = lazy_pattern(rf"<(?=[A-Za-z/!?])|{_EDGE_UNDERSCORE}")
    """What would turn typed words into a tag or into emphasis, even as the label of a link."""

    def scan(self, text: str) -> Outline:
        return BlockScanner(text).scan()

    def links(self, text: str, definitions: Mapping[str, str] = {}) -> list[Link]:
        return markdown_inlines.links(text, definitions)

    def code_spans(self, text: str) -> list[Span]:
        return markdown_inlines.code_spans(text)

    def literal(self, text: str) -> str:
        return self._escaped(text, self._syntax, _MORE_SYNTAX)

    def _escaped(self, text: str, *patterns: re.Pattern[str]) -> str:
        prose = blanked(text, self.code_spans(text))
        marks = {found.start() for pattern in patterns for found in pattern.finditer(prose)}
        return "".join(f"\\{letter}" if at in marks else letter for at, letter in enumerate(text))

    def plain(self, text: str) -> str:
        return re.sub(r"\\([<_{}*#&~\\\]])", r"\1", text) if "\\" in text else text

    def heading(self, level: int, text: str, like: str = "") -> str:
        if "\n" in like:
            return f"{text}\n{like.strip()[-1] * max(3, len(text))}"
        return f"{'#' * level} {text}"

    def link(self, label: str, target: str) -> str:
        escaped = self._escaped(label.replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]"), self._syntax)
        return f"[{escaped}]({url_path(target)})"

    def comment(self, text: str) -> str:
        return f"<!-- {text} -->"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        return "\n".join([pipe_row(rows[0]), "|" + "---|" * len(rows[0]), *map(pipe_row, rows[1:])])


class Mdx(Markdown):
    """Braces are JavaScript here, every `<` opens a tag, and an indent is not code."""

    _syntax = lazy_pattern(r"[<{}]|" + _EDGE_UNDERSCORE)

    def scan(self, text: str) -> Outline:
        outline = BlockScanner(text, indented_code=False).scan()
        comments, position = [], 0
        while (start := outline.prose.find("{/*", position)) >= 0:
            end = outline.prose.find("*/}", start)
            if end < 0:
                break
            position = end + 3
            comments.append(Span(start, position))
        prose = blanked(outline.prose, comments)
        shown = [each for each in outline.headings if prose[each.start : each.end].strip()]
        return outline._replace(prose=prose, headings=shown)

    def comment(self, text: str) -> str:
        return f"{{/* {text} */}}"
