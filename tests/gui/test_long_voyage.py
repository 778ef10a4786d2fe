from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressDialog

from shipyard.gui import time_sliced_tasks
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage

HOP = {"kind": "land", "distance": "100 km"}
LONG = Voyage.model_validate({"fuel": {"rule": "none", "speed": "50 km/h"}, "leg": [HOP] * 300})


def test_a_long_voyage_is_planned_in_slices_and_comes_to_the_same(gm, monkeypatch):
    monkeypatch.setattr(time_sliced_tasks, "SLICE_SECONDS", 0.0001)
    front, seen = gm.session.front, []
    QTimer.singleShot(0, lambda: seen.append(gm.session.front))
    document = gm.session.add(LONG)
    assert seen == [front] and gm.session.front is document
    assert gm.voyage_editor.plan.hours == Plan(LONG, None).hours == 600
    gm.voyage_editor.add_leg()
    assert len(gm.voyage_editor.plan.rows) == 301


def test_cancelling_leaves_the_voyage_open_behind_the_page_in_front(gm, monkeypatch):
    monkeypatch.setattr(time_sliced_tasks, "SLICE_SECONDS", 0.0001)
    monkeypatch.setattr(time_sliced_tasks, "QUIET_SECONDS", 0)
    front, tabs = gm.session.front, gm.window.tabs.count()
    QTimer.singleShot(0, lambda: gm.window.findChild(QProgressDialog).cancel())
    document = gm.session.add(LONG)
    assert gm.session.front is front and gm.window.tabs.count() == tabs + 1
    gm.session.show(document)
    assert gm.session.front is document


def test_the_plot_of_a_long_voyage_follows_just_after_the_table(gm, qtbot):
    gm.session.add(LONG)
    plot = gm.window.voyage_page.content.plan.plots.plot
    qtbot.waitUntil(lambda: plot.curves is not None)
    for _ in range(2):
        gm.voyage_editor.add_leg()
    assert len(plot.curves.plan.rows) == 300 and not plot.updatesEnabled()
    qtbot.waitUntil(plot.updatesEnabled)
    assert plot.curves.plan is gm.voyage_editor.plan


def test_a_progress_dialog_shows_a_files_name_as_plain_text(gm, monkeypatch):
    monkeypatch.setattr(time_sliced_tasks, "QUIET_SECONDS", 0)
    labels = []

    def work():
        while not (dialog := gm.window.findChild(QProgressDialog)):
            yield
        labels.extend((each.text(), each.textFormat()) for each in dialog.findChildren(QLabel))

    time_sliced_tasks.with_progress(gm.window, "Opening <b>Ember…", work())
    assert labels == [("Opening <b>Ember…", Qt.TextFormat.PlainText)]
