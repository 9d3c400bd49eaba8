"""The text of each imported record. What cannot be carried over truthfully is left out, and noted."""

from collections.abc import Callable

from adrtui.flows.engine.intent import words_of
from adrtui.flows.importing.placing import Placed, Placements
from adrtui.flows.importing.retargeting import Retargeting
from adrtui.formats.json_adr.contents import STATUS_NOTES
from adrtui.formats.json_adr.drafting import with_fields, with_text
from adrtui.formats.json_adr.emptying import emptied, without_blank_fields
from adrtui.formats.json_adr.entry import PARTIAL_TYPES, Entry, Link
from adrtui.formats.json_adr.parts import Part, parts_of
from adrtui.formats.record import edits, linking, status_edits
from adrtui.formats.record.document import Document
from adrtui.formats.record.edits import edited
from adrtui.formats.record.reader import status_fields, summarise
from adrtui.formats.restating import has_remark
from adrtui.formats.status import read_status
from adrtui.formats.template import Values, fill
from adrtui.formats.vocabulary import RELATIONS, normal, word_for
from adrtui.model.errors import Unsupported
from adrtui.model.messages import Words
from adrtui.model.names import CITATION, file_of, is_section
from adrtui.model.record import Status
from adrtui.repository.conventions import Conventions
from adrtui.text.markups import MARKDOWN
from adrtui.text.patterns import lazy_pattern
from adrtui.text.plain import listed

_LOCAL_PICTURE = lazy_pattern(r"(?:!\[[^\]\n]{0,300}+\]\(<?|\b(?:image|figure):: ?)(?!\w{1,9}+:)[\w./]")
_BARE_SUCCESSOR = lazy_pattern(
    r"(?i)(?P<lead>\b(?:superseded|superceded|replaced) by )#?(?P<digits>\d{1,6}+)(?![-./]\d)"
)


