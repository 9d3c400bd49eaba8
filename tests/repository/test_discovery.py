import os
import posixpath

import pytest
from workspace import Workspace, nygard

RECORD = nygard(1, "Walk")


def paths(workspace, *arguments, cwd="."):
    return workspace.adr("list", *arguments, cwd=cwd).out.split()


@pytest.mark.parametrize("folder", ["doc/adr", "docs/architecture/decisions", "notes/why", ".", "a/b/ADRs"])
def test_a_log_is_found_from_any_subfolder(repo, folder):
    repo.write({f"{folder}/0001-walk.md": RECORD, "src/x.py": "", "docs/guide/01-install.md": "# Install\n"})
    assert paths(repo, cwd="src") == [posixpath.normpath(f"../{folder}/0001-walk.md")]


@pytest.mark.parametrize(
    "pointer",
    [
        {".adr.toml": '\ufeffdir = "here"\r\n', ".adr-dir": "doc/adr"},
        {"pyproject.toml": '[tool.adr]\ndir = "here"\n'},
        {".adr-dir": "here\r\n"},
        {".log4brains.yml": "project:\n  adrFolder: ./here\n"},
        {"adrs.toml": 'adr_dir = "here"\n'},
    ],
)
def test_a_pointer_wins_over_the_search(log, pointer):
    assert paths(log.write({"here/0001-walk.md": RECORD, **pointer})) == ["here/0001-walk.md"]


def test_without_git(tmp_path):
    plain = Workspace(tmp_path / "plain").write({"doc/adr/0001-walk.md": RECORD, "src/deep/x": ""})
    assert paths(plain, cwd="src/deep") == ["../../doc/adr/0001-walk.md"]
    elsewhere = Workspace(tmp_path / "elsewhere").write({"x/0001-walk.md": RECORD})
    assert plain.adr("--dir", elsewhere.root / "x", "new", "Run").out == "../elsewhere/x/0002-run.md\n"


def test_the_home_folder_is_never_probed(tmp_path):
    home = Workspace(tmp_path / "home").write({"doc/adr/0001-walk.md": RECORD, "work/x": ""})
    assert "adr init" in home.adr("list", cwd="work", code=1).err


def test_what_is_and_is_not_a_record(log):
    others = ("README.md", "0000-template.md", "template.md", "0001-use-trains.md.orig", "_parts/0001-use-trains.md")
    log.write({f"doc/adr/{name}": RECORD for name in others} | {"doc/adr/notes.md": "# Notes\n"})
    log.write(
        {"doc/adr/old/0003-template-engine.md": RECORD, "doc/adr/0004-stub.md": "", "doc/adr/unnumbered.md": RECORD}
    )
    assert [each.rpartition("/")[2][:4] for each in paths(log)] == ["0001", "0002", "0003", "0004", "unnu"]


def test_several_logs(log):
    log.write({"web/docs/adr/0001-walk.md": RECORD})
    assert len(paths(log)) == 3
    assert paths(log, cwd="web/docs/adr") == ["0001-walk.md"]
    assert "--dir" in log.refuses("new", "Run", code=3)
    assert "web/docs/adr/0001-walk.md" in log.refuses("show", "1")


def test_config_faults_are_named(log):
    assert "“stlye” is ignored. Did you mean style?" in log.write({".adr.toml": 'stlye = "madr"\n'}).adr("list").err
    assert "“width” must be a whole number" in log.write({".adr.toml": 'width = "4"\n'}).refuses("list")
    assert "line 1" in log.write({".adr.toml": "dir = here\n"}).refuses("list")


@pytest.mark.posix
def test_the_cache_never_changes_a_result(log, tmp_path, monkeypatch):
    monkeypatch.setattr("adrtui.repository.cache._too_new", lambda file, now: False)
    expected = log.adr("list", "--json").json
    (cache,) = (tmp_path / "home/.cache").rglob("records-*")
    for damage in (cache.read_bytes().replace(b"Use trains", b"Use planes"), cache.read_bytes()[:40], b""):
        cache.write_bytes(damage)
        assert log.adr("list", "--json").json == expected

    record = log.path("0002-*")
    status = record.stat()
    while record.stat().st_ctime_ns == status.st_ctime_ns:
        record.write_text(record.read_text(encoding="utf-8").replace("Proposed", "Accepted"))
        os.utime(record, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert log.shown(2)["status"] == "accepted"

    monkeypatch.setenv("XDG_CACHE_HOME", str(record))
    assert log.shown(2)["status"] == "accepted"


def test_a_file_as_new_as_the_cache_is_not_remembered():
    from adrtui.repository.cache import _too_new

    assert _too_new((5_000_000_001, 5_000_000_001, 1, 1), now=5_010_000_000)
    assert not _too_new((5_000_000_001, 5_000_000_001, 1, 1), now=6_000_000_000)
