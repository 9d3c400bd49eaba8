"""The file in which the user's editor gets a draft. It outlives a crash, and is found again by the draft's text."""

import os
import shutil
from hashlib import sha256
from typing import NamedTuple

from adrtui.model.errors import WriteFailed
from adrtui.model.names import SUFFIXES
from adrtui.system.files import PRIVATE, store


class Edited(NamedTuple):
    text: str
    warning: str = ""


class EditedCopy:
    def __init__(self, state: str, text: str) -> None:
        self._text = text
        self._data = text.encode(errors="surrogateescape")
        self._folder = os.path.join(state, "editing", sha256(self._data).hexdigest()[:16])
        self._is_taken_in_whole = False

    def prepare(self, name: str) -> str:
        """Returns the file's path. One that is left from an earlier edit of this text is not written over."""
        if path := self._file():
            return path
        path = os.path.join(self._folder, name.rpartition(":")[2])
        try:
            store(path, self._data, mode=PRIVATE)
        except OSError as error:
            raise WriteFailed(f"The draft cannot be handed to the editor: {error}.") from None
        return path

    def read(self) -> Edited:
        """What was saved, or else the text as it was. A byte that is not UTF-8 is marked, and never guessed at."""
        if not (path := self._file()):
            return Edited(self._text)
        try:
            with open(path, "rb") as file:
                data = file.read()
        except OSError as error:
            return Edited(self._text, f"What you saved cannot be read from {path}: {error.strerror}.")
        text = data.decode(errors="replace").replace("\0", "")
        self._is_taken_in_whole = data == self._data or text.encode() == data
        if not self._is_taken_in_whole:
            return Edited(
                text, f"What you saved is not UTF-8, so correct each “\ufffd” in the draft. Your file is {path}"
            )
        return Edited(text if data and data != self._data else self._text)

    def discard(self) -> None:
        """Delete the file, if `read` has taken in all that it holds."""
        if self._is_taken_in_whole:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _file(self) -> str:
        names = os.listdir(self._folder) if os.path.isdir(self._folder) else []
        # Editors keep swap files and backups beside it.
        pages = sorted(name for name in names if name.lower().endswith(SUFFIXES) and not name.startswith("."))
        return os.path.join(self._folder, pages[0]) if pages else ""
