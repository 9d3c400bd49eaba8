"""No size of terminal and no key ends the app."""

import random

import pytest
from tours import ON, Typed, in_app

MOVES = ["pagedown", "pageup", "down", "up", "end", "home", "left", "right", "tab"]
SCREENS = [(), ("r",), ("question_mark",), ("t",), ("a",), ("slash",), ("v",), ("l",), ("n", Typed("Walk"), ON, ON)]


@pytest.mark.parametrize("size", [(1, 1), (3, 20), (40, 2)], ids=str)
@pytest.mark.parametrize("keys", SCREENS, ids=str)
def test_every_screen_lives_through_every_move(log, keys, size):
    log.adr("link", "2", "depends_on", "1")
    moves = random.Random(str(keys)).sample(MOVES, len(MOVES))

    async def move(pilot):
        pilot.app.animation_level = "none"
        await pilot.press(*moves)
        assert pilot.app.is_running

    in_app(log, *keys, size=size, then=move)
