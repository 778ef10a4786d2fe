import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from shipyard.files.read_ships import open_ship
from shipyard.files.voyages import read_voyage
from shipyard.gui.crash_reporting import report_exceptions
from shipyard.gui.dialogs.house_rules import HouseRulesDialog
from shipyard.gui.preferences import Preference
from shipyard.paths import EXAMPLES
from tests.gui.driver import LEFT, PLAIN


@pytest.fixture
def file(tmp_path):
    shutil.copy(EXAMPLES / "salt-run.voyage", tmp_path)
    return Path(shutil.copy(EXAMPLES / "merchant.ship", tmp_path))


def test_closing_asks_and_half_typed_text_counts(launch, answers, file):
    gm = launch(file)
    gm.click(gm.ship_page.header.name)
    gm.keys("End")
    gm.type(" II")
    answers.choices = ["Cancel", "Save"]
    assert not gm.window.close()
    assert gm.window.close()
    assert open_ship(file).name == "Merchant II"
    assert launch().session.front.path == file


def test_a_full_disk_loses_nothing_and_offers_another_place(launch, answers, file, monkeypatch):
    gm, before, real = launch(file), file.read_bytes(), os.fsync
    gm.keys("Del")

    def full(descriptor):
        if answers.asked:
            return real(descriptor)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    answers.choices, answers.paths = ["Save elsewhere…"], [file.with_name("other.ship")]
    gm.keys("Ctrl+S")
    assert "No space left" in answers.asked[0]
    assert (
        file.read_bytes() == before
        and open_ship(file.with_name("other.ship")) == gm.ship_editor.design
    )


def test_a_read_only_file_stays_unsaved_and_open(launch, answers, file):
    gm = launch(file)
    file.chmod(0o444)
    answers.choices = ["Cancel"]
    gm.keys("Del", "Ctrl+S")
    assert "read-only" in answers.asked[0] and gm.session.front.modified


def test_a_second_window_never_overwrites_the_first_unasked(launch, answers, file):
    first = launch(file)
    first.keys("Del")
    first.window.autosave.keep()
    second = launch(file)
    assert not answers.asked  # a running window's copies are not offered
    second.keys("Right", "Del", "Ctrl+S")
    first.refocus()
    answers.choices = ["Cancel", "Replace theirs"]
    first.keys("Ctrl+S")
    assert open_ship(file) == second.ship_editor.design
    first.keys("Ctrl+S")
    second.window.file_commands.follow_disk()
    assert open_ship(file) == first.ship_editor.design == second.ship_editor.design


def test_a_voyage_opens_from_its_copy_when_the_ship_has_moved(launch, file):
    gm = launch(file.with_name("salt-run.voyage"))
    gm.window.file_commands.save(gm.session.voyage)
    verdict = gm.verdict
    gm.window.close()
    file.unlink()
    gm = launch()
    assert gm.verdict == verdict and "stored copy" in gm.window.notices.text.text()


def test_dropped_files_open_and_damaged_ones_are_explained(gm, answers, file, qtbot):
    newer = file.with_name("newer.ship")
    newer.write_text("format = 99")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in (newer, file)])
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    qtbot.waitUntil(lambda: gm.session.front.path == file)
    assert "newer Shipyard" in answers.told[0] and gm.session.preferences.paths(
        Preference.RECENT
    ) == [file]


def test_several_tabs_come_back_and_a_recovered_voyage_keeps_its_example_ship(gm, launch, answers):
    gm.voyage_editor.apply(gm.voyage_editor.voyage.edit(notes="Unsaved"), "Note")
    gm.window.file_commands.open([EXAMPLES / "dray-tug.ship", EXAMPLES / "reliquary.ship"])
    gm.window.autosave.keep()
    gm.window.autosave.lock.unlock()  # as if it had crashed
    answers.choices = ["Restore"]
    later = launch()
    titles = [each.title for each in later.window.tabs.documents]
    assert (
        sorted(titles) == ["Dray ion tug", "Merchant", "Reliquary", "Salt run"]
        and later.window.tabs.height() > 10
    )
    assert later.session.front.title == "Reliquary"
    later.turn_to("Merchant")
    assert later.voyage_editor.voyage.notes == "Unsaved"


def test_everything_can_be_closed(gm):
    gm.keys("Ctrl+W", "Ctrl+W")
    assert gm.window.page is gm.window.home.content and not gm.session.workspace.open
    gm.new("voyage")
    gm.add_leg("Land")
    assert gm.voyage_editor.ship.name == "Bastion cruiser" and gm.curve == [10, 9.966667]


def test_an_unexpected_exception_is_logged_and_shown(gm, answers, home, monkeypatch, qtbot):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_exceptions(gm.window)
    monkeypatch.setattr(gm.ship_editor, "apply", lambda *arguments: 1 / 0)
    gm.keys("Del")
    qtbot.waitUntil(lambda: bool(answers.told))
    assert "ZeroDivisionError" in (home / "shipyard.log").read_text()
    assert gm.shown["cost"] == "$28.8M"


VICTIM = """
import os, sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from shipyard.gui.window import Window

application, window, edits = QApplication([]), Window(), []
window.start([Path(each) for each in sys.argv[2:]])

def hang(*arguments):
    print("now", flush=True)
    time.sleep(600)

def edit():
    if not window.is_ready:
        return
    if len(list(window.autosave.folder.glob("*.json"))) == 2:
        if sys.argv[1] == "saving":
            os.fsync = hang
            window.file_commands.save_all()
        hang()
    edits.append(1)
    window.ship_editor.change(lambda ship: ship.edit(name=f"Edit {len(edits)}"))
    window.voyage_editor.apply(window.voyage_editor.voyage.edit(notes="Unsaved"), "Note")

timer = QTimer(interval=20)
timer.timeout.connect(edit)
timer.start()
application.exec()
"""


