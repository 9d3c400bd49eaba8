"""Rules about the stance registry."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from adrtui.model.findings import Finding, NotAssessed
from adrtui.rules.drift.evidence import Evidence


def stances(evidence: Evidence) -> Iterator[Finding | NotAssessed]:
    registry, path = evidence.registry, evidence.registry_path
    if not registry:
        yield from (
            NotAssessed(rule, "there is no stance registry", unused=True)
            for rule in ("stance-conflict", "budget-exceeded")
        )
        return
    from adrtui.rules.stances.conflicts import contradicts, over_budget, record_of, resolved

    lines_by_fault = defaultdict(list)
    for line, fault in registry.errors:
        lines_by_fault[fault].append(line)
    for fault, (line, *others) in lines_by_fault.items():
        cause = f"This entry of the registry cannot be read ({fault}), so it binds nothing."
        cause += f" The same goes for line {', '.join(map(str, others))}." if others else ""
        subject = registry.text.split("\n")[line - 1].strip()
        yield Finding("unreadable", path, line, cause, "Correct the entry.", subject)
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
