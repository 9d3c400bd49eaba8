"""AsciiDoc and reStructuredText as Markdown, for display only: nothing made here is ever written to a file."""

import re

from adrtui.text.markdown import Markdown
from adrtui.text.markup import Markup
from adrtui.text.outline import Outline
from adrtui.text.spans import Span, lines

_ASCIIDOC_LINES = (
    (re.compile(r"^(?:\[.*\]|:[\w-]+!?:.*+|(?:ifdef|ifndef|endif)::.*+|\+|={4,}|\*{4,}|_{4,})\s*+$"), ""),
    (re.compile(r"^include::([^\[]*)\[.*"), r"*Includes \1*"),
    (re.compile(r"(?<![\w*])\*(?=[^\s*])([^*]{1,200}+)\*(?![\w*])(?<!\s\*)"), r"**\1**"),
    (re.compile(r"^\*{2,} "), "  * "),
    (re.compile(r"^\.+ "), "1. "),
    (re.compile(r"^\.(?=\w)(.*)"), r"**\1**"),
    (re.compile(r"^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): "), r"> **\1:** "),
    (re.compile(r"^(\w[^:]{0,80})::(?: |$)"), r"**\1:** "),
)
_RST_LINES = (
    (re.compile(r"^\.\. [_|].*"), ""),
    (re.compile(r"^\s*+\.\. ([\w-]+)::"), r"**\1:**"),
    (re.compile(r"^:([\w -]{1,40}): "), r"- **\1:** "),
    (re.compile(r"`([^`]{1,200}+)`_{1,2}"), r"\1"),
    (re.compile(r":[\w-]{1,30}+:(?=`)"), ""),
    (re.compile(r"^#\. "), "1. "),
    (re.compile(r"::\s*$"), ":"),
    (re.compile(r"^ {4,}(?=\w)"), "  "),
)


def asciidoc_to_markdown(markup: Markup, text: str) -> str:
    outline = markup.scan(text)
    tables = re.finditer(r"(?m)^(?:\[cols.*\n)?\|===.*\n(?:(?!\|===).*\n)*+\|===.*", outline.prose)
    return _convert(markup, text, outline, [Span(*table.span()) for table in tables], _ASCIIDOC_LINES)


def rst_to_markdown(markup: Markup, text: str) -> str:
    outline = markup.scan(text)
    tables = re.finditer(r"(?m)^\.\. list-table::.*(?:\n(?: .*|(?=\n)))*+|^\+-[-+]++.*(?:\n[|+].*)++", outline.prose)
    return _convert(markup, text, outline, [Span(*table.span()) for table in tables], _RST_LINES)


def _convert(
    markup: Markup, text: str, outline: Outline, tables: list[Span], rules: tuple[tuple[re.Pattern[str], str], ...]
) -> str:
    markdown = Markdown()
    blocks = [(Span(each.start, each.end), markdown.heading(each.level, each.text)) for each in outline.headings]
    blocks += [
        (each.content, f"~~~~{each.language}\n{each.content.of(text).strip(chr(10))}\n~~~~") for each in outline.fences
    ]
    for span in tables:
        for table in markup.tables(outline.prose, span)[:1]:
            blocks.append((span, markdown.table([[_inline(markup, cell.text, ()) for cell in row] for row in table])))
    parts, position = [], 0
    for span, block in [*sorted(blocks), (Span(len(text), len(text)), "")]:
        if span.start >= position:
            parts += [_inline(markup, line, rules) for _, line in lines(outline.prose, position, span.start)]
            parts += ["", block, ""]
            position = span.end
    return "\n".join(parts)


def _inline(markup: Markup, line: str, rules: tuple[tuple[re.Pattern[str], str], ...]) -> str:
    for link in reversed(markup.links(line)):
        line = line[: link.span.start] + Markdown().link(link.label or link.target, link.target) + line[link.span.end :]
    for pattern, replacement in rules:
        line = pattern.sub(replacement, line)
    return line.rstrip()
