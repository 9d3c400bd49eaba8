"""Rules about what records say of one another."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from adrtui.model.findings import Finding, NotAssessed
from adrtui.model.log import Log, local_path
from adrtui.model.names import CITATION, file_name, is_template
from adrtui.model.record import RELATION_TYPES, RETIRED, Record, Status
from adrtui.rules.drift.evidence import Evidence


def dangling(evidence: Evidence) -> Iterator[Finding]:
    log = evidence.log
    inside = tuple(f"{folder}/".removeprefix("./") for folder in log.folders)
    series = {record.series for record in evidence.everything.records}
    for record in log.records:
        facts = evidence.facts[record.path]
        for href, line in facts.links:
            path = local_path(record.path, href)
            if path and path not in log.by_path and path.startswith(inside) and not evidence.exists(path):
                name = file_name(path)
                by_sphinx = record.path.endswith(".rst") and f"{path.removesuffix('.rst')}.md" in log.by_path
                if (name.digits or name.dated) and not is_template(path) and not by_sphinx:
                    meant = moved_to(log, path)
                    numbered = log.by_number.get(name.number or -1, [])
                    hint = (
                        f"It is now {evidence.shown(meant.path)}."
                        if meant
                        else f"Number {name.number} is {numbered[0].name}."
                        if numbered
                        else ""
                    )
                    cause = f"The link to {href} leads to no file. {hint}".strip()
                    yield Finding(
                        "dangling-reference", record.path, line, cause, "Correct or remove it.", href, bool(meant)
                    )
        stated = ((each.target, each.line) for each in record.relations if not each.href and not each.typed)
        for cited, line in dict([*stated, *facts.citations]).items() if log.by_number else ():
            found = CITATION.match(cited)
            # With scoped ids, a scope that no record has belongs to another project's log.
            ours = found and int(found["digits"]) > 0 and (series == {""} or (found["series"] or "").lower() in series)
            if (ours or cited.isdecimal()) and not evidence.everything.candidates(cited):
                cause = f"{cited} is cited, but there is no such record."
                yield Finding("dangling-reference", record.path, line, cause, "Correct or remove it.", cited)


def moved_to(log: Log, path: str) -> Record | None:
    """The one record with a dead link's file name or slug. The same number alone proves nothing: numbers get reused."""
    name = file_name(path)
    found = [each for each in log.records if name.rest and each.name.rpartition(".")[0].endswith(name.rest)]
    found = [each for each in found if file_name(each.path).rest == name.rest]
    return found[0] if len(found) == 1 else None


def one_sided(evidence: Evidence) -> Iterator[Finding]:
    log = evidence.log
    for record in log.records:
        if not record.relations:
            continue
        for old in log.targets(record, "supersedes") if record.status is Status.ACCEPTED else ():
            if record not in _named(log, old, "superseded_by") or old.status not in RETIRED:
                state = "does not name it" if old.status in RETIRED else f"is still {old.status_word}"
                cause = f"{record.id} supersedes {old.id}, which {state}."
                remedy = f"Run `adr supersede {old.id} --by {record.id}`."
                fixable = bool(old.status) and not _named(log, old, "superseded_by") - {record}
                yield Finding(
                    "one-sided-supersession",
                    old.path,
                    evidence.facts[old.path].status_line,
                    cause,
                    remedy,
                    record.path,
                    fixable,
                )
        for new in log.targets(record, "superseded_by"):
            if new.status is Status.ACCEPTED and record not in _named(log, new, "supersedes"):
                cause = f"{record.id} says that {new.id} supersedes it, but {new.id} does not say so."
                remedy = f"Run `adr supersede {record.id} --by {new.id}`."
                yield Finding(
                    "one-sided-supersession",
                    new.path,
                    evidence.facts[new.path].status_line,
                    cause,
                    remedy,
                    record.path,
                    True,
                )


def _named(log: Log, record: Record, kind: str) -> set[Record]:
    return {target for each in record.related(kind) if (target := log.target(record, each))}


