import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from shipyard.gui import prompts
from shipyard.paths import EXAMPLES
from tests.gui.driver import Answers, Driver
from tests.unseeded_campaign import unseeded_copy

EXAMPLE = EXAMPLES / "the-ember-run.campaign"


@pytest.fixture
def answers(monkeypatch):
    """Stands in for the modal dialogs. A question with no answer queued fails the test."""
    queued = Answers()
    monkeypatch.setattr(prompts, "tell", lambda parent, text, details="": queued.told.append(text))
    monkeypatch.setattr(prompts, "choose", queued.choose)
    for name in ("file_to_save", "folder_to_use"):
        monkeypatch.setattr(prompts, name, lambda *arguments: queued.paths.pop(0))
    monkeypatch.setattr(prompts, "files_to_open", lambda *arguments: [queued.paths.pop(0)])
    return queued


@pytest.fixture
def launch(qtbot, answers):
    drivers = []

    def start(*files):
        drivers.append(Driver(qtbot, files))
        return drivers[-1]

    yield start
    for driver in drivers:
        answers.choices = ["Discard"] * 50
        driver.window.close()
        driver.window.deleteLater()
    QApplication.clipboard().clear()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def gm(launch):
    """The first launch: the merchant and its voyage."""
    return launch()


@pytest.fixture
def mine(tmp_path):
    return unseeded_copy(tmp_path / "mine")


@pytest.fixture
def released(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/2/evenings", tmp_path / "old")
    return tmp_path / "old" / EXAMPLE.name


@pytest.fixture
def ember(launch, mine):
    return launch(mine)
