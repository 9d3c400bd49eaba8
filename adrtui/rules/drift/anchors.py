"""The rule about links between the records of a one-file log."""

from collections.abc import Iterator
from urllib.parse import unquote

from adrtui.formats.record.document import Document
from adrtui.model.findings import Finding
from adrtui.model.log import Log
from adrtui.model.names import CITATION, anchor_of
from adrtui.text.patterns import lazy_pattern

_OWN_ANCHOR = lazy_pattern(r"""(?:\b(?:id|name)=["']|\{#)([\w.-]{1,200}+)""")
"""As in `<a id="queues">` and `{#queues}`."""


def dead_anchors(log: Log, page: Document) -> Iterator[Finding]:
    """Links that name a record by its id, but lead to no heading, as they do once its title has been changed."""
    if page.markup.suffix != ".md":
        return
    anchors = {anchor_of(page.markup.plain(each.text)) for each in (page.title, *page.sections) if each}
    anchors |= {name.lower() for name in _OWN_ANCHOR.findall(page.text)}
    for link in page.links:
        fragment = unquote(link.target[1:]).lower()
        cited = CITATION.match(link.label) or CITATION.match(fragment)
        if not link.target.startswith("#") or not cited or fragment in anchors:
            continue
        records = log.candidates(cited[0], page.path)
        if len(records) == 1 and not fragment.startswith(f"{records[0].anchor}-"):
            cause = f"The link to {link.target} leads to no heading. {records[0].id} is at #{records[0].anchor}."
            yield Finding("dead-link", page.path, page.line(link.span.start), cause, "Correct it.", subject=link.target)
