"""Which markup a file is written in."""

from adrtui.text.asciidoc import AsciiDoc
from adrtui.text.markdown import Markdown, Mdx
from adrtui.text.markup import Markup
from adrtui.text.rst import ReStructuredText

MARKDOWN, ASCIIDOC, RST = Markdown(), AsciiDoc(), ReStructuredText()
_BY_EXTENSION: dict[str, Markup] = {"adoc": ASCIIDOC, "asciidoc": ASCIIDOC, "rst": RST, "mdx": Mdx()}


def markup_of(path: str) -> Markup:
    return _BY_EXTENSION.get(path.rpartition(".")[2].lower(), MARKDOWN)
