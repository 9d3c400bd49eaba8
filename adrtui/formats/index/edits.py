"""Splices that add, update and remove an index's rows, in its own shape and order."""

import re
from collections.abc import Mapping

from adrtui.formats.dates import find_date
from adrtui.formats.index.reading import BULLET, LEADING_ID, PATH, Block, Entry, Index, trailing_facts
from adrtui.formats.restating import restate
from adrtui.formats.status import EMOJI, Wording, read_status
from adrtui.formats.vocabulary import STATUSES, field_role, normal
from adrtui.model.log import relative
from adrtui.model.names import SUFFIXES, stem_of
from adrtui.model.record import Record, Status
from adrtui.text.markup import Markup
from adrtui.text.spans import Span, Splice, insert, next_line, splice
from adrtui.text.tables import escape_cell, pipe_row

_TITLE_HEADER = r"(?i)title|titel|t[ií]t|decision|summary|name|topic|subject|risk|标题|タイトル"


def new_index(markup: Markup, path: str, records: list[Record], wording: Wording) -> str:
    rows = [
        [markup.link(each.id, relative(each.path, path)), each.title, _word(each, wording), each.date or ""]
        for each in records
    ]
    advice = "Start a record with `adr new`, or take a number from `adr next`: both look at every branch."
    table = markup.table([["ID", "Title", "Status", "Date"], *rows])
    return f"{advice}\n\n{table}\n"


def remove_row(index: Index, entry: Entry) -> Splice:
    return Splice(entry.span.start, next_line(index.text, entry.span.end), "")


def add_row(index: Index, record: Record, wording: Wording, text: str = "", columns: Mapping[str, str] = {}) -> Splice:
    """`text` is the row, if it is known already; `columns` gives values by their header."""
    block = _block_for(index, record)
    entries = block.entries
    if not entries:
        return insert(block.end, "\n" + _first_row(index, block, record, wording, columns))
    models = [each for each in entries if each.path] or entries
    text = text or _row_like(
        index, block, max(reversed(models[-5:]), key=lambda each: len(each.cells)), record, wording, columns
    )
    keys, key, descending = (
        [each.order for each in entries],
        (record.number or 0, stem_of(record.path)),
        index.descending,
    )
    between = index.text[entries[-2].span.end : entries[-1].span.start] if len(entries) > 1 else ""
    gap = "\n\n" if between.isspace() and between.count("\n") > 1 else "\n"
    after = [at for at, each in enumerate(keys) if (each >= key if descending else each <= key)]
    if not after:
        return insert(entries[0].span.start, text + gap)
    return insert(entries[after[-1]].span.end, gap + text)


def _block_for(index: Index, record: Record) -> Block:
    """The part of the index that is headed by the record's status, or else the one with its nearest neighbours."""
    by_status = [block for block in index.blocks if _heading_status(block) is record.status]
    return max(
        by_status or index.blocks,
        key=lambda block: sum(entry.path.rpartition("/")[0] == record.folder for entry in block.entries),
    )


def _heading_status(block: Block) -> Status | None:
    return STATUSES.get(normal(block.heading).partition(" ")[0], Status.OTHER)


def update_row(index: Index, entry: Entry, record: Record, wording: Wording) -> list[Splice]:
    """Bring a row's status up to date, and move the row if the index is grouped by status."""
    splices = []
    if entry.status_span and entry.disagrees_with(record):
        old = entry.status_span.of(index.text)
        new = _restated(index, old, record, wording)
        splices = [_padded(index.text, entry.status_span, new) if entry.cells else entry.status_span.replaced(new)]
    here = next(block for block in index.blocks if entry in block.entries)
    if (
        _heading_status(here) in (Status.OTHER, record.status)
        or _heading_status(_block_for(index, record)) is not record.status
    ):
        return splices
    start = entry.span.start
    row = splice(
        entry.span.of(index.text), [Splice(each.start - start, each.end - start, each.text) for each in splices]
    )
    return [remove_row(index, entry), add_row(index, record, wording, row)]


