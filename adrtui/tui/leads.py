"""What the list says when no record is tied to the path in the filter. `adr for` gives the same leads."""

from adrtui.repository.code.naming import Naming
from adrtui.rules.guessing import as_lines, guesses_for
from adrtui.tui.details import Details


def where_to_look(details: Details, typed: str) -> str:
    """In lines."""
    typed = typed.removeprefix("./").rstrip("/")
    leads = []
    if details.paths and (folder := details.paths.folder_further_up(typed)):
        leads.append(f"One names a folder further up: try path:{folder}")
    # A path that is still being typed is not worth a look at every title.
    if (repository := details.searched) and _is_whole(repository.code.naming, typed):
        guesses = as_lines(guesses_for(typed, repository.log.records))
        leads += ["A guess, from words in the title alone:", *guesses] if guesses else []
    return "\n".join(["No record is tied to that path.", *(leads or ["Try words for its subject."])])


def _is_whole(naming: Naming, typed: str) -> bool:
    return naming.has_name(typed.rpartition("/")[2]) or bool(naming.files_under(typed))
