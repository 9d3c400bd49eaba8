"""The ways a command stops. Each carries its exit code and a message that says what to do next."""


class Error(Exception):
    exit_code = 1


class Misused(Error):
    exit_code = 2


class NeedsAnswer(Error):
    exit_code = 3


class Unreadable(Error):
    """A file that exists but cannot be taken as text."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"{path} {cause}")
        self.cause = cause


class Unproved(Error):
    """A plan whose result, read back, is not what was meant."""

    def __init__(self, path: str, shown: str, cause: str) -> None:
        super().__init__(f"Nothing was written: {shown} {cause}. Change the file by hand.")
        self.path, self.cause = path, cause


class Stale(Error):
    """The world moved after a plan was made, so it must be made again."""