def _word(record: Record, wording: Wording) -> str:
    if record.status is None or record.status is Status.OTHER:
        return record.status_text if record.status else ""
    word = splice("", restate("", record.status, wording))
    return word[:1].upper() + word[1:]


def _restated(index: Index, old: str, record: Record, wording: Wording) -> str:
    stated = read_status(old)
    if not record.status or record.status is Status.OTHER or not old:
        return _word(record, wording)
    if stated.status and not stated.word.end and not re.search(r"\w", old):
        legend = re.search(rf"(?i){record.status}\W{{1,6}}?([{''.join(EMOJI.values())}]\ufe0f?)", index.text)
        return legend[1] if legend else EMOJI[record.status][0]
    used = {each.status: each.status_span.of(index.text) for each in index.entries if each.status and each.status_span}
    words = {status: text for status, text in used.items() if text.lower() == wording.words.get(status, status).lower()}
    return splice(old, restate(old, record.status, Wording({**wording.words, **words}, wording.emoji)))


def _padded(text: str, span: Span, new: str) -> Splice:
    """Keep a table's bars aligned where it has the padding for it."""
    padding = len(text[span.end : span.end + 200]) - len(text[span.end : span.end + 200].lstrip(" "))
    if not text.startswith("|", span.end + padding):
        return span.replaced(new)
    width = span.end - span.start + padding
    aligned = padding > 1 or bool(re.search(r"\S  +\|", text[max(0, span.start - 300) : span.end + 300]))
    return Splice(span.start, span.end + padding, (new + (" " if padding else "")).ljust(width if aligned else 0))


def _first_row(index: Index, block: Block, record: Record, wording: Wording, columns: Mapping[str, str]) -> str:
    href = relative(record.path, index.path)
    names = [normal(cell.text) for cell in block.header]
    first = record.id if {"file", "path", "link"} & set(names) else index.document.markup.link(record.id, href)
    cells = [
        href if name in ("file", "path", "link") else columns.get(name) or _by_header(name, record, wording) or ""
        for name in names
    ]
    row = pipe_row([first, *cells[1:]])
    return row.removesuffix(" |") if index.document.markup.suffix == ".adoc" else row


def _by_header(header: str, record: Record, wording: Wording) -> str | None:
    role = field_role(header)
    if role in ("date", "created", "updated"):
        return record.date or ""
    known = {
        "status": _word(record, wording),
        "tags": ", ".join(record.tags),
        "subsystems": ", ".join(record.subsystems),
    }
    return known.get(role, record.title if re.search(_TITLE_HEADER, header) else None)


def _row_like(
    index: Index, block: Block, model: Entry, record: Record, wording: Wording, columns: Mapping[str, str]
) -> str:
    if block.kind == "toctree":
        old = model.span.of(index.text)
        target = relative(record.path, index.path)
        target = target if old.rstrip(">").endswith(SUFFIXES) else target.rpartition(".")[0]
        return old[: len(old) - len(old.lstrip())] + (f"{record.title} <{target}>" if "<" in old else target)
    if block.kind == "list":
        return _item_like(index, model, record, wording)
    text, start, splices = model.span.of(index.text), model.span.start, []
    for header, cell in zip(block.header, model.cells, strict=False):
        if field_role(header.text) == "status":
            stated = read_status(cell.text)
            bare = (
                cell.text[: stated.word.end] + "*" * cell.text[: stated.word.start].count("*")
                if stated.word.end
                else cell.text[:2]
            )
            new = _restated(index, bare if stated.status else "", record, wording)
        elif cell is model.cells[0] or (
            model.path and stem_of(model.path) in cell.text and _is_only_a_reference(index, cell.text)
        ):
            new = _reference_like(index, cell.text, model, record)
        else:
            new = columns.get(normal(header.text)) or _by_header(header.text, record, wording) or ""
        splices.append(_padded(text, Span(cell.span.start - start, cell.span.end - start), escape_cell(new)))
    return splice(text, splices)


