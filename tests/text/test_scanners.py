"""Our scanners against the libraries that define the formats."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from adrtui.text import yaml_edits, yaml_tree
from adrtui.text.globs import glob_matcher
from adrtui.text.markups import ASCIIDOC, MARKDOWN, RST
from adrtui.text.plain import printable
from adrtui.text.spans import Span, Splice, scannable, splice


@given(st.text("#=-`~<!>|.:/[] \n\r\ufeffab", max_size=80), st.sampled_from([MARKDOWN, ASCIIDOC, RST]))
def test_scanning_keeps_every_offset(text, markup):
    source = scannable(text)
    outline = markup.scan(source)
    assert len(outline.prose) == len(text)
    assert all(each.span.of(source) == each.text for each in outline.headings)
    assert isinstance(markup.to_markdown(source), str)


@given(
    st.lists(
        st.tuples(st.sampled_from(["status", "a-b", "x_1"]), st.text("ab1 ,[]-:#.()@/+é", max_size=12)), max_size=4
    )
)
def test_the_flat_reader_agrees_with_pyyaml(pairs):
    text = "".join(f"{key}: {value}\n" for key, value in pairs)
    quick = yaml_tree.flat_map(text, 0, len(text))
    assert quick is None or quick == yaml_tree.parse_events(text, 0, len(text))


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30), st.sampled_from(["", "'", '"']))
def test_any_text_reads_back_from_yaml(text, quote):
    assert yaml.safe_load(f"key: {yaml_edits.scalar(text, quote)}") == {"key": text}


@pytest.mark.parametrize("text", ["0010", "no", "null", "1e3", "2024-01-02", "a: b", "# c", "1:30"])
def test_text_that_yaml_would_type_is_quoted(text):
    assert yaml.safe_load(f"key: {yaml_edits.scalar(text)}") == {"key": text}


def test_splices_take_the_line_ending_of_the_text_and_may_not_overlap():
    assert splice("a\r\nb", [Splice(1, 1, "\nx")]) == "a\r\nx\r\nb"
    with pytest.raises(ValueError, match="overlap"):
        splice("abc", [Splice(0, 2, ""), Splice(1, 3, "")])


@pytest.mark.parametrize("markup", [MARKDOWN, ASCIIDOC, RST])
def test_a_table_reads_back(markup):
    rows = [["Criterion", "A | B", "Option a"], ["Cost", "+1", "?"]]
    text = markup.table(rows)
    assert [[cell.text for cell in row] for row in markup.tables(text, Span(0, len(text)))[0]] == rows


def test_asciidoc_and_rst_become_readable():
    adoc = ASCIIDOC.to_markdown(
        "=== Why\n\nA *big* link:x.adoc[page].\n\n[source,sh]\n----\nls\n----\n// gone\n|===\n| A "
        "| B\ns| 1 s| 2\n|===\n"
    )
    assert all(part in adoc for part in ("### Why", "**big** [page](x.adoc)", "~~~~sh\nls", "| 1 | 2 |"))
    assert "gone" not in adoc
    rst = RST.to_markdown(".. _label:\n\nWhy\n===\n\nSee :doc:`this <other>`::\n\n    code\n")
    assert all(part in rst for part in ("# Why", "[this](other):", "~~~~\n    code"))


@pytest.mark.parametrize(
    ("glob", "path", "matches"),
    [
        ("src/**", "src/a/b.py", True),
        ("src/*.py", "src/a/b.py", False),
        ("**/*.py", "b.py", True),
        ("src", "src/a", True),
        ("src", "srcs/a", False),
        ("./src/*", "src/.hidden", True),
        ("src/*.{py,sql}", "src/a.sql", True),
        ("app/[id]/*.tsx", "app/[id]/page.tsx", True),
        ("{{name}}/a", "{{name}}/a", True),
        (".", "a/b", True),
        # A matcher that backtracks would never finish these.
        ("*a" * 30 + "*b", "a" * 200, False),
        ("**/a/" * 30 + "b", "a/" * 100 + "c", False),
    ],
)
def test_globs(glob, path, matches):
    assert glob_matcher(glob)(path) is matches


def test_control_characters_are_replaced():
    assert printable("a\x1b[2J\x9b\u202eb\r\n\tc") == "a�[2J��b\n\tc"
