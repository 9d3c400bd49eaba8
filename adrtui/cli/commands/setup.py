"""demo, trust, config and help."""

import os
import tempfile
from collections.abc import Iterator
from typing import Any

from adrtui.cli.context import Context, print_json, print_note, print_result
from adrtui.cli.parser import overview, parser_for, require_command
from adrtui.repository.repository import Repository


def show_help(context: Context) -> None:
    for name in context.arguments.words[:1]:
        require_command(name)
    print_result(
        parser_for(context.arguments.words[0]).format_help().rstrip() if context.arguments.words else overview()
    )


def demo(context: Context) -> int:
    from adrtui.cli.listing import print_records
    from adrtui.flows.demo import demo_files, demo_script
    from adrtui.repository.discovery import Request
    from adrtui.writing.sample import write_sample

    # These would point the sample at the user's own files.
    for name in ("DECISIONS_DIR", "ARCH_INDEX", "ADR_TEMPLATE", "VALIDATE_BIN"):
        os.environ.pop(name, None)
    style = context.arguments.style or "madr"
    script = demo_script(style)
    with tempfile.TemporaryDirectory(prefix="adr-demo-") as scratch:
        folder = os.path.join(os.path.realpath(scratch), script["name"])
        os.makedirs(os.path.join(folder, ".git"))
        files = demo_files(style, folder, Repository(Request(folder)).iso_today)
        os.rmdir(os.path.join(folder, ".git"))
        if target := context.arguments.to:
            if not context.arguments.dry_run:
                write_sample(os.path.join(context.cwd, target), files)
            changes = [{"path": f"{target}/{path}", "action": "create"} for path in files]
            listed = "\n".join(each["path"] for each in changes) if context.arguments.dry_run else target
            print_json({"id": None, "path": target, "changes": changes, "notes": []}) if context.json else print_result(
                listed
            )
            return 0
        write_sample(folder, files)
        os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        repository = context.repository = Repository(Request(folder))
        context.cwd = context.root = folder
        if not context.on_terminal:
            print_records(context, repository, repository.log.records, table=True)
            return 0
        from adrtui.tui.launch import launch

        return launch(
            repository,
            context.display,
            greeting=script.get("tour", "A sample, deleted when you quit. Try t to triage, or a on a proposal."),
        )


def trust(context: Context) -> None:
    from adrtui.checks.named_commands import named_commands
    from adrtui.system.trust import grant, is_trusted, named_files

    repository = context.repository
    commands = [each for each in named_commands(repository) if each.from_repository]
    for command in commands:
        files = named_files(repository, command)
        print_note(
            f"{command.purpose}: {command.command_line}"
            + (f"\n  covers {', '.join(files)}" if files else "")
            + ("\n  (trusted already)" if is_trusted(repository, command) else "")
        )
    granted = bool(commands) and not context.arguments.dry_run
    if granted and context.can_ask and not context.arguments.yes:
        from adrtui.cli.prompts import confirm

        granted = confirm("Let adr run these in this repository?")
    for command in commands if granted else ():
        grant(repository, command)
    print_note(
        "Trusted, until one of them or of its files changes."
        if granted
        else "Nothing was trusted."
        if commands
        else "This repository names no command."
    )
    if context.json:
        print_json(
            {
                "commands": [
                    {"purpose": each.purpose, "command": each.arguments, "trusted": is_trusted(repository, each)}
                    for each in commands
                ]
            }
        )


def config(context: Context) -> None:
    rows = list(_settings(context))
    if context.json:
        print_json({key: value for key, value, _ in rows} | {"sources": {key: source for key, _, source in rows}})
    else:
        print_result(
            "\n".join(
                f"{key:<24} {'(none)' if value in (None, '', []) else value}  [{source}]" for key, value, source in rows
            )
        )


def _settings(context: Context) -> Iterator[tuple[str, Any, str]]:
    from adrtui.formats.learning import heading_for, status_form
    from adrtui.formats.record.document import Document
    from adrtui.system.config import KEYS

    repository = context.repository
    folder = next(iter(repository.folders), "") or repository.conventions("").style.folder
    conventions, sources = repository.conventions(folder), repository.config.sources
    template, index = conventions.template, repository.index(folder)
    template_source = context.display.words(template.source)
    model = Document(f"template{template.suffix}", template.text)
    learned = "learned from the records" if conventions.records else f"the {conventions.style.name} style"
    rows = [
        ("dir", context.display_path(folder), repository.found_by if repository.folders else "no log yet; the default"),
        *(
            [("logs", [context.display_path(each) for each in repository.all_folders], repository.found_by)]
            if len(repository.all_folders) > 1
            else []
        ),
        ("style", conventions.style.name, conventions.style_and_source[1]),
        ("template", template_source, "the project's own" if template.path else "built"),
        (
            "file_name",
            conventions.naming.file(1, "the-title", repository.iso_today),
            sources.get("prefix") or sources.get("width") or learned,
        ),
        ("prefix", conventions.naming.prefix, sources.get("prefix", learned)),
        ("width", conventions.naming.width, sources.get("width", learned)),
        (
            "heading",
            conventions.heading and heading_for(conventions.heading, 1) + "The title",
            sources.get("heading", learned),
        ),
        ("markup", model.markup.name, template_source),
        ("status_form", status_form(model), template_source),
        ("language", conventions.wording.language or model.language, learned),
        ("sections", [each.text for each in model.main_sections], template_source),
        (
            "index",
            index and context.display_path(index.path),
            sources.get("index", "generated by another tool" if index and index.generated else "search"),
        ),
        (
            "steps",
            [*conventions.style.steps, *repository.config["steps"]],
            sources.get("steps", f"the {conventions.style.name} style"),
        ),
        (
            "check.required_sections",
            list(conventions.required_sections),
            sources.get("check.required_sections", learned),
        ),
    ]
    yield from rows
    rest = [key for key in (*KEYS, *repository.config.values) if all(key != row[0] for row in rows)]
    yield from (
        (key, repository.config.values.get(key, KEYS.get(key, (str, ""))[1]), sources.get(key, "default"))
        for key in dict.fromkeys(rest)
    )