class Drafts:
    """A record's links need the titles of the others, so all the heads are made before any text."""

    def __init__(self, conventions: Conventions, placements: Placements, note: Callable[[Words], None]) -> None:
        self._conventions = conventions
        self._placements = placements
        self._note = note
        self._heads = {
            each.path: conventions.snapshot.document(each.path) if each.existing else self._head(each)
            for each in placements.all
        }
        self._records = {path: summarise(head) for path, head in self._heads.items()}

    def _head(self, placed: Placed) -> Document:
        conventions, entry = self._conventions, placed.entry
        date = conventions.spelled(entry.date)
        values = Values(
            path=placed.path,
            number=entry.number if placed.number is None else placed.number,
            title=entry.title,
            slug=placed.slug,
            date=date,
            heading=conventions.heading_on(entry.date),
            wording=conventions.wording,
        )
        template = conventions.template
        document = fill(template.text, values, template.learned, prefer_log_heading=not conventions.has_own_heading)
        document = emptied(document, parts_of(entry))
        if summarise(document).date != entry.date:
            field = document.field("date")
            edit = edits.set_value(document, field, date) if field else edits.add_date(document, date, as_section=False)
            document = edited(document, [edit])
        if is_section(placed.path):
            from adrtui.formats.one_file import path_for

            # In a one-file log, only its heading decides what a record is called.
            document = Document(path_for(file_of(placed.path), document.text), document.text)
        return document

    def finished(self, placed: Placed) -> Document:
        entry, retargeted = self._with_a_safe_status(placed.entry), Retargeting(placed, self._placements, self._records)
        name = self._records[placed.path].id
        links = self._targets(placed)
        document = self._with_status(with_fields(self._heads[placed.path], entry), entry.status, links, retargeted)
        for link, target in links.items():
            document = self._with_link(document, link._replace(description=retargeted(link.description)), target)
        document = with_text(without_blank_fields(document, parts_of(entry)), entry, retargeted)
        if retargeted.unknown:
            cited = listed(f"ADR-{each}" for each in sorted(retargeted.unknown))
            self._note(f"{name} cites {cited}, which the file does not identify. Check what that means in this log.")
        if _LOCAL_PICTURE.search(document.prose):
            self._note(f"{name} shows a picture, which is not in the file. Copy it beside the record.")
        if retargeted.moved_in_code:
            self._note(f"A block of code in {name} cites a number that has moved. It is left as it was.")
        if any(map(_is_left_open, parts_of(entry)[:-1])):
            self._note(
                f"A text of {name} opens a block of code or a comment and never closes it, which hides the rest."
            )
        record = summarise(document)
        is_stated_twice = record.problem("two-statuses") is not None
        if is_stated_twice:
            raise Unsupported(f"Nothing was imported: the text of “{entry.title}” states a second status. Take it out.")
        if (record.status, record.date) != (read_status(entry.status).status, entry.date):
            raise Unsupported(
                f"Nothing was imported: in this log's form, “{entry.title}” would read as {record.status_word} on "
                f"{record.date}, and not as {entry.status} on {entry.date}. Check its text for another."
            )
        return document

    def _with_a_safe_status(self, entry: Entry) -> Entry:
        """A successor that the file does not have must not be taken for this log's record of that number."""
        stated = _BARE_SUCCESSOR.sub(r"\g<lead>ADR-\g<digits>", entry.status)
        status = read_status(stated).status
        is_known = all(self._placements.numbered(int(each["digits"]), entry) for each in CITATION.finditer(stated))
        if is_known or status in (None, Status.OTHER):
            return entry._replace(status=stated)
        notes = "\n\n".join(filter(None, [stated, entry.custom_sections.get(STATUS_NOTES)]))
        return entry._replace(status=status.value, custom_sections={**entry.custom_sections, STATUS_NOTES: notes})

    def _targets(self, placed: Placed) -> dict[Link, Document]:
        targets = {}
        for link in placed.entry.links:
            if target := self._placements.numbered(link.target, placed.entry):
                targets[link] = self._heads[target.path]
            else:
                self._note(
                    f"The link {_quoted(link)} of {self._records[placed.path].id} is left out, since that "
                    "number is not of one record in the file. `adr link` can add it."
                )
        return targets

    def _with_status(
        self, document: Document, stated: str, links: dict[Link, Document], retargeted: Retargeting
    ) -> Document:
        """A plain status takes the log's own word. Any other stays as it is stated."""
        status = read_status(stated).status
        if status in (None, Status.OTHER) or has_remark(stated):
            words = retargeted(stated)
            return edited(document, [edits.set_value(document, each, words) for each in status_fields(document)])
        successors = [each for link, each in links.items() if normal(link.type) == "superseded by"]
        cited = linking.cite(successors[0], document) if successors and status is Status.SUPERSEDED else ("", "")
        return edited(document, status_edits.set_status(document, status, self._conventions.wording, cited))

    def _with_link(self, document: Document, link: Link, target: Document) -> Document:
        before, kind, citation = summarise(document), _kind_of(link), linking.cite(target, document)
        linked = document
        ids = (citation.id, summarise(target).id)
        if kind and not any(each.type == kind and each.target in ids for each in before.relations):
            if link.type in PARTIAL_TYPES.values():
                label = word_for("relations", kind, "en")
                edit = [edits.add_field(document, label, f"{citation.id} (in part)", f"{citation.link} (in part)")]
            else:
                edit = linking.add_relation(document, kind, citation, link.description)
            linked = edited(document, edit)
        # A type that adr does not know stays in its own words, and so does a description that found no place.
        if not kind or not set(words_of(link.description)) <= set(words_of(linked.text)):
            label = link.type.replace("-", " ").replace("_", " ").capitalize()
            remark = f" — {link.description}" if link.description else ""
            linked = edited(
                linked, [linking.add_labelled_link(linked, label, citation._replace(link=citation.link + remark))]
            )
        if summarise(linked).status is before.status:
            return linked
        self._note(
            f"The link {_quoted(link)} of {before.id} is left out, since it contradicts the status "
            f"{before.status_word}."
        )
        return document


def _quoted(link: Link) -> str:
    return f"“{link.type} {link.target}”" + (f" ({link.description})" if link.description else "")


def _is_left_open(part: Part) -> bool:
    return not MARKDOWN.scan(f"{part.text}\n\nEnd\n").prose.rstrip().endswith("End")


def _kind_of(link: Link) -> str:
    """The relation that a type means, if adr knows it."""
    in_part = {name: kind for kind, name in PARTIAL_TYPES.items()}
    return in_part.get(link.type) or RELATIONS.get(normal(link.type), "")
