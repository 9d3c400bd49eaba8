"""The action's first step: run the gate, annotate the changed files, and write the report. It is given no token."""

import os
import secrets
import subprocess
import sys
from pathlib import Path


def adr(*arguments: str) -> subprocess.CompletedProcess[str]:
    """Run adr with no trust in the repository, and show what it says besides its result."""
    log = [f"--dir={folder}"] if (folder := os.environ.get("INPUT_DIR")) else []
    environment = {name: value for name, value in os.environ.items() if name != "ADR_TRUST"}
    command = [sys.executable, "-I", "-m", "adrtui", *arguments, *log, "--no-input"]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    if done.stderr:
        # These words may come from the pull request, and the runner would obey any command among them.
        resume = secrets.token_hex(16)
        print(f"::stop-commands::{resume}\n{done.stderr.rstrip()}\n::{resume}::")
    return done


def is_on(name: str) -> bool:
    return os.environ.get(name, "").lower() == "true"


def append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)


def gate(base: str) -> int:
    arguments = ["check", "--format=github"]
    arguments += [f"--against={base}"] if base else []
    arguments += ["--code"] if is_on("INPUT_CODE") else []
    arguments += ["--strict"] if is_on("INPUT_STRICT") else []
    done = adr(*arguments)
    print(done.stdout, end="")
    return done.returncode


def report(base: str) -> int:
    annotations = adr("for", f"--diff={base}", "--format=github")
    if annotations.returncode:
        return annotations.returncode
    print(annotations.stdout, end="")
    comment = adr("for", f"--diff={base}", "--format=markdown")
    if comment.returncode:
        return comment.returncode
    append("GITHUB_STEP_SUMMARY", comment.stdout)
    file = Path(os.environ["RUNNER_TEMP"], "adr-comment.md")
    file.write_text(comment.stdout, encoding="utf-8")
    append("GITHUB_OUTPUT", f"comment={file}\nhas-decisions={'true' if annotations.stdout else 'false'}\n")
    return 0


def main() -> int:
    """Only a pull request has a base. On any other event, the log is checked by itself."""
    branch = os.environ.get("GITHUB_BASE_REF")
    base = f"origin/{branch}" if branch else ""
    checked = gate(base)
    reported = report(base) if base else 0
    return checked or reported


if __name__ == "__main__":
    sys.exit(main())
