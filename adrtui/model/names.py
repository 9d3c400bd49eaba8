"""What file names and citations say: numbers, dates, series."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from adrtui.text.patterns import lazy_pattern

SUFFIXES = (".md", ".markdown", ".mdx", ".adoc", ".asciidoc", ".rst")
FOLDER_PAGES = ("readme", "index", "_index", "adr", "decision")
"""What a record may be called when its folder has the number."""

OTHER_ABBREVIATIONS = ("dr", "ad", "dec", "add", "rfc")
"""Other words for a record. An id keeps them, but they start no series: `DR-7` answers to `ADR-7` too."""

_USUAL = lazy_pattern(r"(?!19|20)[0-9]{1,6}+(?=-[a-z])")
"""The number of `0007-use-queues`. Most logs need no other pattern, and the others are slow to compile."""
_DATED = lazy_pattern(
    r"""(?:adr[-_])? (?:19|20)\d\d
    (?: [-_.]? (?:0[1-9]|1[0-2]) [-_.]? (?:[0-2]\d|3[01]) (?:\d{4}|\d{6})?   # 20240309, 2024-03-09, 202403091530
      | [-_.] (?:0[1-9]|1[0-2])                                           # 2024-03
    ) (?![^-_. ])""",
    re.IGNORECASE | re.VERBOSE,
)
_DIGITS = r"(?P<digits>\d{1,6}) (?!\d|-\d\d-\d\d) (?=[a-z]?(?![a-z0-9]))"
_NUMBERED = lazy_pattern(
    rf"""(?P<prefix>
      (?: (?:[a-z][a-z0-9]{{0,15}}[-_]){{0,2}} m?adrs?                      # adr, acme-adr
          (?: [-_] (?P<series>[a-z][a-z0-9]{{0,15}}) (?=[-_]\d) )?        # adr-db
        | decision | dr | ad | dec | add | rfc | nr\.? | no\.
      ) [-_\ .]? |
    ) {_DIGITS}""",
    re.IGNORECASE | re.VERBOSE,
)
# A team's own prefix. The number must look like a counter, which those of `oauth-2`, `h264` and `plan-2025` do not.
_HOUSE = lazy_pattern(
    rf"""(?P<prefix>
      (?P<series> [a-z]{{1,10}} (?:-[a-z]{{1,10}})? )
      (?: [-_] (?=0\d|(?!19\d\d\b|20\d\d\b)\d{{3}})                     # TDR-0001, arch-112
        | (?=0\d\d)                                                      # D001
        | (?-i:(?<=[A-Z][A-Z])) - (?=\d\d?\b)                             # ARCH-7
      )
    ) {_DIGITS}""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_FILE = "::"
_SECTION_ID = lazy_pattern(r"(?P<prefix>[A-Z][-_A-Z]{0,22}+)(?P<digits>\d{1,6})")
CITATION = lazy_pattern(
    r"(?<![A-Za-z0-9])(?:[A-Z]{2,10}-)?(?i:adr)(?:-(?P<series>[A-Za-z][A-Za-z0-9]{0,15})(?=-\d))?[-‑_ ]?#?"
    r"(?P<digits>\d{1,6})(?!\d|-\d\d-\d\d)"
)
_CORE_OF_A_CITATION = lazy_pattern(r"[Aa][Dd][Rr]")
_LONGEST_OWNER = 11
"""The most that `CITATION` takes before that core, as the `ACME-` of `ACME-ADR-7`."""
HOUSE_CITATION = lazy_pattern(
    r"(?<![\w-])(?P<series>[A-Za-z]{1,10}+(?:-[A-Za-z]{1,10}+)?)[-_ ]?(?P<digits>\d{1,6})(?!\d|-\d\d-\d\d)"
)
"""Any id with a prefix. It names a record only in a log that has that prefix."""
_TEMPLATE_WORDS = frozenset(
    [
        *("template", "skeleton", "vorlage", "plantilla", "modele", "modèle", "gabarit", "modelo", "modello"),
        *("sjabloon", "mal", "mall", "skabelon", "szablon", "шаблон", "模板", "範本", "テンプレート", "템플릿"),
    ]
)
_AROUND_A_TEMPLATE = lazy_pattern(r"m?adrs?|architectur(?:e|al)|decision|record|0+|n{2,}|x{2,}|9{3,}|y{4}\w*|mm|dd")
_KINDS_OF_TEMPLATE = ("adr", "madr", "bare", "minimal", "short", "long", "full", "light", "simple")
_SAMPLE_NAME = lazy_pattern(r"(?i)(?:adr[-_]?)?(?:n{3,}+|x{3,}+|0++[nx]|0++[-_](?:sample|example))(?:[-_].*)?")
_COMPANION = r"(?i)[-_](?:(?:addendum|amendment)(?:[-_]\w{1,2})?|summary|checklist|matrix|quick[-_]reference)$"
_LANGUAGE = r"(?:en|de|fr|es|pt|ja|zh|ko|ru|it|nl|pl|tr|uk|vi)(?:[-_][A-Za-z]{2,4})?"
# After a hyphen, "it", "de" and "uk" are more often the last word of a title.
_LANGUAGE_TAG = lazy_pattern(rf"(?:[._]|-(?!it|de|uk|es)){_LANGUAGE}$")
_LANGUAGE_FOLDER = lazy_pattern(_LANGUAGE)
_LISTING = lazy_pattern(r"(?i)(?:(?:adr|0++)[-_]?)*+(?:readme|index|toc|summary|overview|log|contents)(?:[-_.]\w\w)?")


