"""A model of Python's regular expression engine that counts its steps, and the texts that make it work hardest.

Counting needs no clock, so the answer is the same on every machine.
"""

import re
from functools import cache
from re import _compiler, _parser
from re import _constants as op

_ONE_LETTER = (op.LITERAL, op.NOT_LITERAL, op.ANY, op.IN)
_REPEATS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)
_LETTERS = "a 1A-_.\n*:|[(<`\\/#é\t,)]>{}\"'=!~+@&;^$%?—"
_SLACK = 3
"""A bounded repeat costs a constant factor, which short texts would mistake for growth. So its bound is lowered."""


class TooManySteps(Exception):
    pass


def _compiled(node, flags):
    state = _parser.State()
    state.flags = flags
    return _compiler.compile(_parser.SubPattern(state, [node]), flags)


class Program:
    """A pattern as instructions for a machine that tries one way, and goes back for the next."""

    def __init__(self, pattern):
        tree = _parser.parse(pattern.pattern, pattern.flags)
        self.code = []
        self._add(tree, tree.state.flags)
        self.code.append(("done",))

    def _add(self, nodes, flags):
        for kind, value in nodes:
            if kind in _ONE_LETTER:
                self.code.append(("letter", cache(_compiled((kind, value), flags).match)))
            elif kind is op.AT:
                self.code.append(("place", _compiled((kind, value), flags).match))
            elif kind is op.SUBPATTERN:
                group, more, fewer, body = value
                self.code += [("mark", (group, "start"))] if group else []
                self._add(body, (flags | more) & ~fewer)
                self.code += [("mark", (group, "end"))] if group else []
            elif kind is op.BRANCH:
                self._add_branch(value[1], flags)
            elif kind is op.POSSESSIVE_REPEAT:
                self._add_inner("atomic", [(op.MAX_REPEAT, value)], flags)
            elif kind in _REPEATS:
                self._add_repeat(*value, flags, greedy=kind is op.MAX_REPEAT)
            elif kind is op.ATOMIC_GROUP:
                self._add_inner("atomic", value, flags)
            elif kind in (op.ASSERT, op.ASSERT_NOT):
                back = value[1].getwidth()[0] if value[0] < 0 else 0
                self._add_inner("look" if kind is op.ASSERT else "look-not", value[1], flags, back)
            elif kind is op.GROUPREF:
                self.code.append(("same", value))
            else:
                raise NotImplementedError(f"The model does not know {kind}.")

    def _hole(self):
        self.code.append(None)
        return len(self.code) - 1

    def _add_branch(self, ways, flags):
        exits = []
        for way in ways[:-1]:
            fork = self._hole()
            self._add(way, flags)
            exits.append(self._hole())
            self.code[fork] = ("fork", fork + 1, len(self.code))
        self._add(ways[-1], flags)
        for each in exits:
            self.code[each] = ("jump", len(self.code))

    def _add_repeat(self, least, most, body, flags, greedy):
        for _ in range(least):
            self._add(body, flags)
        forks = []
        for _ in range(1 if most is op.MAXREPEAT else min(most - least, _SLACK)):
            forks.append(self._hole())
            self.code.append(("mark", forks[-1]))
            self._add(body, flags)
        if most is op.MAXREPEAT:
            self.code.append(("again", forks[0]))
        for fork in forks:
            ways = (fork + 1, len(self.code))
            self.code[fork] = ("fork", *(ways if greedy else reversed(ways)))

    def _add_inner(self, name, body, flags, back=0):
        start = self._hole()
        self._add(body, flags)
        self.code.append(("done",))
        self.code[start] = (name, len(self.code), back)


