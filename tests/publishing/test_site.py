"""What `adr site` puts on its pages."""

import re
import shutil
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from workspace import Workspace, nygard

from adrtui.formats.forges import forge_of

SECRET = "swordfish"
HEADS = {
    "md": "# 3. Walk\n\n## Status\n\nAccepted\n\n## Decision\n\n",
    "rst": "3. Walk\n=======\n\nStatus\n------\n\nAccepted\n\nDecision\n--------\n\n",
    "adoc": "= 3. Walk\n\n== Status\n\nAccepted\n\n== Decision\n\n",
}


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.html, self.elements = file.read_text(encoding="utf-8"), []
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    @property
    def article(self):
        return re.search(r"(?s)<article[^>]*>(.*)</article>", self.html)[1]

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def built(workspace, *flags):
    said = workspace.adr("site", "--to", "../site", *flags).err
    return workspace.root.parent / "site", said


def third(log, suffix, body, **files):
    site, said = built(log.write({f"doc/adr/0003-walk.{suffix}": HEADS[suffix] + body + "\n", **files}))
    return Page(site / "records/0003-walk.html"), said


def everything_in(site):
    return b"".join(each.read_bytes() for each in site.rglob("*") if each.is_file())


@pytest.fixture(params=["md", "rst", "adoc", "adoc without asciidoctor"])
def suffix(request, monkeypatch):
    if request.param == "adoc" and not shutil.which("asciidoctor"):
        pytest.skip("it needs asciidoctor")
    if "without" in request.param:
        monkeypatch.setattr(shutil, "which", lambda name: None)
    return request.param.split()[0]


@pytest.mark.parametrize("style", ["madr", "nygard", "subsystem", "game-studio", "asciidoc"])
def test_every_record_has_a_page_and_every_link_leads_somewhere(tmp_path, style):
    workspace = Workspace.demo(tmp_path / "project", style).commit()
    site, _ = built(workspace)
    pages = {each.resolve(): Page(each) for each in site.rglob("*.html")}
    assert len(pages) == len(workspace.adr("list", "--json").json) + 3
    for file, page in pages.items():
        assert len(page.values("id")) == len(set(page.values("id")))
        for address in (*page.values("href"), *page.values("src")):
            path, _, fragment = address.partition("#")
            target = (file.parent / unquote(path.partition("?")[0])).resolve() if path else file
            assert target.is_file() and not path.startswith("/"), (file.name, address)
            assert not fragment or unquote(fragment) in pages[target].values("id"), (file.name, address)


def test_the_first_page_is_what_is_in_force(log):
    log.write({"doc/adr/0003-a.md": nygard(3, "Use <b> & `List<T>`"), "doc/adr/0004-b.md": "# 4. Say nothing\n"})
    site, _ = built(log)
    in_force, _, unknown = Page(site / "index.html").html.partition("<h2>No known status</h2>")
    assert "Use trains, from now on." in in_force
    assert "Use &lt;b&gt; &amp; <code>List&lt;T&gt;</code>" in in_force
    assert "Buy tickets" not in in_force + unknown
    assert ("Say nothing" in in_force, "Say nothing" in unknown) == (False, True)
    assert "Buy tickets" in Page(site / "all.html").html


def test_each_markup_has_code_pictures_links_and_diagrams(log, suffix):
    body = {
        "md": "See [trains](0001-use-trains.md), ADR-0002 and https://example.com/a.\n\n![Plan](img/p%20q.png)\n\n"
        "```python\nimport os\n```\n\n```mermaid\ngraph LR; A-->B\n```",
        "rst": "See :doc:`trains <0001-use-trains>`, ADR-0002 and https://example.com/a.\n\n"
        ".. image:: img/p%20q.png\n   :alt: Plan\n\n.. code-block:: python\n   :caption: Start\n\n   import os\n\n"
        ".. mermaid::\n\n   graph LR; A-->B",
        "adoc": "See link:0001-use-trains.md[trains], ADR-0002 and https://example.com/a[a].\n\n"
        "image::img/p%20q.png[Plan]\n\n[source,python]\n----\nimport os\n----\n\n"
        "[mermaid]\n....\ngraph LR; A-->B\n....",
    }
    page, said = third(log, suffix, body[suffix], **{"doc/adr/img/p q.png": b"\x89PNG"})
    for expected in (
        '<a href="0001-use-trains.html">trains</a>',
        '<a href="0002-buy-tickets-online.html">ADR-0002</a>',
        '<a href="https://example.com/a">',
        '<span class="kn">import</span>',
        '<div class="diagram"><pre tabindex="0"><code>graph LR; A--&gt;B</code>',
        ">Decision<a",
    ):
        assert expected in page.article
    (picture,) = (each for each in page.values("src") if "/images/" in each)
    assert (log.root.parent / "site/records" / picture).read_bytes() == b"\x89PNG"
    assert [tag for tag, _ in page.elements].count("h1") == 1
    assert ("simpler form" in said) == (suffix == "adoc" and not shutil.which("asciidoctor"))
    assert "mermaid" not in Page(log.root.parent / "site/records/0001-use-trains.html").html


