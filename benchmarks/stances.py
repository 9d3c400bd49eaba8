"""Measure how well conflicts are read from plain words: stances.py [SET…] [-v]

A set that is named `real-…` is about the registries of public game projects, and needs a clone of each. CLONES says
where those are, with {} for OWNER+NAME: CLONES='../clones/{}.git'.
"""

import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from adrtui.formats.registry import read_registry
from adrtui.model.stances import Stance
from adrtui.rules.stances.conflicts import closest_first, find_conflicts, possible_conflicts

SETS = Path(__file__).parent / "stance_sets"


class Score(NamedTuple):
    conflicts: int
    missed: list[str]
    harmless: int
    false_alarms: list[str]
    shown: int
    """The conflicts that are caught, or whose stance is among the three closest."""


def stances_of(project: dict[str, Any]) -> list[Stance]:
    if "repository" not in project:
        rows = project["stances"]
        return [Stance(each["section"], each["key"], each["value"], banned=tuple(each.get("not", ()))) for each in rows]
    clone = os.environ["CLONES"].format(project["repository"].replace("/", "+"))
    command = ["git", "-C", clone, "show", f"{project['commit']}:docs/registry/architecture.yaml"]
    return list(read_registry(subprocess.check_output(command, encoding="utf-8")).stances)


def proposals(name: str) -> Iterator[tuple[str, list[Stance], list[Stance]]]:
    """Each proposal, with its project's stances and those of them that it contradicts."""
    for project in tomllib.loads((SETS / f"{name}.toml").read_text(encoding="utf-8"))["project"]:
        stances = stances_of(project)
        for text, label in project["proposals"]:
            names = label if isinstance(label, list) else [label]
            yield text, stances, [each for each in stances if each.name in names or each.key in names]


def score(name: str, for_a_person: bool = False) -> Score:
    """A conflict counts as caught only if a stance that it really contradicts is named. A person gets more guesses."""
    conflicts, harmless, shown, missed, false_alarms = 0, 0, 0, [], []
    for text, stances, contradicted in proposals(name):
        found = [each.stance for each in find_conflicts(stances, [], text)]
        found += [each.stance for each in possible_conflicts(stances, text)] if for_a_person else []
        conflicts, harmless = conflicts + bool(contradicted), harmless + (not contradicted)
        shown += not set(contradicted).isdisjoint([*found, *closest_first(stances, text)[:3]])
        if contradicted and set(contradicted).isdisjoint(found):
            missed.append(f"{text}  [{'; '.join(each.claim[:100] for each in contradicted)}]")
        elif found and not contradicted:
            false_alarms.append(f"{text}  [{'; '.join(each.claim[:100] for each in found)}]")
    return Score(conflicts, missed, harmless, false_alarms, shown)


def report(name: str, for_a_person: bool) -> None:
    result = score(name, for_a_person)
    caught = f"{result.conflicts - len(result.missed)}/{result.conflicts} caught, {result.shown} caught or shown"
    alarms = f"{len(result.false_alarms)}/{result.harmless} false alarms"
    print(f"{name}, for a {'person' if for_a_person else 'script'}: {caught}, {alarms}")
    if "-v" in sys.argv:
        print(*(f"  missed: {each}" for each in result.missed), sep="\n")
        print(*(f"  false alarm: {each}" for each in result.false_alarms), sep="\n")


if __name__ == "__main__":
    at_hand = (each.stem for each in SETS.iterdir() if "CLONES" in os.environ or not each.stem.startswith("real-"))
    for name in [each for each in sys.argv[1:] if each != "-v"] or sorted(at_hand):
        report(name, for_a_person=False)
        report(name, for_a_person=True)
