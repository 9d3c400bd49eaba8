"""The GitHub Action's steps and the GitLab job's script, run as they are written against stand-ins for the forge."""

import json
import os
import re
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from workspace import ROOT

from adrtui.publishing.comment import MARKER

pytestmark = pytest.mark.posix
BOT = {"login": "github-actions[bot]"}


class Comments(BaseHTTPRequestHandler):
    """The three calls of GitHub's API that the action makes."""

    def do_GET(self):
        query = {name: int(value) for name, (value,) in parse_qs(urlsplit(self.path).query).items()}
        start = (query["page"] - 1) * query["per_page"]
        self.answer(200, self.server.comments[start : start + query["per_page"]])

    def do_POST(self):
        assert self.path == "/repos/acme/project/issues/7/comments"
        self.write({"id": len(self.server.comments), "user": BOT})

    def do_PATCH(self):
        self.write(self.server.comments[int(self.path.removeprefix("/repos/acme/project/issues/comments/"))])

    def write(self, comment):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != "Bearer may-write":
            return self.answer(403, {"message": "Resource not accessible by integration"})
        comment.update(body)
        self.server.comments[comment["id"] : comment["id"] + 1] = [comment]
        self.server.writes += 1
        return self.answer(200, comment)

    def answer(self, code, value):
        self.send_response(code)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *arguments):
        """Requests are not printed."""


@pytest.fixture
def github():
    with HTTPServer(("127.0.0.1", 0), Comments) as server:
        server.comments, server.writes = [], 0
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def project(log):
    log.write({"src/a.py": "# ADR-1\n", "src/b.py": "b\n", "src/c.py": "# ADR-2\n"}).clone("unused")
    return log


def pull_request(project, files):
    """A checkout as GitHub makes one: only the merge commit, with no history, while the base has moved on."""
    name = f"pull-{len(list(project.root.parent.iterdir()))}"
    project.git("checkout", "-qb", f"{name}-head", "main")
    project.write(files).commit().git("checkout", "-qb", name, "main")
    project.git("merge", "-q", "--no-ff", "--no-edit", f"{name}-head")
    project.git("checkout", "-q", "main")
    project.write({"src/c.py": f"# ADR-2\n# {name}\n"}).commit().git("push", "-q", "origin", "main", name)
    return project.clone(name, "--depth=1", f"--branch={name}")


def run_action(checkout, github, base="main", **inputs):
    """Run the steps after the install as the runner would. Returns the exit code, the log and the summary."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    temporary = checkout.root.with_name(f"{checkout.root.name}-temp")
    temporary.mkdir(exist_ok=True)
    files = {name: temporary / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_EVENT_PATH")}
    for file in files.values():
        file.write_text("")
    files["GITHUB_EVENT_PATH"].write_text('{"pull_request": {"number": 7}}')
    environment = os.environ | {name: str(file) for name, file in files.items()}
    environment |= {"GITHUB_ACTION_PATH": str(ROOT), "RUNNER_TEMP": str(temporary), "GITHUB_BASE_REF": base}
    environment |= {"GITHUB_API_URL": f"http://127.0.0.1:{github.server_port}", "GITHUB_REPOSITORY": "acme/project"}
    given = {name: each["default"] for name, each in action["inputs"].items()} | {"token": "may-write"} | inputs
    values = {f"inputs.{name}": value for name, value in given.items()} | {
        "steps.install.outputs.python": sys.executable
    }
    code, said = 0, ""
    for step in action["runs"]["steps"][2:]:
        if "if" in step and "steps.report.outputs.comment" not in values:
            continue
        own = {name: values[re.fullmatch(r"\$\{\{ (.*) \}\}", value)[1]] for name, value in step["env"].items()}
        done = bash(step["run"], checkout, environment | own | {"no_proxy": "127.0.0.1"})
        code, said = code or done.returncode, said + done.stdout + done.stderr
        outputs = (line.partition("=") for line in files["GITHUB_OUTPUT"].read_text().splitlines())
        values |= {f"steps.{step.get('id')}.outputs.{name}": value for name, _, value in outputs}
    return code, said, files["GITHUB_STEP_SUMMARY"].read_text()


def bash(script, checkout, environment):
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=checkout.root, env=environment, capture_output=True, text=True, check=False)


def test_one_comment_is_kept_up_to_date(project, github):
    others = [{"id": at, "user": {"login": "somebody"}, "body": MARKER} for at in range(130)]
    github.comments += [dict(each) for each in others]
    assert run_action(pull_request(project, {"src/b.py": "new"}), github)[0] == github.writes == 0

    checkout = pull_request(project, {"src/a.py": "# ADR-1\nnew\n"})
    code, said, summary = run_action(checkout, github)
    assert (code, github.comments[-1]["body"]) == (0, summary)
    assert "1 decision bears" in summary
    assert "::notice file=src/a.py,line=1,title=ADR-0001::" in said
    assert "up to date" in run_action(checkout, github)[1]

    run_action(pull_request(project, {"src/b.py": "newer"}), github)
    assert "No recorded decision" in github.comments[-1]["body"]
    assert (github.comments[:-1], github.writes) == (others, 2)


def test_a_failed_gate_fails_the_job_and_still_comments(project, github):
    checkout = pull_request(project, {"src/a.py": "# ADR-1\n# ADR-0099\n"})
    assert run_action(checkout, github)[0] == 0
    code, said, _ = run_action(pull_request(project, {"src/a.py": "\n# ADR-1\n# ADR-0099\n"}), github, strict="true")
    assert (code, github.writes) == (1, 2)
    assert "::warning file=src/a.py,line=3,title=dangling-citation::" in said


def test_a_fork_runs_nothing_and_gets_the_summary(project, github, monkeypatch):
    monkeypatch.setenv("ADR_TRUST", "1")
    trap = "open('ran', 'w')"
    config = f'"x\\n::error::from the fork" = 1\nvalidator = ["python", "-c", "{trap}"]\n'
    files = {"src/a.py": "# ADR-1\n\n", ".adr.toml": config, "json.py": trap, "adrtui/__init__.py": trap}
    checkout = pull_request(project, files)
    code, said, summary = run_action(checkout, github, token="read-only")
    assert (code, github.writes, checkout.git("status", "--short")) == (0, 0, "")
    assert "ADR-0001" in summary
    assert "::notice title=adr::The token may not comment" in said
    assert "::error::from the fork" in said
    assert "::error" not in re.sub(r"(?s)::stop-commands::(\w+)\n.*?\n::\1::", "", said)


def test_a_push_is_only_checked(project, github):
    assert run_action(project, github, base="")[::2] == (0, "")
    assert run_action(project.record(2, "Twice"), github, base="")[0] == 1


@pytest.mark.parametrize(
    ("target", "checks"), [("main", ["dangling-citation", "number-taken", "ADR-0001"]), ("", ["dangling-citation"])]
)
def test_the_gitlab_job(project, target, checks):
    base = project.git("rev-parse", "HEAD")
    checkout = project.clone("request").record(3, "Walk").write({"src/a.py": "# ADR-1\n# ADR-0099\n"}).commit()
    project.record(3, "Cycle").commit().git("push", "-q", "origin", "main")
    job = yaml.safe_load((ROOT / "integrations/gitlab.yml").read_text())["adr"]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    environment |= {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": target, "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    done = bash("\n".join(job["script"]), checkout, environment)
    issues = json.loads(checkout.text(job["artifacts"]["reports"]["codequality"]))
    assert {each["check_name"] for each in issues} == set(checks)
    assert done.returncode == (1 if target else 0), done.stderr
    assert "src/a.py:2: This cites ADR-0099" in done.stdout
