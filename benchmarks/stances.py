"""Measure how well conflicts are read from plain words: stances.py [SET…] [-v]"""

import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

from adrtui.model.stances import Stance
from adrtui.rules.stances.conflicts import find_conflicts

SETS = Path(__file__).parent / "stance_sets"


class Score(NamedTuple):
    conflicts: int
    missed: list[str]
    harmless: int
    false_alarms: list[str]


def score(name: str) -> Score:
    """A conflict counts as caught only if the very stance that it contradicts is named."""
    conflicts, harmless, missed, false_alarms = 0, 0, [], []
    for project in tomllib.loads((SETS / f"{name}.toml").read_text(encoding="utf-8"))["project"]:
        stances = {
            each["key"]: Stance(each["section"], each["key"], each["value"], banned=tuple(each.get("not", ())))
            for each in project["stances"]
        }
        for text, key in project["proposals"]:
            found = [each.stance for each in find_conflicts(list(stances.values()), [], text)]
            conflicts, harmless = conflicts + bool(key), harmless + (not key)
            if key and stances[key] not in found:
                missed.append(f"{text}  [{stances[key].claim}]")
            elif found and not key:
                false_alarms.append(f"{text}  [{found[0].claim}]")
    return Score(conflicts, missed, harmless, false_alarms)


if __name__ == "__main__":
    for name in [each for each in sys.argv[1:] if each != "-v"] or sorted(each.stem for each in SETS.iterdir()):
        result = score(name)
        caught = result.conflicts - len(result.missed)
        print(f"{name}: {caught}/{result.conflicts} caught, {len(result.false_alarms)}/{result.harmless} false alarms")
        if "-v" in sys.argv:
            print(*(f"  missed: {each}" for each in result.missed), sep="\n")
            print(*(f"  false alarm: {each}" for each in result.false_alarms), sep="\n")
