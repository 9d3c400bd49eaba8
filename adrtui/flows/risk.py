"""Recording a risk that a decision introduces."""

import posixpath
import re

from adrtui.flows.common import approved
from adrtui.flows.flow import DECLINED, Flow, Outcome
from adrtui.flows.link import parse_relation
from adrtui.flows.new.proposal import check_title
from adrtui.flows.record_planner import RecordPlanner
from adrtui.formats.index.edits import add_row
from adrtui.formats.record import edits, linking
from adrtui.formats.record.document import Document
from adrtui.formats.record.placeholders import is_placeholder
from adrtui.formats.status import Wording
from adrtui.formats.template import Values, fill
from adrtui.model.errors import Refused
from adrtui.model.names import slug
from adrtui.model.record import Record, Status
from adrtui.model.steps import Field, Form, Option
from adrtui.project import documents
from adrtui.project.indexes import index_beside
from adrtui.project.project import Project
from adrtui.project.styles import DEFAULT, load_style
from adrtui.rules.reviews import negative_consequences
from adrtui.text.spans import Splice, insert, line_end

RATINGS = ("likelihood", "impact", "priority")
_LEVELS = (
    *(Option(each, each.capitalize()) for each in ("low", "medium", "high", "critical")),
    Option("", "Not rated"),
)


def risk(wanted: str, project: Project) -> Flow:
    record = project.find(wanted)
    planner = RecordPlanner(project, f"Add a risk to {record.id}")
    conventions = planner.conventions(record)
    negatives = {
        text.lstrip("-*+ "): start
        for start, text in negative_consequences(planner.open(record), conventions.template_lines)
    }
    fields = (
        Field("title", "Risk", required=True, check=check_title),
        Field(
            "consequence",
            "Negative consequence that it comes from",
            "pick",
            options=tuple(Option(each, each) for each in negatives),
            hint="optional",
        ),
        *(Field(name, name.capitalize(), "choice", options=_LEVELS, flag=f"--{name}") for name in RATINGS),
        Field(
            "relations",
            "Its own relations",
            "lines",
            hint="TYPE:TARGET rationale",
            check=lambda lines: [parse_relation(project, each) for each in lines],
        ),
    )
    answer = yield Form("risk", f"Which risk does {record.label} introduce?", fields)
    at = [
        start for text, start in negatives.items() if (answer["consequence"] or answer["title"]).lower() in text.lower()
    ]
    if answer["consequence"] and not at:
        raise Refused(f"No negative consequence of {record.id} says “{answer['consequence']}”. Quote a part of one.")

    style = conventions.style if conventions.style.risk_template else load_style(project.files, DEFAULT)
    beside = (
        conventions.style.risks if conventions.folder == "." else f"{conventions.folder}/../{conventions.style.risks}"
    )
    folder = posixpath.normpath(project.config["risks"] or beside)
    index = index_beside(project, folder, 0)
    planner.listings[folder] = tuple(project.files.names_in(folder))
    names = [
        *planner.listings[folder],
        *documents.artifacts(project),
        *(relation.target for each in project.log.records for relation in each.relations),
        *(each.cited for each in (index.entries if index else ())),
    ]
    number = 1 + max((int(found[1]) for name in names if (found := re.match(r"(?i)r-(\d{1,6})", name))), default=0)
    name = slug(answer["title"]) or "risk"
    path = f"{folder}/r-{number:03}-{name}{style.suffix}"
    planner.create(
        path,
        fill(
            style.risk_template, Values(path, number, answer["title"], name, project.today, "R-{000}: ", Wording())
        ).text,
    )
    for key in RATINGS:
        document = planner.document(path)
        planner.edit(
            path,
            [
                edits.set_value(document, each, answer[key])
                for each in document.fields
                if each.label == key and answer[key]
            ],
        )
    for relation in (parse_relation(project, each) for each in answer["relations"]):
        document = planner.document(path)
        planner.edit(
            path,
            linking.add_relation(
                document, relation.type, relation.citation(project, document), relation.rationale, True
            ),
        )

    risk_id = f"R-{number:03}"
    citation = linking.cite(planner.document(path), planner.open(record))
    document = planner.open(record)
    cited = _cite_at(document, at[0] if at else None, answer["title"], citation.link)
    planner.edit(record.path, [cited], dropped=document.text[cited.start : cited.end])  # Only ever a placeholder.
    planner.edit(
        record.path,
        linking.add_relation(
            planner.open(record), "introduces_risk", citation, review=conventions.has_step("owner-review")
        ),
    )
    if index and index.generated:
        planner.notes.append(f"{project.shown(index.path)} is generated by another tool and was not updated.")
    elif index:
        row = Record(path, risk_id, number, "", answer["title"], Status.PROPOSED, date=project.today)
        ratings = {key: answer[key] for key in RATINGS}
        planner.edit_index(index, lambda layout: add_row(layout, row, Wording(), ratings), f"Add {risk_id} to it.")
    if not (yield from approved(planner, f"Record {risk_id} — {answer['title']}?")):
        return DECLINED
    return Outcome(risk_id, path, (f"{record.id} introduces {risk_id}, which is Proposed.",))


def _cite_at(document: Document, consequence: int | None, title: str, link: str) -> Splice:
    """At the end of that consequence, or as a new one in the risk's own words."""
    if consequence is not None:
        item = re.compile(r"[^\n]*(?:\n +\S[^\n]*)*").match(document.prose, consequence)
        return insert(line_end(document.text, item.end() - 1 if item else consequence), f" See {link}.")
    bullet = document.markup.bullets([f"{title} ({link})"])
    heading = document.section("negative", "consequences")
    if not heading:
        return edits.add_section(document, "Consequences", bullet)
    body = document.own_body(heading)
    if all(is_placeholder(line) for line in body.of(document.text).splitlines() if line.strip()):
        return edits.set_section(document, heading, bullet)
    return edits.append_to(document, body, bullet)
