"""Replay the `rewritten` rule over a repository's history, and print what it raises: rewritten.py CLONE [LOG]

Each commit of the main line that changed the log counts as one change, and is checked against the commit before it.
"""

import subprocess
import sys

import adrtui


def main(clone: str, log: str | None = None) -> None:
    folders = sorted({each.path.rpartition("/")[0] or "." for each in adrtui.open(clone, log).records})
    command = [
        "git",
        "-C",
        clone,
        "log",
        "--first-parent",
        "--min-parents=1",
        "--reverse",
        "--format=%h %s",
        "--",
        *folders,
    ]
    changes = subprocess.check_output(command, encoding="utf-8", errors="replace").splitlines()
    raised = 0
    for change in changes:
        commit = change.split()[0]
        try:
            findings = (
                adrtui.open(clone, log or folders[0], at=commit).check(against=f"{commit}^", offline=True).findings
            )
        except adrtui.Error as error:
            print(f"{change}\n  not checked: {error}")
            continue
        if messages := [each.message for each in findings if each.rule == "rewritten"]:
            raised += 1
            print(change, *messages, sep="\n  ")
    print(f"{raised} of {len(changes)} changes raise it")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
