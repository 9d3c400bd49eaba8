"""The prompts of a log's own templates. One that is left in a record is not what that record decides."""

import re
from collections.abc import Iterable

_MOST_READ = 50_000
_END = r"(?<=[.!?])[*_]*+\s+|\n\s*\n|(?m:^[#=].*)"


def prompts_in(templates: Iterable[str]) -> frozenset[str]:
    """Each sentence of these texts. They are not parsed, since most commands would load a parser only for that."""
    sentences = (each for text in templates for each in re.split(_END, text[:_MOST_READ]))
    return frozenset(" ".join(each.split()).strip("-*_> ") for each in sentences)


def is_a_prompt(sentence: str | None, title: str, prompts: frozenset[str]) -> bool:
    """A template may be a copy of a real record. That record's own sentence has most words of its title."""
    if not sentence or sentence not in prompts:
        return False
    from adrtui.text.terms import terms_in

    subject = terms_in(title).keys()
    return len(subject & terms_in(sentence)) * 2 <= len(subject)
