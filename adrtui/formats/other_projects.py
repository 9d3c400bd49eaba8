"""The words around a citation that say it is of another project's log."""

import re

from adrtui.text.patterns import lazy_pattern
from adrtui.text.spans import Span

_OTHER_PROJECT = lazy_pattern(
    r"""(?<![\w./-]) (?:
        (?!ADR-|\d) [\w.-]{2,40}+ / [\w.-]{2,60}+                     # acme/canteen ADR-0041
      | `? [a-z][a-z0-9]{1,30}+ (?:[-_][a-z0-9]{1,30}+){1,4}+ `? (?:'s|’s)  # billing-api's ADR-0007
      | ` [a-z][a-z0-9_-]{2,40}+ (?=`\ )                               # `canteen` ADR-0007
      | (?i: upstream|production|parent|external|their|sibling|legacy|platform|org|repo|repository )(?:'s|’s)?
    ) (?:`,|[`:])? \ [*`]{0,2} $""",
    re.VERBOSE,
)
_IN_OTHER_PROJECT = lazy_pattern(
    r"""[*`]{0,2} (?:\ ?\[\^?\w{1,20}+\])? \ \(? (?:
        (?:in|of|from) \  (?:the\ )? (?!this|our)
        (?: `? [\w.-]{2,40}+ / [\w.-]{2,60}+ (?!/) (?<!\.md) | \S{2,60}+ \ repo )   # in acme/canteen
      | of\ the\ [A-Z]\w{1,30}+ \ [A-Z]                                           # of the Canteen Platform
    )""",
    re.VERBOSE,
)


def other_project(text: str, cited: Span) -> str:
    """The words that say a citation is of another project's log, if there are any."""
    before = text[max(0, cited.start - 110) : cited.start]
    found = _OTHER_PROJECT.search(before) or _IN_OTHER_PROJECT.match(text, cited.end)
    return found[0].strip(" `*:(") if found else ""
