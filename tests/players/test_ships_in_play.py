"""The deck plans of a campaign's vessels, as the GM and as the players see them."""

import pytest

from shipyard.campaign.changed_designs import design_change
from shipyard.campaign.kept_hull import with_vessels_decks
from shipyard.campaign.vessel_deck_plans import plan_in_play
from shipyard.decks.geometry import extent
from shipyard.decks.plan import RoomUse
from shipyard.errors import RefusedError
from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.reports.deck_plan_on_show import DeckPlanOnShow
from shipyard.reports.players_decks import DeckView
from shipyard.ships.deck_choices import DeckChoices
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import swapped, with_slot
from shipyard.ships.slot_address import Address
from shipyard.workspace.ship_references import VesselReference
from tests.campaign.making import Game
from tests.travel.making import leg, voyage

TRADER = open_ship(EXAMPLES / "the-ember-run/tern-trader.ship").standalone()
GIG = open_ship(EXAMPLES / "the-ember-run/pipit-gig.ship")
CABIN, OTHER_CABIN = "front 2: cabin 1", "front 2: cabin 2"
PIRATE = {"name": "Black Widow", "side": "gm"}


def flown(*others):
    game = Game(voyage(leg("interplanetary", "0.1 AU")), ship=TRADER, others=others)
    game.play(0)
    return game


def reference(game, index=0):
    return VesselReference(game.document, game.campaign.vessel[index].identity)


def gms(game, index=0):
    return plan_in_play(reference(game, index).ship(game.workspace))


def seen(game, index=0, **view):
    return DeckPlanOnShow(reference(game, index), DeckView(**view)).seen(game.workspace, None)


def rooms(plan):
    return {room.key: room for deck in plan.decks for room in deck.rooms if room.key}


def walls(plan):
    return [[room.outline for room in deck.rooms] for deck in plan.decks]


def parked(plan):
    return [
        (each.name, each.number) for room in rooms(plan).values() for each in room.contents.craft
    ]


def choose(game, **choices):
    game.set(game.ship, game.ship.value.edit(decks=DeckChoices.model_validate(choices)))


def with_gig(**keys):
    game = flown()
    gig = {"name": "Pipit", "design": game.workspace.add(GIG).link, "aboard": "Marigold", **keys}
    game.apply(game.campaign.edit(vessel=[*game.campaign.vessel, gig]))
    return game


def test_damage_marks_rooms_and_moves_no_wall():
    game = flown()
    before = gms(game)
    game.enter(systems={"front 4": "disabled", "rear 3": "destroyed"})
    harmed = {room.slot.key: room.harm for room in rooms(gms(game)).values() if room.harm}
    assert harmed == {"rear 3": "destroyed", "front 4": "disabled"}
    assert walls(gms(game)) == walls(before)
    assert {line.details for line in seen(game).key} == {"", "disabled", "destroyed"}


def test_naming_and_reshuffling_rooms_asks_for_no_refit_and_changes_no_past():
    game = flown()
    campaign, ledger, today = game.campaign, game.ledger, game.today
    choose(game, layout=3, rooms={CABIN: {"name": "Ilse's cabin"}})
    assert rooms(gms(game))[CABIN].name == "Ilse's cabin"
    assert design_change(game.state, 0) is None
    assert (game.campaign, game.ledger, game.today) == (campaign, ledger, today)


def test_a_vessel_keeps_its_rooms_until_it_is_refitted():
    game = flown()
    game.set(game.ship, with_slot(TRADER, Address.read("front 2"), Slot(system="cargo_hold")))
    assert CABIN in rooms(gms(game))
    game.enter(refit=game.ship.link)
    assert CABIN not in rooms(gms(game))


def test_a_secret_room_stays_secret_when_the_design_moves_its_system():
    game = flown()
    choose(game, rooms={CABIN: {"secret": True}})
    game.set(game.ship, swapped(game.ship.value, Address.read("front 2"), Address.read("rear 2")))
    assert list(game.ship.value.decks.rooms) == ["rear 2: cabin 1"]
    assert rooms(gms(game))[CABIN].is_secret and CABIN not in rooms(seen(game))
    choices = DeckChoices.model_validate({"rooms": {OTHER_CABIN: {"secret": True}}})
    game.set(game.ship, with_vessels_decks(game.ship.value, game.history.now.ship, choices))
    assert list(game.ship.value.decks.rooms) == ["rear 2: cabin 2"]
    assert CABIN in rooms(seen(game)) and OTHER_CABIN not in rooms(seen(game))


