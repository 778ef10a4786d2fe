import pytest

from shipyard.gui.dialogs.earlier_versions import VersionsDialog
from tests.gui.test_campaign import event, page
from tests.unseeded_campaign import unseeded_copy


@pytest.fixture
def played(launch, tmp_path):
    """Has spent $1, $10 and $100 in the example campaign, and saved after each."""
    gm = launch(unseeded_copy(tmp_path / "mine"))
    for money in (1, 10, 100):
        event(gm, "Spend or earn", money=money)
        gm.keys("Ctrl+S")
    return gm


def purse(gm):
    return page(gm).header.strip.strip.purse


def test_an_earlier_version_opens_as_a_copy_and_the_file_stays(played):
    path = played.session.front.path
    saved = path.read_bytes()
    played.menu("Earlier versions…")
    dialog = played.dialog(VersionsDialog)
    assert dialog.list.count() == 3
    dialog.list.setCurrentRow(1)
    played.click(dialog.go)
    assert (purse(played), played.session.front.path) == ("$257,465", None)
    assert page(played).editor.state.places.has("Harrow") and path.read_bytes() == saved


def test_a_damaged_file_is_refused_with_its_line_and_the_last_save_is_offered(played, answers):
    path = played.session.front.path
    played.keys("Ctrl+W")
    path.write_text(path.read_text("utf-8").replace("price = 455", "price = "), "utf-8")
    answers.choices = ["Open a copy of that"]
    played.window.file_commands.open([path])
    assert "at line" in answers.asked[0] and purse(played) == "$257,355"


def test_with_nothing_saved_there_is_nothing_to_open(gm):
    gm.menu("Earlier versions…")
    assert not gm.dialog(VersionsDialog).go.isEnabled()
