"""What changes between the reading of a repository and the start of its watch is not missed."""

from threading import Event, Timer

import pytest

from adrtui.repository.watch import changes


@pytest.mark.parametrize("start", ["repo", "log"])
def test_a_record_that_comes_before_the_watch_starts_is_noticed(request, start):
    workspace, stop = request.getfixturevalue(start), Event()
    repository = workspace.repository()
    assert 3 not in repository.log.by_number
    workspace.record(3, "Walk")
    giving_up = Timer(30, stop.set)
    giving_up.start()
    assert next(changes(repository, stop), "nothing") is False
    giving_up.cancel()
