import os

import pytest
from hypothesis import settings
from workspace import TODAY, Workspace

from adrtui.model.messages import Message

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.register_profile("fuzz", max_examples=20_000, deadline=None, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

_INFLUENCES = ("ADR_", "GIT_", "XDG_", "DECISIONS_DIR", "ARCH_INDEX", "VALIDATE_BIN", "VISUAL", "EDITOR", "NO_COLOR")
_SLOW = (
    "tests/checks/test_another_look.py",
    "tests/checks/test_rewritten.py",
    "tests/cli/test_endings.py",
    "tests/cli/test_prompts.py",
    "tests/cli/test_the_past.py",
    "tests/flows/test_authoring.py::test_outside_reviewers",
    "tests/flows/test_hooks.py",
    "tests/flows/test_related.py",
    "tests/growth/",
    "tests/integrations/",
    "tests/mcp_server/",
    "tests/publishing/test_site",
    "tests/repository/test_clones.py",
    "tests/repository/test_history.py",
    "tests/repository/test_numbers.py",
    "tests/system/test_git_faults.py",
    "tests/test_manual.py::test_the_triage",
    "tests/test_packaging.py",
    "tests/text/test_commonmark.py",
    "tests/tui/",
    "tests/writing/test_faults.py",
)
"""These drive the app, a terminal, a browser, a server or other programs, build clones and histories in git, or repeat
a command for each way that it can fail.
"""


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(_SLOW):
            item.add_marker(pytest.mark.slow)


def pytest_runtest_setup(item):
    if os.name == "nt" and item.get_closest_marker("posix"):
        pytest.skip("it needs a shell, a terminal, symlinks, file modes or file names that Windows lacks")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """A home of its own and a fixed clock, so that nothing of the machine reaches a test."""
    for name in [name for name in os.environ if name.startswith(_INFLUENCES)]:
        monkeypatch.delenv(name)
    home = tmp_path / "home"
    home.mkdir()
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n")
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("ADR_DATE", TODAY)


@pytest.fixture(autouse=True)
def messages_stay_values(monkeypatch):
    """A message inside an f-string would lose its paths and suggestions before any face saw them."""
    monkeypatch.setattr(Message, "__format__", lambda self, spec: pytest.fail(f"{self!r} was put into an f-string"))


@pytest.fixture
def repo(tmp_path):
    """An empty git repository."""
    return Workspace(tmp_path / "project").init()


@pytest.fixture
def log(repo):
    """Two Nygard records: 1 is accepted, 2 is proposed."""
    return repo.record(1, "Use trains", "Accepted").record(2, "Buy tickets online", "Proposed")


@pytest.fixture
def shop(tmp_path):
    return Workspace.demo(tmp_path / "orbit-shop", "madr")


@pytest.fixture
def game(tmp_path):
    return Workspace.demo(tmp_path / "lantern-keep", "game-studio")


@pytest.fixture
def factory(tmp_path):
    return Workspace.demo(tmp_path / "factory", "subsystem")


@pytest.fixture
def kit(tmp_path):
    return Workspace.demo(tmp_path / "skill-kit", "asciidoc")
