"""The card of what players ask, as an option of each format that holds a stat block."""

import pytest

from shipyard.errors import RefusedError
from shipyard.files.pasted.design_parser import read_pasted
from shipyard.pausable_work import finish
from shipyard.reports.exports.exportable_documents import ExportOptions
from shipyard.reports.exports.to_file import exporting
from tests.reports.test_paper import texts
from tests.strategies import example

pytestmark = pytest.mark.usefixtures("qapp")
COURIER = example("curlew-courier").edit(trips=["Mail run: Mars to Titan"])


def words(suffix, **options):
    return finish(exporting([COURIER], suffix, ExportOptions(**options))).decode()


def test_the_card_follows_each_stat_block_on_a_page_of_its_own():
    plain, with_card = texts(COURIER), texts(COURIER, card=True)
    assert with_card[:-1] == plain
    assert "What players ask" in with_card[-1] and "$633,720" in with_card[-1]
    book = texts(COURIER, example("heron-launcher"), card=True)
    assert sum("What players ask" in page for page in book) == 2


@pytest.mark.parametrize("suffix", [".txt", ".md", ".bbcode", ".html"])
def test_the_card_in_words(suffix):
    assert "Mail run: Mars to Titan" in words(suffix, card=True).partition("What players ask")[2]
    assert "What players ask" not in words(suffix)


@pytest.mark.parametrize("suffix", [".txt", ".md"])
@pytest.mark.parametrize("design", [COURIER, example("merchant")], ids=["own trips", "usual"])
def test_a_ship_pastes_back_with_its_card(design, suffix):
    text = finish(exporting([design], suffix, ExportOptions(card=True))).decode()
    assert read_pasted(text).design == design


@pytest.mark.parametrize(("suffix", "keys"), [(".csv", {}), (".pdf", {"play_sheet": True})])
def test_a_format_with_no_stat_block_refuses_the_card(suffix, keys):
    with pytest.raises(RefusedError, match="goes with a ship's stat block"):
        words(suffix, card=True, **keys)
