"""The bytes of a cache file. It is written and read in pieces, so a large one is never in memory beside its values."""

import marshal
import os
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

_ENTRIES_IN_A_PIECE = 2000


def packed(entries: dict[str, Any], seed: int) -> Iterator[bytes]:
    """Each piece after its length and the checksum of all so far. An empty piece shows that the file is whole."""
    checksum = seed
    for data in chain(map(marshal.dumps, _pieces(entries)), [b""]):
        checksum = zlib.crc32(data, checksum)
        yield len(data).to_bytes(4) + checksum.to_bytes(4) + data


def unpacked(file: BinaryIO, seed: int) -> dict[str, Any]:
    """It is empty if the file is damaged, or was packed with another seed."""
    entries: dict[str, Any] = {}
    for key, piece in sound_pieces(file, seed):
        if not piece:
            return entries
        (entries if key is None else entries[key]).update(piece)
    return {}


def sound_pieces(file: BinaryIO, seed: int) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """The pieces up to any damage, each with the key of its table. Only a whole file ends with an empty one."""
    checksum, size = seed, os.fstat(file.fileno()).st_size
    while len(header := file.read(8)) == 8:
        data = file.read(min(int.from_bytes(header[:4]), size))
        checksum = zlib.crc32(data, checksum)
        if checksum.to_bytes(4) != header[4:] or (not data and file.tell() != size):
            return
        yield marshal.loads(data) if data else (None, {})


def _pieces(entries: dict[str, Any]) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """An entry that is a table itself is saved empty, and then filled by the pieces that have its key."""
    tables = {key: value for key, value in entries.items() if type(value) is dict}
    outline = entries | {key: {} for key in tables} if tables else entries
    for key, table in [(None, outline), *tables.items()]:
        items = iter(table.items())
        while piece := dict(islice(items, _ENTRIES_IN_A_PIECE)):
            yield key, piece
