"""Front matter as another program would read it: the second opinion on every edit to it."""

from typing import Any

from adrtui.text.front_matter import front_matter
from adrtui.text.spans import scannable


def front_matter_block(text: str) -> tuple[str, str]:
    """Its language, `yaml` or `toml`, and its text. Both are empty where a page has none."""
    source = scannable(text)
    if source.lstrip().startswith("+++"):
        return "toml", source.split("+++")[1]
    front = front_matter(source)
    return ("yaml", front.content.of(source)) if front else ("", "")


def front_matter_values(text: str) -> dict[str, Any] | None:
    """The keys and values of a page's front matter, or None where it cannot be parsed."""
    language, block = front_matter_block(text)
    if language == "toml":
        import tomllib

        try:
            return tomllib.loads(block)
        except ValueError:
            return None
    front = front_matter(scannable(text))
    if front and front.errors:
        return None  # Our own reader has limits on depth and aliases, and the library has none.
    from frontmatter.default_handlers import YAMLHandler
    from yaml import BaseLoader, YAMLError

    try:
        values = YAMLHandler().load(block, Loader=BaseLoader)
    except YAMLError:
        return None
    return values if isinstance(values, dict) else {}
