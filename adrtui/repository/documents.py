"""The repository's other files: stories, the stance registry, artifacts with ids, and its other pages."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from adrtui.model.artifacts import Artifact
from adrtui.model.errors import Unreadable
from adrtui.model.log import local_path
from adrtui.model.messages import Message, Words
from adrtui.model.names import SUFFIXES, is_template
from adrtui.repository.repository import Repository
from adrtui.text.patterns import lazy_pattern

if TYPE_CHECKING:
    from adrtui.formats.registry import Registry
    from adrtui.formats.story import Story


_FRONT_MATTER_LENGTH = 4000
_OF_ITS_TIME = lazy_pattern(r"(?i)changelog|(?:19|20)\d\d-\d\d-\d\d|(?:^|/)(?:archived?|session-[\w-]{1,20}|reviews)/")
"""A dated report or an archived page says how things were, and is not out of date when they change."""


def other_pages(repository: Repository) -> list[str]:
    """Documents that are neither records nor templates."""
    suffixes = (*SUFFIXES, ".txt")
    pages = (path for path in repository.tree.all_files() if path.lower().endswith(suffixes))
    return [
        path
        for path in pages
        if path not in repository.log.by_path
        and path not in repository.folders
        and not is_template(path)
        and not re.search(r"(?:^|/)(?:templates|generated|_\w+)/", path)
    ]


def prose_pages(repository: Repository) -> list[str]:
    """The other pages, less those whose job it is to repeat records and their past."""
    indexes = {index.path for folder in repository.folders if (index := repository.index(folder))}
    return [path for path in other_pages(repository) if path not in indexes and not _OF_ITS_TIME.search(path)]


def links_towards_the_logs(repository: Repository) -> Iterator[tuple[str, str, int]]:
    """Each link of another page that may lead into a log: the page, the target and the line. Not index rows."""
    from adrtui.formats.record.document import Document
    from adrtui.formats.record.facts import page_links

    cues = [f"{folder.rpartition('/')[2]}/" for folder in repository.folders]
    indexes = filter(None, map(repository.index, repository.folders))
    rows = {(index.path, entry.path) for index in indexes for entry in index.entries}
    for path in other_pages(repository):
        if path.lower().endswith(SUFFIXES) and not _OF_ITS_TIME.search(path):
            text = repository.tree.read_or_empty(path)
            if (repository.log.holds(path) or any(cue in text for cue in cues)) and _may_have_a_dead_link(
                repository, path, text
            ):
                links = page_links(Document(path, text))
                yield from ((path, href, line) for href, line in links if (path, local_path(path, href)) not in rows)


def _may_have_a_dead_link(repository: Repository, path: str, text: str) -> bool:
    """A quick look that spares most pages a full scan."""
    if not path.lower().endswith((".md", ".mdx")):
        return True
    hrefs = set(re.findall(r"(?:\]\(|\]:|href=)[\s<\"']{0,9}+([^\s)>\"']{1,600}+)", text))
    targets = (local_path(path, href) for href in hrefs)
    log = repository.log
    return log.holds(path) or any(each and each not in log.by_path and log.holds(each) for each in targets)


def blocked_stories(repository: Repository) -> list["Story"]:
    texts = {path: repository.tree.read_or_empty(path) for path in repository.tree.glob(repository.config.stories)}
    if not (blocked := [path for path, text in texts.items() if "blocked" in text.lower()]):
        return []
    from adrtui.formats.story import read_story

    return [story for path in blocked if (story := read_story(path, repository.tree.read(path) or "")).blocked]


def unreadable_stories(repository: Repository) -> list[Words]:
    said: list[Words] = []
    for path in repository.tree.glob(repository.config.stories):
        try:
            repository.tree.read(path)
        except Unreadable as error:
            said.append(Message("Story NOT ASSESSED — {path:path} {cause}", path=path, cause=error.cause))
    return said


def registry(repository: Repository) -> "Registry | None":
    if (text := repository.tree.read(repository.config.registry)) is None:
        return None
    from adrtui.formats.registry import read_registry

    return read_registry(text)


def artifacts(repository: Repository) -> list[Artifact]:
    """The pages that give themselves an id in their front matter."""
    found = []
    for path in other_pages(repository):
        text = repository.tree.read_or_empty(path)
        # Few pages have one, and the others need not be parsed.
        if "id:" in text[:_FRONT_MATTER_LENGTH].lower():
            from adrtui.text.front_matter_values import front_matter_values

            values = {str(key).lower(): value for key, value in (front_matter_values(text) or {}).items()}
            if isinstance(name := values.get("id"), str) and name[:1].isalpha():
                found.append(Artifact(name, path))
    return found
