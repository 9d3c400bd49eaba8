"""Keys take effect in the order in which they were pressed, however fast they come.

Textual queues a key for the widget that has the focus, and routes the next one without waiting. It runs the key's
binding only once the key has bubbled up to the app, behind all the keys that came meanwhile. Over a slow connection
keys come in bursts, and text would then land in the wrong field.
"""

import asyncio
from contextlib import suppress
from typing import TypeVar

from textual.events import Key
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, TextArea

_Result = TypeVar("_Result")
_SECONDS_TO_WAIT = 1
"""A widget that is removed meanwhile may never answer."""


class InKeyOrder(ModalScreen[_Result]):
    """A dialog that has finished with each key before the app routes the next."""

    async def on_key(self, key: Key) -> None:
        """No widget has taken this key, so the app runs its binding now, and not when its queue reaches it."""
        key.stop()
        await self.app.on_event(key)


def is_plain_text(key: Key, receiver: Widget) -> bool:
    """Text for a field, typed or pasted, only joins that field's queue. It needs no waiting until another key comes."""
    return key.is_printable and isinstance(receiver, Input | TextArea)


async def until_handled(widget: Widget) -> None:
    """Wait until a widget, and then each one around it, has handled the messages that it holds."""
    for each in widget.ancestors_with_self:
        handled = asyncio.Event()
        if isinstance(each, Widget) and each.call_later(handled.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(handled.wait(), _SECONDS_TO_WAIT)
