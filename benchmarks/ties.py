"""Time `adr for` beside adrinaline's, and `adr check --code` beside a bare `git grep`: ties.py PEERS_BIN"""

import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

from logs import generate, git
from run import ADR, timed

FILE_SIZE = 4000
CITING_FILES = 0.02
"""The share of files that cite a record."""


def source_path(number: int) -> str:
    return f"src/part{number // 1000}/unit{number // 20 % 50}/file{number}.py"


def add_code(root: Path, files: int, records: int) -> None:
    """Every record names two files, every fifth has a scope, and one file in fifty cites a record."""
    chance = random.Random(files)
    for number in range(files):
        lines = [f"value_{at} = compute(value_{at // 2}, {chance.random()})\n" for at in range(FILE_SIZE // 50)]
        if number == 0 or chance.random() < CITING_FILES:
            lines[9] = f"# This follows ADR-{chance.randint(1, records):04}.\n"
        path = root / source_path(number)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(lines))
    for at, record in enumerate(sorted((root / "docs/adr").iterdir())):
        first, second = (source_path(chance.randrange(files)) for _ in range(2))
        scope = f'scope: ["{first.rpartition("/")[0]}/**"]\n' if at % 5 == 0 else ""
        text = record.read_text().replace("supersedes:", f"{scope}supersedes:", 1)
        record.write_text(f"{text}\nThe code is in `{first}` and `{second}`.\n")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Add the code")
    git(root, "mv", source_path(files - 1), "src/moved.py")
    git(root, "commit", "-qm", "Move a file")


def main(peers: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

        def empty_cache() -> None:
            shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

        caches = (("", int), (", cache empty", empty_cache))
        for records in (380, 5000):
            root = generate(Path(scratch, str(records)), records)
            add_code(root, 2000, records)
            for name, before in caches:
                commands = [[program, "for", source_path(0)] for program in (ADR, str(peers / "adrinaline"))]
                ours, theirs = timed(commands, root, 9 if records < 1000 else 5, before)
                print(
                    f"for, {records:,} records{name}: {ours:.0f} ms; peer {theirs:.0f} ms; {theirs / ours:.1f}× faster"
                )
        root = generate(Path(scratch, "large"), 380)
        add_code(root, 50_000, 380)
        for name, before in caches:
            ours, grep = timed([[ADR, "check", "--code"], ["git", "grep", "-n", "ADR-"]], root, 7, before)
            print(
                f"check --code, 50,000 files{name}: {ours:.0f} ms; git grep {grep:.0f} ms; {ours / grep:.1f}× as long"
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
