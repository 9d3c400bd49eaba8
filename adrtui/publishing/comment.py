"""The decisions that bear on a change, as a short comment for a pull request."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from adrtui.checks.decisions_for import Answers
from adrtui.model.names import file_of
from adrtui.model.record import RETIRED, Record, Status
from adrtui.publishing.escaping import as_code, as_text
from adrtui.publishing.ties import Grouped, by_decision
from adrtui.repository.repository import Repository
from adrtui.text.plain import counted, listed

MARKER = "<!-- adr:decisions -->"
"""The comment's first line, by which a script finds the one to update."""
NOTHING = "No recorded decision bears on these files."
_IN_FULL = 8
_FOLDED = 30
"""With these limits, the comment stays far below the 65,536 characters that GitHub takes."""
_NEARBY = 5
_PROPOSALS = 3
_FILES_SHOWN = 3
_REASONS = {"cited": "cites it", "named": "named", "glob": "in scope", "renamed": "named by an earlier path"}

Linker = Callable[[Record], str]


def forge_links(environment: Mapping[str, str]) -> Linker:
    """In GitHub's and GitLab's CI a record has a web address. Anywhere else it has none."""
    from urllib.parse import quote

    if environment.get("GITHUB_REPOSITORY") and environment.get("GITHUB_SHA"):
        server = environment.get("GITHUB_SERVER_URL", "https://github.com")
        base = f"{server}/{environment['GITHUB_REPOSITORY']}/blob/{environment['GITHUB_SHA']}"
    elif environment.get("CI_PROJECT_URL") and environment.get("CI_COMMIT_SHA"):
        base = f"{environment['CI_PROJECT_URL']}/-/blob/{environment['CI_COMMIT_SHA']}"
    else:
        return lambda record: ""

    def address(record: Record) -> str:
        path = quote(file_of(record.path), errors="surrogateescape")
        return f"{base}/{path}#{quote(record.anchor)}" if record.anchor else f"{base}/{path}"

    return address


def comment(answers: Answers, address: Linker) -> str:
    direct, nearby = by_decision(answers)
    # A retired decision that the code still follows is what a reviewer most needs to hear of.
    direct.sort(key=lambda each: each.record.status not in RETIRED)
    lines = [MARKER, f"### {counted(len(direct), 'decision bears', 'decisions bear')} on these files", ""]
    if not direct:
        lines = [MARKER, NOTHING]
    for each in direct[:_IN_FULL]:
        lines += _in_full(answers.repository, each, address)
    lines += _folded(f"{len(direct) - _IN_FULL} more", direct[_IN_FULL:], _FOLDED, address)
    lines += _folded(f"{len(nearby)} nearby", nearby, _NEARBY, address)
    for proposal, matches in answers.proposals[:_PROPOSALS]:
        lines += ["", f"### {_name(proposal, address)} does not mention these close decisions", ""]
        lines += [
            f"- {_name(each.record, address)}" + (f": {as_text(each.decision)}" if each.decision else "")
            for each in matches
        ]
    if others := [_name(each, address) for each, _ in answers.proposals[_PROPOSALS:]]:
        lines += ["", f"`adr related` shows those that are close to {listed(others)}."]
    rules_by_reason = defaultdict(list)
    for rule, reason, _ in answers.not_assessed[:10]:
        rules_by_reason[str(reason)].append(rule)
    for reason, rules in rules_by_reason.items():
        lines += ["", f"<sub>NOT ASSESSED {', '.join(rules)}: {as_text(reason)}</sub>"]
    return "\n".join(lines)


def _in_full(repository: Repository, grouped: Grouped, address: Linker) -> Iterator[str]:
    record = grouped.record
    successors = repository.log.successors(record)
    by = f", now {listed(_name(each, address) for each in successors[:3])}" if successors else ""
    status = as_text(record.status_word)
    yield f"- {_name(record, address)} · {status if record.status is Status.ACCEPTED else f'**{status}**'}{by}"
    # What holds today is the successors' decision, and not the retired one's.
    for quoted in successors[:3] or [record]:
        if decision := repository.decision_of(quoted):
            yield f"  > {as_text(quoted.id) + ': ' if successors else ''}{as_text(decision)}"
            yield ""
    yield f"  {_files(grouped)}"


def _folded(summary: str, rest: list[Grouped], shown: int, address: Linker) -> list[str]:
    if not rest:
        return []
    items = [f"- {_name(each.record, address)} · {_files(each, 1)}" for each in rest[:shown]]
    if len(rest) > shown:
        items.append(f"- and {len(rest) - shown} more")
    return ["", f"<details><summary>{summary}</summary>", "", *items, "", "</details>"]


def _files(grouped: Grouped, shown: int = _FILES_SHOWN) -> str:
    files = []
    for path, (first, *_) in list(grouped.ties.items())[:shown]:
        place = f"{first.file}:{first.line}" if first.kind == "cited" else path
        files.append(as_code(place[-160:]) + (f" ({_REASONS[first.kind]})" if first.kind in _REASONS else ""))
    more = len(grouped.ties) - shown
    return ", ".join(files) + (f" and {more} more" if more > 0 else "")


def _name(record: Record, address: Linker) -> str:
    title = record.title if len(record.title) <= 100 else record.title[:99] + "…"
    name = as_text(f"{record.id} {title}" if record.number is not None else title)
    return f"[{name}]({url})" if (url := address(record)) else name
