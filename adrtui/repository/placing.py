"""Choosing the folder for a new record, in a log that sorts its records into subfolders."""

import posixpath
import re

from adrtui.formats.learning import own_folder
from adrtui.formats.vocabulary import STATUSES
from adrtui.model.record import UNDECIDED, Record
from adrtui.repository.snapshot import Snapshot


def home_of(record: Record) -> str:
    """The folder that a record stands in. One that has a folder to itself stands in the folder above."""
    if own := own_folder(record.path):
        return posixpath.dirname(own) or "."
    return record.folder or "."


def home_for_new(snapshot: Snapshot, folder: str) -> str:
    """Where the others are, or the series whose subfolder the user stands in."""
    records, here = snapshot.records_in(folder), snapshot.settings.opened_at
    if here != folder and any(each.series and each.folder == here for each in records):
        return here
    if not records or any(home_of(each) == folder for each in records):
        return folder
    homes = {home_of(each) for each in records}
    if all(re.search(r"/(?:19|20)\d\d$", each) for each in homes):
        return f"{posixpath.dirname(max(homes))}/{snapshot.iso_today[:4]}"
    for name in snapshot.tree.names_in(folder):
        if STATUSES.get(name.lower()) in UNDECIDED:
            return f"{folder}/{name}"
    numbered = [each for each in records if each.number is not None]
    if len({home_of(each) for each in numbered if each.number == 1}) > 1:
        return home_of(numbered[-1])  # Each subfolder counts for itself, and the next number is this one's.
    if len(homes) > 1:
        return folder
    (only,) = homes
    return folder if posixpath.basename(only).lower() in STATUSES else only
