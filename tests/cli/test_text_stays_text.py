"""A user's words reach every output as they were typed, and are never taken for its syntax."""

import pytest
from markdown_it import MarkdownIt

TITLES = [
    *("Use <Suspense>", "Drop __init__ files", "Use *y*", "**Bold** moves", "See [a](b)", "R&amp;D", "~~Old~~ new"),
    *("Use #", "Use C#", r"Match \* and \d", "2 * 3 * 4", "Ignore *.log and *.tmp"),
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_renders_and_reads_back_as_it_was_typed(log, title):
    text = log.text(log.adr("new", title).out.strip().rpartition("/")[2])
    heading = MarkdownIt("commonmark").enable("strikethrough").parse(text)[1]
    assert [(each.type, each.content) for each in heading.children] == [("text", f"3. {title}")]
    assert log.shown("3")["title"] == title
