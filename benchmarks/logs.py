"""Synthetic logs that adr and both peers can read: MADR-like records of about 2.6 kB with YAML front matter."""

import random
import subprocess
from datetime import date, timedelta
from pathlib import Path

_WORDS = (
    "cache queue ledger tenant schema gateway index replica shard stream batch retry token session bucket region "
    "worker cursor export import billing search audit quota socket webhook archive snapshot backlog contract the "
    "a of to and for with each every when because keeps moves reads writes owns needs fails serves before after"
)


def generate(root: Path, count: int) -> Path:
    chance, words = random.Random(count), _WORDS.split()
    folder = root / "docs/adr"
    folder.mkdir(parents=True)

    def paragraph(sentences: int) -> str:
        return "\n".join(" ".join(chance.choices(words, k=14)).capitalize() + "." for _ in range(sentences))

    for number in range(1, count + 1):
        title = f"{' '.join(chance.sample(words[:30], 4))} {number}"
        status = chance.choices(["accepted", "proposed", "rejected"], [82, 12, 6])[0]
        day = date(2020, 1, 1) + timedelta(number * 2000 // count)
        cited = f" See ADR-{chance.randint(1, number):04}." * (number % 4 == 0)
        (folder / f"{number:04}-{title.replace(' ', '-')}.md").write_text(
            f"---\nstatus: {status}\ndate: {day}\nsupersedes: []\nsuperseded_by: null\n---\n"
            f"# {number:04}. {title.capitalize()}\n\n## Context\n\n{paragraph(9)}{cited}\n\n"
            f"## Considered options\n\n- {paragraph(1)}\n- {paragraph(1)}\n\n"
            f"## Decision\n\n{paragraph(8)}\n\n## Consequences\n\n{paragraph(8)}\n"
        )
    git(root, "init", "-q", "--initial-branch=main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Add the log")
    return root


def add_branches(root: Path, count: int, first_number: int) -> None:
    """Each with one record of its own, so that no two share a tree."""
    script = []
    for at in range(count):
        script += [f"commit refs/heads/topic-{at}", "committer Bench <bench@example.com> 0 +0000", "data 0"]
        script += ["from refs/heads/main", f"M 644 inline docs/adr/{first_number + at:04}-idea.md", "data 0", ""]
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input="\n".join(script), text=True, check=True)


def git(root: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True)
