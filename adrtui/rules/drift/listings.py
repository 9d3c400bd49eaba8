"""Rules about the index and the stance registry."""

from collections.abc import Iterator
from itertools import combinations

from adrtui.model.findings import Finding, NotAssessed
from adrtui.rules.drift.evidence import Evidence
from adrtui.text.spans import LineCounter


def index_drift(evidence: Evidence) -> Iterator[Finding | NotAssessed]:
    index, log = evidence.listing, evidence.log
    if not index or not index.blocks:
        reason = (
            f"{evidence.shown(index.path)} is generated, and lists no records itself"
            if index
            else "the log has no index"
        )
        yield from (NotAssessed(rule, reason) for rule in ("index-missing-row", "index-stale-row", "index-status"))
        return
    remedy, fixable = "Regenerate the index." if index.generated else "Run `adr index`.", not index.generated
    counter, listed = LineCounter(index.text), set()
    for entry in index.entries:
        record, line = index.record_of(entry, log), counter.at(entry.span.start)
        listed.add(record and record.path)
        if not record and not (entry.path and evidence.exists(entry.path)):
            name = entry.path.rpartition("/")[2] or entry.cited
            yield Finding(
                "index-stale-row",
                index.path,
                line,
                f"The index lists {name}, which does not exist.",
                remedy,
                name,
                fixable,
            )
        elif record and entry.disagrees_with(record):
            cause = f"The index gives {record.id} as {entry.status}, but it is {record.status}."
            yield Finding("index-status", index.path, line, cause, remedy, record.name, fixable)
    line = counter.at(index.blocks[0].end)
    for record in log.records:
        if record.path not in listed:
            cause = f"The index has no row for {evidence.shown(record.path)}."
            yield Finding("index-missing-row", index.path, line, cause, remedy, record.name, fixable)


def stances(evidence: Evidence) -> Iterator[Finding | NotAssessed]:
    registry, path = evidence.registry, evidence.registry_path
    if not registry:
        yield from (NotAssessed(rule, "there is no stance registry") for rule in ("stance-conflict", "budget-exceeded"))
        return
    from adrtui.rules.stances.conflicts import contradicts, over_budget, record_of, resolved

    for line, fault in registry.errors:
        cause = f"This entry of the registry cannot be read ({fault}), so it binds nothing."
        yield Finding(
            "unreadable",
            path,
            line,
            cause,
            "Correct its YAML.",
            registry.text.split("\n")[line - 1].strip(),
        )
    binding = [each for each in resolved(evidence.everything, registry.stances) if each.active]
    excepted = {
        (each.adr, name)
        for each in binding
        if (record := record_of(evidence.everything, each.adr))
        for name in evidence.facts[record.path].exceptions
    }
    for first, later in combinations(binding, 2):
        if (contradicts(later, first) or contradicts(first, later)) and not excepted & {
            (later.adr, first.name),
            (first.adr, later.name),
        }:
            cause = f"{later.adr} says that {later.claim}, but {first.adr} established that {first.claim}."
            yield Finding(
                "stance-conflict",
                path,
                later.line,
                cause,
                "Supersede one, or record an exception.",
                f"{first.declaration} {later.declaration}",
            )
    if over := over_budget(binding):
        cause = f"The budgets add up to {over[1]:g} ms, over the total of {over[0].value} ms."
        yield Finding("budget-exceeded", path, over[0].line, cause, "Lower a budget, or raise the total.")
