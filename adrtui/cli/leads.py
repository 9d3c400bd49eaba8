"""Where to look when nothing is tied to a file, which does not mean that no record is about its subject."""

from collections.abc import Sequence

from adrtui.checks.decisions_for import Answer, Answers, named_further_up
from adrtui.cli.context import Context
from adrtui.cli.streams import print_note
from adrtui.model.record import Record
from adrtui.repository.repository import Repository
from adrtui.rules.guessing import as_lines, guesses_for, subject_of, surest_guesses_for

_MOST_FILES = 5


def suggest_where_to_look(context: Context, answers: Answers) -> None:
    existing = [each for each in answers.files if each.exists]
    untied = [each.path for each in existing if not (each.decisions or each.nearby or each.retired)]
    for path in untied[:_MOST_FILES]:
        _suggest_for(context, answers.repository, path)
    if len(existing) <= _MOST_FILES:
        for answer in existing:
            if answer.path not in untied:
                _suggest_beside_the_ties(answers.repository, answer)


def _suggest_beside_the_ties(repository: Repository, answer: Answer) -> None:
    """An answer with one citation in it looks complete."""
    tied = {each.record for each in (*answer.decisions, *answer.nearby, *answer.retired)}
    if guesses := [each for each in surest_guesses_for(answer.path, repository.log.records) if each not in tied]:
        print_note(f"Not tied to {answer.path.rpartition('/')[2]}, but with words of its name in the title:")
        _list(guesses)


def _suggest_for(context: Context, repository: Repository, path: str) -> None:
    name = path.rpartition("/")[2]
    if ties := named_further_up(repository, path):
        print_note(f"Further up from {name}, the folder {context.display.path(ties[0].file)}/ is named by:")
        _list(list(dict.fromkeys(each.record for each in ties)))
    if not (words := subject_of(path)):
        return
    search = f"`adr search --any {' '.join(words)}`"
    if guesses := guesses_for(path, repository.log.records):
        print_note(f"A guess for {name}, from words in the title alone ({search} looks further):")
        _list(guesses)
    else:
        print_note(f"A record may still be about the subject of {name}. Try {search}.")


def _list(records: Sequence[Record]) -> None:
    for line in as_lines(records):
        print_note(line)
