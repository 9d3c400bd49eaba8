"""The prompt face: each question as questionary prompts, on stderr. Escape goes back."""

import sys
from collections.abc import Callable
from typing import Any

import questionary
from prompt_toolkit.key_binding import KeyBindings, merge_key_bindings
from prompt_toolkit.output import create_output

from adrtui.cli.context import Context, print_note
from adrtui.flows.engine.answers import field_value
from adrtui.flows.engine.session import Session
from adrtui.flows.new.resuming import keep_draft, settle_draft, unfinished_draft
from adrtui.formats.record.drafting import joined, parts_of
from adrtui.formats.record.pugh import SCORES
from adrtui.model.errors import Error
from adrtui.model.messages import Words
from adrtui.model.steps import Approve, Choose, Draft, Form, FormField, Grid, Option, Question, Visit, worded
from adrtui.publishing.results import unified_diff
from adrtui.text.plain import printable


class Back(Exception):
    pass


def ask_all(context: Context, session: Session, print_notes: Callable[[], None], resumable: bool) -> None:
    """Ctrl-C leaves the tree as it was, even after an approval, and keeps what was typed."""
    resumable = resumable and session.mode.guided
    try:
        if resumable:
            _offer_to_resume(session)
        while step := session.current:
            print_notes()
            try:
                if isinstance(step, Visit):
                    session.answer(_visit(context, step))
                else:
                    session.answer(_ask(context, session, worded(step, context.display)))
            except Back:
                if not session.can_go_back:
                    print_note("There is no step to go back to. Ctrl-C stops.")
                session.back()
            except Error as refusal:
                if not session.current:
                    if resumable and not session.written and keep_draft(session):
                        print_note("The draft is kept: `adr new` offers to resume it.")
                    raise
                print_note(context.display.words(refusal.message))
    except (KeyboardInterrupt, EOFError):
        session.abandon()
        kept = resumable and keep_draft(session)
        print_note("Nothing was written." + (" The draft is kept: `adr new` offers to resume it." if kept else ""))
        raise KeyboardInterrupt from None
    if resumable:
        settle_draft(session)


def confirm(question: str) -> bool:
    return _select(question, (Option("yes", "Yes"), Option("no", "No")), default="no", back=False) == "yes"


def _offer_to_resume(session: Session) -> None:
    if "title" not in session.transcript.given and (draft := unfinished_draft(session.repository)):
        options = (Option("yes", "Resume it"), Option("no", "Start a new one in its place"))
        if _select(f"There is an unfinished draft, “{draft.title}”.", options, back=False) == "yes":
            session.resume(draft.transcript)


def _run(make: Callable[..., questionary.Question], message: Words, back: bool = True, **options: Any) -> Any:
    question = make(printable(str(message)), output=create_output(sys.stderr), **options)
    keys, application = KeyBindings(), question.application
    keys.add("escape", filter=back)(lambda event: event.app.exit(exception=Back()))
    application.key_bindings = merge_key_bindings([application.key_bindings or keys, keys])
    application.ttimeoutlen = application.timeoutlen = 0.1
    return question.unsafe_ask()


def _select(message: Words, options: tuple[Option, ...], default: str = "", back: bool = True) -> str:
    choices = [questionary.Choice(printable(str(each.label)), each.value) for each in options]
    chosen = next((each for each in choices if each.value == default), None)
    return str(
        _run(
            questionary.select,
            message,
            back,
            choices=choices,
            default=chosen,
            instruction="(Esc: back)" if back else " ",
        )
    )


def _visit(context: Context, step: Visit) -> str:
    try:
        context.edit(step.path, step.line)
    except Error as refusal:
        print_note(str(refusal))
    return "done"


def _ask(context: Context, session: Session, step: Question) -> Any:
    for panel in step.panels:
        print_note(f"\n{panel.title}\n" + "\n".join(f"  {line}" for line in str(panel.text).split("\n")))
    if isinstance(step, Approve):
        print_note(unified_diff(step.plan, context.display))
        return _select(step.question, step.options, default="no")
    if isinstance(step, Choose):
        return _select(step.question, step.options)
    print_note(f"\n{step.question}")
    if isinstance(step, Form):
        return _form(session, step)
    return _grid(step) if isinstance(step, Grid) else _draft(context, session, step)


