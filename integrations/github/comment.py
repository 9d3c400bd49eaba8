"""The action's second step: keep one comment on the pull request. It reads nothing from the checkout."""

import json
import os
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

PAGE = 100
NOT_ALLOWED = (403, 404)
"""What GitHub answers to the read-only token that a pull request from a fork is given."""


def call(method: str, path: str, body: str | None = None) -> Any:
    request = Request(
        f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/{path}",
        data=None if body is None else json.dumps({"body": body}).encode(),
        headers={"Accept": "application/vnd.github+json", "Content-Type": "application/json"},
        method=method,
    )
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['INPUT_TOKEN']}")
    with urlopen(request, timeout=30) as response:
        return json.load(response)


def comments(number: int) -> Iterator[dict[str, Any]]:
    for page in count(1):
        found = call("GET", f"issues/{number}/comments?per_page={PAGE}&page={page}")
        yield from found
        if len(found) < PAGE:
            return


def is_ours(comment: dict[str, Any], marker: str) -> bool:
    """Anybody can type the marker, so the author counts too. A deleted account's comments have none."""
    author = (comment.get("user") or {}).get("login")
    return author == os.environ["INPUT_AUTHOR"] and str(comment.get("body")).startswith(marker)


def keep(number: int, body: str, has_decisions: bool) -> str:
    marker = body.partition("\n")[0]
    earlier = next((each for each in comments(number) if is_ours(each, marker)), None)
    if earlier and earlier["body"].strip() == body.strip():
        return "The comment is up to date."
    if earlier:
        call("PATCH", f"issues/comments/{earlier['id']}", body)
        return "The comment was updated."
    if not has_decisions:
        return "No decision bears on the change, so no comment was added."
    call("POST", f"issues/{number}/comments", body)
    return "A comment was added."


def main() -> int:
    """The report is in the job's summary already, so a comment that cannot be written fails nothing."""
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    body = Path(os.environ["COMMENT_FILE"]).read_text(encoding="utf-8")
    try:
        print(keep(int(event["pull_request"]["number"]), body, os.environ["HAS_DECISIONS"] == "true"))
    except (OSError, ValueError) as error:
        if isinstance(error, HTTPError) and error.code in NOT_ALLOWED:
            why = "The token may not comment, as on a pull request from a fork or without `pull-requests: write`."
            print(f"::notice title=adr::{why} The report is in the job's summary.")
        else:
            print(f"::warning title=adr::The comment could not be written: {' '.join(str(error).split())}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
