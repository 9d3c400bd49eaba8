"""Answering a question from what was given, and prefilling one that a person must answer."""

from textwrap import indent
from typing import Any

from adrtui.model.code import split_globs
from adrtui.model.errors import Misused, NeedsAnswer, OpenQuestion
from adrtui.model.messages import Display
from adrtui.model.steps import (
    Answers,
    Approve,
    Choose,
    Draft,
    Form,
    FormField,
    Grid,
    Option,
    Pause,
    Question,
    Visit,
    worded,
)
from adrtui.system.config import flattened

UNANSWERED = object()


def by_question_key(table: Answers) -> dict[str, Any]:
    """An answers file's values, with `on-conflict` as `on_conflict`. The hyphens of a dotted key are its own."""
    return {key if "." in key else key.replace("-", "_"): value for key, value in flattened(table)}


def field_value(field: FormField, value: Any) -> Any:
    """A value from a widget, a prompt, a flag or TOML, as the field's own kind."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    if isinstance(value, dict):
        raise Misused(f"“{field.key}” cannot be a table. Give text or a list.")
    items = [str(each) for each in (value if isinstance(value, list | tuple) else [] if value is None else [value])]
    if field.kind == "globs":
        # An item of a list is one glob already, and a file's name may hold a comma.
        return (
            [each.strip() for each in items if each.strip()]
            if isinstance(value, list)
            else split_globs("\n".join(items))
        )
    if field.kind in ("words", "many", "lines"):
        separator = "\n" if field.kind == "lines" else ","
        return [part.strip() for item in items for part in item.split(separator) if part.strip()]
    text = "\n".join(items).strip()
    return (
        text.lower() if field.kind == "choice" and any(each.value == text.lower() for each in field.options) else text
    )


def checked(form: Form, values: Answers) -> dict[str, Any]:
    return {field.key: checked_field(field, values.get(field.key, field.default)) for field in form.fields}


def checked_field(field: FormField, typed: Any) -> Any:
    """The value as the field's own kind. One that will not do is refused."""
    value, allowed = field_value(field, typed), [option.value for option in field.options]
    if field.required and not value:
        raise Misused(f"{field.label} is required.")
    if field.kind == "choice" and value and value not in allowed:
        raise Misused(
            f"“{value}” is not a choice for {field.flag or field.key}. Use one of {', '.join(filter(None, allowed))}."
        )
    if field.check:
        field.check(value)
    return value


def from_given(step: Pause, given: Answers, guided: bool, dry_run: bool) -> Any:
    """The answer that needs no person, or UNANSWERED."""
    if isinstance(step, Form):
        open_fields = [field for field in step.fields if field.key not in given and field.kind != "fixed"]
        stops = open_fields if guided else [field for field in open_fields if field.required and not field.default]
        return UNANSWERED if stops else checked(step, given)
    if isinstance(step, Choose):
        value = given.get(step.key, given.get(step.shared_key, None if guided else step.default))
        return UNANSWERED if value is None else _option(step, value)
    if isinstance(step, Approve):
        if step.key in given and step.flag != "--yes":
            return _option(step, given[step.key])
        confirmed = given.get("yes") and step.flag in ("", "--yes")
        return "yes" if dry_run or confirmed or not (step.flag or guided) else UNANSWERED
    if isinstance(step, Grid):
        return _scores(step, given[step.key]) if step.key in given else UNANSWERED if guided else step.scores
    if isinstance(step, Draft) and (step.key in given or not guided):
        text = given.get(step.key)
        return {"base": step.base, "text": text if isinstance(text, str) and "\n" in text else step.text}
    return UNANSWERED


def from_history(step: Pause, answer: Any) -> Any:
    """An earlier answer, or UNANSWERED if it does not fit the question, as one from a stored draft may not."""
    if isinstance(step, Form) and isinstance(answer, dict):
        values = {field.key: field_value(field, answer.get(field.key, field.default)) for field in step.fields}
        return values if all(values[field.key] for field in step.fields if field.required) else UNANSWERED
    if isinstance(step, Choose | Approve):
        is_free = isinstance(step, Choose) and step.takes_any_text and isinstance(answer, str)
        return answer if is_free or answer in [option.value for option in step.options] else UNANSWERED
    fits = isinstance(step, Visit) or _fits_a_grid(step, answer) or _fits_a_draft(step, answer)
    return answer if fits else UNANSWERED