@pytest.mark.parametrize("moment", ["editing", "saving"])
def test_work_comes_back_after_the_real_process_is_killed(launch, answers, file, moment):
    before = file.read_bytes()
    command = [sys.executable, "-c", VICTIM, moment, file.with_name("salt-run.voyage"), file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as victim:
        assert victim.stdout.readline().strip() == b"now"
        victim.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert file.read_bytes() == before
    answers.choices = ["Restore"]
    gm = launch()
    assert gm.ship_editor.design.name.startswith("Edit ") and gm.session.front.path == file
    assert (
        gm.voyage_editor.voyage.notes == "Unsaved"
        and gm.voyage_editor.ship is gm.session.front.value
    )
    gm.keys("Ctrl+S")
    assert open_ship(file).name.startswith("Edit ")
    gm.window.close()
    assert not launch().session.front.modified and len(answers.asked) == 1


@pytest.mark.skipif(
    not sys.platform.startswith("linux"), reason="other systems always have a display"
)
@pytest.mark.parametrize("display", [{}, {"DISPLAY": "not a display"}])
def test_with_no_display_it_says_what_to_do(display):
    environment = {
        k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"
    }
    done = subprocess.run(
        [sys.executable, "-m", "shipyard"],
        env=environment | display,
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
    )
    assert done.returncode == 2 and ("no display" in done.stderr or "apt install" in done.stderr)


def test_revert_brings_back_the_saved_file_and_undo_brings_back_the_work(launch, file):
    gm = launch(file)
    saved = gm.ship_editor.design
    assert not gm.action("Revert to the saved ship").isEnabled()
    gm.keys("Del")
    edited = gm.ship_editor.design
    gm.menu("Revert to the saved ship")
    assert gm.ship_editor.design == saved and not gm.session.front.modified
    gm.menu("Undo Revert")
    assert gm.ship_editor.design == edited != saved


def test_discard_leaves_the_voyage_with_the_saved_ship(launch, answers, file):
    gm = launch(file.with_name("salt-run.voyage"), file)
    curve = gm.curve
    gm.install("fuel tank", "central 3")
    assert gm.curve != curve
    answers.choices = ["Discard"]
    gm.keys("Ctrl+W")
    assert gm.curve == curve and not list(gm.window.autosave.folder.glob("*.json"))


def test_a_damaged_recovery_copy_is_reported_at_one_start_only(gm, launch, answers):
    gm.keys("Del")
    gm.window.autosave.keep()
    (gm.window.autosave.folder / "0.json").write_text("{")
    gm.window.autosave.lock.unlock()  # as if it had crashed
    answers.choices = ["Restore"]
    later = launch()
    assert later.ship_editor.design == gm.ship_editor.design
    assert "could not be read" in later.window.notices.text.text()
    assert launch().window.notices.isHidden() and len(answers.asked) == 1


def test_a_setting_edited_by_hand_under_the_dialog_is_replaced_only_by_leave(gm, answers, home):
    gm.menu("House rules…")
    gm.click(gm.dialog(HouseRulesDialog).go)
    gm.refocus()
    gm.menu("House rules…")
    dialog, path = gm.dialog(HouseRulesDialog), home / "settings/house_rules.setting"
    path.write_text(by_hand := path.read_text() + "lost_from_tl = 11\n")
    answers.choices = ["Cancel", "Replace theirs"]
    gm.click(dialog.go)
    assert path.read_text() == by_hand and dialog.isVisible()
    gm.click(dialog.go)
    assert "lost_from_tl" not in path.read_text()


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_preferences_that_were_edited_or_have_gone_stale_do_no_harm(launch, answers, home, file):
    loop = file.with_name("loop.ship")
    loop.symlink_to(loop)
    home.mkdir()
    (home / "preferences.ini").write_text(
        f'[General]\npaper=A4\ntheme=Dark, please\nsetting=gone\nlayout=1,2\nfolder="{loop}"\n'
        f'open="{loop}\\n{"x" * 5000}\\n{file}"\nrecent="{loop}"\nlibrary="{loop}"\n'
    )
    gm = launch(loop)
    assert "loop.ship" in answers.told[0] and gm.session.front.path == file
    gm.new("ship")
    assert gm.ship_editor.design.setting == ""
    answers.paths = [file.with_suffix(".pdf")]
    gm.click(gm.exporting().go)
    assert round(PdfReader(file.with_suffix(".pdf")).pages[0].mediabox.width) == 595


def test_a_map_discarded_on_quitting_is_not_saved_into_its_voyage(launch, answers, file):
    for name in ("across-the-reach.voyage", "ember-reach.map"):
        shutil.copy(EXAMPLES / name, file.parent)
    path = file.with_name("across-the-reach.voyage")
    gm, legs = launch(path), read_voyage(path).leg
    editor = gm.window.map_page.content.editor
    editor.apply(editor.chart.edit(zone=[]), "Delete")
    gm.voyage_editor.apply(gm.voyage_editor.voyage.edit(notes="Mine"), "Note")
    assert gm.voyage_editor.voyage.leg != legs
    answers.choices = ["Ask for each", "Discard", "Save"]
    assert gm.window.close()
    assert (read_voyage(path).leg, read_voyage(path).notes) == (legs, "Mine")
