"""What ties a decision to code, as plain values."""

import re
from typing import Literal, NamedTuple

from adrtui.model.record import Record

USUAL_CUES = ("ADR", "adr", "Adr", ".md", "decisions/")
"""For most logs, a file that cites a record holds one of these."""
Kind = Literal["cited", "named", "glob", "renamed", "class", "folder", "commit"]
KINDS: tuple[Kind, ...] = ("cited", "named", "glob", "renamed", "class", "folder", "commit")
"""From the strongest to the weakest."""
NEARBY = frozenset({"class", "folder", "commit"})
"""The kinds that only suggest that a decision bears on a file."""


class Mention(NamedTuple):
    """Something in a record that looks like a path. Only the tree can tell whether it is one."""

    name: str
    """The last part of the path, by which mentions are looked up. That of a pattern is `*`."""
    path: str
    written: str
    line: int
    form: Literal["link", "url", "code", "prose", "fence", "title"]
    project: str = ""
    """For a URL, the name of the repository that it leads into."""
    is_of_the_past: bool = False
    """Whether it is a permalink, or the record itself says that the file goes or has gone."""


class Pattern(NamedTuple):
    """A glob that a record declares, with the line that it stands on."""

    glob: str
    line: int
    excludes: bool = False

    @property
    def written(self) -> str:
        return f"!{self.glob}" if self.excludes else self.glob


Scope = tuple[Pattern, ...]


def split_globs(text: str) -> list[str]:
    """Globs stand one to a line or with commas between them, but a comma in braces belongs to its glob."""
    return [each.strip() for each in re.split(r"\n|,(?![^{}]{0,200}+\})", text) if each.strip()]


def pattern_of(written: str, line: int = 0) -> Pattern:
    """A glob that starts with `!` excludes what it matches."""
    written = written.strip()
    return Pattern(written.removeprefix("!"), line, excludes=written.startswith("!"))


class Reach(NamedTuple):
    """What a record decides, and all that it says of the code. It can be cached, since it needs no other file."""

    decision: str | None = None
    scope: Scope = ()
    confirmed: Scope = ()
    """The globs of its Confirmation."""
    mentions: tuple[Mention, ...] = ()
    classes: tuple[tuple[str, int], ...] = ()
    """What looks like the name of a class, each with a line on which it stands."""


class Citation(NamedTuple):
    """Something in a file that looks like a record's id or name. Only the log can tell whether it is one."""

    written: str
    line: int
    text: str
    """The line that it stands on."""
    id: str = ""
    """The id in the usual spelling, such as `ADR-12`. It is empty where a file's name is cited."""
    path: str = ""
    """The path or URL that it is a part of."""
    elsewhere: str = ""
    """Words beside it that may name another project."""
    is_certain: bool = True
    """Whether it means a record that exists, even if the log has none of that number."""
    is_a_label: bool = False
    """Whether it stands in the label of a Markdown link."""


class Tie(NamedTuple):
    """One reason why a decision bears on a file."""

    kind: Kind
    record: Record
    file: str
    line: int = 0
    """Where the reason stands: in the file for `cited`, nowhere for `commit`, and otherwise in the record."""
    text: str = ""
    """The citing line, the path or glob as it is written, or the commit's subject."""
    commit: str = ""
    file_count: int = 1
    """How many files a glob covers, where `file` is a folder that was asked about."""


class ChangedFile(NamedTuple):
    """A file that a branch or the git index changes."""

    path: str
    action: Literal["added", "modified", "deleted", "renamed"]
    renamed_from: str = ""
