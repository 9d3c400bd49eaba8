"""The answers of an unfinished `new`, kept outside the work tree so that it can be resumed."""

import json
import os
from contextlib import suppress
from typing import Any

from adrtui.repository.snapshot import Snapshot
from adrtui.system.files import store

FORMAT = 1


def _path(repository: Snapshot) -> str:
    return os.path.join(repository.settings.user_dirs.state_of(repository.root), "draft.json")


def save_draft(repository: Snapshot, draft: dict[str, Any]) -> bool:
    """Returns whether it is kept. One with no title yet is not worth replacing an earlier draft for."""
    if not draft["title"]:
        return False
    try:
        store(_path(repository), json.dumps({"format": FORMAT, **draft}, default=str).encode())
    except OSError:
        return False
    return True


def load_draft(repository: Snapshot) -> dict[str, Any]:
    with suppress(OSError, ValueError), open(_path(repository), "rb") as file:
        draft = json.load(file)
        if (
            isinstance(draft, dict)
            and draft.get("format") == FORMAT
            and draft.keys() >= {"title", "given", "history", "typed"}
        ):
            return draft
    return {}


def drop_draft(repository: Snapshot) -> None:
    with suppress(OSError):
        os.unlink(_path(repository))
