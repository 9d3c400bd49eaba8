"""The text of a record's row, modelled on a row that the index has."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from adrtui.formats.dates import find_date
from adrtui.formats.index.entries import BULLET, LEADING_ID, PATH, Block, Entry
from adrtui.formats.index.marks import trailing_facts
from adrtui.formats.index.reading import Index
from adrtui.formats.restating import bare, restated, status_word
from adrtui.formats.status import MARK, Wording
from adrtui.formats.vocabulary import is_empty, normal
from adrtui.model.log import href_to, relative
from adrtui.model.names import SUFFIXES, file_name, is_section, last_digits, stem_of
from adrtui.model.record import RETIRED, Record, Status
from adrtui.text.markup import url_path
from adrtui.text.outline import Link
from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span, Splice, splice
from adrtui.text.tables import escape_cell, pipe_row

_TITLE_HEADER = lazy_pattern(r"(?i)title|titel|t[ií]t|decision|summary|name|topic|subject|risk|descri|标题|タイトル")
_EMPHASIS = lazy_pattern(r"\*\*?|(?<![^\W_])__?|__?(?![^\W_])")
"""An underscore within a word is none."""
_DATES = ("date", "created", "updated")
_AFTER_A_LINK = r"""(?x)                       # `** — Use queues`, after a link in bold
    (?P<closer> [)`*_]*+ )
    (?P<separator> \s*+ [-–—:] \s++ | \s++ )?
    (?P<prose> .* )
"""
# How many of the last rows are looked at to learn each habit of an index.
_ROWS_FOR_MODEL = 8
_ROWS_FOR_TITLE_COLUMN = 20
_ROWS_FOR_BLANK = 50
_ROWS_FOR_EMOJI = 200


def shown_status(record: Record, wording: Wording) -> str:
    """The record's status as a capitalised word, for an index that has no row to copy the form from."""
    if record.status is None:
        return ""
    if record.status is Status.OTHER:
        return record.status_word
    word = status_word(record.status, wording)
    return word[:1].upper() + word[1:]


def status_like(index: Index, old: str, record: Record, wording: Wording) -> str:
    """The record's status in the form of another row's. Empty where the legend has no mark for it."""
    if not record.status or record.status is Status.OTHER or not old:
        return shown_status(record, wording)
    if MARK.fullmatch(old):
        return index.legend.mark_for(record.status)
    emoji = dict(wording.emoji)
    if mark := index.legend.mark_for(record.status):
        emoji[record.status] = mark
    for entry in index.entries[-_ROWS_FOR_EMOJI:]:
        if entry.status is not record.status or not entry.status_span:
            continue
        if used := MARK.match(index.text, entry.status_span.start):
            emoji[record.status] = used[0]
    return restated(bare(old), record.status, wording._replace(emoji=emoji))


def padded(text: str, span: Span, new: str) -> Splice:
    """Replace a cell's text, keeping the table's bars aligned where it has the padding for it."""
    after = text[span.end : span.end + 400]
    padding = len(after) - len(after.lstrip(" "))
    if not text.startswith("|", span.end + padding):
        return span.replaced(new)
    if padding:
        new += " "
    is_aligned = padding > 1 or "  |" in text[max(0, span.start - 300) : span.end + 300].replace("|  |", "")
    if is_aligned:
        new = new.ljust(span.end - span.start + padding)
    return Splice(span.start, span.end + padding, new)


class RowWriter:
    """Writes one record's row for a block of an index, in the shape of a "model" row of that block.

    `columns` gives values by their header. A reference-style link leaves its definition in `definition`.
    """

    def __init__(
        self, index: Index, block: Block, record: Record, wording: Wording, columns: Mapping[str, str]
    ) -> None:
        self.index = index
        self.block = block
        self.record = record
        self.wording = wording
        self.columns = columns
        self.markup = index.document.markup
        self.definition = ""

    def row(self) -> str:
        """The text of the new table row, list item or toctree line."""
        if not self.block.entries:
            return self._first_row()
        if self.block.kind == "toctree":
            return self._toctree_line()
        if self.block.kind == "list":
            return self._item()
        return self._table_row()

    def _toctree_line(self) -> str:
        old = self.model.span.of(self.index.text)
        indent = old[: len(old) - len(old.lstrip())]
        target = relative(self.record.path, self.index.path)
        if not old.rstrip(">").endswith(SUFFIXES):
            target = target.rpartition(".")[0]
        if "<" in old:
            return f"{indent}{self.record.title} <{target}>"
        return indent + target

    @cached_property
    def model(self) -> Entry:
        """A late row that is whole, and is not struck out or annotated as a retired one may be."""

        def fitness(entry: Entry) -> tuple[bool, ...]:
            record = self.index.record_of(entry)
            text = entry.span.of(self.index.text)
            is_live = bool(record and record.status not in RETIRED) and "~~" not in text
            is_plain = not text[:1].isspace() and not file_name(entry.path).annex
            is_alike = (entry.number is None) == (self.record.number is None)
            return bool(entry.path), len(entry.cells) == len(self.block.header), is_alike, is_live, is_plain

        return max(reversed(self.block.entries[-_ROWS_FOR_MODEL:]), key=fitness)

    def _first_row(self) -> str:
        href = relative(self.record.path, self.index.path)
        names = [normal(cell.text) for cell in self.block.header]
        has_path = [name in ("file", "path", "link") for name in names]
        cells = [href if is_path else self._value(at) for at, is_path in enumerate(has_path)]
        cells[0] = self.record.id if any(has_path) else self.markup.link(self.record.id, href)
        if (at := self._title_column(cells)) is not None:
            cells[at] = self.record.title
        row = pipe_row(cells)
        return row.removesuffix(" |") if self.markup.suffix == ".adoc" else row

    def _value(self, at: int) -> str:
        record = self.record
        by_role = {
            "status": shown_status(record, self.wording),
            "tags": ", ".join(record.tags),
            "subsystems": ", ".join(record.subsystems),
            **dict.fromkeys(_DATES, record.date or ""),
        }
        return self.columns.get(normal(self.block.header[at].text)) or by_role.get(self.block.roles[at], "")

    def _title_column(self, cells: list[str]) -> int | None:
        """The empty column that is to hold the title: it does so in other rows, or its header says so."""
        free = [
            at for at, cell in enumerate(cells) if not cell and self.block.roles[at] in ("", "title", "summary", "id")
        ]
        if named := [at for at in free if self.block.roles[at] == "title"]:
            return named[0]
        if any(self._has_title(cell) for cell in cells):
            return None
        for at in free:
            if _TITLE_HEADER.search(self.block.header[at].text):
                return at
        title_words_in = Counter[int]()
        for entry in self.block.entries[-_ROWS_FOR_TITLE_COLUMN:]:
            record = self.index.record_of(entry)
            title = _words(record.title) if record else set()
            for at, cell in enumerate(entry.cells):
                if at in free:
                    title_words_in[at] += len(title & _words(cell.text))
        return next((at for at, count in title_words_in.most_common(1) if count), None)

    def _has_title(self, cell: str) -> bool:
        links = self.markup.links(cell)
        shown = self.markup.plain(links[0].label if links else cell).strip("*_` ")
        return shown.endswith(self.record.title) and not PATH.search(shown)

    def _table_row(self) -> str:
        model = self.model
        cells = []
        columns = model.cells[: len(self.block.header)]
        for at, cell in enumerate(columns):
            role = self.block.roles[at]
            if role == "status":
                known = model.status not in (None, Status.OTHER)
                cells.append(status_like(self.index, cell.text if known else "", self.record, self.wording))
            elif self._names_the_model(cell.text, at) and not (role in _DATES and "[" not in cell.text):
                cells.append(self._reference(cell.text))
            else:
                cells.append(self._value(at))
        if (title := self._title_column(cells)) is not None:
            cells[title] = self.record.title
        values = [escape_cell(cell or self._blank(at)) for at, cell in enumerate(cells)]
        if len(model.cells) != len(columns):
            # The model has a stray bar in its text. Editing a copy of it would keep the text after that bar.
            return pipe_row(values)
        text = model.span.of(self.index.text)
        start = model.span.start
        spans = [Span(cell.span.start - start, cell.span.end - start) for cell in columns]
        return splice(text, [padded(text, span, value) for span, value in zip(spans, values, strict=True)])

    def _blank(self, at: int) -> str:
        """How the column says that it has nothing, such as a dash."""
        cells = (entry.cells[at].text for entry in self.block.entries[-_ROWS_FOR_BLANK:] if at < len(entry.cells))
        return next((text for text in cells if len(text) < 4 and is_empty(text) and not text.isalpha()), "")

    def _names_the_model(self, text: str, at: int) -> bool:
        if at == 0 and (self.model.cited or not self.model.path):
            return True
        links = self.index.document.links_in(text)
        target = links[0].target if links and (at == 0 or links[0].span.start < 3) else text.strip("`")
        if self.index.log.section_at(self.index.path, target):
            return True
        return bool(self.model.path) and file_name(self.model.path).stem in _unquoted(target)

    def _item(self) -> str:
        """A list item: its marker, the reference to the record, and a tail such as ` (Accepted, 2025-01-02)`."""
        model, record = self.model, self.record
        text = model.span.of(self.index.text).splitlines()[0]
        bullet = BULLET.match(text)
        lead = bullet[0] if bullet else ""
        tail_start = trailing_facts(text)
        body = text[len(lead) : tail_start]
        tail = _without_successor(text[tail_start:])
        before = after = ""
        if span := model.status_span:
            old = span.of(self.index.text)
            new = status_like(self.index, old, record, self.wording)
            if old in tail:
                tail = tail.replace(old, new, 1)
            elif body.startswith(old):
                before = f"{new} ".lstrip()
                body = body.removeprefix(old).lstrip()
            elif body.rstrip().endswith(old):
                after = f" {new}".rstrip()
                body = body.rstrip().removesuffix(old).rstrip()
            else:
                body = body.replace(old, new, 1)
        tail = re.sub(r"\d{4}-\d\d-\d\d", lambda _: record.date or "", tail)
        if not re.search(r"\w", tail):
            tail = ""
        return self._marker(lead) + before + self._reference(body) + after + tail

    def _marker(self, marker: str) -> str:
        """An ordered list counts on, unless all its items are `1.`. Only an accepted record's box is ticked."""
        if ordinal := re.search(r"\d+", marker):
            last = re.search(r"\d+", self.block.entries[-1].span.of(self.index.text)[:12])
            if int(ordinal[0]) == self.model.number and len(self.block.entries) > 1 and self.record.number is not None:
                marker = marker.replace(ordinal[0], str(self.record.number))
            elif last and (int(last[0]) > 1 or len(self.block.entries) == 1):
                marker = marker.replace(ordinal[0], str(int(last[0]) + 1))
        return re.sub(r"\[[ xX]\]", "[x]" if self.record.status is Status.ACCEPTED else "[ ]", marker)

    def _reference(self, text: str) -> str:
        """A cell or item that names a record, rewritten to name this one. The model's prose is dropped."""
        text = text.replace("~~", "")  # Only the model is struck out.
        links = self.index.document.links_in(text)
        if links:
            span = links[0].span
            written = self._link(links[0], text)
        elif path := PATH.search(text):
            span = Span(*path.span())
            written = self._href(path[0])
        else:
            return self._label(text)
        before = text[: span.start]
        label_end = len(before.rstrip("(`*_").rstrip())
        before = self._label(before[:label_end]) + before[label_end:]
        after = re.match(_AFTER_A_LINK, text[span.end :])
        closer, separator, prose = after.groups("") if after else ("", "", "")
        reference = before + written + closer
        link_label = self._label(links[0].label) if links else ""
        has_title = _words(self.record.title) <= _words(before + link_label)
        is_a_file_name = bool(links) and file_name(self.model.path).stem in links[0].label
        if prose and not prose.startswith("(") and (not has_title or is_a_file_name):
            return reference + separator + self.markup.literal(self.record.title)
        return reference

    def _href(self, old: str) -> str:
        """The record's path, written as the model's is: from the root or from here, with or without its suffix."""
        if is_section(self.record.path):
            return href_to(self.record, self.index.path)
        old = _unquoted(re.split("[#?]", old)[0])
        path = self.record.path
        if old.lstrip("/") == self.model.path and old.lstrip("/").startswith(f"{self.index.folder}/"):
            return f"/{path}" if old.startswith("/") else path
        href = ("./" if old.startswith("./") else "") + relative(path, self.index.path)
        stem = file_name(self.model.path).stem
        if old.lower().endswith(SUFFIXES) or not self.model.path or stem not in old:
            return href
        ending = old.rpartition(stem)[2]
        return href.rpartition(file_name(path).stem)[0] + file_name(path).stem + ending

    def _link(self, model: Link, text: str) -> str:
        label = self._label(model.label)
        href = self._href(model.target)
        if model.form == "html":
            return f'<a href="{url_path(href)}">{label.replace("&", "&amp;").replace("<", "&lt;")}</a>'
        written = self.markup.link(label, href)
        if model.form == "reference":
            return self._reference_link(model, text, written[1 : written.rindex("](")], href)
        if text.startswith("xref:", model.span.start):
            return written.replace("link:", "xref:", 1)
        return written

    def _reference_link(self, model: Link, text: str, label: str, href: str) -> str:
        """`[label][name]`, `[label][]` or `[label]`, as the model is written."""
        name = label if model.target_span == model.label_span else self._label(model.target_span.of(text))
        if self.index.document.links_in(f"[{name}]"):  # That name is taken.
            name = stem_of(self.record.path)
        self.definition = f"[{name}]: {url_path(href)}"
        if name != label:
            return f"[{label}][{name}]"
        return f"[{label}][]" if model.span.of(text).endswith("[]") else f"[{label}]"

    def _label(self, text: str) -> str:
        """The model's file name, or its date or id and then its title, rewritten as this record's."""
        model, record = self.model, self.record
        stem = file_name(model.path).stem
        if model.path and stem in text and len(text.split()) == 1 and file_name(model.path).rest:
            return text.replace(stem, file_name(record.path).stem)
        lead = ""
        if (day := find_date(text)) and day.span.start < 2:
            lead = text[: day.span.start] + (record.date or "")
            text = text[day.span.end :]
        elif found := LEADING_ID.match(text):
            lead = self._id_like(found)
            text = text[found.end() :]
        prose = re.search(r"[^\W_]|[`(\"“]", text)
        if not prose:
            return lead + text
        marks = text[: prose.start()]
        if prose[0] == "(" and lead:
            titled = self.index.record_of(model)
            holds_the_title = titled and text[prose.start() :].casefold().startswith(f"({titled.title.casefold()})")
            return (
                f"{lead}{marks}({record.title}){_closers(lead + marks)}" if holds_the_title else lead + marks.rstrip()
            )
        # Punctuation that touches the model's title, as in `[API] …` and `.NET`, is a part of that title.
        spaced, space, touching = marks.rpartition(" ")
        if space or not lead:
            marks = spaced + space + touching[: len(touching) - len(touching.lstrip("*_"))]
        # An underscore would be escaped in a link's label, as one of the title's own is.
        opening = _EMPHASIS.sub(lambda mark: "*" * len(mark[0]), lead + marks)
        return opening + record.title + _closers(opening)

    def _id_like(self, old: re.Match[str]) -> str:
        """The record's id with the prefix and zero padding of the model's."""
        record = self.record
        digits = last_digits(old["id"])
        prefix = old[0][: -len(digits)]
        series = file_name(self.model.path).series if self.model.path else ""
        if series and record.series and series != record.series:
            prefix = prefix.replace(series.upper(), record.series.upper())
        number = record.number if record.number is not None else len(self.block.entries) + 1
        width = len(digits) if digits.startswith("0") else 1
        return prefix + str(number).zfill(width)


def _closers(opening: str) -> str:
    """What ends the emphasis that is open at the end of this text."""
    still_open: list[str] = []
    for mark in _EMPHASIS.findall(opening):
        if mark in still_open:
            still_open.remove(mark)
        else:
            still_open.append(mark)
    return "".join(reversed(still_open))


def _without_successor(tail: str) -> str:
    """` (Superseded by ADR-4)` becomes ` (Superseded)`: what was opened before the "by" is still closed."""
    kept, by, successor = tail.partition(" by ")
    if not by:
        return tail
    closers = successor[len(successor.rstrip(")]*_")) :]
    opened = kept.count("(") + kept.count("*")
    return kept + (closers[-opened:] if opened else closers)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _unquoted(target: str) -> str:
    from urllib.parse import unquote

    return unquote(target)