def _is_only_a_reference(index: Index, text: str) -> bool:
    links = index.document.links_in(text)
    return bool(PATH.fullmatch(text.strip("`")) or (links and links[0].span.start < 3))


def _item_like(index: Index, model: Entry, record: Record, wording: Wording) -> str:
    text = model.span.of(index.text).splitlines()[0]
    bullet = BULLET.match(text)
    lead, facts = bullet[0] if bullet else "", trailing_facts(text)
    body, tail = text[len(lead) : facts], re.sub(r" by .*?(?=[)\]]?$)", "", text[facts:])
    if span := model.status_span:
        old = span.of(index.text)
        new = _restated(index, old, record, wording)
        body, tail = (body, tail.replace(old, new, 1)) if old in tail else (body.replace(old, new, 1), tail)
    tail = re.sub(r"\d{4}-\d\d-\d\d", lambda old: record.date or "", tail)
    return _marker_after(lead, model, record) + _reference_like(index, body, model, record) + tail


def _marker_after(marker: str, model: Entry, record: Record) -> str:
    """An ordered list counts on, unless all its items are `1.`; a new item's box is not ticked."""
    ordinal = re.search(r"\d+", marker)
    if ordinal and (int(ordinal[0]) == model.number or int(ordinal[0]) > 1):
        marker = marker.replace(
            ordinal[0], str(record.number if int(ordinal[0]) == model.number else int(ordinal[0]) + 1)
        )
    return marker.replace("[x]", "[ ]")


def _reference_like(index: Index, text: str, model: Entry, record: Record) -> str:
    """A cell or item that names a record, rewritten to name another. The model's prose is dropped."""
    markup = index.document.markup
    links = markup.links(text)
    if links:
        span, old = links[0].span, links[0].target
    elif path := PATH.search(text):
        span, old = Span(*path.span()), path[0]
    else:
        return _label_like(text, model, record)
    rooted = old.lstrip("/").startswith(f"{index.folder}/") and old.lstrip("/") == model.path
    href = (
        ("/" if old.startswith("/") else "") + record.path
        if rooted
        else ("./" if old.startswith("./") else "") + relative(record.path, index.path)
    )
    before, after = text[: span.start], text[span.end :]
    opener = re.search(r"\s?[(`*_]*$", before)
    cut = opener.start() if opener else len(before)
    before = _label_like(before[:cut], model, record) + before[cut:]
    label = _label_like(links[0].label, model, record) if links else ""
    written = markup.link(label, href) if links else href
    written = written.replace("link:", "xref:", 1) if text.startswith("xref:", span.start) else written
    rest = re.match(r"([)`*_]*)(\s*[-–—:]\s+|\s+)?(.*)", after)
    closer, separator, prose = rest.groups("") if rest else ("", "", "")
    needs_title = bool(prose) and record.title not in before + label
    return before + written + closer + (separator + record.title if needs_title else "")


def _label_like(text: str, model: Entry, record: Record) -> str:
    if model.path and text.strip("`") in (stem_of(model.path), model.path.rpartition("/")[2]):
        return text.replace(stem_of(model.path), stem_of(record.path))
    lead = ""
    if (day := find_date(text)) and day.span.start < 2:
        lead, text = text[: day.span.start] + (record.date or ""), text[day.span.end :]
    elif (found := LEADING_ID.match(text)) and record.number is not None:
        digits = re.sub(r".*?(\d+)$", r"\1", found["id"])
        number = str(record.number).zfill(len(digits))
        lead, text = text[: found.end() - len(digits)] + number, text[found.end() :]
    prose = re.search(r"[\w`]", text)
    if not prose:
        return lead + text
    marks = text[: prose.start()]
    return lead + marks + record.title + "**" * ((lead + marks).count("**") % 2)
