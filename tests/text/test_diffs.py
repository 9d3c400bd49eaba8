import difflib
import re
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from adrtui.text import diffs

LINES = st.lists(st.sampled_from("abcdefghijklmnop"), max_size=30)


@given(LINES, LINES)
def test_a_short_text_gets_difflibs_own_diff(old, new):
    assert list(diffs.hunks(old, new)) == list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]


@given(LINES, LINES)
def test_the_diff_of_a_text_that_is_cut_up_still_applies(old, new):
    result, at = [], 0
    with patch.object(diffs, "_SMALL", 2):
        for line in diffs.hunks(old, new):
            if header := re.match(r"@@ -(\d+)(,0)?", line):
                start = int(header[1]) - (not header[2])
                result += old[at:start]
                at = start
                continue
            if line[0] != "+":
                assert old[at] == line[1:]
                at += 1
            if line[0] != "-":
                result.append(line[1:])
    assert result + old[at:] == new