class FileName(NamedTuple):
    stem: str
    prefix: str = ""
    digits: str = ""
    series: str = ""
    dated: str = ""
    from_heading: bool = False
    """Whether it is the name of a section, which is made from the section's heading."""

    @property
    def number(self) -> int | None:
        return int(self.digits) if self.digits else None

    @property
    def has_house_prefix(self) -> bool:
        return bool(self.series) and "adr" not in self.prefix.lower()

    @property
    def own_word(self) -> str:
        """In lower case, what opens its id in the place of ADR, as the `dr` of `DR007` does."""
        if self.has_house_prefix:
            return self.series
        word = self.prefix.strip("-_ .").lower()
        return word if word in OTHER_ABBREVIATIONS else ""

    @property
    def id(self) -> str:
        if self.own_word and not self.has_house_prefix:
            return re.sub(r"[ .]$", "-", self.prefix.upper()) + self._count
        return self.common_id

    @property
    def common_id(self) -> str:
        """An id that the text of any record can use for it, as `ADR-007` is for `DR007`."""
        if not self.digits:
            return self.stem
        if self.has_house_prefix:
            return self.prefix.upper() + self._count
        return self.prefix + self._count if self.series else f"ADR-{self._count}"

    @property
    def _count(self) -> str:
        if self.from_heading and not self.rest.startswith(("-", "_")):
            return self.digits + self.annex  # Nothing else tells `ADR-005b` from `ADR-005` in one file.
        return self.digits

    @property
    def rest(self) -> str:
        return self.stem[len(self.dated or self.prefix + self.digits) :]

    @property
    def slug(self) -> str:
        """What stays of the name when a record gets another number."""
        return self.rest.strip("-_. ").casefold()

    @property
    def annex(self) -> str:
        """What marks a page as an addition to the record with its number: `0007a`, `0007.1`, `0007-appendix`."""
        found = re.match(
            r"(?i)[a-z](?![^\W_])|\.\d+|[-_]0\d+(?![^\W_])|[-_](?:annex|appendix|addendum|amendment)\b(?:-\w\b)?",
            self.rest,
        )
        found = found or re.search(_COMPANION, self.rest) or re.fullmatch(r"[-_]review", self.rest)
        return found[0].lower() if found and self.digits else ""


def section_path(file: str, name: str) -> str:
    """What stands for a record of a one-file log wherever a path is needed: `DECISIONS.md::ADR-7-queues.md`.

    It has the file's folder and suffix, so that links and markup are worked out as for any other record.
    """
    return f"{file}{_IN_FILE}{name}.{file.rpartition('.')[2]}"


def file_of(path: str) -> str:
    """The file that holds what this path stands for. For all but a section, that is the path itself."""
    if _IN_FILE not in path:
        return path
    file, _, name = path.rpartition(_IN_FILE)
    return file if "/" not in name and file.lower().endswith(SUFFIXES) else path


def is_section(path: str) -> bool:
    return _IN_FILE in path and file_of(path) != path


def anchor_of(heading: str) -> str:
    """The fragment with which forges and most site generators link to a Markdown heading."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def stem_of(path: str) -> str:
    name = path.rpartition(_IN_FILE if is_section(path) else "/")[2]
    return name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name


@lru_cache(maxsize=1024)
def file_name(path: str) -> FileName:
    """Read a record's name. `0007-queues/README.md` goes by its folder."""
    stem = stem_of(path)
    if is_section(path):
        return _read_section_name(stem)._replace(from_heading=True)
    if stem.lower() in FOLDER_PAGES and "/" in path:
        folder = _read_name(path.split("/")[-2])
        if folder.digits or folder.dated:
            return folder
    return _read_name(stem)


def _read_name(stem: str) -> FileName:
    if usual := _USUAL.match(stem):
        return FileName(stem, digits=usual[0])
    if dated := _DATED.match(stem):
        return FileName(stem, dated=dated[0])
    if found := _NUMBERED.match(stem) or _HOUSE.match(stem):
        return FileName(stem, found["prefix"], found["digits"], (found["series"] or "").lower())
    return FileName(stem)