@pytest.mark.parametrize("added", ["habitat", "fuel_tank"])
def test_a_secret_stays_when_the_design_removes_its_system_and_adds_one_elsewhere(added):
    game = flown()
    choose(game, rooms={CABIN: {"secret": True}})
    without = with_slot(game.ship.value, Address.read("front 2"), Slot())
    game.set(game.ship, with_slot(without, Address.read("rear 2"), Slot(system=added)))
    assert rooms(gms(game))[CABIN].is_secret


def test_only_the_craft_that_are_aboard_are_drawn_and_no_wall_moves():
    game = with_gig()
    before = gms(game)
    assert parked(before) == parked(seen(game)) == [("Pipit gig", 1)]
    game.enter(1, retires=True)
    assert parked(gms(game)) == [] and walls(gms(game)) == walls(before)
    with pytest.raises(RefusedError, match="no longer in the campaign"):
        gms(game, 1)


def test_a_craft_that_the_design_does_not_stow_is_drawn_too():
    game = with_gig()
    design = game.workspace.add(GIG.edit(name="Customs launch"))
    visitor = {"name": "Visitor", "design": design.link, "aboard": "Marigold"}
    game.apply(game.campaign.edit(vessel=[*game.campaign.vessel, visitor]))
    assert parked(gms(game)) == [("Pipit gig", 1), ("Customs launch", 1)]


def test_a_hidden_craft_in_the_partys_hangar_is_not_shown():
    game = with_gig(side="gm")
    assert parked(gms(game)) == [("Pipit gig", 1)] and parked(seen(game)) == []


def test_the_players_get_no_note_secret_room_or_hidden_name():
    game = flown(PIRATE)
    details = {"name": "Black Widow shrine", "occupant": "A spy of Black Widow", "note": "Bugged"}
    choose(game, rooms={CABIN: details, OTHER_CABIN: {"name": "Vault", "secret": True}})
    for index in (0, 1):
        told = repr(seen(game, index, tells_all=True))
        assert "shrine" in told
        assert not [word for word in ("Black Widow", "Bugged", "Vault", "Tern") if word in told]


def test_anothers_ship_shows_its_damage_and_occupants_only_when_the_gm_says():
    game = flown(PIRATE | {"shown_as": "A raider"})
    choose(game, rooms={CABIN: {"occupant": "Captain Vex"}})
    game.enter(1, dhp_lost=9, systems={"rear 3": "destroyed"})
    plain, told = seen(game, 1), seen(game, 1, tells_all=True)
    assert (plain.name, plain.condition) == (told.name, told.condition) == ("A raider", "Holed")
    assert "Vex" not in repr(plain) and not any(room.harm for room in rooms(plain).values())
    assert "Vex" in repr(told.key) and any(room.harm for room in rooms(told).values())


def test_the_blocks_of_anothers_very_large_ship_give_no_figures():
    game = Game(ship=open_ship(EXAMPLES / "bastion-cruiser.ship"), others=[PIRATE])
    ours, theirs = ("".join(room.holds for room in rooms(seen(game, n)).values()) for n in (0, 1))
    assert "tons" in ours and not theirs


def test_the_key_lists_each_room_in_view_once():
    game = flown()
    whole = seen(game)
    numbers = [n for line in whole.key for n in range(line.first, line.last + 1)]
    assert numbers == sorted(room.number for room in rooms(whole).values())
    deck, bridge = next(
        (index, room)
        for index, each in enumerate(whole.decks)
        for room in each.rooms
        if room.use == RoomUse.CONTROL
    )
    left, top, right, bottom = extent(bridge.outline)
    x, y = (left + right) / 2, (top + bottom) / 2
    part = seen(game, deck=deck, part=(x - 0.1, y - 0.1, x + 0.1, y + 0.1))
    assert [line.name for line in part.key] == [bridge.name]
    with pytest.raises(RefusedError, match="no longer has that deck"):
        seen(game, deck=len(whole.decks))
