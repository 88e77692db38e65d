"""Every relative link in README.md and docs/ leads to a file, and to a heading if it names one."""

import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    """The page without its code blocks, where `# first.py` is a comment and not a heading."""
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """The anchors that GitHub gives to the headings. It numbers those that repeat."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.M):
        slug = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
        yield f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]*)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    assert list(broken_links(page)) == []


def test_the_readme_leads_to_every_page():
    readme, *pages = PAGES
    linked = {ROOT / path for path in re.findall(r"\]\(([^)#]*)", prose(readme))}
    assert [page.name for page in pages if page not in linked] == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text("# A `b`, c\n## Twice\n## Twice\n```sh\n# comment\n```\n")
    good = ["other.md", "other.md#a-b-c", "other.md#twice-1", "#top", "https://example.org"]
    bad = ["absent.md", "other.md#twice-2", "other.md#comment", "#twice"]
    page = tmp_path / "page.md"
    page.write_text("# Top\n" + " ".join(f"[text]({link})" for link in good + bad))
    assert list(broken_links(page)) == bad