def _read_section_name(stem: str) -> FileName:
    """A section's name is made from its heading. It opens with an id or a date, or else with an underscore."""
    name = FileName(stem[1:]) if stem.startswith("_") else _read_name(stem)
    if not name.digits and not name.dated and (found := _SECTION_ID.match(stem)):
        return FileName(stem, found["prefix"], found["digits"], found["prefix"].strip("-_").lower())
    return name


def citations_in(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """What `CITATION.finditer` gives. That pattern is slow to fail, so a quicker one leads it through a long text."""
    while core := _CORE_OF_A_CITATION.search(text, start):
        if not (found := CITATION.search(text, max(start, core.start() - _LONGEST_OWNER))):
            return
        yield found
        start = found.end()


def cited_ids(text: str, house_series: str = "") -> list[re.Match[str]]:
    """The ids of records in a text, in order. `house_series` is the log's own prefix, if that is not ADR."""
    found = list(CITATION.finditer(text))
    if house_series:
        found += [each for each in HOUSE_CITATION.finditer(text) if each["series"].lower() == house_series]
    return sorted(found, key=re.Match.start)


def language_tag(path: str) -> str:
    """The `.fr` of `0007-queues.fr.md`, with what joins it to the name."""
    found = _LANGUAGE_TAG.search(stem_of(path)[-12:])
    return found[0] if found else ""


def names_a_language(path: str) -> bool:
    return bool(language_tag(path)) or any(map(_LANGUAGE_FOLDER.fullmatch, path.split("/")[:-1]))


def untranslated(path: str) -> str:
    """What a page has in common with its translations: its path without any language."""
    folder, stem = path.rpartition("/")[0], stem_of(path)
    folders = [each for each in folder.split("/") if not _LANGUAGE_FOLDER.fullmatch(each)]
    return "/".join([*folders, stem.removesuffix(language_tag(path))])


def first_language(path: str) -> tuple[bool, bool]:
    """A key that sorts an original before its translations: no tag first, and then English."""
    tag = language_tag(path)
    return bool(tag), tag[1:3] != "en"


def last_digits(text: str) -> str:
    return text[len(text.rstrip("0123456789")) :]


def awaits_a_number(path: str) -> bool:
    """Whether it is named like `XXXX-queues.md`, as a sample is, and as some records are until they are merged."""
    return bool(_SAMPLE_NAME.fullmatch(stem_of(path))) and not any(word in path.lower() for word in _TEMPLATE_WORDS)


def is_template(path: str) -> bool:
    """`0000-template.md` and `acme-adr-template-short.md` are templates; `0003-template-engine.md` is a record."""
    stem = stem_of(path).strip("_.").lower()
    if not any(word in stem for word in _TEMPLATE_WORDS):
        return bool(_SAMPLE_NAME.fullmatch(stem))
    words = re.findall(r"\d+|m?adrs?(?=template)|[^\W\d_]+", stem)
    at = next((at for at, word in enumerate(words) if word in _TEMPLATE_WORDS), None)
    if at is None:
        return bool(_SAMPLE_NAME.fullmatch(stem))
    before = words[1:at] if words[0].isalpha() else words[:at]
    after = words[at + 1 :]
    return all(map(_AROUND_A_TEMPLATE.fullmatch, before)) and all(
        len(word) == 2 or word in _KINDS_OF_TEMPLATE or _AROUND_A_TEMPLATE.fullmatch(word) for word in after
    )


def is_listing(path: str) -> bool:
    return bool(_LISTING.fullmatch(stem_of(path).strip("_")))


def without_accents(name: str) -> str:
    """For a log whose file names are all ASCII. Other scripts have no such spelling, and stay as they are."""
    from unicodedata import combining, normalize

    german = name.translate({ord("ä"): "ae", ord("ö"): "oe", ord("ü"): "ue", ord("ß"): "ss"})
    plain = "".join(letter for letter in normalize("NFD", german) if not combining(letter))
    return plain if plain.isascii() else name


def slug(title: str, ascii_only: bool = False) -> str:
    """Letters of any script with their marks; or, strictly, `[a-z0-9-]` with the rest dropped."""
    if ascii_only:
        kept = re.sub(r"[^a-z0-9-]", "", re.sub(r"\s", "-", title.lower()))
    else:
        from unicodedata import category, normalize

        kept = "".join(each if category(each)[0] in "LMN" else "-" for each in normalize("NFC", title.lower()))
    # File systems allow 255 bytes for the whole name, and the writer's temporary name is longer still.
    return re.sub(r"-+", "-", kept).encode()[:180].decode(errors="ignore").strip("-")
