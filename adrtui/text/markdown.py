"""Headings, fences and comments of Markdown. A full parser is 50 times slower; one is this scanner's test oracle."""

import re
from collections.abc import Sequence

from adrtui.text.markup import Markup
from adrtui.text.outline import Fence, Heading, Outline
from adrtui.text.spans import Span, blanked
from adrtui.text.tables import pipe_row

# Anchored on a literal newline, which the regex engine finds far faster than it tries `^`.
_BLOCK = (
    r"\n(?: {0,3}(?:(?P<hashes>#{1,6})(?:[ \t]++|(?=\n))(?P<text>[^\n]*+)|(?P<rule>=++|-++)[ \t]*+(?=\n))"
    r"|[ \t>]*+(?:[-*+] ++)?(?P<fence>`{3,}+(?![^\n`]*+`)|~{3,}+)[ \t]*+(?P<language>[^\s{]*+))"
)
_BLOCKS = re.compile(_BLOCK)
_BLOCKS_AND_COMMENTS = _BLOCK + r"|`[^`\n]{1,200}+`|(?P<comment><!--)"
_NOT_A_PARAGRAPH = re.compile(r"\s*$| {4}|\t| {0,3}(?:[-*+>|]\s|\d{1,9}[.)]\s|#{1,6}(?:\s|$)|[<|>]|[-=*_`~]{3}|-+\s*$)")


class Markdown(Markup):
    name = "Markdown"
    suffix = ".md"
    link_patterns = (
        r"\[(?P<label>(?:[^\[\]\n\\]|\\.|\[[^\[\]\n]{0,200}+\]){0,600}+)\]"
        r"\(<?(?P<target>(?:[^()\s<>]|\([^()\s]{0,80}+\)){1,600}+)>?(?: +\"[^\"\n]{0,200}+\")?\)",
        r"\n {0,3}\[(?P<label>[^\^\[\]\n]{1,200}+)\]: +<?(?P<target>[^\s<>]{1,600}+)",
    )

    def scan(self, text: str) -> Outline:
        padded = f"\n{text}\n"  # An offset in `padded` is one more than in `text`.
        search = (re.compile(_BLOCKS_AND_COMMENTS) if "<!--" in text else _BLOCKS).search
        headings: list[Heading] = []
        fences: list[Fence] = []
        hidden: list[Span] = []
        position, comments_close = 0, True
        while found := search(padded, position):
            position, kind = found.end(), found.lastgroup
            if kind == "text":
                if "<!--" in found["text"]:
                    position = found.start("text")
                start = found.start("text") - 1
                headings.append(
                    Heading(len(found["hashes"]), _atx(found["text"]), found.start(), start, found.end() - 1)
                )
            elif kind == "language":
                content = padded.index("\n", position)
                closing = re.compile(rf"\n[ \t>]*+{found['fence']}{found['fence'][0]}*+[ \t]*+(?=\n)")
                closed = closing.search(padded, content)
                stop, position = closed.span() if closed else (len(text), len(text) + 1)
                fences.append(Fence(found["language"].lower(), Span(min(content, stop), stop)))
                hidden.append(Span(found.start(), position - 1))
            elif kind == "rule":
                taken = max(headings[-1].end if headings else -1, hidden[-1].end if hidden else -1)
                headings += _setext(text, found.start(), found.end() - 1, taken)
            elif kind == "comment" and comments_close:
                close = padded.find("-->", position)
                if comments_close := close >= 0:
                    position = close + 3
                    hidden.append(Span(found.start() - 1, position - 1))
        return Outline(blanked(text, hidden), headings, fences)

    def heading(self, level: int, text: str, like: str = "") -> str:
        if "\n" in like:
            return f"{text}\n{like.strip()[-1] * max(3, len(text))}"
        return f"{'#' * level} {text}"

    def link(self, label: str, target: str) -> str:
        escaped = label.replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]")
        return f"[{escaped}]({target.replace(' ', '%20').replace('(', '%28').replace(')', '%29')})"

    def comment(self, text: str) -> str:
        return f"<!-- {text} -->"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        return "\n".join([pipe_row(rows[0]), "|" + "---|" * len(rows[0]), *map(pipe_row, rows[1:])])


def _atx(text: str) -> str:
    text = text.rstrip()
    if text.endswith("-->"):
        text = text.partition("<!--")[0].rstrip()
    if text.endswith("#") and (bare := text.rstrip("#"))[-1:] in ("", " ", "\t"):
        return bare.rstrip()
    return text


def _setext(text: str, underline: int, end: int, taken: int) -> list[Heading]:
    """The heading that an underline makes of the single line above it, if it does."""
    if underline == 0:
        return []
    start = text.rfind("\n", 0, underline - 1) + 1
    line = text[start : underline - 1]
    above = text[text.rfind("\n", 0, start - 1) + 1 : start] if start else ""
    if start <= taken or _NOT_A_PARAGRAPH.match(line) or (above.strip() and start - 1 > taken):
        return []
    level = 1 if "=" in text[underline:end] else 2
    return [Heading(level, line.strip(), start, start + len(line) - len(line.lstrip()), end)]
