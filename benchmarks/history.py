"""Time history beside adrinaline's, on 380 records and 10,000 commits: history.py PEERS_BIN"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from logs import generate, git
from run import ADR, timed

RECORDS, COMMITS, CODE_FILES = 380, 10_000, 2000
ASKED_ABOUT = 100


def with_history(root: Path) -> Path:
    """Each record is proposed, decided and edited in three commits, one is deleted, and the rest change code."""
    pages = sorted((generate(root.with_name("pages"), RECORDS + 1) / "docs/adr").iterdir())
    chance, every = random.Random(1), COMMITS // len(pages)
    changes: dict[int, str] = {}
    for at, page in enumerate(pages):
        path, text = f"docs/adr/{page.name}", page.read_text()
        proposed = text.replace("status: accepted", "status: proposed").replace("status: rejected", "status: proposed")
        versions = (proposed, text, f"{text}\nA later note.\n")
        changes |= {at * every + 5 * step: _written(path, version) for step, version in enumerate(versions)}
    changes[COMMITS - 1] = f"D docs/adr/{pages[-1].name}"
    script = []
    for at in range(COMMITS):
        file = chance.randrange(CODE_FILES)
        script += ["commit refs/heads/main", f"committer Bench <bench@example.com> {1_600_000_000 + at * 9000} +0000"]
        script += [
            "data 4",
            "Work",
            changes.get(at) or _written(f"src/part{file // 50}/file{file}.py", f"value = {at}\n"),
            "",
        ]
    root.mkdir()
    git(root, "init", "-q", "--initial-branch=main")
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input="\n".join(script), text=True, check=True)
    git(root, "reset", "-q", "--hard")
    git(root, "gc", "-q")
    return root


def _written(path: str, text: str) -> str:
    return f"M 644 inline {path}\ndata {len(text.encode())}\n{text}"


def main(peers: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        root = with_history(Path(scratch, "log"))

        def clean() -> None:
            git(root, "clean", "-qf")

        def empty_cache() -> None:
            clean()
            shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

        at = ["--at", "HEAD~1000", "list", "--json"]
        races = {
            "history ID": (["history", str(ASKED_ABOUT)], ["log", str(ASKED_ABOUT)]),
            "--at REV list": (at, at),
            "new": (["new", "Try it"], ["new", "Try it"]),
        }
        for name, (ours, theirs) in races.items():
            for cache, before in (("", clean), (", cache empty", empty_cache)):
                peer = [str(peers / "adrinaline"), *theirs]
                mine, other = timed([[ADR, *ours], peer], root, 11, before)
                print(f"{name}{cache}: {mine:.0f} ms; peer {other:.0f} ms; {other / mine:.1f}× faster", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
