"""The prompt face: each question as questionary prompts, on stderr. Escape goes back."""

import sys
from collections.abc import Callable
from typing import Any

import questionary
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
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

_Validator = Callable[[Any], bool | str]
"""Returns True for a good answer, and otherwise what is wrong with it."""
_OPTIONS_LISTED = 12


class Back(Exception):
    """Raised when the user presses Escape at a prompt."""


def ask_all(context: Context, session: Session, print_notes: Callable[[], None], resumable: bool) -> None:
    """Prompt for each of the session's questions until it ends.

    Ctrl-C leaves the tree as it was, even after an approval. With `resumable`, it keeps what was typed as a draft.
    """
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
    if "title" in session.transcript.given:
        return
    draft = unfinished_draft(session.repository)
    if not draft:
        return
    options = (Option("yes", "Resume it"), Option("no", "Start a new one in its place"))
    if _select(f"There is an unfinished draft, “{draft.title}”.", options, back=False) == "yes":
        session.resume(draft.transcript)


def _prompt(make: Callable[..., questionary.Question], message: Words, back: bool = True, **options: Any) -> Any:
    """Show one questionary prompt and return its answer. With `back`, Escape raises `Back`."""
    question = make(printable(str(message)), output=create_output(sys.stderr), **options)
    application = question.application
    keys = KeyBindings()

    @keys.add("escape", filter=back)
    def go_back(event: KeyPressEvent) -> None:
        event.app.exit(exception=Back())

    application.key_bindings = merge_key_bindings([application.key_bindings or keys, keys])
    application.ttimeoutlen = application.timeoutlen = 0.1
    return question.unsafe_ask()


def _select(message: Words, options: tuple[Option, ...], default: str = "", back: bool = True) -> str:
    choices = [questionary.Choice(printable(str(each.label)), each.value) for each in options]
    chosen = next((each for each in choices if each.value == default), None)
    instruction = "(Esc: back)" if back else " "
    return str(_prompt(questionary.select, message, back, choices=choices, default=chosen, instruction=instruction))


def _text(message: str, default: str, validate: _Validator) -> str:
    return str(_prompt(questionary.text, message, default=default, validate=validate, validate_while_typing=False))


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
    if isinstance(step, Grid):
        return _grid(step)
    return _draft(context, session, step)


def _form(session: Session, form: Form) -> dict[str, Any]:
    values = {field.key: field.default for field in form.fields}
    fields = [field for field in form.fields if field.kind != "fixed"]
    for field in form.fields:
        if field.kind == "fixed":
            print_note(f"  {field.label}: {field.default}")
    at = 0
    while at < len(fields):
        field = fields[at]
        try:
            values[field.key] = _field(field, values[field.key])
            session.remember_typed(values)
            at += 1
        except Back:
            if at == 0:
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
        return _checkboxes(label, field.options, value, validate)
    if field.kind == "lines":
        return _lines(label, value, validate)
    if field.kind == "pick" and field.options:
        # Completions are parsed as markup by questionary, so the options are listed instead.
        listed = "; ".join(str(each.label) for each in field.options[:_OPTIONS_LISTED])
        more = " …" if len(field.options) > _OPTIONS_LISTED else ""
        print_note(f"  {listed}{more}")
    text = ", ".join(value) if field.kind == "words" else value
    return field_value(field, _text(label, printable(text), validate))


def _checkboxes(label: str, options: tuple[Option, ...], ticked: list[str], validate: _Validator) -> Any:
    if not options:
        return []
    choices = [
        questionary.Choice(printable(str(each.label)), each.value, checked=each.value in ticked) for each in options
    ]
    return _prompt(questionary.checkbox, label, choices=choices, validate=validate, instruction="(Space ticks)")


def _lines(label: str, old: list[str], validate: _Validator) -> list[str]:
    """Ask for one line at a time. Emptying an old line drops it, and an empty new line ends the list."""
    lines: list[str] = []
    for at in range(1000):
        default = printable(old[at]) if at < len(old) else ""
        line = _text(f"{label} [{len(lines) + 1}; empty ends]", default, validate)
        if line.strip():
            lines.append(line)
        elif at >= len(old):
            break
    return lines


def _grid(grid: Grid) -> list[list[str]]:
    def validate(text: str) -> bool | str:
        scores = text.split()
        if len(scores) == len(grid.options) and all(each in (*SCORES, "1") for each in scores):
            return True
        return f"Give {len(grid.options)} of -1, 0, +1 and ?, with spaces between."

    rows = []
    for criterion, old in zip(grid.criteria, grid.scores, strict=True):
        row = _text(f"{criterion} ({' / '.join(grid.options)})", " ".join(old), validate)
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
            if choice == "section":
                text = _edit_section(draft.path, text)
            else:
                text = context.editor.edit_text(text, draft.path.rpartition("/")[2])
        except Back:
            continue
        except Error as refusal:
            print_note(str(refusal))


def _edit_section(path: str, text: str) -> str:
    parts = parts_of(path, text)
    options = tuple(Option(str(at), part.name) for at, part in enumerate(parts))
    at = int(_select("Which section?", options))
    body = _prompt(questionary.text, parts[at].name, default=printable(parts[at].written), multiline=True)
    if body.strip():
        parts[at] = parts[at].with_body(body)
    return joined(parts)