def reissued(evidence: Evidence) -> Iterator[Finding]:
    by_title = defaultdict(list)
    for record in evidence.log.records:
        if record.titled and record.readable and record.status not in RETIRED:
            by_title[record.title.casefold().strip(" .")].append(record)
    for first, *later in by_title.values():
        for record in later:
            linked = first in _named(evidence.log, record, "supersedes") or record in _named(
                evidence.log, first, "superseded_by"
            )
            if not linked and (first.number != record.number or first.number is None):
                cause = f"“{record.title}” was already issued as {first.id} ({evidence.shown(first.path)})."
                yield Finding(
                    "reissued", record.path, 1, cause, "Supersede one with the other, or retitle it.", first.name
                )


def cycles(evidence: Evidence) -> Iterator[Finding]:
    from graphlib import CycleError, TopologicalSorter

    log = evidence.log
    related = [record for record in log.records if record.relations]
    needs = {each.path: {other.path for other in log.targets(each, "depends_on")} for each in related}
    replaces = defaultdict(
        set, {each.path: {other.path for other in log.targets(each, "supersedes")} for each in related}
    )
    for record in related:
        for successor in log.targets(record, "superseded_by"):
            replaces[successor.path].add(record.path)
    for verb, graph in (("depend on", needs), ("supersede", replaces)):
        for _ in range(50):
            try:
                TopologicalSorter({path: sorted(others) for path, others in graph.items() if others}).prepare()
                break
            except CycleError as error:
                ring: list[str] = error.args[1][::-1]
            graph[ring[0]].discard(ring[1])
            cause = (
                f"These records {verb} one another in a circle: "
                f"{' → '.join(log.by_path[path].id for path in ring[:20])}."
            )
            line = next((each.line for each in log.by_path[min(ring)].relations), 1)
            yield Finding("cycle", min(ring), line, cause, "Remove one of the relations.", verb)


def dependencies(evidence: Evidence) -> Iterator[Finding]:
    for record in evidence.log.records:
        for relation in record.related("depends_on") if record.status is Status.ACCEPTED else ():
            target = evidence.log.target(record, relation)
            if (
                target
                and target.status is not Status.ACCEPTED
                and target not in evidence.log.targets(record, "supersedes")
            ):
                cause = f"{record.id} is Accepted, but depends on {target.id} ({target.status_word})."
                yield Finding(
                    "dependency-not-accepted",
                    record.path,
                    relation.line,
                    cause,
                    "Accept that, or change the dependency.",
                    target.name,
                )


def find_artifact(ids: Iterable[str], target: str) -> str:
    """The full id of the artifact that `R-007` or `R-007-its-slug` means, or nothing."""
    wanted = target.lower()
    found = [
        each
        for each in ids
        if each.lower() == wanted or (re.search(r"\d$", wanted) and each.lower().startswith(f"{wanted}-"))
    ]
    return min(found, key=len, default="")


def typed_relations(evidence: Evidence) -> Iterator[Finding | NotAssessed]:
    unassessed = set()
    for record in evidence.log.records:
        for relation in record.relations:
            if not relation.typed:
                continue
            target, path = relation.target, record.path
            if relation.type not in (*RELATION_TYPES, "superseded_by"):
                cause, remedy = (
                    f"“{relation.type}” is not a type of relation.",
                    f"Use one of {', '.join(RELATION_TYPES)}.",
                )
                yield Finding("invalid-relation", path, relation.line, cause, remedy, relation.type)
            if "://" in target or evidence.everything.candidates(target) or find_artifact(evidence.artifacts(), target):
                continue
            kind = target.partition("-")[0].upper()
            if (
                target
                and kind != "ADR"
                and not any(each.upper().startswith(f"{kind}-") for each in evidence.artifacts())
            ):
                unassessed.add(kind)
            else:
                cause = f"The target “{target}” is the id of no record or artifact."
                yield Finding("invalid-relation", path, relation.line, cause, "Correct or remove the relation.", target)
    for kind in sorted(unassessed):
        yield NotAssessed("invalid-relation", f"the repository has no artifact whose id starts with {kind}-")
