"""Reading what a record decides, and what it says of the code."""

from adrtui.formats.assertions import parts_of
from adrtui.formats.record.classes import read_classes
from adrtui.formats.record.decision import deciding_sentence
from adrtui.formats.record.document import Document
from adrtui.formats.record.facts import confirmation_of
from adrtui.formats.record.mentions import read_mentions
from adrtui.formats.record.scope import declared_patterns, read_scope
from adrtui.model.code import Pattern, Reach


def read_reach(document: Document) -> Reach:
    assertions, _, _ = confirmation_of(document)
    globs = ((parts_of(assertion)[2], line) for assertion, line in assertions)
    # A path that the scope declares is not also one that the record happens to name.
    declared = {pattern.line for pattern in declared_patterns(document)}
    return Reach(
        decision=deciding_sentence(document),
        scope=read_scope(document),
        confirmed=tuple(Pattern(glob, line) for glob, line in globs if glob),
        mentions=tuple(each for each in read_mentions(document) if each.line not in declared),
        classes=read_classes(document),
    )
