"""Rules about links and citations that lead nowhere, or elsewhere than they say."""

from collections.abc import Iterator

from adrtui.model.findings import Finding
from adrtui.model.log import local_path
from adrtui.model.messages import Message, Words
from adrtui.model.names import CITATION, file_name, is_template
from adrtui.model.record import Record
from adrtui.rules.drift.evidence import Evidence


def dangling(evidence: Evidence) -> Iterator[Finding]:
    """Links and citations in records that lead to no file or record."""
    series = {record.series for record in evidence.everything.records}
    for record in evidence.judged:
        for href, line in evidence.facts[record.path].links:
            if finding := _dead_link(evidence, record.path, href, line):
                yield finding
        if evidence.log.by_number:
            yield from _dead_citations(evidence, record, series)


def dead_links_from_outside(evidence: Evidence) -> Iterator[Finding]:
    """Links from other pages to records that are not there."""
    for path, href, line in evidence.outside_links():
        if finding := _dead_link(evidence, path, href, line):
            yield finding._replace(rule="dead-link")


def _dead_link(evidence: Evidence, source: str, href: str, line: int) -> Finding | None:
    log = evidence.log
    path = local_path(source, href)
    if not path or path in evidence.everything.by_path or is_template(path) or evidence.exists(path):
        return None
    if path.startswith("../") and not any(path.endswith(each.path) for each in log.candidates(path)):
        return None  # It leads into another checkout, which this one cannot judge.
    name = file_name(path)
    from_the_log = log.holds(source)
    names_a_record = bool(name.digits or name.dated)
    in_a_wrong_folder = (
        from_the_log and names_a_record and (log.moved_to(path) or name.prefix.lower().startswith("adr"))
    )
    if not (log.holds(path) or in_a_wrong_folder) or _is_found_another_way(evidence, source, href, path):
        return None
    if not names_a_record and (not from_the_log or "." in log.folders):
        return None
    meant = log.moved_to(path) if names_a_record else None
    numbered = log.by_number.get(name.number or -1, [])
    if meant and not log.holds(path) and meant.name != path.rpartition("/")[2]:
        meant = None  # In another folder and under another number, it may well be another log's record.
    cause: Words = f"The link to {href} leads to no file."
    if meant:
        cause = Message("{dead} It is now {path:path}.", dead=cause, path=meant.path)
    elif numbered:
        cause = f"{cause} Number {name.number} is {numbered[0].name}."
    rule = "dangling-reference" if names_a_record and log.holds(path) else "dead-link"
    fixable = meant is not None and source in log.by_path
    related = (meant.path,) if meant else ()
    remedy = "Correct or remove it."
    return Finding(rule, source, line, cause, remedy, subject=href, fixable=fixable, related=related, link=href)


def _is_found_another_way(evidence: Evidence, source: str, href: str, path: str) -> bool:
    """Sphinx names a page without its suffix, and a site resolves a path from its own root."""
    if source.endswith(".rst") and evidence.exists(f"{path.removesuffix('.rst')}.md"):
        return True
    named = evidence.everything.candidates(href)
    return href.startswith("/") and any(f"/{each.path}".endswith(href) for each in named)


def _dead_citations(evidence: Evidence, record: Record, series: set[str]) -> Iterator[Finding]:
    stated = [(each.target, each.line) for each in record.relations if not each.href and not each.typed]
    # What a record enables or blocks is often yet to be written.
    planned = {each.target for each in record.relations if each.type in ("enables", "blocks")}
    for cited, line in dict([*stated, *evidence.facts[record.path].citations]).items():
        if cited in planned:
            continue
        found = CITATION.match(cited)
        # A scope or a prefix that no record has belongs to another project's log.
        ours = found and int(found["digits"]) > 0 and (found["series"] or "").lower() in series
        if (ours or cited.isdecimal()) and not evidence.everything.candidates(cited):
            cause = f"{cited} is cited, but there is no such record."
            yield Finding("dangling-reference", record.path, line, cause, "Correct or remove it.", cited)


def mislabelled(evidence: Evidence) -> Iterator[Finding]:
    """Links whose label gives one record's number and whose target is another record."""
    for record in evidence.judged:
        for label, href, line in evidence.facts[record.path].mislabelled_links:
            if target := evidence.everything.by_path.get(local_path(record.path, href) or ""):
                cause = f"The link labelled {label} leads to {target.name}."
                yield Finding(
                    rule="link-mismatch",
                    path=record.path,
                    line=line,
                    cause=cause,
                    remedy="Correct the label or the target.",
                    subject=href,
                    related=(target.path,),
                )
