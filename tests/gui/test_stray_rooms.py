"""What the GM wrote about rooms that a design has lost, which a vessel may still have."""

import pytest

from shipyard.campaign.campaign import Campaign
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import RoomUse
from shipyard.gui.prompts import Reply
from shipyard.workspace.ship_references import ships_in
from tests.gui.deck_pointing import Plans, rooms_of
from tests.gui.driver import laid_out
from tests.gui.test_room_edits import listed

HIDDEN = {"name": "Gun cache", "occupant": "Eve", "note": "Rifles", "secret": True}
GONE = "rear 1: garden 9"


def without_hold(gm, details):
    """Write on a hold and on a room that was never there, and then delete the hold."""
    plans = Plans(gm)
    hold = plans.room(RoomUse.HOLD)
    rooms = {GONE: {"occupant": "Ada"}, hold.key: details}
    gm.ship_editor.apply(gm.ship_editor.design.edit(decks={"rooms": rooms}), "Edit a room")
    gm.click(gm.hull, gm.slot(hold.slot.key))
    gm.keys("Del")
    plans.wait()
    return plans, hold


def choose_last(plans):
    plans.rooms.rows.setCurrentRow(plans.rooms.rows.count() - 1)
    laid_out()


def test_a_line_says_what_is_written(gm):
    plans, hold = without_hold(gm, HIDDEN)
    assert listed(plans)[-2:] == [
        "Garden 9 · Ada · Rear 1",
        f"Gun cache · Eve · secret · has a note · {hold.slot.key.capitalize()}",
    ]


@pytest.mark.parametrize("details", [HIDDEN, {"name": "Hold of spice"}])
def test_a_room_that_an_open_vessel_still_has_is_not_discarded(ember, details):
    workspace = ember.session.workspace
    campaign = next(each for each in workspace.open if each.holding(Campaign))
    marigold = next(each for each, name in ships_in(workspace, campaign) if name == "Marigold")
    ember.session.show(marigold.design_document(workspace))
    laid_out()
    plans, hold = without_hold(ember, details)
    assert "Marigold" in plans.inputs["stray"].text()
    ember.click(plans.inputs["discard all"])
    plans.wait()
    assert list(plans.choices.rooms) == [hold.key]
    (room,) = (r for r in rooms_of(deck_plan(marigold.ship(workspace).design)) if r.key == hold.key)
    assert (room.name, room.is_secret) == (details["name"], "secret" in details)
    choose_last(plans)
    assert "Marigold" in plans.inputs["stray"].text()
    assert not plans.inputs.keys() & {"discard", "move"}


@pytest.mark.parametrize("details", [{"secret": True}, {"note": "Rifles"}])
def test_a_secret_or_a_note_goes_only_by_itself_and_after_a_warning(gm, answers, details):
    plans, hold = without_hold(gm, details)
    gm.click(plans.inputs["discard all"])
    plans.wait()
    assert list(plans.choices.rooms) == [hold.key] and "discard all" not in plans.inputs
    choose_last(plans)
    answers.choices = [Reply.CANCEL, Reply.DISCARD]
    gm.click(plans.inputs["discard"])
    assert "may still have" in answers.asked[-1] and plans.choices.rooms
    gm.click(plans.inputs["discard"])
    assert not plans.choices.rooms
