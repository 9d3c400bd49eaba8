"""The list of rules that `adr check` runs."""

from collections.abc import Callable, Iterable

from adrtui.model.findings import Finding, NotAssessed
from adrtui.rules.drift import index, links, numbering, records, references, registry
from adrtui.rules.drift.evidence import Evidence

Rule = Callable[[Evidence], Iterable[Finding | NotAssessed]]

STAGED: tuple[Rule, ...] = (numbering.duplicates, numbering.heading_mismatches)
PER_LOG: tuple[Rule, ...] = (
    *STAGED,
    records.reading,
    records.statuses,
    records.sections,
    records.pugh_sums,
    records.confirmations,
    links.dangling,
    links.mislabelled,
    references.one_sided,
    references.reissued,
    references.cycles,
    references.dependencies,
    references.typed_relations,
    index.index_drift,
)
PER_PROJECT: tuple[Rule, ...] = (registry.stances, links.dead_links_from_outside)
PROOF: tuple[Rule, ...] = (
    *STAGED,
    records.reading,
    links.dangling,
    references.one_sided,
    references.cycles,
    index.index_drift,
)
"""Those whose errors a write can cause. A Confirmation that fails is about the code, and stops no write."""
