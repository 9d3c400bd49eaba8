"""Where a new row goes among the rows of one table or list."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from adrtui.formats.index.entries import Block, Entry


def is_descending(block: Block) -> bool:
    """Whether a block lists the newest record first."""
    counted = [each for each in block.entries if each.is_counted]
    return bool(counted) and counted[0].order > counted[-1].order


class RowOrder:
    """It is worked out once for a block, so that placing many rows costs little more than placing one."""

    def __init__(self, entries: list[Entry], descending: bool) -> None:
        self._entries = entries
        self._descending = descending
        self._counted = [each for each in entries if each.is_counted]
        self._uncounted = [each for each in entries if not each.is_counted]

    def row_before(self, new: Entry) -> Entry | None:
        """The row that a new one follows. Rows with no number or date are in order only if they show it."""
        if new.is_counted and self._counted:
            if self._descending:
                count = len(self._counted) - bisect_left(self._highest_of_the_last, new.order)
            else:
                count = bisect_right(self._lowest_from_here_on, new.order)
            return self._counted[count - 1] if count else None
        if new.is_counted or not self._uncounted_orders:
            return self._entries[-1]
        count = bisect_right(self._uncounted_orders, new.order)
        return self._uncounted[count - 1] if count else None

    # People's rows are not always in order. These two lists are, so the last row that fits can be searched for.
    @cached_property
    def _lowest_from_here_on(self) -> list[tuple[int, str]]:
        return list(accumulate((each.order for each in reversed(self._counted)), min))[::-1]

    @cached_property
    def _highest_of_the_last(self) -> list[tuple[int, str]]:
        return list(accumulate((each.order for each in reversed(self._counted)), max))

    @cached_property
    def _uncounted_orders(self) -> list[tuple[int, str]]:
        """It is empty unless they are enough, and sorted."""
        orders = [each.order for each in self._uncounted]
        return orders if len(orders) > 2 and orders == sorted(orders) else []
