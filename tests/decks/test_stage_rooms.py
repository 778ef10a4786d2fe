"""A stack's plans have what an upper stage says of its own rooms, under the stack's choices."""

import pytest

from shipyard.campaign import kept_hull
from shipyard.decks import edits
from shipyard.decks.lay_out import deck_plan
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.players.deck_plans import players_deck_plan
from shipyard.players.ships import players_ship
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import cleared, installed, swapped
from shipyard.ships.family_edits import with_stage_following
from shipyard.ships.followed_designs import up_to_date
from shipyard.ships.slot_address import Address
from shipyard.stored_document import FileType, Link
from tests.strategies import ship

at = Address.read
HOLD = "central 1: cargo hold"
IN_STACK = f"stage 2 {HOLD}"
TOP = ship(["control_room", "habitat"], ["cargo_hold"], sm=8)
HIDING = TOP.edit(decks={"rooms": {HOLD: {"secret": True, "note": "Guns"}}})
BOOSTER = installed(ship(sm=9), [at("front 1")], Slot(system="upper_stage"))
STACK = with_stage_following(BOOSTER, 1, Link(FileType.SHIP, "top.ship"), TOP)


def on(stack, top):
    return up_to_date(stack, lambda _: top)


def rooms(plan):
    return {room.key: room for deck in plan.decks for room in deck.rooms}


def secrets(design):
    return {key for key, room in rooms(deck_plan(design)).items() if room.is_secret}


def written(design, **details):
    return edits.with_room_changed(design, IN_STACK, lambda room: room.with_keys(details))


def test_a_room_that_the_ship_hides_later_is_secret_though_the_stack_has_named_it():
    stack = on(written(STACK, name="Hush"), HIDING)
    room = rooms(deck_plan(stack))[IN_STACK]
    assert (room.name, room.note, room.is_secret) == ("Hush", "Guns", True)
    assert IN_STACK not in rooms(players_deck_plan(stack))
    assert "Hush" not in repr(players_ship(stack))


def test_a_stage_that_is_linked_by_hand_has_its_secrets(tmp_path):
    save(HIDING, tmp_path / "top.ship")
    path = tmp_path / "stack.ship"
    nose = ", ".join(['"upper_stage"'] * 6)
    keys = f'tl = 10\nsm = 9\nupper_stage = "top.ship"\nfront.systems = [{nose}]'
    path.write_text(f"format = 3\n{keys}", "utf-8")
    assert secrets(open_ship(path)) == {IN_STACK}


def test_the_stack_can_reveal_a_room_and_follow_the_ship_again():
    stack = on(STACK, HIDING)
    revealed = written(stack, secret=False)
    assert not secrets(revealed) and rooms(deck_plan(revealed))[IN_STACK].note == "Guns"
    assert written(revealed, secret=True) == stack


def test_the_stack_can_swap_back_what_the_ship_has_swapped():
    pair = ["front 2: cabin 1", "front 2: cabin 2"]
    stack = on(STACK, TOP.edit(decks={"swaps": [pair]}))
    one, other = (f"stage 2 {key}" for key in pair)
    usual = rooms(deck_plan(STACK))
    assert rooms(deck_plan(stack))[one].outline == usual[other].outline
    assert rooms(deck_plan(stack.edit(decks={"swaps": [[one, other]]}))) == usual


@pytest.mark.parametrize("slot", ["stage 2 rear 1", "rear 1"])
def test_a_stages_secret_goes_with_a_system_that_is_dragged_on_the_stack(slot):
    stack = swapped(on(STACK, HIDING), at("stage 2 central 1"), at(slot))
    assert secrets(on(stack, HIDING.edit(notes="Later"))) == {f"{slot}: cargo hold"}


def test_a_vessel_with_an_older_hull_has_the_stages_present_secrets_and_can_reveal_them():
    present = installed(on(STACK, HIDING), [at("rear 1")], Slot(system="fuel_tank"))
    vessel = kept_hull.following(STACK, present)
    assert secrets(vessel) == {IN_STACK}
    assert secrets(kept_hull.following(STACK, cleared(present, [at("front 1")]))) == {IN_STACK}
    choices = edits.with_room_found(vessel.decks, IN_STACK, True)
    revealed = kept_hull.with_vessels_decks(present, vessel, choices)
    assert not secrets(kept_hull.following(STACK, revealed))
    assert not revealed.decks.rooms[IN_STACK].note