def _form(session: Session, form: Form) -> dict[str, Any]:
    values = {field.key: field.default for field in form.fields}
    fields, at = [field for field in form.fields if field.kind != "fixed"], 0
    for field in form.fields:
        if field.kind == "fixed":
            print_note(f"  {field.label}: {field.default}")
    while at < len(fields):
        try:
            values[fields[at].key] = _field(fields[at], values[fields[at].key])
            session.remember_typed(values)
            at += 1
        except Back:
            if not at:
                raise
            at -= 1
    return values


def _field(field: FormField, value: Any) -> Any:
    def validate(text: Any) -> bool | str:
        try:
            answer = field_value(field, text)
            if field.required and not answer:
                return f"{field.label} is required."
            if field.check:
                field.check(answer)
        except Error as refusal:
            return printable(" ".join(str(refusal).split()))
        return True

    label = field.label + (f" ({field.hint})" if field.hint else "")
    if field.kind == "choice":
        return _select(label, field.options, value)
    if field.kind == "many":
        choices = [
            questionary.Choice(printable(str(each.label)), each.value, checked=each.value in value)
            for each in field.options
        ]
        return (
            _run(questionary.checkbox, label, choices=choices, validate=validate, instruction="(Space ticks)")
            if choices
            else []
        )
    if field.kind == "lines":
        return _lines(label, value, validate)
    if field.kind == "pick" and field.options:
        # Completions are parsed as markup by questionary, so the options are listed instead.
        print_note(
            "  " + "; ".join(str(each.label) for each in field.options[:12]) + (" …" if len(field.options) > 12 else "")
        )
    text = ", ".join(value) if field.kind == "words" else value
    return field_value(
        field, _run(questionary.text, label, default=printable(text), validate=validate, validate_while_typing=False)
    )


def _lines(label: str, old: list[str], validate: Callable[[Any], bool | str]) -> list[str]:
    lines: list[str] = []
    for at in range(1000):
        default = printable(old[at]) if at < len(old) else ""
        line = _run(
            questionary.text,
            f"{label} [{len(lines) + 1}; empty ends]",
            default=default,
            validate=validate,
            validate_while_typing=False,
        )
        if not line.strip() and at >= len(old):
            break
        if line.strip():
            lines.append(line)
    return lines


def _grid(grid: Grid) -> list[list[str]]:
    rows = []
    for criterion, old in zip(grid.criteria, grid.scores, strict=True):

        def validate(text: str) -> bool | str:
            sound = len(text.split()) == len(grid.options) and all(each in (*SCORES, "1") for each in text.split())
            return sound or f"Give {len(grid.options)} of -1, 0, +1 and ?, with spaces between."

        row = _run(
            questionary.text,
            f"{criterion} ({' / '.join(grid.options)})",
            default=" ".join(old),
            validate=validate,
            validate_while_typing=False,
        )
        rows.append(["+1" if each == "1" else each for each in row.split()])
    return rows


def _draft(context: Context, session: Session, draft: Draft) -> dict[str, str]:
    text = draft.text
    print_note(text)
    while True:
        session.remember_typed({"base": draft.base, "text": text})
        options = (
            Option("go", "Continue"),
            Option("section", "Edit a section"),
            Option("editor", "Open it in the editor"),
        )
        choice = _select("The draft", options)
        if choice == "go":
            return {"base": draft.base, "text": text}
        try:
            text = (
                _edit_section(draft.path, text)
                if choice == "section"
                else context.editor.edit_text(text, draft.path.rpartition("/")[2])
            )
        except Back:
            continue
        except Error as refusal:
            print_note(str(refusal))


def _edit_section(path: str, text: str) -> str:
    parts = parts_of(path, text)
    at = int(_select("Which section?", tuple(Option(str(at), part.name) for at, part in enumerate(parts))))
    body = _run(questionary.text, parts[at].name, default=printable(parts[at].written), multiline=True)
    parts[at] = parts[at].with_body(body) if body.strip() else parts[at]
    return joined(parts)
