"""What file names and citations say: numbers, dates, series."""

import re
from typing import NamedTuple

SUFFIXES = (".md", ".markdown", ".mdx", ".adoc", ".asciidoc", ".rst")
FOLDER_PAGES = ("readme", "index", "_index")

_NAME = re.compile(
    r"(?P<dated>(?:adr[-_])?(?:19|20)\d\d(?:[-_.]?(?:0[1-9]|1[0-2])[-_.]?(?:[0-2]\d|3[01])(?:\d{4}|\d{6})?"
    r"|[-_.](?:0[1-9]|1[0-2])))(?![^-_. ])"
    r"|(?P<prefix>(?:(?:[a-z][a-z0-9]{0,15}[-_]){0,2}m?adrs?(?:[-_](?P<series>[a-z][a-z0-9]{0,15})(?=[-_]\d))?"
    r"|decision|dr|ad|dec|add|rfc)[-_ .]?|)(?P<digits>\d{1,6})(?!\d|-\d\d-\d\d)(?=[a-z]?(?![a-z0-9]))",
    re.IGNORECASE,
)
CITATION = re.compile(
    r"(?<![A-Za-z0-9])(?:[A-Z]{2,10}-)?(?i:adr)(?:-(?P<series>[A-Za-z][A-Za-z0-9]{0,15})(?=-\d))?[-_ ]?#?"
    r"(?P<digits>\d{1,6})(?!\d|-\d\d-\d\d)"
)
_TEMPLATE = re.compile(
    r"(?i)(?:[a-z]+[-_])?(?:(?:m?adr|decision|record|0+|n{2,}|x{2,}|9{3,}|y{4}\w*)[-_. ]?)*"
    r"(?:template|vorlage|plantilla|mod[eè]le|modelo|skeleton)(?:[-_.](?:m?adr|bare|minimal|short|long|full|\w\w))*"
    r"|(?:adr[-_]?)?(?:n{3,}|x{3,}|0+[nx])(?:[-_].*)?"
)
_LISTING = re.compile(r"(?i)(?:(?:adr|0+)[-_]?)*(?:readme|index|toc|summary|overview|log|contents)(?:[-_.]\w\w)?")


class FileName(NamedTuple):
    stem: str
    prefix: str = ""
    digits: str = ""
    series: str = ""
    dated: str = ""

    @property
    def number(self) -> int | None:
        return int(self.digits) if self.digits else None

    @property
    def id(self) -> str:
        if not self.digits:
            return self.stem
        return self.prefix + self.digits if self.series else f"ADR-{self.digits}"

    @property
    def rest(self) -> str:
        return self.stem[len(self.dated or self.prefix + self.digits) :]


def stem_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name


def file_name(path: str) -> FileName:
    """Read a record's name. `0007-queues/README.md` goes by its folder."""
    stem = stem_of(path)
    if stem.lower() in FOLDER_PAGES and "/" in path:
        folder = path.split("/")[-2]
        stem = folder if _NAME.match(folder) else stem
    found = _NAME.match(stem)
    if not found:
        return FileName(stem)
    if found["dated"]:
        return FileName(stem, dated=found["dated"])
    return FileName(stem, found["prefix"], found["digits"], (found["series"] or "").lower())


def is_template(path: str) -> bool:
    return bool(_TEMPLATE.fullmatch(stem_of(path).strip("_.")))


def is_listing(path: str) -> bool:
    return bool(_LISTING.fullmatch(stem_of(path).strip("_")))


def slug(title: str, ascii_only: bool = False) -> str:
    """Letters of any script with their marks; or, strictly, `[a-z0-9-]` with the rest dropped."""
    if ascii_only:
        kept = re.sub(r"[^a-z0-9-]", "", re.sub(r"\s", "-", title.lower()))
    else:
        from unicodedata import category, normalize

        kept = "".join(each if category(each)[0] in "LMN" else "-" for each in normalize("NFC", title.lower()))
    # File systems allow 255 bytes for the whole name, and the writer's temporary name is longer still.
    return re.sub(r"-+", "-", kept).encode()[:180].decode(errors="ignore").strip("-")
