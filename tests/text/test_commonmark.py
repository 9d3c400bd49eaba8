"""The Markdown scanner against markdown-it-py, on generated documents."""

import re
from itertools import pairwise
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from adrtui.formats.record.document import Document
from adrtui.text.markups import MARKDOWN, markup_of
from adrtui.text.spans import scannable

ORACLE = MarkdownIt()
CONTAINERS = ["", "", "", " ", "  ", "   ", "    ", "      ", "\t", "> ", ">", "- ", "* ", "1. ", "2) ", "-   ", "> - "]
LEAVES = [
    *("", "", "WORD", "WORD", "# WORD", "## WORD ##", "#WORD", "####### WORD", "===", "---", "***", "-"),
    *("```", "```", "````", "~~~", "```sh", "~~~ yaml", "```not`a fence`"),
    *("<!-- WORD -->", "<!-- WORD\nWORD -->\n", "<pre>WORD</pre>", "WORD <!-- WORD --> WORD", "WORD \\<!-- WORD -->"),
    "[//]: # (WORD)\n",
]
INLINES = [
    *("[a](0001-a.md)", "[b](0002-b.md 'T')", '[c](0003-c.md "T")', "[d](<0004 d.md>)", "[e]( 0005-e.md )"),
    *("[two\nlines](0006-f.md)", "[g](0007\\-g.md)", "[h](0008-(h).md)", "[![i](i.png)](0009-i.md)", "[j [k]](k.md)"),
    *("[full][one]", "[One][]", "[ONE]", "[undefined]", "[x][undefined]", "\\[l](l.md)", "[m](m m.md)"),
    *("`", "``", "`[n](n.md)`", "[", "]", "\\", "words", "words\nwords", "\n\nwords", "\n- words"),
]


def numbered(text):
    """Each WORD becomes one of its own, so that it can be looked for."""
    count = iter(range(10_000))
    return re.sub("WORD", lambda _: f"w{next(count)}w", text)


def shown_words(tokens):
    """Code blocks, comments and `<pre>` are what the scanner hides."""
    texts = [child.content for token in tokens for child in token.children or () if child.type != "html_inline"]
    return set(re.findall(r"w\d+w", " ".join(texts)))


line = st.tuples(st.sampled_from(CONTAINERS), st.sampled_from(LEAVES)).map("".join)


@settings(max_examples=max(1500, settings.default.max_examples))
@given(st.lists(line, max_size=9), st.sampled_from(["\n", "\r\n"]))
def test_blocks_are_those_of_markdown_it(lines, newline):
    text = numbered("\n".join(lines) + "\n")
    tokens = ORACLE.parse(text)
    saved = text.replace("\n", newline)
    outline = MARKDOWN.scan(scannable(saved))

    assert set(re.findall(r"w\d+w", outline.prose)) == shown_words(tokens)
    assert [each.language for each in outline.fences] == [each.info.strip() for each in tokens if each.type == "fence"]
    expected = []
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            on_its_own = text.split("\n")[opening.map[0]].lstrip().startswith("#")
            underlined = opening.level == 0 and (opening.markup == "=" or "\n" not in inline.content)
            if on_its_own if "#" in opening.markup else underlined:
                expected.append((int(opening.tag[1]), inline.content.split()))
    assert [(each.level, each.span.of(saved).split()) for each in outline.headings] == expected


@settings(max_examples=max(1000, settings.default.max_examples))
@given(st.lists(st.sampled_from(INLINES), max_size=7))
def test_links_are_those_of_markdown_it(pieces):
    text = f"Text {' '.join(pieces)}\n\n[one]: 0010-one.md\n"
    children = [child for token in ORACLE.parse(text) for child in token.children or ()]
    expected = [unquote(each.attrs.get("href") or each.attrs["src"]) for each in children if each.attrs]
    assert [link.target for link in Document("page.md", text).links] == expected


def test_a_link_in_html_and_a_title_in_html_are_read():
    document = Document("page.md", '<h1 align="center">Use trains</h1>\n\nSee <a href="0002-buses.md">buses</a>.\n')
    assert document.title.text == "Use trains"
    assert [(link.label, link.target) for link in document.links] == [("buses", "0002-buses.md")]


@pytest.mark.parametrize("title", ["Use <Suspense>", "Drop __init__ files", "Keep snake_case and `<b>`", "a < b"])
def test_typed_words_render_as_they_were_typed(title):
    written = MARKDOWN.literal(title)
    shown = [
        f"`{each.content}`" if each.markup == "`" else each.content for each in ORACLE.parseInline(written)[0].children
    ]
    assert "".join(shown) == title == MARKDOWN.plain(written)
    assert "<Suspense>" not in ORACLE.renderInline(written)


def test_mdx_has_its_own_comments_and_no_bare_braces():
    mdx = markup_of("page.mdx")
    outline = mdx.scan("{/*\n## Hidden\n*/}\n\n<Tabs>\n\n    ## Shown\n")
    assert [each.text for each in outline.headings] == ["Shown"]
    assert mdx.literal("Use {a} < `{b}`") == "Use \\{a\\} \\< `{b}`"
