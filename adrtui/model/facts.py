"""What `adr check` needs from a record's body, as plain values that can be cached."""

from typing import NamedTuple


class Facts(NamedTuple):
    own_numbers: tuple[tuple[str, str, int], ...] = ()
    """Where the record numbers itself, the digits, and the line."""
    links: tuple[tuple[str, int], ...] = ()
    citations: tuple[tuple[str, int], ...] = ()
    sections: frozenset[str] = frozenset()
    """Headings and field labels, with their roles."""
    status_line: int = 1
    stub: bool = False
    evidence_wanted_at: int = 0
    pugh_faults: tuple[tuple[str, int], ...] = ()
    exceptions: tuple[str, ...] = ()
    assertions: tuple[tuple[str, int], ...] = ()
    scripts: tuple[tuple[str, str, int], ...] = ()
    confirmation_prose: bool = False
    mislabelled_links: tuple[tuple[str, str, int], ...] = ()
    """The label, target and line of each link whose label and target give different numbers."""
    conflict_line: int = 0
    unwritten: tuple[str, ...] = ()
    """The main sections that are empty, or hold only placeholders."""
