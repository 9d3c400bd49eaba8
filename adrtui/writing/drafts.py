"""The answers of an unfinished `new`, kept outside the work tree so that it can be resumed."""

import json
import os
from contextlib import suppress
from typing import Any

from adrtui.system.user_dirs import project_folder, store

FORMAT = 1


def _path(root: str) -> str:
    return os.path.join(project_folder("STATE", root), "draft.json")


def save_draft(root: str, draft: dict[str, Any]) -> bool:
    """Returns whether it is kept. One with no title yet is not worth replacing an earlier draft for."""
    if not draft["title"]:
        return False
    try:
        store(_path(root), json.dumps({"format": FORMAT, **draft}, default=str).encode())
    except OSError:
        return False
    return True


def load_draft(root: str) -> dict[str, Any]:
    with suppress(OSError, ValueError), open(_path(root), "rb") as file:
        draft = json.load(file)
        if (
            isinstance(draft, dict)
            and draft.get("format") == FORMAT
            and draft.keys() >= {"title", "given", "history", "typed"}
        ):
            return draft
    return {}


def drop_draft(root: str) -> None:
    with suppress(OSError):
        os.unlink(_path(root))