def test_a_file_saved_on_windows_gives_the_same_page(log, suffix):
    first, _ = third(log, suffix, "We walk.\n\n* far\n* fast")
    file = log.path("0003-walk.*")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert Page(built(log)[0] / "records/0003-walk.html").html == first.html


def test_a_records_html_never_runs_or_loads(log, suffix):
    html = (
        '<script>alert(1)</script><img src="x" onerror="alert(2)"><a href="javascript:alert(3)">a</a>'
        '<iframe src="https://example.com"></iframe><p style="background: url(https://example.com/b)" class="top">p</p>'
        '<img src="https://example.com/c.png"><a href="data:text/html,x">d</a><svg onload="a()"></svg><form></form>'
    )
    wrapped = {"md": html, "adoc": f"++++\n{html}\n++++", "rst": f".. raw:: html\n\n   {html}\n\n`a <javascript:x>`_"}
    page, _ = third(log, suffix, wrapped[suffix] + "\n\nThe end.")
    tags = re.findall(r"<[a-z][^>]*>", page.article)
    assert not [each for each in tags if re.search(r'script|iframe|svg|form| on\w+=|src=|url\(|data:|"top"', each)]
    assert "The end." in page.article


def test_an_unknown_tag_is_shown_as_text(log):
    page, _ = third(
        log,
        "md",
        "A List<Order> has a <title>, a Box<S>, a <table> and a Vec<Source>.\n\n"
        "<details><summary>More</summary>Less</details>",
    )
    assert (
        "A List&lt;Order&gt; has a &lt;title&gt;, a Box&lt;S&gt;, a &lt;table&gt; and a Vec&lt;Source&gt;."
        in page.article
    )
    assert "<details><summary>More</summary>" in page.article


def test_an_svg_is_never_a_file_of_the_site(log):
    page, _ = third(log, "md", "[![a](a.svg)](a.svg)", **{"doc/adr/a.svg": "<svg><script>alert(1)</script></svg>"})
    assert 'src="data:image/svg+xml;base64,' in page.article
    assert b"alert(" not in everything_in(log.root.parent / "site")


@pytest.mark.posix
def test_nothing_comes_from_outside_the_repository_or_from_an_ignored_file(log, suffix):
    log.write({"../secret.png": SECRET, "../secret.txt": SECRET, ".env": f"# {SECRET}", ".gitignore": ".env\n"})
    outside = log.root.parent
    for name, target in {"out.png": "secret.png", "out.txt": "secret.txt", "env.png": "project/.env", "up": ""}.items():
        (log.root / "doc/adr" / name).symlink_to(outside / target)
    (log.root / "doc/adr/0004-out.md").symlink_to(outside / "secret.txt")
    (log.root / "doc/adr/0005-env.md").symlink_to(log.root / ".env")
    pictures = ["../../../secret.png", "out.png", "env.png", "up/secret.png", f"{outside}/secret.png", "../../.env"]
    files = ["../../../secret.txt", "out.txt", f"{outside}/secret.txt", "../../.env", "../../.git/config"]
    forms = {
        "md": (["![a]({})", "[a]({})"], []),
        "adoc": (["image::{}[]", ":data-uri:\nimage::{}[opts=inline]"], ["include::{}[]", ":a: {}\ninclude::{{a}}[]"]),
        "rst": (
            [".. image:: {}\n   :loading: embed"],
            [".. include:: {}", ".. literalinclude:: {}", ".. csv-table::\n   :file: {}", "- .. include:: {}"],
        ),
    }
    body = [
        form.format(each)
        for its, named in zip(forms[suffix], (pictures, files), strict=True)
        for form in its
        for each in named
    ]
    _, said = third(log, suffix, "\n\n".join(body))
    content = everything_in(outside / "site")
    assert SECRET.encode() not in content and b"c3dvcmRmaXNo" not in content and b"repositoryformat" not in content
    assert "is outside the repository" in said


