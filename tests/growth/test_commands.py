"""A command's work grows no faster than its input. Calls are counted, so the machine's speed does not matter."""

import cProfile
import pstats
import sys
import tomllib

import pytest
from workspace import ROOT, Workspace

from adrtui.model.stances import Stance
from adrtui.rules.stances.plain_words import JUDGES, cues_of
from adrtui.rules.stances.sentences import sentences

sys.path.append(str(ROOT / "benchmarks"))
import growth


def calls(tmp_path, dimension, size, command):
    make, _ = growth.DIMENSIONS[dimension]
    root = tmp_path / str(len(list(tmp_path.iterdir())))
    make(root, size)
    with cProfile.Profile() as profile:
        ran = Workspace(root).adr(*growth.COMMANDS[command].split())
    assert command != "check --fix" or "@@" in ran.out
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("dimension", "size", "command"),
    [
        ("relations", 40, "check --fix"),
        ("index faults", 100, "check --fix"),
        ("sections", 80, "check --fix"),
        ("links", 200, "renumber"),
        ("kilobytes", 20, "new"),
        ("stances", 200, "check"),
        ("stances", 100, "review"),
        ("branches", 50, "next"),
    ],
)
def test_four_times_the_input_is_at_most_about_four_times_the_work(tmp_path, dimension, size, command):
    calls(tmp_path, dimension, size // 2, command)  # This imports and compiles whatever the command needs.
    assert calls(tmp_path, dimension, size * 4, command) < 4.6 * calls(tmp_path, dimension, size, command)


def test_no_cue_hides_a_conflict():
    projects = [
        project
        for path in (ROOT / "benchmarks/stance_sets").glob("[!r]*")
        for project in tomllib.loads(path.read_text(encoding="utf-8"))["project"]
    ]
    conflicts = 0
    for project in projects:
        stances = [
            Stance(each["section"], each["key"], each["value"], banned=tuple(each.get("not", ())))
            for each in project["stances"]
            if each["section"] in JUDGES
        ]
        for sentence in sentences("\n\n".join(text for text, _ in project["proposals"])):
            for stance in stances:
                if JUDGES[stance.section](sentence, stance):
                    conflicts += 1
                    assert cues_of(stance) & sentence.cues(), (stance, sentence.text)
    assert conflicts > 100
