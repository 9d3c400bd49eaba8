"""The four trees answer alike."""

import pytest
from workspace import Workspace, nygard

import adrtui
from adrtui.model.errors import GitFailed, Unreadable
from adrtui.system.git import Git
from adrtui.system.trees.git_tree import index_tree, revision_tree
from adrtui.system.trees.overlay import Overlay
from adrtui.system.trees.work import WorkTree

FILES = {"a.md": "\ufeffA\r\n", "docs/b ü.md": "B\n", "docs/deep/c.txt": "C\n"}
TREES = {
    "work": lambda root: WorkTree(root),
    "overlay": lambda root: Overlay(WorkTree(root + "-empty"), FILES),
    "index": lambda root: index_tree(Git(root)),
    "revision": lambda root: revision_tree(Git(root), "HEAD"),
}
ON_DISK = ["work", "index", "revision"]


@pytest.mark.parametrize("kind", TREES)
def test_listing_and_reading(repo, kind):
    tree = TREES[kind](str(repo.write(FILES).commit().root))
    assert {path: tree.read(path) for path in tree.all_files()} == FILES
    assert (tree.names_in("."), tree.names_in("none")) == (sorted({*tree.names_in("."), "a.md", "docs"}), [])
    assert tree.walk("docs") == ["docs/b ü.md", "docs/deep/c.txt"]
    assert tree.glob("docs/**/*.txt") == ["docs/deep/c.txt"]
    assert (tree.exists("docs"), tree.is_folder("a.md"), tree.read("none.md")) == (True, False, None)


@pytest.mark.parametrize("kind", ON_DISK)
@pytest.mark.posix
def test_links_are_followed_only_inside_and_other_bytes_are_refused(repo, kind):
    repo.write(FILES | {"latin.md": b"\xe9"})
    (repo.root / "inner").symlink_to("docs/deep")
    (repo.root / "outer.md").symlink_to("../secret.md")
    tree = TREES[kind](str(repo.commit().root))
    assert tree.read("inner/c.txt") == "C\n"
    for path, cause in (("outer.md", "leads outside"), ("latin.md", "not UTF-8")):
        with pytest.raises(Unreadable, match=cause):
            tree.read(path)


def test_an_overlay_hides_what_a_plan_deletes(repo):
    tree = Overlay(WorkTree(str(repo.write(FILES).root)), {"docs/b ü.md": None})
    assert (tree.names_in("docs"), tree.exists("docs/b ü.md")) == (["deep"], False)


def test_a_damaged_index_never_looks_empty(log):
    log.commit().write({".git/index": b"damaged"})
    with pytest.raises(GitFailed):
        index_tree(Git(str(log.root)))
    assert log.adr("check", "--staged", "--json", code=1).json["error"]["code"] == "git-failed"


def test_a_revision_has_its_own_config_and_log(log):
    log.write({".adr.toml": 'dir = "doc/adr"\n'}).commit().git("mv", "doc/adr", "decisions")
    log.write({".adr.toml": 'dir = "decisions"\n'}).commit()
    assert adrtui.open(log.root, at="HEAD~1").find(1).path == "doc/adr/0001-use-trains.md"


def test_a_revision_of_a_sha_256_repository(tmp_path):
    repo = Workspace(tmp_path / "new")
    repo.git("init", "-q", "--object-format=sha256")
    repo.write({"doc/adr/0001-walk.md": nygard(1, "Walk")}).commit()
    assert adrtui.open(repo.root, at="HEAD").find(1).title == "Walk"


def test_a_record_that_a_partial_clone_lacks_is_listed_by_its_name(log):
    log.commit().replace("0002-*", "Proposed", "Accepted")
    log.clone("first")
    log.git("-C", "../origin.git", "config", "uploadpack.allowFilter", "true")
    then = adrtui.open(log.clone("partial", "--filter=blob:none").root, at="HEAD~1")
    assert (then.find(1).status, then.find(2).status) == ("accepted", None)
    assert "partial clone" in then.find(2).problems[0]
