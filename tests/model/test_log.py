"""Finding a record by its name."""

import pytest

from adrtui.formats.record.document import Document
from adrtui.formats.record.reader import summarise
from adrtui.model.log import Log

PATHS = ["0007-use-s3.md", "0007-use-queues.md", "use-ipv6.md", "2024-03-01-logs.md", "v2-0009-api.md", "tracing.md"]


def log_of(paths):
    return Log([summarise(Document(f"adr/{each}", "# A title\n\nStatus: Accepted\n")) for each in paths], ("adr",))


@pytest.mark.parametrize("name", PATHS)
def test_a_record_is_found_by_its_file_name_whatever_digits_that_holds(name):
    written = f"../elsewhere/{name.upper().replace('.MD', '.adoc')}"
    assert [each.path for each in log_of(PATHS).named(written)] == [f"adr/{name}"]


def test_an_id_finds_every_record_that_has_it_and_a_near_name_finds_none():
    log = log_of(PATHS)
    assert {each.name for each in log.named("ADR-0007")} == {"0007-use-s3.md", "0007-use-queues.md"}
    assert log.named("0007-use") == []


def test_only_a_record_with_a_version_in_a_named_language_has_translations():
    log = log_of(["0001-queues.md", "0001-queues.fr.md", "0002-logs.md", "0002-logs.adoc"])
    translations = {each.name: [other.name for other in log.translations_of(each)] for each in log.records}
    assert translations == {
        "0001-queues.md": ["0001-queues.fr.md"],
        "0001-queues.fr.md": ["0001-queues.md"],
        "0002-logs.md": [],
        "0002-logs.adoc": [],
    }
