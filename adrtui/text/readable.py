"""AsciiDoc and reStructuredText as Markdown, for display only: nothing made here is ever written to a file."""

import re

from adrtui.text.markdown import Markdown
from adrtui.text.markup import Markup
from adrtui.text.outline import Outline
from adrtui.text.spans import Span, lines

_ASCIIDOC_LINES = (
    # Lines that show nothing: [source], :toc:, ifdef::x[], a list's +, and the delimiters of blocks.
    (re.compile(r"^(?:\[.*\]|:[\w-]+!?:.*+|(?:ifdef|ifndef|endif)::.*+|\+|={4,}|\*{4,}|_{4,})\s*+$"), ""),
    (re.compile(r"^include::([^\[]*)\[.*"), r"*Includes \1*"),
    (re.compile(r"(?<![\w*])\*(?=[^\s*])([^*]{1,200}+)\*(?![\w*])(?<!\s\*)"), r"**\1**"),  # *bold*
    (re.compile(r"^\*{2,} "), "  * "),  # ** A nested item
    (re.compile(r"^\.+ "), "1. "),  # . A numbered item
    (re.compile(r"^\.(?=\w)(.*)"), r"**\1**"),  # .A block's title
    (re.compile(r"^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): "), r"> **\1:** "),
    (re.compile(r"^(\w[^:]{0,80})::(?: |$)"), r"**\1:** "),  # Term:: its definition
)
_ASCIIDOC_TABLE = r"""(?mx)
    ^ (?: \[cols .*\n )? \|=== .*\n   # the opening |===
    (?: (?!\|===) .*\n )*+            # the rows
    \|=== .*
"""
_RST_LINES = (
    (re.compile(r"^\.\. [_|].*"), ""),  # .. _a-target:
    (re.compile(r"^\s*+\.\. ([\w-]+)::"), r"**\1:**"),  # .. note::
    (re.compile(r"^:([\w -]{1,40}): "), r"- **\1:** "),  # :Status: Accepted
    (re.compile(r"`([^`]{1,200}+)`_{1,2}"), r"\1"),  # `A reference`_
    (re.compile(r":[\w-]{1,30}+:(?=`)"), ""),  # The role of :class:`Name`
    (re.compile(r"^#\. "), "1. "),
    (re.compile(r"::\s*$"), ":"),
    (re.compile(r"^ {4,}(?=\w)"), "  "),  # Markdown would show this indent as code.
)
_RST_TABLE = r"""(?mx)
      ^ \.\.\ list-table:: .* (?: \n (?: \ .* | (?=\n) ) )*+  # with its indented and blank lines
    | ^ \+- [-+]++ .* (?: \n [|+] .* )++                      # a grid, from +---+---+
"""


def asciidoc_to_markdown(markup: Markup, text: str) -> str:
    outline = markup.scan(text)
    tables = re.finditer(_ASCIIDOC_TABLE, outline.prose)
    return _convert(markup, text, outline, [Span(*table.span()) for table in tables], _ASCIIDOC_LINES)


def rst_to_markdown(markup: Markup, text: str) -> str:
    outline = markup.scan(text)
    tables = re.finditer(_RST_TABLE, outline.prose)
    return _convert(markup, text, outline, [Span(*table.span()) for table in tables], _RST_LINES)


def _convert(
    markup: Markup, text: str, outline: Outline, tables: list[Span], rules: tuple[tuple[re.Pattern[str], str], ...]
) -> str:
    markdown = Markdown()
    blocks = [(Span(each.start, each.end), markdown.heading(each.level, each.text)) for each in outline.headings]
    for fence in outline.fences:
        code = fence.content.of(text).strip("\n")
        blocks.append((fence.content, f"~~~~{fence.language}\n{code}\n~~~~"))
    for span in tables:
        if found := markup.tables(outline.prose, span):
            rows = [[_inline(markup, cell.text, rules=()) for cell in row] for row in found[0]]
            blocks.append((span, markdown.table(rows)))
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
