"""A tile for miniatures keeps clear of the footer, and of the edge that no printer reaches."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.plan import Deck, DeckPlan
from shipyard.pausable_work import finish
from shipyard.reports.deck_sheets import DeckSheet
from shipyard.reports.paper.book_binding import DPI
from shipyard.reports.paper.miniatures_pages import miniatures_book
from shipyard.reports.report_model import Paper

UNPRINTABLE = DPI // 4


def ink_box(page):
    """Return the left, top, right and bottom of all that is painted on a page."""
    image = QImage(page.size.toSize(), QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        page.paint(painter)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    ys, xs = np.nonzero(pixels != 0xFFFFFFFF)
    return xs.min(), ys.min(), xs.max(), ys.max()


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize(("width", "height"), [(9, 6), (6, 9)])
def test_a_tile_ends_above_the_footer(qapp, monkeypatch, paper, width, height):
    deck = Deck(
        ((2, 2), (1 + width, 2), (1 + width, 1 + height), (2, 1 + height)), (), size=(12, 12)
    )
    sheet = DeckSheet("Box", deck, 1, DeckGrid.HEXES, True)
    _, page = finish(miniatures_book(DeckPlan("Box", (deck,)), [sheet], paper)).pages
    assert page.is_turned == (width > height)
    _, footer_top, _, _ = ink_box(page._replace(strips=()))
    monkeypatch.setattr("shipyard.reports.paper.book_binding.NOTICE", "")
    left, top, right, bottom = ink_box(page._replace(number=0))
    assert bottom + 4 < footer_top
    assert min(left, top, page.size.width() - right) >= UNPRINTABLE
