"""The ways in which a command stops. Each has a code for programs, and a message that says what to do next."""

from typing import NamedTuple

from adrtui.model.messages import Display, Message, Words
from adrtui.text.plain import shell_word


class Error(Exception):
    """Anything that adr refuses or fails to do."""

    code = "failed"

    def __init__(self, message: Words) -> None:
        super().__init__(message)
        self.message = message

    def __reduce__(self) -> tuple[object, ...]:
        """Subclasses take other arguments, so a copy for another process is made from the attributes."""
        return _blank, (type(self), *self.args), vars(self)

    @property
    def fields(self) -> dict[str, str]:
        """What the message is about, by name. Paths are from the repository's root."""
        return Display().fields(self.message)


def _blank(kind: type[Error], message: Words) -> Error:
    return kind.__new__(kind, message)


class Misused(Error):
    """A value that was given makes no sense, whatever the repository holds."""

    code = "usage"


class NotFound(Error):
    """No record, file or revision has that name."""

    code = "not-found"


class NoLog(NotFound):
    """The repository has no decision log yet."""

    code = "no-log"


class Ambiguous(Error):
    """A name fits more than one record or artifact."""

    code = "ambiguous"


class Blocked(Error):
    """The state of the log forbids the change: a record's status, a dependency, a cycle or a review."""

    code = "blocked"


class AlreadyExists(Error):
    """A file, a number or a relation is there already."""

    code = "exists"


class Unsupported(Error):
    """The change does not apply to this kind of log, or to a file that is laid out like this."""

    code = "unsupported"


class Outside(Error):
    """A path that was given leads out of the repository."""

    code = "outside"


class BadConfig(Error):
    """A setting, a style or another file that steers adr is wrong."""

    code = "bad-config"


class OverLimit(Error):
    """Something is larger than one of the stated limits."""

    code = "limit"


class ReadOnly(Error):
    """A revision was opened, and the past cannot be changed."""

    code = "read-only"


class GitFailed(Error):
    """Git could not answer or act."""

    code = "git-failed"


class ObjectsMissing(GitFailed):
    """Git lacks a file or a folder of some commit. Asking again does not help until that is fetched."""


class ProgramFailed(Error):
    """The editor, a validator or a generator failed."""

    code = "program-failed"


class WriteFailed(Error):
    """The file system refused a write. Whatever had been written was restored."""

    code = "write-failed"


class Damaged(Error):
    """A file that adr stored is damaged, or was written by a newer version."""

    code = "damaged"


class Stale(Error):
    """The repository changed after a plan was made, so the plan must be made again."""

    code = "stale"


class Unreadable(Error):
    """A file exists but cannot be taken as text. `cause` follows the file's name in a sentence."""

    code = "unreadable"

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(Message("{path:path} {cause}", path=path, cause=cause))
        self.cause = cause


class NotFetched(Unreadable):
    """A partial clone knows of a file, and does not have its content."""

    def __init__(self, path: str) -> None:
        super().__init__(path, "is not in this partial clone. Check it out, or fetch it first.")


class NotCheckedOut(Unsupported):
    """A sparse checkout leaves the file out, so git would not notice a change to it."""

    def __init__(self, path: str) -> None:
        super().__init__(
            Message(
                "{path:path} is outside the sparse checkout. At the root, run `git sparse-checkout add {folder}`.",
                path=path,
                folder=shell_word(path.rpartition("/")[0] or path),
            )
        )


class Unproved(Error):
    """A plan's result, read back, is not what was meant. `cause` follows the file's name in a sentence."""

    code = "unproved"

    def __init__(self, path: str, cause: Words) -> None:
        super().__init__(
            Message("Nothing was written: {path:path} {cause}. Change the file by hand.", path=path, cause=cause)
        )
        self.path = path
        self.cause = cause


class OpenQuestion(NamedTuple):
    """A question that stopped a script."""

    key: str
    """The key that answers it in an answers file, or in the `answers` of the Python API."""
    text: str
    options: tuple[str, ...]
    """The values that answer it. There are none where any text will do."""
    flag: str | None


class NeedsAnswer(Error):
    """Only a person can say how to go on. Nothing was written."""

    code = "needs-answer"

    def __init__(self, message: Words, question: OpenQuestion) -> None:
        super().__init__(message)
        self.question = question


def from_os_error(error: Error | OSError) -> Error:
    """A failure of the operating system that nothing expected, as an error like the others."""
    if isinstance(error, Error):
        return error
    return Error(f"{error.filename or 'A file operation'} failed: {error.strerror}. Remove the cause and try again.")
