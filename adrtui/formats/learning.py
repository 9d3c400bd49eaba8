"""What a log's own records say about how the next one should look."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from adrtui.formats.record.document import Document
from adrtui.formats.record.reader import status_fields
from adrtui.formats.record.titles import split_title
from adrtui.formats.status import MARK, Wording, read_status
from adrtui.formats.vocabulary import SYNONYMS, language_of, word_for
from adrtui.model.names import file_name, language_tag, stem_of
from adrtui.model.record import Record, Status

T = TypeVar("T", bound=Hashable)


class Naming(NamedTuple):
    prefix: str = ""
    width: int = 4
    suffix: str = ".md"
    separator: str = "-"
    """Between number and slug. Empty where names have no slug."""
    word_separator: str = "-"
    dated: str = ""
    """A strftime pattern, in a log that names records by date; `-` in one that uses neither date nor number."""

    day_counter: bool = False
    """Whether a count of the day's records follows the date, as in `2026-01-05-2-mugs.md`."""
    clock_digits: int = 0
    """How many digits of the time follow the date, as in `202601051530-mugs.md`."""
    layout: str = "{stem}"
    """The path in the log, less the suffix. A record may have a folder: `{stem}/README`, `{number}/{stem}`."""
    ascii_words: bool = False
    language_tag: str = ""
    """As in `0007-queues.en.md`, where every record has one."""

    def digits(self, number: int) -> str:
        return str(number).zfill(self.width)

    def stamp(self, day: str) -> str:
        year, month, date = day.split("-")
        return self.dated.replace("%Y", year).replace("%m", month).replace("%d", date)

    def file(self, number: int, slug: str, day: str, count: int = 1, clock: str = "000000") -> str:
        """`count` is the record's place among those of its day, and `clock` the time as HHMMSS."""
        slug = slug.replace("-", self.word_separator)
        if self.dated == "-":
            return self.prefix + slug + self.suffix
        start = self.stamp(day) + clock[: self.clock_digits] or self.prefix + self.digits(number)
        if self.day_counter:
            start += f"{self.separator}{count}"
        stem = start + (self.separator + slug if self.separator else "")
        return self.layout.replace("{number}", start).replace("{stem}", stem) + self.language_tag + self.suffix


def usual(values: Iterable[T]) -> T | None:
    """The most common value; of equals, the one met first."""
    return next((value for value, _ in Counter(values).most_common(1)), None)


def learn_naming(paths: Sequence[str]) -> Naming | None:
    """From file names, newest first."""
    names = [file_name(path) for path in paths]
    suffix = usual("." + path.rpartition(".")[2].lower() for path in paths)
    kind = usual("dated" if name.dated else "numbered" if name.digits else "plain" for name in names)
    if not suffix:
        return None
    if kind == "plain":
        prefix = usual(name.stem[:4] if name.stem[:4].lower() in ("adr-", "adr_") else "" for name in names)
        return Naming(prefix or "", suffix=suffix, dated="-")
    names = [name for name in names if (name.dated if kind == "dated" else name.digits)]
    separator = usual(re.split(r"[^-_. ]", name.rest, maxsplit=1)[0] for name in names) or ""
    slugs = [name.rest[len(separator) :] for name in names]
    words = "_" if sum("_" in each for each in slugs) > sum("-" in each for each in slugs) else "-"
    naming = Naming("", 0, suffix, separator, words, layout=usual(map(_layout, paths)) or "{stem}")
    tags = {language_tag(path) for path in paths}
    tag = tags.pop() if len(tags) == 1 and len(paths) > 1 else ""
    naming = naming._replace(ascii_words=all(each.isascii() for each in slugs), language_tag=tag)
    if kind == "dated":
        patterns = (re.sub(r"\d{4}(\D?)\d\d(?:(\D?)(\d\d)\d*)?", _date_pattern, name.dated) for name in names)
        counted = sum(bool(re.match(r"\d{1,2}[-_]", each)) for each in slugs)
        clock_digits = usual(max(0, sum(map(str.isdigit, name.dated)) - 8) for name in names) or 0
        return naming._replace(
            dated=usual(patterns) or "", day_counter=counted * 2 > len(slugs), clock_digits=clock_digits
        )
    padded = [len(name.digits) for name in names if name.digits[0] == "0"]
    width = usual(padded) or min(len(name.digits) for name in names)
    return naming._replace(prefix=usual(name.prefix for name in names) or "", width=width)


def own_folder(path: str) -> str:
    """The folder that a record has to itself, if any."""
    folder = path.rpartition("/")[0]
    its, name = file_name(folder), file_name(path)
    is_own = its == name or (bool(its.digits) and its.number == name.number and not its.rest)
    return folder if is_own and (name.digits or name.dated) else ""


def _layout(path: str) -> str:
    if not (folder := own_folder(path)):
        return "{stem}"
    page = "{stem}" if stem_of(path) == file_name(path).stem else stem_of(path)
    return ("{stem}" if file_name(folder).rest else "{number}") + f"/{page}"


def _date_pattern(found: re.Match[str]) -> str:
    return f"%Y{found[1]}%m" + (f"{found[2]}%d" if found[3] else "")


def learn_heading(documents: Sequence[Document]) -> str | None:
    """What stands before the title, with the number as zeros: `ADR-{000}: `."""

    def pattern(document: Document, heading: str) -> str:
        title = split_title(heading, file_name(document.path))
        end = title.digits_start + len(title.digits)
        zeros = "0" * (len(title.digits) if title.digits.startswith("0") else 1)
        return f"{title.prefix[: title.digits_start]}{{{zeros}}}{title.prefix[end:]}" if title.digits else title.prefix

    headings = [(each, each.title.text) for each in documents if each.title]
    banners = [found[0] for _, text in headings if (found := re.match(r"[^\d:]{2,40}? [-–—] ", text))]
    if (banner := usual(banners)) and banners.count(banner) * 2 > max(2, len(headings)):
        return banner  # Such as the product's name, before every title.
    return usual(pattern(*each) for each in headings)


def heading_for(pattern: str, number: int) -> str:
    return re.sub(r"\{(0+)\}", lambda zeros: str(number).zfill(len(zeros[1])), pattern)


def learn_wording(records: Sequence[Record], language: str) -> Wording:
    seen: dict[Status, Counter[str]] = {}
    emoji: dict[Status, str] = {}
    for record in records:
        if record.status and record.status is not Status.OTHER:
            word = read_status(record.status_text).word.of(record.status_text)
            if word.lower() in SYNONYMS or word.lower() == word_for(
                "status", record.status, language_of(word, language)
            ):
                seen.setdefault(record.status, Counter())[word] += 1
            if mark := MARK.match(record.status_text.lstrip("*_")):
                emoji.setdefault(record.status, mark[0])
    by_use = sorted(seen.items(), key=lambda pair: -pair[1].total())
    return Wording({status: words.most_common(1)[0][0] for status, words in by_use}, emoji, language)


def status_form(document: Document) -> str:
    return next((field.form for field in status_fields(document)), "")


def typical(documents: Sequence[Document]) -> list[Document]:
    """Those that have the log's usual markup and status form."""
    form = usual((each.markup.name, status_form(each)) for each in documents)
    return [each for each in documents if (each.markup.name, status_form(each)) == form]
