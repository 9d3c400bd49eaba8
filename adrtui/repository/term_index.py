"""The index of the records' terms, kept in the cache and brought up to date a record at a time."""

import os
import time
import zlib
from collections import Counter
from functools import partial

from adrtui.model.record import Record
from adrtui.repository.cache import is_settled
from adrtui.repository.snapshot import Snapshot
from adrtui.rules.ranking import TermIndex, counts_of

_START_AGAIN = 50
"""Taking more records than this out of the index takes about as long as making it anew."""
_AT_A_TIME = 5000
"""While records are being added, the index holds their terms twice."""


def term_index(repository: Snapshot) -> TermIndex:
    log, cache = repository.log, repository.cache
    name = f"terms-{repository.tree.cache_name}-{zlib.crc32(os.fsencode(ascii(repository.folders))):08x}"
    versions = {
        path: each for pages in repository.pages.values() for path, each in pages.items() if path in log.by_path
    }
    began = time.time_ns()
    stored = cache.load(name)
    stale = [path for path, its in stored.pop("versions", {}).items() if its is None or versions.get(path) != its]
    if len(stale) > _START_AGAIN:
        stored, stale = {}, []
    index = TermIndex(stored.get("records", {}), stored.get("postings", {}), stored.get("vocabulary", ()))
    for path in stale:
        index.remove(path)
    missing = [record for record in log.records if record.path not in index.records]

    def counts(done: int, record: Record) -> Counter[str]:
        cache.report(done, len(missing))
        return counts_of(record.title, repository.text_or_empty(record.path))

    for start in range(0, len(missing), _AT_A_TIME):
        batch = enumerate(missing[start : start + _AT_A_TIME], start + 1)
        index.add({record.path: partial(counts, done, record) for done, record in batch})
    # A file that is unreadable or very new may change and keep its version, so it is read again next time.
    unsettled = {each.path for each in missing if not each.readable or not is_settled(versions[each.path], began)}
    if len(unsettled) < len(missing) or any(path not in versions for path in stale):
        versions.update(dict.fromkeys(unsettled))
        parts = {"records": index.records, "postings": index.postings, "vocabulary": index.vocabulary}
        cache.save(name, {"versions": versions, **parts})
    return index
