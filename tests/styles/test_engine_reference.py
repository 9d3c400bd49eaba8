from adrtui.styles.game_studio.reference import Deprecation, read_deprecations


def test_the_replacement_is_not_taken_for_the_deprecated_name_when_it_stands_first():
    table = "| New API | Deprecated |\n|---|---|\n| `instantiate()` | `instance()` |\n"
    assert read_deprecations(table) == (Deprecation("instance", "instantiate()"),)
