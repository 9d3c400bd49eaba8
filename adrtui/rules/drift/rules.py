"""The list of rules that `adr check` runs."""

from collections.abc import Callable, Iterable

from adrtui.model.findings import Finding, NotAssessed
from adrtui.rules.drift import listings, numbering, records, references
from adrtui.rules.drift.evidence import Evidence

Rule = Callable[[Evidence], Iterable[Finding | NotAssessed]]

STAGED: tuple[Rule, ...] = (numbering.duplicates, numbering.heading_mismatches)
PER_LOG: tuple[Rule, ...] = (
    *STAGED,
    records.reading,
    records.sections,
    records.pugh_sums,
    records.confirmations,
    references.dangling,
    references.one_sided,
    references.reissued,
    references.cycles,
    references.dependencies,
    references.typed_relations,
    listings.index_drift,
)
PER_PROJECT: tuple[Rule, ...] = (listings.stances,)