def _fits_a_grid(step: Pause, rows: Any) -> bool:
    if not isinstance(step, Grid) or not isinstance(rows, list | tuple):
        return False
    sound = [row for row in rows if isinstance(row, list | tuple) and all(isinstance(cell, str) for cell in row)]
    return len(sound) == len(rows) and list(map(len, sound)) == list(map(len, step.scores))


def _fits_a_draft(step: Pause, answer: Any) -> bool:
    is_a_table = isinstance(step, Draft) and isinstance(answer, dict)
    return is_a_table and all(isinstance(answer.get(key), str) for key in ("base", "text"))


def _option(step: Choose | Approve, value: Any) -> str:
    chosen = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    values = [option.value for option in step.options]
    if found := [each for each in values if each.lower() == chosen.lower()]:
        return found[0]
    if isinstance(step, Choose) and step.takes_any_text:
        return chosen
    raise Misused(f"“{chosen}” does not answer “{step.key}”. Use one of {', '.join(values)}.")


def _scores(step: Grid, rows: Any) -> list[list[str]]:
    from adrtui.formats.record.pugh import SCORES, score_of

    sound = isinstance(rows, list) and all(isinstance(row, list) and len(row) == len(step.options) for row in rows)
    scores = [[score_of(str(cell)) or "" for cell in row] for row in rows] if sound else []
    if len(scores) != len(step.criteria) or any(cell not in SCORES for row in scores for cell in row):
        raise Misused(
            f'“{step.key}” needs {len(step.criteria)} rows of {len(step.options)} scores, each -1, 0, 1 or "?".'
        )
    return scores


def prefilled(step: Pause, given: Answers, typed_before: Any, guided: bool) -> Pause:
    """The question as a person sees it, holding what they gave or typed before."""
    if isinstance(step, Form):
        values = {
            **{each.key: each.suggested for each in step.fields if each.suggested},
            **given,
            **(typed_before if isinstance(typed_before, dict) else {}),
        }
        fields = [each for each in step.fields if guided or each.required] or step.fields
        return step._replace(
            fields=tuple(each._replace(default=_shown(each, values.get(each.key, each.default))) for each in fields)
        )
    if isinstance(step, Grid) and _fits_a_grid(step, typed_before):
        return step._replace(scores=tuple(map(tuple, typed_before)))
    if isinstance(step, Draft) and _fits_a_draft(step, typed_before):
        from adrtui.formats.record.drafting import rebase

        return step._replace(text=rebase(step.path, typed_before["base"], typed_before["text"], step.base))
    return step


def _shown(field: FormField, value: Any) -> Any:
    """A table fits no field, but must not keep the form from being shown."""
    return field_value(field, list(value.values()) if isinstance(value, dict) else value)


def needs_answer(step: Question, display: Display, in_python: bool = False) -> NeedsAnswer:
    """What a script is told when it meets a question: its words, and the key and the flag that answer it."""
    step = worded(step, display)
    lines = []
    for panel in step.panels:
        if panel.text:
            lines += [str(panel.title), indent(str(panel.text), "  ")]
    lines.append(str(step.question))
    key, options = step.key, tuple[Option, ...]()
    if isinstance(step, Form):
        required = [field for field in step.fields if field.required]
        flag = " and ".join(field.flag for field in required if field.flag)
        how = " and ".join(field.flag or f"“{field.key}” in --answers" for field in required) or "other values"
        if required:
            key, options = required[0].key, required[0].options
    elif isinstance(step, Choose | Approve):
        flag, options = step.flag, step.options
        lines += [f"  {option.label}" for option in options]
        how = flag or f"“{key}” in --answers"
    else:
        flag, how = "", "a revised --summary or --section"
    if in_python:
        lines.append(f"Nothing was written. Give “{key}” in `answers`.")
    else:
        lines.append(f"Nothing was written. Answer with {how}, or run this on a terminal.")
    question = OpenQuestion(key, str(step.question), tuple(option.value for option in options), flag or None)
    return NeedsAnswer("\n".join(lines), question)