class Run:
    def __init__(self, program, text, limit):
        self.code, self.text, self.limit, self.steps = program.code, text, limit, 0

    def match(self, at, line=0, marks=None, whole=False):
        """Where a match from `at` ends and what it captured, or None."""
        text, untried = self.text, [(line, at, marks or {})]
        while untried:
            line, at, marks = untried.pop()
            while True:
                self.steps += 1
                if self.steps > self.limit:
                    raise TooManySteps
                name, *values = self.code[line]
                line += 1
                if name == "letter":
                    if at == len(text) or not values[0](text[at]):
                        break
                    at += 1
                elif name == "fork":
                    line = values[0]
                    untried.append((values[1], at, marks))
                elif name == "mark":
                    marks = marks | {values[0]: at}
                elif name == "again":
                    # A round that consumed nothing ends the repeat, as it does in the real engine.
                    line = values[0] if marks[values[0]] != at else line
                elif name == "jump":
                    line = values[0]
                elif name == "place":
                    if not values[0](text, at):
                        break
                elif name == "same":
                    wanted = text[marks.get((values[0], "start"), 0) : marks.get((values[0], "end"), 0)]
                    if not text.startswith(wanted, at):
                        break
                    self.steps += len(wanted)
                    at += len(wanted)
                elif name == "done":
                    if whole and at < len(text):
                        break
                    return at, marks
                else:
                    inner = self.match(at - values[1], line, marks) if at >= values[1] else None
                    if (inner is None) != (name == "look-not"):
                        break
                    line = values[0]
                    if name == "atomic":
                        at, marks = inner
        return None

    def spans(self):
        """Every match, as `finditer` would find them."""
        at = 0
        while at <= len(self.text):
            found = self.match(at)
            if found:
                yield at, found[0]
            at = max(found[0], at + 1) if found else at + 1


def steps(program, text, use, limit):
    run = Run(program, text, limit)
    if use in ("match", "fullmatch"):
        run.match(0, whole=use == "fullmatch")
    elif use == "search":
        next(run.spans(), None)
    else:
        list(run.spans())
    return run.steps


def _letters(node, flags):
    """A few letters that a one-letter node accepts."""
    own = [chr(node[1])] if node[0] is op.LITERAL else []
    if node[0] is op.IN:
        own = [
            chr(value if kind is op.LITERAL else value[0]) for kind, value in node[1] if kind in (op.LITERAL, op.RANGE)
        ]
    accepts = _compiled(node, flags).match
    return list(dict.fromkeys(each for each in [*_LETTERS, *own] if accepts(each)))[:4]


def _walk(nodes, flags, lead, repeats):
    """Texts that the nodes accept. Each unbounded repeat is noted with a text that leads to it, and its rounds."""
    texts = [""]
    for kind, value in nodes:
        here, pieces = lead + texts[0], [""]
        if kind in _ONE_LETTER:
            pieces = _letters((kind, value), flags) or [""]
        elif kind is op.SUBPATTERN:
            pieces = _walk(value[3], (flags | value[1]) & ~value[2], here, repeats)
        elif kind is op.ATOMIC_GROUP:
            pieces = _walk(value, flags, here, repeats)
        elif kind in (op.ASSERT, op.ASSERT_NOT):
            _walk(value[1], flags, here, repeats)
        elif kind is op.BRANCH:
            pieces = [_walk(way, flags, here, repeats)[0] for way in value[1]][:4]
        elif kind in _REPEATS:
            rounds = _walk(value[2], flags, here, repeats)
            if value[1] is op.MAXREPEAT:
                repeats.append((here, rounds))
            pieces = [each * value[0] for each in rounds] if value[0] else ["", *rounds[:2]]
        texts = list(dict.fromkeys([each + pieces[0] for each in texts] + [texts[0] + each for each in pieces]))[:6]
    return texts


def hard_texts(pattern):
    """Each as a lead and a unit to repeat. A lead inside the unit makes a search start over in every round."""
    tree, repeats = _parser.parse(pattern.pattern, pattern.flags), []
    _walk(tree, tree.state.flags, "", repeats)
    pairs = []
    for lead, rounds in repeats:
        pairs += [("", lead), *((lead, each) for each in rounds), *(("", lead + each) for each in rounds[:2])]
    return [(lead, unit) for lead, unit in dict.fromkeys(pairs) if unit]


def grows_too_fast(pattern, use):
    """A text on which four times the length takes more than eight times the steps, or None."""
    program = Program(pattern)
    for lead, unit in hard_texts(pattern):
        for tail in ("", "\n\0"):
            try:
                short = steps(program, lead + unit * 12 + tail, use, limit=2_000_000)
                steps(program, lead + unit * 48 + tail, use, limit=8 * short)
            except TooManySteps:
                return f"{lead!r} + {unit!r} * n + {tail!r}"
    return None


def model_spans(pattern, text):
    return list(Run(Program(re.compile(pattern)), text, limit=1_000_000).spans())