@pytest.mark.parametrize(
    ("suffix", "body", "shown"),
    [
        ("adoc", "include::parts/a.txt[]", "one two three"),
        ("adoc", ":parts: parts\n\ninclude::{parts}/a.txt[lines=2..-1]", "two three"),
        ("adoc", "include::parts/tagged.txt[tag=b]", "two"),
        ("adoc", "include::parts/tagged.txt[tags=**]", "one two"),
        ("adoc", "include::parts/tagged.txt[tags=!b]", "one"),
        ("rst", ".. include:: parts/a.txt\n   :start-line: 1\n   :end-line: 2", "two"),
        ("rst", ".. literalinclude:: parts/a.txt\n   :pyobject: x", ""),
        ("rst", ".. include:: parts/a.txt", "one two three"),
        ("rst", ".. literalinclude:: parts/a.txt\n   :lines: 1,3", "one three"),
    ],
)
def test_an_include_inside_the_repository_is_shown(log, suffix, body, shown):
    parts = {
        "doc/adr/parts/a.txt": "one\ntwo\nthree\n",
        "doc/adr/parts/tagged.txt": "one\n# tag::b[]\ntwo\n# end::b[]\n",
    }
    page, _ = third(log, suffix, body, **parts)
    assert re.findall(r"\b(?:one|two|three)\b", page.article) == shown.split()


def test_a_file_that_includes_itself_ends(log):
    _, said = third(log, "adoc", "include::a.txt[]", **{"doc/adr/a.txt": "include::a.txt[]\n" * 9})
    assert "beyond the limit" in said


def test_a_missing_image_is_a_warning_and_a_remote_one_is_a_link(log):
    page, said = third(log, "md", "![Plan](gone.png) ![Badge](https://example.com/b.png)")
    assert "doc/adr/0003-walk.md: the image gone.png does not exist." in said
    assert "Missing image: Plan" in page.article
    assert '<a class="no-picture" href="https://example.com/b.png">' in page.article


@pytest.mark.parametrize(
    ("status", "said"),
    [("Superseded", "names no record in its place"), ("Superseded by ADR-0040", "could not be found")],
)
def test_a_banner_tells_no_successor_from_one_that_cannot_be_found(log, status, said):
    site, _ = built(log.record(3, "Walk", status))
    assert said in Page(site / "records/0003-walk.html").html


def test_a_retired_record_has_a_banner_and_its_lineage(log):
    log.record(1, "Use trains", "Superseded by [3](0003-use-buses.md)")
    log.record(3, "Use buses", "Superseded by [4](0004-walk.md)").record(4, "Walk")
    site, _ = built(log.record(5, "Run", "Accepted\n\nAmends [4](0004-walk.md)"))
    html = Page(site / "records/0001-use-trains.html").html
    banner = re.search(r'(?s)<div class="banner retired".*?</div>', html)[0]
    assert "no longer in force" in banner
    assert re.findall(r'href="(\d+)', banner) == ["0004"]
    lineage = re.search(r'(?s)<section class="lineage".*?</section>', html)[0]
    assert re.findall(r'href="(\d+)', lineage) == ["0001", "0003", "0004", "0005"]
    assert (lineage.count("<path"), lineage.count("in-part")) == (3, 1)
    assert "amended by ADR-0005" in Page(site / "index.html").html


