"""Saying which files a record covers."""

import posixpath
from collections.abc import Sequence
from functools import partial

from adrtui.flows.engine.flow import DECLINED, Flow, Outcome
from adrtui.flows.engine.record_planner import RecordPlanner
from adrtui.flows.questions import approved
from adrtui.formats.record.document import Document
from adrtui.model.code import pattern_of
from adrtui.model.errors import AlreadyExists, Error, Misused, Outside, OverLimit, Unproved
from adrtui.model.record import RETIRED
from adrtui.model.steps import Form, FormField, Hints
from adrtui.repository.repository import Repository
from adrtui.rules.coverage import covered, matching, starting_with
from adrtui.text.plain import counted, listed

_RECORDS_ASKED = 30
"""How many of the latest records are looked at for the form of a scope."""
_COMPLETIONS = 30


def scope(wanted: str, repository: Repository) -> Flow:
    """Add globs to a record's scope."""
    from adrtui.formats.record.scope import read_scope

    record = repository.find(wanted)
    planner = RecordPlanner(repository, f"Scope {record.id}")
    document = planner.open(record)
    field = scope_field(repository)._replace(required=True, flag="GLOB")
    answer = yield Form("files", f"Which files does {record.label} cover?", (field,))
    globs = plain_globs(answer["scope"])
    scoped, dropped = with_scope(repository, repository.folder_of(record), document, globs)
    if scoped.text == document.text:
        raise AlreadyExists(f"The scope of {record.id} already has {listed(globs)}.")
    planner.intent.drop(record.path, dropped)
    planner.put(record.path, scoped.text)
    before, after = (covered(read_scope(each), repository.tree.all_files()) for each in (document, scoped))
    planner.notes += unmatched(repository, globs)
    for glob in globs:
        if (
            not glob.startswith("!")
            and (files := matching(glob, repository.tree.all_files()))
            and after.keys().isdisjoint(files)
        ):
            planner.note(
                f"An exclusion in the record's scope still leaves out all of {glob}. Edit the record to lift it."
            )
    if record.status in RETIRED:
        planner.note(f"{record.id} is {record.status_word}, so only `adr for --all` lists it for these files.")
    count = f"Its scope covers {counted(len(after), 'file')}" + (
        f", and not {len(before)}" if before and len(before) != len(after) else ""
    )
    if not (yield from approved(planner, f"Add {listed(globs)} to the scope of {record.id}? {count}.")):
        return DECLINED
    return Outcome(record.id, record.path, (f"The scope of {record.id} now has {listed(globs)}. {count}.",))


def scope_field(repository: Repository) -> FormField:
    hint = "such as src/cart/**"
    hints = partial(_hints, repository)
    return FormField("scope", "Files it covers", "globs", hint=hint, flag="--scope", check=plain_globs, hints=hints)


def plain_globs(typed: Sequence[str]) -> list[str]:
    """Each glob once, without `./`. One that could not be written, or that leaves the repository, is refused."""
    globs = []
    for each in typed:
        mark = "!" if each.startswith("!") else ""
        glob = posixpath.normpath(each.removeprefix("!"))
        if not each.isprintable() or "`" in each or each == "!":
            raise Misused(f"“{each}” is not a glob. Write a path, with * or ** where any name will do.")
        if f"{glob}/".startswith(("../", "/")):
            raise Outside(f"{each} is outside the repository. Name a path inside it.")
        if "{" in glob:
            _require_few_alternatives(glob)
        globs.append(mark + ("**" if glob == "." else glob))
    return list(dict.fromkeys(globs))


def _require_few_alternatives(glob: str) -> None:
    from adrtui.text.globs import TooManyAlternatives, glob_matcher

    try:
        glob_matcher(glob)
    except TooManyAlternatives as error:
        raise OverLimit(str(error)) from None


def with_scope(repository: Repository, log: str, document: Document, globs: Sequence[str]) -> tuple[Document, str]:
    """A record with those of the globs that it lacks, and the words that gave way. The result is read back."""
    from adrtui.formats.record.scope import declared_patterns
    from adrtui.formats.record.scope_edits import ScopeForm, form_of, with_globs

    def stated(each: Document) -> set[str]:
        return {pattern.written for pattern in declared_patterns(each)}

    before = stated(document)
    latest = repository.records_in(log)[::-1][:_RECORDS_ASKED] if log in repository.folders else []
    forms = (form_of(repository.document_or_empty(each.path)) for each in latest)
    usual = next(filter(None, forms), ScopeForm())
    scoped, dropped = with_globs(document, [each for each in globs if each not in before], usual)
    if stated(scoped) != before.union(globs):
        raise Unproved(document.path, "would not be read as having that scope")
    return scoped, dropped


def unmatched(repository: Repository, globs: Sequence[str]) -> list[str]:
    """A glob may be meant for files that are yet to be written, so this only warns."""
    files = repository.tree.all_files() if globs else []
    return [f"{each} matches no file yet." for each in globs if not matching(each.removeprefix("!"), files)]


def _count(repository: Repository, globs: Sequence[str]) -> str:
    patterns = [pattern_of(each) for each in globs]
    files = repository.tree.all_files()
    if all(each.excludes for each in patterns):
        left_out = covered([each._replace(excludes=False) for each in patterns], files)
        return f"That leaves out {counted(len(left_out), 'file')}"
    return f"That matches {counted(len(covered(patterns, files)), 'file')}"


def _hints(repository: Repository, typed: Sequence[str], unfinished: str) -> Hints:
    """How many files the globs match, and the paths that the last one may go on to."""
    start = unfinished.removeprefix("!")
    mark = unfinished.removesuffix(start) if start else unfinished
    paths = starting_with(start, repository.tree.all_files())
    # A folder is offered as a whole, and its files once it has been typed.
    names = dict.fromkeys(path[: path.find("/", len(start)) + 1 or None] for path in paths)
    completions = tuple(mark + name for name in names if name != start)[:_COMPLETIONS]
    try:
        globs = plain_globs(typed)
    except Error as refusal:
        return Hints((), str(refusal))
    if len(globs) > 1 and not completions and (slips := unmatched(repository, globs)):
        return Hints((), slips[0].rstrip("."))
    return Hints(completions, _count(repository, globs) if globs else "")
