"""`adr check --code`."""

import pytest


def drift(workspace, *more, command="check"):
    arguments = ["--code", *more] if command == "check" else more
    found = workspace.findings(*arguments, command=command)
    return [
        (each["rule"], each["path"], each["line"]) for each in found if each["rule"].endswith(("citation", "-path"))
    ]


@pytest.fixture
def retired(log):
    return log.record(3, "Fly", "Superseded by ADR-0001").write({"a.py": "x = 1\n# ADR-3\n# ADR-0099\n"})


BOTH = [("stale-citation", "a.py", 2), ("dangling-citation", "a.py", 3)]


def test_it_runs_when_asked_and_always_in_a_review(retired):
    assert "stale-citation" not in retired.rules()
    assert drift(retired) == drift(retired, command="review") == BOTH
    assert "Check the code against ADR-0001" in retired.adr("check", "--code").out
    retired.write({".adr.toml": "check.code = true"})
    assert "stale-citation" in retired.rules()
    retired.git("add", "-A")
    assert retired.rules("--staged") == []
    assert drift(retired, "--staged") == BOTH
    assert drift(retired.commit(), "--staged") == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("CHANGELOG.md", "We followed ADR-3, and ADR-0099."),
        ("a.py", "# ADR-3 gave way to ADR-1."),
        ("a.py", "# The superseded ADR-3 allowed this."),
        ("a.py", "# A future ADR-0099 will say."),
        ("a.py", 'SAMPLE = "ADR-0099"'),
        ("a.py", "# See doc/adr/0000-template.md."),
    ],
)
def test_no_finding(retired, path, text):
    assert drift(retired.write({"a.py": "", path: text})) == []


def test_a_number_that_is_linked_to_another_log_is_not_missing(retired):
    retired.write({"b.py": "# https://github.com/them/theirs/blob/main/docs/adr-099-boats.md"})
    assert drift(retired) == BOTH[:1]


def test_the_baseline_keeps_these_findings(retired):
    retired.adr("check", "--code", "--update-baseline")
    retired.record(4, "Swim", "Odd").adr("check", "--update-baseline")
    assert retired.rules("--code") == []


def moved(log, words, status="Accepted"):
    log.record(3, "Book", status, more=f"\n{words}\n").write(
        {"src/rail/seats.py": "seats\n" * 9, "src/fares.py": "fares"}
    ).commit()
    log.git("mv", "src/rail", "src/train")
    log.git("rm", "-q", "src/fares.py")
    return [each["message"] for each in log.commit().findings("--code") if each["rule"] == "moved-path"]


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        (
            "See `./src/rail/seats.py`, and again src/rail/seats.py.",
            "./src/rail/seats.py moved in",
            "is now src/train/seats.py.",
        ),
        ("See [it](../../src/rail/seats.py).", "../../src/rail/seats.py moved in", "is now src/train/seats.py."),
        (
            "See https://github.com/a/project/blob/main/src/rail/seats.py",
            "src/rail/seats.py moved",
            "is now src/train/seats.py.",
        ),
        ("`src/fares.py` checks the dropdown's location before migrations.", "src/fares.py was", "retire it"),
        ("See `fares.py`.", "fares.py was removed in", "retire it"),
        ("All is in `src/rail/`.", "src/rail/ moved in", "is now src/train."),
        ("See `src/fares.py`.", "src/fares.py was removed in", "retire it"),
    ],
)
def test_a_path_that_has_moved(log, words, start, end):
    (message,) = moved(log, words)
    assert message.startswith(start)
    assert end in message


@pytest.mark.parametrize(
    "words",
    [
        "See https://github.com/a/project/blob/0123abc/src/rail/seats.py",
        "See `src/fares.py`.\n\nWe delete `src/fares.py` next.",
        "Files to remove:\n\n- `src/x.py`\n- `src/fares.py`",
        "`src/rail/seats.py` becomes `src/train/seats.py`.",
        "```\nsrc/fares.py\n```",
        "See `src/never.py`.",
    ],
)
def test_a_path_that_is_no_finding(log, words):
    assert moved(log, words) == []


def test_a_retired_record_and_a_later_one_speak_of_the_past(log):
    assert moved(log, "See `src/fares.py`.", "Deprecated") == []
    assert drift(log.record(4, "Look back", more="\nWe learned from `src/fares.py`.\n")) == []
    assert drift(log.commit()) == []


def test_other_uses_of_a_word_excuse_nothing(retired):
    retired.write({"a.py": "", "CMakeLists.txt": "# ADR-3: bad input is rejected"})
    assert drift(retired) == [("stale-citation", "CMakeLists.txt", 1)]


@pytest.mark.parametrize(
    "command", [("deprecate", 1), ("supersede", 1, "--by", 3), ("accept", 4, "--yes")], ids=lambda each: each[0]
)
def test_retiring_a_record_names_the_code_that_cites_it(log, command):
    log.record(3, "Walk").record(4, "Cycle", "Proposed\n\nSupersedes ADR-0001").write(
        {"a.py": "\n# ADR-1\n", "b.py": "# ADR-3"}
    )
    said = log.adr(*command).said
    assert "1 line of code still cites ADR-0001:\n  a.py:2  # ADR-1" in said
    assert "b.py" not in said