def test_code_history_and_the_forge(log):
    log.write({"src/a.py": "x = 1  # See ADR-0002 <b>\n"}).record(2, "Buy tickets online", "Proposed", "[a](/src/a.py)")
    log.commit().git("remote", "add", "origin", "https://user:t0ken@github.com/acme/shop.git")
    log.adr("accept", 2, "--yes")
    site, _ = built(log.commit())
    page = Page(site / "records/0002-buy-tickets-online.html")
    for path in ("blob/main/src/a.py#L1", "blob/main/src/a.py", f"commit/{log.git('rev-parse', 'HEAD')}"):
        assert f"https://github.com/acme/shop/{path}" in page.values("href")
    assert "See ADR-0002 &lt;b&gt;" in page.html
    assert "<strong>Proposed → Accepted</strong> by Test" in page.html
    assert "git: Proposed → Accepted" in Page(site / "timeline.html").html
    assert b"t0ken" not in everything_in(site)


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:a/b.git", "https://github.com/a/b/blob/main/c%20d.py#L3"),
        ("ssh://git@gitlab.example.com:2222/a/x/b.git", "https://gitlab.example.com/a/x/b/-/blob/main/c%20d.py#L3"),
        ("https://me@bitbucket.org/a/b", "https://bitbucket.org/a/b/src/main/c%20d.py#lines-3"),
        ("http://gitea.example.com:3000/a/b/", "http://gitea.example.com:3000/a/b/src/main/c%20d.py#L3"),
        ("git@ssh.dev.azure.com:v3/o/p/b", "https://dev.azure.com/o/p/_git/b?path=/c%20d.py&version=GBmain&line=3"),
        *((each, None) for each in ("../b.git", "/srv/b.git", "file:///srv/b", "my.repos/b", "work:a/b", "C:/a/b", "")),
    ],
)
def test_the_forge_of_a_remote(remote, address):
    forge = forge_of(remote)
    assert (forge and forge.file("main", "c d.py", 3)) == address


def test_without_git_history_is_not_assessed(tmp_path):
    site, said = built(Workspace(tmp_path / "plain").record(1, "Walk"))
    assert "NOT ASSESSED history" in said
    assert "NOT ASSESSED" in Page(site / "records/0001-walk.html").html


def test_without_git_no_hidden_file_is_included(tmp_path):
    page, said = third(Workspace(tmp_path / "plain"), "rst", ".. include:: ../../.env", **{".env": SECRET})
    assert (SECRET in page.html, "is hidden" in said) == (False, True)


def test_a_log_in_one_file(repo):
    text = "# Log\n\n## ADR-001: Walk\n\nStatus: Accepted\n\nSee [run](#adr-002-run) and [a].\n\n## ADR-002: Run\n\n"
    site, _ = built(repo.write({"DECISIONS.md": text + "Status: Accepted\n\n[a]: https://example.com/a\n"}))
    page = Page(site / "records/adr-001-walk.html")
    assert '<a href="adr-002-run.html">run</a> and <a href="https://example.com/a">a</a>' in page.article


def test_several_repositories_join_and_link_to_each_other(log, tmp_path):
    other = Workspace(tmp_path / "other").init().record(1, "Use trains")
    other.git("remote", "add", "origin", "git@github.com:acme/depot.git")
    log.record(3, "Walk", more="[there](https://github.com/acme/depot/blob/main/doc/adr/0001-use-trains.md)")
    site, _ = built(log, "--also", "../other")
    assert '<a href="depot--0001-use-trains.html">there</a>' in Page(site / "records/0003-walk.html").article
    assert {"project", "depot"} <= set(Page(site / "index.html").values("value"))
    assert "named twice" in log.refuses("site", "--also", ".", code=2)
    assert "clone it" in log.refuses("site", "--also", "https://example.com/a.git")


def test_records_with_one_name_get_pages_of_their_own(repo):
    site, _ = built(repo.write({f"{each}/doc/adr/0001-walk.md": nygard(1, f"Walk {each}") for each in "ab"}))
    assert sorted(each.name for each in (site / "records").iterdir()) == ["0001-walk.html", "b-doc-adr--0001-walk.html"]


def test_the_past_has_a_site_with_its_own_pictures(log):
    log.write({"doc/adr/a.png": b"then"}).record(3, "Walk", more="![a](a.png)").commit()
    log.write({"doc/adr/a.png": b"now"}).adr("--at", "HEAD", "site", "--to", "../site")
    assert [each.read_bytes() for each in (log.root.parent / "site/images").iterdir()] == [b"then"]
