"""A campaign is one file, whatever the GM does with Save, Save As and Revert."""

from shipyard.workspace.campaign_open_save import state_in
from tests.gui.evening import files_in
from tests.gui.test_campaign import card, event, page, play_to_the_end
from tests.gui.test_fight import fight


def fly_to_harrow(gm):
    gm.click(page(gm).overview.fleet.play)
    play_to_the_end(gm)
    gm.section("Overview")


def place_in(path):
    return state_in(path)[0].position_now(0).place


def test_playing_on_after_save_as_leaves_the_original_as_it_was(ember, mine, answers):
    before, copy = files_in(mine.parent), mine.with_name("what if.campaign")
    answers.paths = [copy]
    ember.menu("Save as…")
    fly_to_harrow(ember)
    ember.menu("Save")
    assert files_in(mine.parent) == {**before, copy: copy.read_bytes()}
    assert (place_in(mine), place_in(copy)) == ("Marrowgate", "Harrow")


def test_revert_undoes_the_whole_evening_and_undo_brings_it_back(ember):
    saved = card(ember)
    fly_to_harrow(ember)
    played = card(ember)
    ember.menu("Revert to the saved campaign")
    assert card(ember) == saved != played and ember.window.notices.isVisible()
    ember.keys("Ctrl+Z")
    assert card(ember) == played and not ember.window.notices.isVisible()


def test_a_save_that_is_cancelled_over_another_windows_work_writes_nothing(ember, mine, answers):
    fly_to_harrow(ember)
    mine.write_text(mine.read_text("utf-8").replace("150000", "7"), "utf-8")
    theirs, answers.choices = files_in(mine.parent), ["Cancel"]
    ember.menu("Save")
    assert files_in(mine.parent) == theirs and ember.session.front.modified


def test_a_released_campaign_needs_none_of_its_old_files_once_it_is_saved(launch, released):
    gm, before = launch(released), files_in(released.parent)
    event(gm, "Spend or earn", money=100)
    left = card(gm)
    for path in released.parent.rglob("*.voyage"):
        assert path.read_bytes() == before[path]
        path.unlink()
    gm.menu("Save")
    assert gm.window.close()
    again = launch(released)
    assert card(again) == left and page(again).header.strip.strip.purse == "$279,000"
    assert [each.voyage.is_over for each in again.session.campaign.value.voyage].count(True) >= 3


def test_a_released_fight_opens_inside_its_campaign_and_hits_no_one_twice(launch, released):
    alone = launch(released)
    left = card(alone)
    assert alone.window.close()
    gm = launch(released.with_name("ambush.fight"))
    assert [each.title for each in gm.session.workspace.open] == ["The Ember run"]
    assert len(gm.session.campaign.value.fight) == 1
    assert fight(gm).isVisible() and "is hit" in fight(gm).log.toPlainText()
    gm.section("Overview")
    assert card(gm) == left


def test_a_dated_voyage_makes_a_campaign_that_starts_on_its_date(launch, mine):
    gm = launch(mine.with_name("to-mars-and-back.voyage"))
    date, hours = gm.voyage_editor.voyage.date, gm.voyage_editor.plan.hours
    gm.menu("Make this voyage a campaign…")
    gm.answer()
    trip = page(gm).editor.history.trip
    assert gm.session.campaign.value.start == date
    assert not trip.plan.last and trip.plan.hours == hours


def test_a_file_that_is_cut_short_is_refused_and_its_last_good_version_offered(
    launch, mine, answers
):
    gm = launch(mine)
    saved = card(gm)
    event(gm, "Spend or earn", money=1)
    gm.menu("Save")
    assert gm.window.close()
    mine.write_text(mine.read_text("utf-8").partition("[[voyage]]")[0], "utf-8")
    answers.choices = ["Open a copy of that"]
    gm = launch(mine)
    assert card(gm) == saved and "damaged or cut short" in answers.asked[0]
    assert "This is a copy" in repr(gm.window.notices.notices)
    gm.turn_to("Home")
    assert "This is a copy" not in repr(gm.window.notices.notices)
