"""The markers that an unfinished merge leaves in a file."""

from collections.abc import Sequence

from adrtui.text.outline import Fence
from adrtui.text.patterns import lazy_pattern

_MARKER = lazy_pattern(r"(?m)^\ufeff?(<{7}(?= )|={7}(?=[ \r]?$)|>{7}(?= ))")


def conflict_at(text: str, fences: Sequence[Fence] = ()) -> int | None:
    """The offset of the first conflict. One that lies wholly in a code block is an example of one."""
    if "<<<<<<< " not in text:
        return None
    opened, divided = -1, False
    blocks = (fence.content for fence in fences)
    block = next(blocks, None)
    for marker in _MARKER.finditer(text):
        if marker[1][0] == "<":
            opened, divided = marker.start(1), False
        elif marker[1][0] == "=":
            divided = opened >= 0
        elif divided:
            while block and block.end < marker.start():
                block = next(blocks, None)
            if not block or block.start > opened:
                return opened
            opened, divided = -1, False
    return None
