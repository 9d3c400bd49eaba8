"""Each kind of question as questionary prompts, on stderr. Escape goes back."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from textwrap import fill
from typing import Any

import questionary
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, ThreadedCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.output import create_output

from adrtui.cli.context import Context
from adrtui.cli.streams import print_note
from adrtui.flows.engine.answers import field_value
from adrtui.formats.record.drafting import joined, parts_of
from adrtui.formats.record.pugh import SCORES
from adrtui.model.errors import Error
from adrtui.model.messages import Words
from adrtui.model.steps import Approve, Choose, Draft, Form, FormField, Grid, Hints, Option, Question
from adrtui.publishing.results import unified_diff
from adrtui.system.signals import stopping_between_callbacks, terminal_restored
from adrtui.text.plain import printable

_Validator = Callable[[Any], bool | str]
"""Returns True for a good answer, and otherwise what is wrong with it."""
Remember = Callable[[Any], None]
"""Is told what is typed so far, after each key."""
_OPTIONS_LISTED = 12
_form_keys: ContextVar[KeyBindings | None] = ContextVar("form_keys", default=None)
"""The keys that hold at every prompt of the form that is being asked."""


class Back(Exception):
    """Raised when the user presses Escape at a prompt."""


def _prompt(
    make: Callable[..., questionary.Question],
    message: Words,
    back: bool = True,
    remember: Remember | None = None,
    more_keys: KeyBindings | None = None,
    **options: Any,
) -> Any:
    """Show one questionary prompt and return its answer. With `back`, Escape raises `Back`."""
    question = make(printable(str(message)), output=create_output(sys.stderr), **options)
    application = question.application
    if remember:
        application.current_buffer.on_text_changed += lambda buffer: remember(buffer.text)
    keys = more_keys or KeyBindings()

    @keys.add("escape", filter=back)
    def go_back(event: KeyPressEvent) -> None:
        event.app.exit(exception=Back())

    application.key_bindings = merge_key_bindings([application.key_bindings or keys, _form_keys.get() or keys, keys])
    application.ttimeoutlen = application.timeoutlen = 0.1
    with terminal_restored(), stopping_between_callbacks():
        return question.unsafe_ask()


def select(message: Words, options: tuple[Option, ...], default: str = "", back: bool = True) -> str:
    """Where the options have keys in the app, the same keys move to them here, and Enter takes one."""
    has_keys = all(each.hotkey for each in options)
    choices = [
        questionary.Choice(printable(str(each.label)), each.value, shortcut_key=has_keys and each.hotkey)
        for each in options
    ]
    chosen = next((each for each in choices if each.value == default), None)
    keys: dict[str, Any] = {"use_shortcuts": has_keys, "use_jk_keys": not has_keys}
    if has_keys:
        keys["more_keys"] = _deaf_within_a_word([each.hotkey for each in options if each.value != default])
    instruction = f"({'a letter or ' * has_keys}arrows, then Enter{'; Esc: back' * back})"
    return str(
        _prompt(questionary.select, message, back, choices=choices, default=chosen, instruction=instruction, **keys)
    )


def _deaf_within_a_word(hotkeys: list[str]) -> KeyBindings:
    """Somebody who types "not yet" does not mean the `y` in it. Backspace starts afresh.

    The default's key is not among the `hotkeys`, so the answer that writes nothing can always be given.
    """
    keys = KeyBindings()
    is_in_a_word = False

    @keys.add("<any>")
    @keys.add("backspace")
    def note_other_key(event: KeyPressEvent) -> None:
        nonlocal is_in_a_word
        is_in_a_word = event.data.isprintable()

    for hotkey in hotkeys:
        keys.add(hotkey, filter=Condition(lambda: is_in_a_word), eager=True)(note_other_key)
    return keys


def _text(message: str, default: str, validate: _Validator, remember: Remember | None = None, **more: Any) -> str:
    checked: dict[str, Any] = {"validate": validate, "validate_while_typing": False}
    return str(_prompt(questionary.text, message, True, remember, default=default, **checked, **more))


def ask(context: Context, step: Question, remember: Remember) -> Any:
    for panel in step.panels:
        print_note(f"\n{panel.title}\n" + "\n".join(f"  {line}" for line in str(panel.text).split("\n")))
    if isinstance(step, Approve):
        print_note(unified_diff(step.plan, context.display))
        return select(step.question, step.options, default="no")
    if isinstance(step, Choose):
        return select(step.question, step.options)
    print_note(f"\n{step.question}")
    if isinstance(step, Form):
        return _form(step, remember)
    if isinstance(step, Grid):
        return _grid(step)
    return _draft(context, step, remember)


def _form(form: Form, remember: Remember) -> dict[str, Any]:
    values = {field.key: field.default for field in form.fields}
    fields = [field for field in form.fields if field.kind != "fixed" and (field.default or not field.is_rare)]
    for field in form.fields:
        if field.kind == "fixed":
            print_note(f"  {field.label}: {field.default}")

    def remember_field(field: FormField, typed: Any) -> None:
        remember(values | {field.key: field_value(field, typed)})

    at = 0
    with _offering([field for field in form.fields if field.kind != "fixed" and field not in fields], fields):
        while at < len(fields):
            field = fields[at]
            try:
                values[field.key] = _field(field, values[field.key], partial(remember_field, field))
                remember(values)
                at += 1
            except Back:
                if at == 0:
                    raise
                at -= 1
    return values


@contextmanager
def _offering(hidden: list[FormField], asked: list[FormField]) -> Iterator[None]:
    """Let Ctrl-T move the hidden fields to the end of those that are asked."""
    keys = KeyBindings()

    @keys.add("c-t")
    def add_them(event: KeyPressEvent) -> None:
        if hidden:
            run_in_terminal(partial(print_note, f"  Added at the end: {'; '.join(each.label for each in hidden)}."))
            asked.extend(hidden)
            hidden.clear()

    if hidden:
        print_note("  Ctrl-T asks for more fields.")
    token = _form_keys.set(keys)
    try:
        yield
    finally:
        _form_keys.reset(token)


def _field(field: FormField, value: Any, remember: Remember) -> Any:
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
    if field.about:
        print_note(f"\n{label}\n{fill(field.about, 76, initial_indent='  ', subsequent_indent='  ')}")
        label = field.label.partition(" — ")[0]
    if field.kind == "choice":
        return select(label, field.options, value)
    if field.kind == "many":
        return _checkboxes(label, field.options, value, validate)
    if field.kind == "lines":
        return _lines(label, value, validate, remember)
    if field.kind == "pick" and field.options:
        # Completions are parsed as markup by questionary, so the options are listed instead.
        listed = "; ".join(str(each.label) for each in field.options[:_OPTIONS_LISTED])
        more = " …" if len(field.options) > _OPTIONS_LISTED else ""
        print_note(f"  {listed}{more}")
    text = ", ".join(value) if field.kind in ("words", "globs") else value
    if field.hints:
        completer = ThreadedCompleter(_Completer(field.hints))
        label = f"{field.label} ({field.hint}; Tab completes)"
        answer = field_value(field, _text(label, printable(text), validate, remember, completer=completer))
        if remark := field.hints(answer, "").remark:
            print_note(f"  {remark}.")
        return answer
    return field_value(field, _text(label, printable(text), validate, remember))


class _Completer(Completer):
    """Completes the last item of a list that is typed with commas."""

    def __init__(self, hints: Callable[[Sequence[str], str], Hints]) -> None:
        self._hints = hints

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        unfinished = document.text_before_cursor.rpartition(",")[2].lstrip()
        for each in self._hints((), unfinished).completions:
            yield Completion(printable(each), -len(unfinished))


def _checkboxes(label: str, options: tuple[Option, ...], ticked: list[str], validate: _Validator) -> Any:
    if not options:
        return []
    choices = [
        questionary.Choice(printable(str(each.label)), each.value, checked=each.value in ticked) for each in options
    ]
    return _prompt(questionary.checkbox, label, choices=choices, validate=validate, instruction="(Space ticks)")


def _lines(label: str, old: list[str], validate: _Validator, remember: Remember) -> list[str]:
    """Ask for one line at a time. Emptying an old line drops it, and an empty new line ends the list."""
    lines: list[str] = []

    def remember_line(later: list[str], typed: str) -> None:
        remember([*lines, typed, *later])

    for at in range(1000):
        default = printable(old[at]) if at < len(old) else ""
        line = _text(
            f"{label} [{len(lines) + 1}; empty ends]", default, validate, partial(remember_line, old[at + 1 :])
        )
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


def _draft(context: Context, draft: Draft, remember: Remember) -> dict[str, str]:
    def remember_text(text: str) -> None:
        remember({"base": draft.base, "text": text})

    text, name = draft.text, draft.path.rpartition("/")[2]
    print_note(text)
    while True:
        remember_text(text)
        options = (
            Option("go", "Continue"),
            Option("section", "Edit a section"),
            Option("editor", "Open it in the editor"),
        )
        choice = select("The draft", options)
        if choice == "go":
            return {"base": draft.base, "text": text}
        try:
            if choice == "section":
                text = _edit_section(draft.path, text, remember_text)
            else:
                text, warning = context.editor.edit_text(text, name)
                if warning:
                    print_note(warning)
        except Back:
            continue
        except Error as refusal:
            print_note(str(refusal))


def _edit_section(path: str, text: str, remember: Remember) -> str:
    parts = parts_of(path, text)
    options = tuple(Option(str(at), part.name) for at, part in enumerate(parts))
    at = int(select("Which section?", options))

    def with_body(body: str) -> str:
        return joined([*parts[:at], parts[at].with_body(body), *parts[at + 1 :]]) if body.strip() else text

    def remember_body(body: str) -> None:
        remember(with_body(body))

    written = printable(parts[at].written)
    return with_body(_prompt(questionary.text, parts[at].name, remember=remember_body, default=written, multiline=True))
