"""How each command's time and memory grow with its input: growth.py [DIMENSION… | limits]

Each log is made at a usual size and at ten times that. A command that does no more than its job takes at most ten
times as long, and as much memory. Times are of the processor, with git's, and the cache is empty.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from logs import add_branches, generate, git

ADR = str(Path(sys.executable).with_name("adr"))
WRITE = "--dry-run --yes"
COMMANDS = {
    "list": "list --json",
    "show": "show 1",
    "search": "search queue",
    "related": "related 1",
    "for": "for .",
    "history": "history",
    "--at": "--at HEAD list --json",
    "check --code": "check --code",
    "scope": f"scope 1 src {WRITE}",
    "triage": "triage",
    "graph": "graph",
    "generate": "generate toc",
    "config": "config",
    "stances": "stances --summary Keep-orders-in-a-queue",
    "check": "check",
    "check --staged": "check --staged",
    "check --against": "check --against main",
    "check --fix": f"check --fix {WRITE}",
    "review": "review",
    "confirm": "confirm",
    "next": "next --offline",
    "new": f"new Try-it --offline {WRITE}",
    "accept": f"accept 2 {WRITE}",
    "reject": f"reject 2 {WRITE}",
    "deprecate": f"deprecate 1 {WRITE}",
    "supersede": f"supersede 1 --by 3 {WRITE}",
    "link": f"link 2 refines 1 {WRITE}",
    "retrofit": f"retrofit 1 {WRITE}",
    "renumber": f"renumber 1 --offline {WRITE}",
    "convert": f"convert 1 {WRITE}",
    "index": f"index {WRITE}",
}
AT_THE_LIMITS = ("list", "search", "check", "review", "new", "accept", "renumber")
LIMITS = {"records": 99_990, "kilobytes": 7_800}
"""Just under the limits that the manual states, which leaves room for a new record."""
MAX_SECONDS, MAX_MEGABYTES = 600, 2048


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    code: int


def record(root: Path, number: int, status: str, top: str = "", more: str = "") -> None:
    for earlier in (root / "docs/adr").glob(f"{number:04}-*") if number <= 20 else ():
        earlier.unlink()
    (root / f"docs/adr/{number:04}-step-{number}.md").write_text(
        f"# {number}. Step {number}\n\nDate: 2024-01-02\n\n{top}## Status\n\n{status}\n\n## Context\n\nIt is so.\n\n"
        f"## Decision\n\nWe take step {number} in a queue.\n\n## Consequences\n\nIt costs.\n{more}"
    )


def base(root: Path, size: int = 20) -> None:
    """Every log starts with the three records that the commands are about, and has an index."""
    generate(root, size)
    for number, status in ((1, "Accepted"), (2, "Proposed"), (3, "Accepted")):
        record(root, number, status)
    if size < 50_000:  # The index of a larger log is itself over the limit for one file.
        subprocess.run([ADR, "index"], cwd=root, check=True, capture_output=True)


def record_size(root: Path, kilobytes: int) -> None:
    """Tables, lists, headings, code and prose in equal parts, in the first record and in the newest."""
    base(root)
    parts = range(kilobytes * 1000 // 210)
    table = "| Service | Port |\n|---|---|\n" + "".join(f"| service {at} | {at} |\n" for at in parts) + "\n"
    more = "".join(
        f"\n### Case {at}\n\n- One thing that we weighed\n- Another, with `code`\n\n```sh\nmake {at}\n```\n\n"
        f"The queue holds each order until its worker has written it to the ledger, case {at}.\n"
        for at in parts
    )
    for number, status in ((1, "Accepted"), (2, "Proposed"), (21, "Accepted")):
        record(root, number, status, table, more)


def links(root: Path, count: int) -> None:
    base(root)
    record(
        root, 3, "Accepted", more="".join(f"- [ADR-0001](0001-step-1.md), and ADR-0002, {at}\n" for at in range(count))
    )
    (root / "NOTES.md").write_text("- [ADR-0001](docs/adr/0001-step-1.md) is proposed\n" * count)


def relations(root: Path, count: int) -> None:
    """Each record depends on the one before it, and every other supersedes one that does not say so."""
    base(root)
    for number in range(4, count):
        supersedes = f"\n\nSupersedes ADR-{number - 1:04}" if number % 2 else ""
        record(root, number, f"Accepted\n\nDepends on ADR-{number - 1:04}{supersedes}")
    subprocess.run([ADR, "index"], cwd=root, check=True, capture_output=True)


def index_faults(root: Path, count: int) -> None:
    """The index is grouped by status. A tenth of its rows are missing, and a sixth are in the wrong group."""
    base(root, 3)
    groups: dict[str, list[str]] = {"Accepted": [], "Proposed": []}
    for number in range(1, count):
        record(root, number, "Proposed" if number == 2 or number % 6 == 0 else "Accepted")
        if number % 10:
            group = "Proposed" if number == 2 or (number % 3 == 0 and number > 3) else "Accepted"
            groups[group].append(f"- [ADR-{number:04}: Step {number}]({number:04}-step-{number}.md)\n")
    text = "".join(f"\n## {name}\n\n{''.join(rows)}" for name, rows in groups.items())
    (root / "docs/adr/README.md").write_text(f"# Decisions\n{text}")


def stances(root: Path, count: int) -> None:
    base(root)
    (root / "docs/registry").mkdir()
    entries = (f"  - purpose: use_{at}\n    api: Api{at}\n    adr: ADR-0003\n" for at in range(count))
    (root / "docs/registry/architecture.yaml").write_text("api_decisions:\n" + "".join(entries))


def branches(root: Path, count: int) -> None:
    base(root)
    add_branches(root, count, 100)


def sections(root: Path, count: int) -> None:
    """A log in one file, in which every tenth record supersedes one that does not say so."""
    base(root, 3)
    shutil.rmtree(root / "docs")
    texts = (
        f"\n## ADR-{number:04}: Step {number}\n\nStatus: {'Proposed' if number == 2 else 'Accepted'}\n"
        + ("" if number % 10 else f"Supersedes: ADR-{number - 1:04}\n")
        + "\n"
        + f"### Context\n\nIt is so.\n\n### Decision\n\nWe take step {number} in a queue.\n"
        for number in range(1, count)
    )
    (root / "DECISIONS.md").write_text("# Decisions\n" + "".join(texts))


DIMENSIONS: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "records": (base, 500),
    "kilobytes": (record_size, 100),
    "links": (links, 2000),
    "relations": (relations, 300),
    "index faults": (index_faults, 300),
    "stances": (stances, 500),
    "branches": (branches, 200),
    "sections": (sections, 300),
}


def cost_of(command: str, root: Path) -> Cost:
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
    caps = f"ulimit -t {MAX_SECONDS}; ulimit -v {MAX_MEGABYTES * 1024}"
    limited = ["sh", "-c", f'{caps}; exec "$@"', "sh", ADR, *command.split()]
    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen(limited, cwd=root, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=said)
        _, status, used = os.wait4(process.pid, 0)
        said.seek(0)
        if b"Traceback" in said.read():
            raise RuntimeError(f"adr {command} crashed in {root}")
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))


def costs(scratch: Path, make: Callable[[Path, int], None], size: int, names: Iterable[str]) -> dict[str, Cost]:
    root = scratch / f"{make.__name__}-{size}"
    make(root, size)
    git(root, "add", "-A")
    return {name: cost_of(COMMANDS[name], root) for name in names}


def print_limits(scratch: Path) -> None:
    for dimension, size in LIMITS.items():
        print(f"{size:,} {dimension}, under a cap of {MAX_MEGABYTES:,} MB")
        make, _ = DIMENSIONS[dimension]
        for name, cost in costs(scratch, make, size, AT_THE_LIMITS).items():
            print(f"  {name:<16} {cost.seconds:6.1f} s {cost.megabytes:6.0f} MB   exit {cost.code}", flush=True)


def main(dimensions: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        for dimension in dimensions:
            if dimension == "limits":
                print_limits(Path(scratch))
                continue
            make, size = DIMENSIONS[dimension]
            usual, large = (costs(Path(scratch), make, each, COMMANDS) for each in (size, size * 10))
            print(f"{size:,} and {size * 10:,} {dimension}")
            for name in COMMANDS:
                one, ten = usual[name], large[name]
                print(
                    f"  {name:<16} {one.seconds:6.2f} s {ten.seconds:6.2f} s {ten.seconds / one.seconds:5.1f}×"
                    f"   {one.megabytes:5.0f} MB {ten.megabytes:5.0f} MB {ten.megabytes / one.megabytes:5.1f}×"
                    f"   exit {one.code}, {ten.code}",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:] or list(DIMENSIONS))
