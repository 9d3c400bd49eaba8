"""Where to look when nothing is tied to a file, which does not mean that no record is about its subject."""

import re
from collections.abc import Sequence

from adrtui.checks.decisions_for import Answers, named_further_up
from adrtui.cli.context import Context
from adrtui.cli.streams import print_note
from adrtui.model.record import RETIRED, Record
from adrtui.repository.repository import Repository

_MOST_FILES = 5
_MOST_RECORDS = 3
_START = 5
"""Words that begin with this many letters alike count as one, as "referral" and "referrals" do."""


def suggest_where_to_look(context: Context, answers: Answers) -> None:
    existing = (each for each in answers.files if each.exists)
    untied = [each.path for each in existing if not (each.decisions or each.nearby or each.retired)]
    for path in untied[:_MOST_FILES]:
        _suggest_for(context, answers.repository, path)


def _suggest_for(context: Context, repository: Repository, path: str) -> None:
    folder, _, name = path.rpartition("/")
    if ties := named_further_up(repository, path):
        print_note(f"Further up from {name}, the folder {context.display.path(ties[0].file)}/ is named by:")
        _list(list(dict.fromkeys(each.record for each in ties)))
    words = _words_in(name.partition(".")[0])
    if len(words) == 1:  # One word, such as "controller", says too little without its folder.
        words = list(dict.fromkeys([*_words_in(folder.rpartition("/")[2]), *words]))
    if not words:
        return
    search = f"`adr search --any {' '.join(words)}`"
    if guesses := _by_title(repository.log.records, words):
        print_note(f"A guess for {name}, from words in the title alone ({search} looks further):")
        _list(guesses)
    else:
        print_note(f"A record may still be about the subject of {name}. Try {search}.")


def _list(records: Sequence[Record]) -> None:
    for record in records[:_MOST_RECORDS]:
        print_note(f"  {record.label} ({record.status_word})")


def _by_title(records: Sequence[Record], words: list[str]) -> list[Record]:
    """Those whose titles have the most of these words, newest first. No text is read for it."""
    starts = {f" {word[:_START]}" for word in words if len(word) > 3}
    live = (each for each in reversed(records) if each.status not in RETIRED)
    counts = [(sum(start in f" {each.title.lower()}" for start in starts), each) for each in live]
    most = max((count for count, _ in counts), default=0)
    return [record for count, record in counts if most and count == most]


def _words_in(name: str) -> list[str]:
    """As `http ticket seller` for `HTTPTicketSeller`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W\d_]{3,}", spaced.lower())
