"""The laws of deck plans, over every bundled ship and seeded random ones."""

import random

import networkx as nx
import pytest

from shipyard.decks.geometry import floor_area
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DoorKind, RoomUse
from shipyard.files.read_ships import open_ship
from shipyard.players.deck_plans import players_deck_plan
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import addresses
from tests.decks.laws import check_all, check_counts, check_places, check_walking
from tests.decks.random_ships import random_ship, random_slot, with_random_choices
from tests.strategies import EXAMPLE_SHIPS

SHARED = (RoomUse.GALLEY, RoomUse.HEAD, RoomUse.COMMON, RoomUse.COMPUTERS)


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_a_bundled_ship_keeps_every_law(path):
    design = open_ship(path)
    check_all(design, deck_plan(design))


@pytest.mark.parametrize("seed", range(20))
def test_a_random_ship_keeps_every_law(seed):
    design = random_ship(seed)
    check_all(design, deck_plan(design))


@pytest.mark.parametrize("seed", range(20, 30))
def test_the_laws_hold_with_secrets_and_swaps_and_for_the_players(seed):
    design = with_random_choices(random_ship(seed), seed)
    check_all(design, deck_plan(design))
    check_walking(players_deck_plan(design))


def test_many_more_ships_have_all_their_rooms_in_the_right_places():
    for seed in range(100, 160):
        design = random_ship(seed)
        check_counts(design, deck_plan(design))
        check_places(deck_plan(design))


@pytest.mark.parametrize("seed", range(5))
def test_the_same_design_gives_the_same_plan(seed):
    design = random_ship(seed)
    first, second = deck_plan(design), deck_plan(design.edit(notes="Nothing is remembered."))
    assert [vars(deck) for deck in first.decks] == [vars(deck) for deck in second.decks]


def rooms_outside(section, design):
    rooms = (room for deck in deck_plan(design).decks if not deck.is_detail for room in deck.rooms)
    by_section = {}
    for room in rooms:
        if room.slot and room.slot.section != section and room.use not in SHARED:
            by_section.setdefault((room.slot.stage, room.slot.section), {})[room.key] = None
    return {place: list(keys) for place, keys in by_section.items()}


@pytest.mark.parametrize("seed", range(30))
def test_changing_one_slot_leaves_the_other_sections_rooms_in_their_order(seed):
    dice = random.Random(seed)
    design = random_ship(seed)
    address = dice.choice([a for a in addresses() if design.slot(a).system != "control_room"])
    slot = Slot.model_validate(random_slot(dice, design.sm, address.section))
    changed = with_slot(design, address, slot)
    assert rooms_outside(address.section, changed) == rooms_outside(address.section, design)


@pytest.mark.parametrize("seed", range(12))
def test_a_deck_of_some_size_has_a_second_way_round(seed):
    for deck in deck_plan(random_ship(seed, sm=8 + seed % 3)).decks:
        floor = sum(floor_area(room.outline) for room in deck.rooms if room.enterable)
        ways = nx.MultiGraph()
        for door in deck.doors:
            if len(door.rooms) == 2 or door.kind == DoorKind.RING_END:
                ways.add_edge(*(*door.rooms, "elsewhere")[:2])
        for index, room in enumerate(deck.rooms):
            if room.use == RoomUse.SHAFT:
                ways.add_edge(index, "elsewhere")
        assert floor < 200 or not nx.is_forest(nx.Graph(ways)), deck.name


@pytest.mark.parametrize("seed", range(20))
def test_hiding_rooms_moves_no_other_room(seed):
    design = random_ship(seed)
    hidden = with_random_choices(design, seed).decks.edit(swaps=())

    def outlines(each):
        rooms = (room for deck in deck_plan(each).decks for room in deck.rooms)
        return [room.outline for room in rooms if room.key and room.key not in hidden.rooms]

    assert outlines(design.edit(decks=hidden)) == outlines(design)


@pytest.mark.parametrize("seed", range(6))
def test_a_large_station_keeps_every_law(seed):
    design = random_ship(seed, sm=11 + seed % 5).edit(appearance={"family": "station"})
    check_all(design, deck_plan(design))
