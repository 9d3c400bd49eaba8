"""A scratch project, and `adr` run in it as a script would."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from adrtui.cli.main import main
from adrtui.flows.demo import demo_files
from adrtui.repository.opening import open_repository

TODAY = "2026-03-02"
ADR = [sys.executable, "-m", "adrtui"]
ROOT = Path(__file__).parent.parent
_DEMOS = {}


def nygard(number, title, status="Accepted", more=""):
    return (
        f"# {number}. {title}\n\nDate: 2025-06-{number % 28 + 1:02}\n\n## Status\n\n{status}\n\n## "
        "Context\n\nWe travel a lot."
        f"\n\n## Decision\n\n{title}, from now on.\n\n## Consequences\n\nSome trips take longer.\n{more}"
    )


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def said(self):
        return self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)


class Workspace:
    def __init__(self, root):
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()

    @classmethod
    def demo(cls, root, style):
        workspace = cls(root).init()
        if style not in _DEMOS:
            _DEMOS[style] = demo_files(
                style, open_repository(str(workspace.root), {"ADR_DATE": TODAY} | dict(os.environ))
            )
        return workspace.write(_DEMOS[style])

    def init(self):
        self.git("init", "-q")
        return self

    def git(self, *arguments, check=True):
        done = subprocess.run(["git", *map(str, arguments)], cwd=self.root, capture_output=True, text=True, check=check)
        return done.stdout.strip() if check else done

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "work", "--allow-empty")
        return self

    def clone(self, name, *options, source="origin.git"):
        """A clone of the bare repository beside this one, which the first call makes."""
        origin = self.root.parent / source
        if not origin.exists():
            self.commit().git("clone", "-q", "--bare", ".", origin)
            self.git("remote", "add", "origin", origin)
            self.git("fetch", "-q")
        self.git("clone", "-q", *options, origin.as_uri(), self.root.parent / name)
        return Workspace(self.root.parent / name)

    def write(self, files):
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def script(self, path, body):
        """Write a shell script that may be run, and return where it is."""
        self.write({path: f"#!/bin/sh\n{body}\n"})
        (self.root / path).chmod(0o755)
        return (self.root / path).as_posix()

    def record(self, number, title, status="Accepted", more=""):
        name = f"doc/adr/{number:04}-{title.lower().replace(' ', '-')}.md"
        return self.write({name: nygard(number, title, status, more)})

    def path(self, pattern):
        (found,) = (each for each in self.root.rglob(pattern) if ".git" not in each.relative_to(self.root).parts)
        return found

    def text(self, pattern):
        return self.path(pattern).read_bytes().decode()

    def replace(self, pattern, old, new):
        assert old in self.text(pattern)
        self.path(pattern).write_bytes(self.text(pattern).replace(old, new).encode())

    def tree(self):
        """Every file's bytes, and every folder."""
        inside = (each for each in self.root.rglob("*") if ".git" not in each.relative_to(self.root).parts)
        return {each.relative_to(self.root).as_posix(): each.is_file() and each.read_bytes() for each in inside}

    def repository(self):
        return open_repository(str(self.root), os.environ)

    def adr(self, *arguments, code=0, cwd="."):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            try:
                returned = main(["-C", str(self.root / cwd), *map(str, arguments)])
            except SystemExit as usage:
                returned = usage.code
        ran = Ran(returned, out.getvalue(), err.getvalue())
        assert code is None or ran.code == code, ran.said
        return ran

    def refuses(self, *arguments, code=1):
        """What it says, having written nothing."""
        before = self.tree()
        said = self.adr(*arguments, code=code).said
        assert self.tree() == before
        return said

    def changed_by(self, *arguments, code=0):
        before = self.tree()
        self.adr(*arguments, code=code)
        after = self.tree()
        changed = (path for path in before | after if before.get(path, False) != after.get(path, False))
        return sorted(path.rpartition("/")[2] for path in changed)

    def shown(self, record):
        return self.adr("show", record, "--json").json

    def ties(self, path, *more, part="decisions"):
        """The kinds of tie that each decision has to a path, by the decision's id."""
        (answer,) = self.adr("for", path, "--json", *more).json["files"]
        return {each["id"]: [tie["kind"] for tie in each["ties"]] for each in answer[part]}

    def findings(self, *arguments, command="check"):
        ran = self.adr(command, "--json", *arguments, code=None)
        assert "findings" in ran.json, ran.err
        return ran.json["findings"]

    def rules(self, *arguments, command="check"):
        return sorted({each["rule"] for each in self.findings(*arguments, command=command)})
