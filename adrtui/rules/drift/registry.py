"""Rules about the stance registry."""

from collections import defaultdict
from collections.abc import Iterator

from adrtui.model.findings import Finding, NotAssessed
from adrtui.rules.drift.evidence import Evidence


def stances(evidence: Evidence) -> Iterator[Finding | NotAssessed]:
    """Registry entries that cannot be read, stances that contradict one another, and budgets over their total."""
    registry = evidence.registry
    path = evidence.registry_path
    if not registry:
        for rule in ("stance-conflict", "budget-exceeded"):
            yield NotAssessed(rule, "there is no stance registry", unused=True)
        return
    from adrtui.rules.stances.conflicts import contradictions, record_of, resolved
    from adrtui.rules.stances.values import over_budget

    lines = registry.text.split("\n")
    lines_by_fault = defaultdict(list)
    for line, fault in registry.errors:
        lines_by_fault[fault].append(line)
    for fault, (line, *others) in lines_by_fault.items():
        cause = f"This entry of the registry cannot be read ({fault}), so it binds nothing."
        if others:
            cause += f" The same goes for line {', '.join(map(str, others))}."
        subject = lines[line - 1].strip()
        yield Finding("unreadable", path, line, cause, "Correct the entry.", subject)
    binding = [each for each in resolved(evidence.everything, registry.stances) if each.active]
    excepted = {
        (each.adr, name)
        for each in binding
        if (record := record_of(evidence.everything, each.adr))
        for name in evidence.facts[record.path].exceptions
    }
    for first, later in contradictions(binding):
        if (later.adr, first.name) in excepted or (first.adr, later.name) in excepted:
            continue
        cause = f"{later.adr} says that {later.claim}, but {first.adr} established that {first.claim}."
        subject = f"{first.declaration} {later.declaration}"
        yield Finding("stance-conflict", path, later.line, cause, "Supersede one, or record an exception.", subject)
    if over := over_budget(binding):
        total, spent = over
        cause = f"The budgets add up to {spent:g} ms, over the total of {total.value} ms."
        yield Finding("budget-exceeded", path, total.line, cause, "Lower a budget, or raise the total.")
