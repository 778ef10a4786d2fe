"""A map's labels are the same however often their layout is paused."""

from itertools import islice

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont

from shipyard.drawing.maps.map_labels import LabelSettings
from shipyard.drawing.maps.map_style import map_style_of
from shipyard.drawing.maps.star_system import painter_for
from shipyard.drawing.style import LIGHT
from shipyard.pausable_work import finish
from tests.ports.trading import sector

BOX = QRectF(100, 100, 500, 500)


def layout():
    chart = sector()
    return painter_for(chart, map_style_of(chart, LIGHT), LabelSettings(QFont())).layout(50)


@pytest.mark.parametrize("pauses", [1, 4])
def test_a_repaint_during_a_pause_loses_and_repeats_no_label(qapp, pauses):
    whole, sliced = layout().labels_in(BOX), layout()
    work = sliced.laying_out(BOX)
    assert len(list(islice(work, pauses))) == pauses
    assert whole and sliced.labels_in(BOX) == whole
    finish(work)
    assert sliced.labels_in(BOX) == whole
