"""These tests hold every row in the table of export formats to the same promises."""

import json
from functools import cache
from pathlib import Path

import pytest

from shipyard.pausable_work import finish
from shipyard.reports.exports.export_format import SheetKind
from shipyard.reports.exports.exportable_documents import (
    ExportedCampaign,
    ExportOptions,
    open_exportable,
)
from shipyard.reports.exports.format_lookup import format_for, suffix_help
from shipyard.reports.exports.format_registry import FORMATS
from shipyard.reports.exports.results_with_previews import (
    BitmapPreview,
    DeckFilesPreview,
    HtmlPreview,
    PagesPreview,
    TextPreview,
    VectorPreview,
    file_contents,
)
from tests.ports.trading import TradingGame

pytestmark = pytest.mark.usefixtures("qapp")
SAMPLES = Path(__file__).parents[1] / "formats" / "3"
OPTIONS = {
    SheetKind.USUAL: ExportOptions(),
    SheetKind.PLAY: ExportOptions(play_sheet=True),
    SheetKind.FIGHT: ExportOptions(copies=2),
    SheetKind.RECAP: ExportOptions(recap=True),
    SheetKind.PORT: ExportOptions(port=True),
    SheetKind.DECK_PLANS: ExportOptions(all_decks=True),
    SheetKind.DECK: ExportOptions(deck=1),
}
# Each type of file has a test of its bytes, and the preview that can show them.
FILE_TYPES = {
    ".pdf": (lambda data: data.startswith(b"%PDF-"), PagesPreview),
    ".png": (lambda data: data.startswith(b"\x89PNG"), BitmapPreview),
    ".svg": (lambda data: data.startswith(b"<?xml") and b"<svg" in data, VectorPreview),
    ".html": (lambda data: data.startswith(b"<!doctype html>"), HtmlPreview),
    ".md": (lambda data: data.startswith(b"# "), TextPreview),
    ".bbcode": (lambda data: data.startswith(b"[b]"), TextPreview),
    ".csv": (lambda data: data.startswith('"'.encode("utf-8-sig")), TextPreview),
    ".gcs": (lambda data: data[:1] == b"{" and json.loads(data).get("version") == 5, TextPreview),
    ".uvtt": (lambda data: data[:1] == b"{" and "portals" in json.loads(data), DeckFilesPreview),
    ".txt": (lambda data: data.decode(errors="replace")[0].isalpha(), TextPreview),
}
each_format = pytest.mark.parametrize("row", FORMATS, ids=lambda row: row.title + row.suffix)


@cache
def selections():
    """Return one document of each kind, and then a fleet."""
    kinds = ("ship", "voyage", "map", "campaign", "setting")
    documents = [open_exportable(SAMPLES / f"whole.{kind}") for kind in kinds]
    documents.append(ExportedCampaign.of(TradingGame().state, 0))
    return [[each] for each in documents] + [[documents[0]] * 2]


@each_format
def test_every_format_writes_its_own_kind_of_file(row):
    accepted = [items for items in selections() if row.accepts(items)]
    assert accepted
    for items in accepted:
        preview = finish(row.export(items, OPTIONS[row.sheet]))
        data = finish(file_contents(preview))
        assert [suffix for suffix, (fits, _) in FILE_TYPES.items() if fits(data)] == [row.suffix]
        is_of_files = row.is_of_decks and row.suffix != ".pdf"
        assert type(preview) is (DeckFilesPreview if is_of_files else FILE_TYPES[row.suffix][1])


@each_format
def test_no_format_is_hidden_from_the_command_line_by_another(row):
    for items in filter(row.accepts, selections()):
        assert format_for(items, row.suffix.upper(), OPTIONS[row.sheet]) is row
    assert row.suffix[1:] in suffix_help()
