"""The repository's own promises."""

import re
import tomllib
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
    assert set(IN_THE_APP) == pages - {"architecture", "installing", "speed"}
    assert set(re.findall(r"\| \[.*\]\(docs/(.*)\.md\)", PAGES[0].read_text("utf-8"))) == pages


def test_the_publishers_notice_is_word_for_word():
    for name in ("README.md", "NOTICE"):
        assert PUBLISHERS_NOTICE in " ".join((ROOT / name).read_text("utf-8").split())


def test_the_manual_names_the_whole_public_api():
    page = (ROOT / "docs/command-line.md").read_text("utf-8")
    assert set(re.findall(r"^shipyard\.(\w+)", page, re.MULTILINE)) == set(shipyard.__all__)


def test_the_architecture_page_lists_the_layers_as_the_contract_has_them():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    layout = (ROOT / "docs/architecture.md").read_text("utf-8").split("\n## ")[1]
    rows = re.findall(r"^\| (`.*?) \|", layout, re.MULTILINE)
    assert [" | ".join(re.findall(r"`(\w+)", row)) for row in rows] == layers


def test_every_file_and_folder_that_the_architecture_page_names_is_there():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    named = re.findall(r"`([\w/]+(?:\.py|/))`", page)
    assert len(named) > 50
    missing = [n for n in named if not ((ROOT / n).exists() or (ROOT / "shipyard" / n).exists())]
    assert missing == []
