"""`adr related` and `adr search`: the records that are closest to some words."""

import re
import sys

from adrtui.cli.context import Context
from adrtui.cli.listing import json_of
from adrtui.cli.streams import print_json, print_note, print_result
from adrtui.cli.styled import Line, match_lines, print_lines, record_line
from adrtui.model.errors import Misused, NotFound
from adrtui.model.related import Match

_NAMES_A_RECORD = r"(?i)(?:adr[- ]?)?\d++|\S*\.(?:md|adoc|rst)(?::\d++)?"
"""A number or a file that is not in the log is a slip, and not a title."""


def related(context: Context) -> None:
    from adrtui.publishing.related import related_json, related_view

    matches = _matches(context)
    if context.json:
        log = context.repository.log
        print_json([related_json(related_view(log, each), context.display) for each in matches])
    elif matches:
        # Where several logs are open, an id may stand for a record of each.
        place = context.display.place if len(context.repository.folders) > 1 else lambda record: ""
        print_lines([line for each in matches for line in match_lines(each, place=place(each.record))])
    else:
        print_note("No record shares a word with it.")


def _matches(context: Context) -> list[Match]:
    from adrtui.checks.related import related_to_page, related_to_record, related_to_text

    arguments, repository = context.arguments, context.repository
    has_words = arguments.title is not None or arguments.summary is not None
    if [bool(arguments.words), arguments.file is not None, has_words].count(True) != 1:
        raise Misused("Give a record, or --file, or --title and --summary: adr related --title 'Cache prices'")
    if arguments.limit < 1:
        raise Misused("--limit is how many records to list, and is at least 1.")
    repository.require_log()
    if typed := " ".join(arguments.words):
        named = context.named(typed)
        if repository.log.candidates(named) or re.fullmatch(_NAMES_A_RECORD, named):
            return related_to_record(repository, repository.find(named), arguments.limit)
        return related_to_text(repository, typed, "", arguments.limit)
    if has_words:
        return related_to_text(repository, arguments.title or "", arguments.summary or "", arguments.limit)
    if (text := context.read_file(arguments.file)) is None:
        raise NotFound(f"The draft {arguments.file} was not found. Check the path.")
    return related_to_page(repository, context.path_from_root(arguments.file), text, arguments.limit)


def search(context: Context) -> None:
    """A script gets exactly what it asked for. A person gets the nearest thing, and is told."""
    from adrtui.checks.search import search_records
    from adrtui.rules.search import readable_snippet, snippet, words_of

    if not context.arguments.words:
        raise Misused("Give something to search for: adr search cache tag:pricing")
    repository, query = context.repository, " ".join(context.arguments.words)
    is_for_a_person = sys.stdout.isatty() and not context.json and not context.arguments.no_input
    found = search_records(repository, query, any_word=bool(context.arguments.any))
    if not found and is_for_a_person and (found := search_records(repository, query, any_word=True)):
        print_note("No record has all of those words. These have some of them:")
    elif not found:
        can_widen = not context.arguments.any and not is_for_a_person and len(words_of(query)) > 1
        print_note("No record matches all of that." + (" --any does not need every word." if can_widen else ""))
    if not context.json and not is_for_a_person:
        if found:
            print_result("\n".join(map(context.display.place, found)))
        return
    texts = ((each, repository.text_or_empty(each.path)) for each in found)
    if context.json:
        print_json([json_of(context, each) | {"snippet": snippet(text, each.title, query)} for each, text in texts])
    elif hits := [(each, readable_snippet(text, each, query)) for each, text in texts]:
        lines = [(record_line(record), *([Line(hit, "dim", indent=2)] if hit else [])) for record, hit in hits]
        print_lines([line for each in lines for line in each])
