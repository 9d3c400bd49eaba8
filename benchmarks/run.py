"""Time adr beside its peers, in one run: run.py PEERS_BIN [SIZE…]

PEERS_BIN is the bin folder of a Python 3.14 environment with adrinaline==0.3.0 and adr-check==0.1.1.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from logs import add_branches, generate, git
from terminal import Terminal

ADR = str(Path(sys.executable).with_name("adr"))
EMPTY_APP = """
from textual.app import App
from textual.widgets import Label
class Empty(App):
    def compose(self):
        yield Label("ready")
Empty().run()
"""
PEERS_UP_TO = 5000


def in_turns(commands: list[list[str]], root: Path, runs: int, before: Callable[[], object] = int) -> list[list[float]]:
    """The milliseconds of each run of each command. They take turns, so that a busy moment hits them alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(runs + 1):
        for command, its in zip(commands, times, strict=True):
            before()
            start = time.perf_counter()
            subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, check=True)
            its.append((time.perf_counter() - start) * 1000)
    return [its[1:] for its in times]


def timed(commands: list[list[str]], root: Path, runs: int, before: Callable[[], object] = int) -> list[float]:
    """The median of each."""
    return list(map(median, in_turns(commands, root, runs, before)))


def against(ours: list[float], theirs: list[float]) -> str:
    """A shared machine's speed changes from second to second, so each run is compared with the one right after it."""
    ratio = median(other / mine for mine, other in zip(ours, theirs, strict=True))
    return f"; peer {median(theirs):.0f} ms; {ratio:.1f}× faster"


def commands(root: Path, size: int, peers: Path) -> Iterator[str]:
    adrinaline, runs = str(peers / "adrinaline"), 41 if size < 1000 else 11 if size <= PEERS_UP_TO else 2

    def empty_cache() -> None:
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

    def clean() -> None:
        git(root, "clean", "-qf")

    races: list[tuple[str, list[str], list[str], Callable[[], object]]] = [
        ("list --json, cache empty", ["list", "--json"], [adrinaline, "list", "--json"], empty_cache),
        ("list --json", ["list", "--json"], [adrinaline, "list", "--json"], int),
        ("check, cache empty", ["check"], [str(peers / "adr-check")], empty_cache),
        ("check", ["check"], [str(peers / "adr-check")], int),
        ("new", ["new", "Try it"], [adrinaline, "new", "Try it"], clean),
    ]
    for name, ours, theirs, before in races:
        mine, *other = in_turns([[ADR, *ours], *[theirs] * (size <= PEERS_UP_TO)], root, runs, before)
        yield f"{name}: {median(mine):.0f} ms" + "".join(against(mine, each) for each in other)
    clean()
    related, listing = timed(
        [[ADR, "related", "--title", "Cache the ledger", "--json"], [ADR, "list", "--json"]], root, runs
    )
    yield f"related: {related:.0f} ms; list {listing:.0f} ms; {related / listing:.1f}× as long"


def first_frame(command: list[str], root: Path, text: str) -> float:
    terminal = Terminal(command, root)
    try:
        return (terminal.wait_for(text) - terminal.started) * 1000
    finally:
        terminal.close()


def change_records(terminal: Terminal, root: Path) -> None:
    for record in sorted(root.glob("docs/adr/*.md"))[:2]:
        record.write_text(record.read_text() + "\nOne more line.\n")
        terminal.wait_until_idle()
    terminal.latency("l", "▶")
    for _ in range(2):
        terminal.latency("a", "accept it")
        terminal.press("y")
        terminal.wait_for("Accepted ADR")
        terminal.wait_until_idle()


def app(root: Path, size: int) -> Iterator[str]:
    pairs = [
        (first_frame([ADR], root, "▶"), first_frame([sys.executable, "-c", EMPTY_APP], root, "ready")) for _ in range(7)
    ]
    ours, empty = (median(times) for times in zip(*pairs, strict=True))
    yield f"first rows: {ours:.0f} ms; empty app {empty:.0f} ms; {ours / empty:.2f}× as long"
    terminal = Terminal([ADR], root)
    try:
        terminal.wait_for("Problems 0")
        yield f"words, code and history first indexed after {terminal.wait_until_idle() - terminal.started:.0f} s"
        cursor = [terminal.latency("j", "▶") for _ in range(45)]
        terminal.latency("/", "words")
        typing = []
        for word in ("ledger", "queue", "region") * 3:
            typing += [terminal.latency(letter, "▶") for letter in word]
            terminal.latency("\x15", "▶")
        yield (
            f"cursor key: {median(cursor):.1f} ms, worst {max(cursor):.1f}; "
            f"filter key: {median(typing):.1f} ms, worst {max(typing):.1f}"
        )
        terminal.latency("\r", "Filter")
        terminal.latency("n", "Closest decisions")
        terminal.rest(1)
        title = []
        for letter in "quickledgershardspertenant":
            title.append(terminal.latency(letter, letter))
            terminal.rest(0.12)  # As between a quick typist's keys. Each gap is long enough to start a ranking.
        yield f"a key in a new record's title: {median(title):.1f} ms, worst {max(title):.1f}"
        terminal.latency("\x1b", "▶")
        terminal.rest(2)
        before = terminal.cpu_seconds()
        time.sleep(5)
        yield (
            f"idle: {(terminal.cpu_seconds() - before) / 5:.1%} of a core; "
            f"peak memory {terminal.peak_megabytes():.0f} MB"
        )
        change_records(terminal, root)
        yield f"peak memory after two changes on disk and two accepts: {terminal.peak_megabytes():.0f} MB"
    finally:
        terminal.close()
        git(root, "checkout", "-q", ".")


def branches(root: Path, size: int) -> Iterator[str]:
    add_branches(root, 100, size + 1)
    yield f"next --offline over 100 branches: {timed([[ADR, 'next', '--offline']], root, 3)[0]:.0f} ms"


def main(peers: Path, sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        os.environ["XDG_STATE_HOME"] = f"{scratch}/state"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for size in sizes:
            root = generate(Path(scratch, str(size)), size)
            print(f"{size:,} records")
            for part in (commands(root, size, peers), app(root, size), branches(root, size)):
                for line in part:
                    print(f"  {line}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [int(each) for each in sys.argv[2:]] or [380, 5000, 50_000])
