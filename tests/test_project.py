"""The repository's own promises."""

import re
from pathlib import Path

import shipyard
from shipyard.gui.dialogs.manual import PAGES as IN_THE_APP
from shipyard.gui.dialogs.manual import PUBLISHERS_NOTICE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_link_in_the_manual_leads_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([^)#:]+)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 15
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_app_and_the_readme_list_every_page_for_a_gm():
    pages = {page.stem for page in PAGES[1:]}
    assert set(IN_THE_APP) == pages - {"architecture", "installing"}
    assert set(re.findall(r"\| \[.*\]\(docs/(.*)\.md\)", PAGES[0].read_text("utf-8"))) == pages


def test_the_publishers_notice_is_word_for_word():
    for name in ("README.md", "NOTICE"):
        assert PUBLISHERS_NOTICE in " ".join((ROOT / name).read_text("utf-8").split())


def test_the_manual_names_the_whole_public_api():
    page = (ROOT / "docs/command-line.md").read_text("utf-8")
    assert set(re.findall(r"^shipyard\.(\w+)", page, re.MULTILINE)) == set(shipyard.__all__)


def test_the_architecture_page_names_every_layer():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    layers = [
        each.name for each in (ROOT / "shipyard").iterdir() if not each.name.startswith(("_", "."))
    ]
    assert [name for name in layers if f"`{name}" not in page] == []
