"""No pattern of the product may take more steps than its input's length warrants.

The patterns are found in the source, so a new one is held to this without being listed anywhere.
"""

import ast
import importlib
import re
from collections import defaultdict

import pytest
from backtracking import grows_too_fast, model_spans
from hypothesis import given
from hypothesis import strategies as st
from workspace import ROOT

USES = ("match", "fullmatch", "search", "finditer", "findall", "split", "sub", "subn")
COMPILERS = ("re.compile", "lazy_pattern")
SOURCES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in sorted((ROOT / "adrtui").rglob("*.py"))}


def module_of(path):
    return importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))


def texts_of(node, names, scope):
    """What an expression may come to. A part that only a running program knows stands as a plain word."""
    try:
        return [eval(compile(ast.Expression(node), "pattern", "eval"), names)]
    except (NameError, AttributeError, TypeError):
        pass
    if isinstance(node, ast.IfExp):
        return texts_of(node.body, names, scope) + texts_of(node.orelse, names, scope)
    if isinstance(node, ast.FormattedValue):
        return [str(each) for each in texts_of(node.value, names, scope)]
    if isinstance(node, ast.Name) and node.id in scope:
        rest = {name: value for name, value in scope.items() if name != node.id}
        return texts_of(scope[node.id], names, rest)
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
        texts = [""]
        for part in node.values if isinstance(node, ast.JoinedStr) else (node.left, node.right):
            texts = [each + more for each in texts for more in texts_of(part, names, scope)]
        return texts
    return ["1"]


def uses_by_name():
    """How each named pattern is used. One that is handed on, rather than called, may be used in any way."""
    uses = defaultdict(set)
    for path, tree in SOURCES.items():
        called = {id(node.value): node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                name, use = node.id if isinstance(node, ast.Name) else node.attr, called.get(id(node))
                if use != "pattern":
                    uses[path if name.startswith("_") else None, name].add(use if use in USES[:3] else "finditer")
    return uses


def patterns():
    named_uses = uses_by_name()
    for path, tree in SOURCES.items():
        calls = [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and ast.unparse(node.func) in {*COMPILERS, *(f"re.{use}" for use in USES)}
        ]
        names = dict(vars(module_of(path))) if calls else {}
        assigned = [node for node in ast.walk(tree) if isinstance(node, ast.Assign)]
        attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        for call in calls:
            scope = {ast.unparse(each.targets[0]): each.value for each in assigned if each.lineno < call.lineno}
            name = next((ast.unparse(each.targets[0]) for each in assigned if each.value is call), "")
            uses = {ast.unparse(call.func).removeprefix("re.")}
            if ast.unparse(call.func) in COMPILERS:
                at_once = {each.attr for each in attributes if each.value is call}
                uses = at_once or named_uses[path if name.startswith("_") else None, name] or {"finditer"}
            flags = [each for each in ast.walk(call) if re.fullmatch(r"re\.[A-Z]+", ast.unparse(each))]
            for text in texts_of(call.args[0], names, scope):
                pattern = re.compile(text, sum(getattr(re, each.attr) for each in flags))
                yield pytest.param(pattern, sorted(uses), id=f"{path.relative_to(ROOT / 'adrtui')}:{call.lineno}")


@pytest.mark.parametrize(("pattern", "uses"), list(patterns()))
def test_a_pattern_grows_no_faster_than_its_input(pattern, uses):
    for use in uses:
        assert grows_too_fast(pattern, use) is None, f"{use} {pattern.pattern}"


def test_patterns_are_reached_only_through_the_re_module():
    imports = [node for tree in SOURCES.values() for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert [node.module for node in imports if node.module in ("re", "regex")] == []


@pytest.mark.parametrize(
    ("pattern", "use"),
    [
        (r"(a+)+$", "match"),
        (r"\s*\s*x", "match"),
        (r"\s+$", "search"),
        (r"\[[^\]]*\]", "search"),
        (r"<!--.*?-->", "finditer"),
        (r"(?m)^(?:\w+: .*\n|\n)*\Z", "search"),
    ],
)
def test_the_model_catches_a_slow_pattern(pattern, use):
    assert grows_too_fast(re.compile(pattern), use)


@pytest.mark.parametrize("pattern", [r"(?<!\s)\s++$", r"\[[^\[\]]*\]", r"(?i)\b(?:a|ab)+?c", r"(?m)^(a+) \1(?=b)"])
@given(text=st.text("aAbc []\n", max_size=12))
def test_the_model_finds_what_the_real_engine_finds(pattern, text):
    assert model_spans(pattern, text) == [each.span() for each in re.finditer(pattern, text)]
