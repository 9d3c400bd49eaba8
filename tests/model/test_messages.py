"""Messages are values, and only a face words them."""

import ast
from string import Formatter

from workspace import ROOT

from adrtui.model.messages import Display, Message, Suggestion, bulleted


def messages_in_the_source():
    for path in sorted((ROOT / "adrtui").rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
        if all(node.module != "textual.message" for node in imports):
            calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
            yield from ((path, call) for call in calls if getattr(call.func, "id", "") == "Message")


def test_every_template_is_a_literal_with_exactly_its_fields():
    found = list(messages_in_the_source())
    assert len(found) > 50
    for path, call in found:
        assert isinstance(call.args[0], ast.Constant), f"{path}:{call.lineno}"
        named = {name for _, name, _, _ in Formatter().parse(call.args[0].value) if name}
        assert named == {keyword.arg for keyword in call.keywords}, f"{path}:{call.lineno}"


def test_a_face_chooses_how_paths_read_and_braces_stay_text():
    inner = Message("{path:path}: {title} Use {next}.", path="a.md", title="{x}", next=Suggestion("edit", path="a.md"))
    assert Display("../{}".format).words(bulleted([inner, "{y}"])) == "• ../a.md: {x} Use `adr edit ../a.md`.\n• {y}"


def test_paths_in_a_refusal_are_from_the_current_directory(log):
    error = log.record(2, "Walk").adr("show", "2", "--json", cwd="doc", code=1).json["error"]
    assert (error["code"], error["fields"]["wanted"]) == ("ambiguous", "2")
    assert "\n  adr/0002-walk.md  Walk" in error["message"]


def test_wrong_usage_is_json_too(log):
    assert log.adr("accept", "--json", code=2).json["error"]["code"] == "usage"


def test_a_baseline_holds_in_every_folder(log):
    confirmation = "\n## Confirmation\n\n```adr-check\nabsent UPDATE in src/*.sql\n```\n"
    log.record(3, "Walk", more=confirmation).write({"src/a.sql": "UPDATE\n"}).adr("check", "--update-baseline")
    assert log.adr("check", "--json", cwd="src").json["baselined"] == 1
