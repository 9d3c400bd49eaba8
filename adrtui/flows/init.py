"""Start a log, or set the style of new records in one that exists."""

import json
import re
from functools import partial
from typing import NamedTuple

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.options import options_of
from adrtui.flows.engine.planner import Planner
from adrtui.flows.new.flow import new_record
from adrtui.flows.new.proposal import NewOptions
from adrtui.flows.new.style_steps import step_types
from adrtui.flows.questions import approved, refuse_for_one_file
from adrtui.model.errors import Unsupported
from adrtui.model.messages import Message
from adrtui.repository.repository import Repository
from adrtui.system.config import CONFIG_FILE
from adrtui.text.spans import Splice, insert, scannable, text_start

FIRST_TITLE = "Record architecture decisions"


class InitOptions(NamedTuple):
    folder: str = ""
    style: str = ""


def init(repository: Repository) -> Flow:
    """Write the config and a first record or, where there is a log already, only set its style."""
    options = yield from options_of(InitOptions)
    named = options.folder
    folder = named or next(iter(repository.folders), "")
    repository.tree.confined(folder or ".")
    there = repository.in_log(folder) if folder else repository
    conventions = there.conventions(folder, options.style)
    style, exists = conventions.style, bool(folder and there.log.records)
    folder = folder or style.folder
    if conventions.is_one_file and (options.style or not exists):
        refuse_for_one_file(folder, "`adr init`")
    if conventions.is_one_file:
        return Outcome(path=folder, report=(Message("{folder:path} is a log already.", folder=folder),))
    planner = Planner(repository, "Set the style" if exists else "Start the log")
    if exists and not options.style:
        return Outcome(
            path=folder,
            report=(
                Message(
                    "{folder:path} is a log already. `adr init --style S` sets the style of new records.", folder=folder
                ),
            ),
        )
    if style.pointer and not exists and not repository.config.dir:
        planner.intent.regenerated.add(style.pointer)
        planner.put(style.pointer, f"{folder}\n")
    elif not exists or (named and repository.folders != (named,)):
        _set(planner, "dir", folder)
    _set(planner, "style", style.name)
    if not (
        yield from approved(
            planner,
            Message("{summary} in {folder:path}, as {name}?", summary=planner.summary, folder=folder, name=style.name),
        )
    ):
        return DECLINED
    if exists:
        return Outcome(
            path=folder,
            report=(Message("New records in {folder:path} are now {name}.", folder=folder, name=style.name),),
        )
    for step in step_types(conventions):
        if step.required_flags:
            return Outcome(
                path=folder, report=(f"Set up. Start a record with `adr new --title TITLE {step.required_flags}`.",)
            )
    return Outcome(then=partial(new_record, NewOptions(title=FIRST_TITLE, offline=True)))


def _set(planner: Planner, key: str, value: str) -> None:
    """Set a top-level key wherever the repository keeps its config, and leave the rest of that file alone."""
    path = planner.repository.config.file or CONFIG_FILE
    text = planner.text(path) or ""
    source, start = scannable(text), text_start(text)
    if path != CONFIG_FILE:
        if not (table := re.search(r"(?m)^\[tool\.adr\].*\n", source)):
            raise Unsupported(
                f"{path} has no [tool.adr] line to add `{key}` under. Set {key} = {json.dumps(value)} there by hand."
            )
        start = table.end()
    end = found.start() if (found := re.compile(r"(?m)^\[").search(source, start)) else len(source)
    old = re.compile(rf"(?mi)^{re.escape(key)} *= *(\"[^\"\n]*\"|'[^'\n]*')").search(source, start, end)
    written = json.dumps(value, ensure_ascii=False)
    planner.edit(
        path,
        [Splice(*old.span(1), written) if old else insert(start, f"{key} = {written}\n")],
        dropped=old[1] if old else "",
    )
