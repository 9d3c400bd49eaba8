"""A cache file gives back all that was saved in it, or nothing."""

from adrtui.repository.cache import Cache


def test_large_tables_come_back_whole_and_in_order(tmp_path):
    table = {str(-number): (number, "text") for number in range(4500)}
    entries = {"first": 1, "table": table, "empty": {}, **table}
    cache = Cache(str(tmp_path))
    cache.save("name", entries)
    assert repr(cache.load("name")) == repr(entries)


def test_a_file_that_is_cut_or_changed_anywhere_gives_nothing(tmp_path):
    cache, path = Cache(str(tmp_path)), tmp_path / "name"
    cache.save("name", {"one": {"a": 1}, "two": {"b": 2}})
    whole = path.read_bytes()
    for at in range(len(whole) - 8):
        for damaged in (whole[:at], whole[: at + 8], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert cache.load("name") == {}


def test_an_unchanged_log_is_shared_and_a_changed_one_is_read_again(log, monkeypatch):
    monkeypatch.setattr("adrtui.repository.snapshot.is_settled", lambda version, now: True)
    first = log.repository()
    records, terms = first.log, first.terms
    beside = first.fresh_beside()
    assert beside.log is records
    assert beside.terms is terms
    log.replace("0002-*", "Proposed", "Rejected today")
    assert first.fresh_beside().find("2").status == "rejected"


def test_only_the_changed_pages_are_read_beside_an_earlier_snapshot(log, monkeypatch):
    monkeypatch.setattr("adrtui.repository.snapshot.is_settled", lambda version, now: True)
    first = log.repository()
    unchanged = first.find("1")
    log.replace("0002-*", "Proposed", "Rejected today")
    beside = first.fresh_beside()
    assert beside.find("1") is unchanged
    assert beside.pages["doc/adr"][unchanged.path] is first.pages["doc/adr"][unchanged.path]


def test_what_a_cut_file_lacks_is_read_again(tmp_path):
    cache, versions = Cache(str(tmp_path)), {str(number): "one" for number in range(4500)}
    whole = cache.values("name", versions, int, since=0)
    (tmp_path / "name").write_bytes((tmp_path / "name").read_bytes()[:-100])
    assert cache.values("name", versions, int, since=0) == whole == {path: int(path) for path in versions}


def test_a_page_that_was_very_new_or_unreadable_is_read_again(log, monkeypatch):
    monkeypatch.setattr("adrtui.repository.snapshot.is_settled", lambda version, now: False)
    first = log.repository()
    assert first.find("1") is not first.fresh_beside().find("1")
    monkeypatch.setattr("adrtui.repository.snapshot.is_settled", lambda version, now: True)
    log.path("0002-*").write_bytes(b"# 2. \xff\n")
    first = log.repository()
    assert first.find("2") is not first.fresh_beside().find("2")


def test_sections_that_only_move_are_read_again(repo):
    sections = "## ADR-1: Tea\n\nStatus: Accepted\n\n## ADR-2: Mugs\n\nStatus: Accepted\n"
    first = repo.write({"DECISIONS.md": f"# Decisions\n\n{sections}"}).repository()
    assert first.find("1").line == 3
    repo.write({"DECISIONS.md": f"# Decisions\n\nAn introduction.\n\n{sections}"})
    assert first.fresh_beside().find("1").line == 5
