"""What is always so of a deck plan."""

import math

import networkx as nx

from shipyard.decks.geometry import extent, floor_area
from shipyard.decks.plan import DeckShape, DoorKind, RoomUse
from shipyard.ships.statistics import evaluate
from tests.decks.walking import SHOULDERS, Ground, regions, regions_by_room

PRIVATE = (RoomUse.CABIN, RoomUse.BUNKROOM, RoomUse.CELL, RoomUse.TANK)
THIN = 0.22


def _nothing_overlaps_or_leaks(ground):
    deck = ground.deck
    outlines = [room.outline for room in deck.rooms]
    assert all(floor_area(outline) > 0.05 for outline in outlines), "a room has no floor"
    on_a_side = ground.lines([(*each, each[0]) for each in (*outlines, deck.hull)], THIN)
    rooms, from_last = ground.filled(outlines), ground.filled(outlines[::-1])
    floor = (rooms > 0) & ~on_a_side
    assert (rooms[floor] == len(outlines) + 1 - from_last[floor]).all(), "rooms overlap"
    assert ground.filled([deck.hull])[floor].all(), "a room is outside the hull"
    shut = regions(ground.lines(ground.walls + ground.doors, THIN))
    well_inside = floor & ~ground.lines([(*deck.hull, deck.hull[0])], SHOULDERS)
    assert not (well_inside & (shut == shut[0, 0])).any(), "the hull is open"
    return rooms


def _ways(ground, rooms, number):
    """Yield each room of a deck with each region of it that a person can walk about in."""
    deck = ground.deck
    for door in ground.doors:
        assert math.dist(*door) > 0.99, "a door is under a yard wide"
    in_the_hull = [door[:2] for door in deck.doors if len(door.rooms) == 1]
    blocked = ground.lines(ground.walls + in_the_hull, SHOULDERS)
    for index, found in regions_by_room(rooms, regions(blocked)).items():
        for region in found:
            yield ("room", number, index), ("region", number, region)


def check_walking(plan):
    ways = nx.Graph()
    for number, deck in enumerate(plan.decks):
        ground = Ground(deck)
        ways.add_edges_from(_ways(ground, _nothing_overlaps_or_leaks(ground), number))
        let_in = {door.rooms[0] for door in deck.doors if door.kind == DoorKind.OUTER}
        for index, room in enumerate(deck.rooms):
            node = "room", number, index
            ways.add_node(node)
            if room.use == RoomUse.SHAFT and not deck.is_detail:  # they join only if they line up
                place = tuple(round(side, 3) for side in extent(room.outline))
                ways.add_edge(node, ("shaft", deck.stage, place))
            if room.use == RoomUse.AIRLOCK:
                assert index in let_in, "an airlock has no outer door"
                ways.add_edge(node, "space")
            if room.use in PRIVATE and not room.is_block:
                doors = [door for door in deck.doors if index in door.rooms]
                assert len(doors) == room.enterable, f"a way leads through {room.key}"
    reached = nx.node_connected_component(ways, "space")
    for number, deck in enumerate(plan.decks):
        for index, room in enumerate(deck.rooms):
            is_reached = ("room", number, index) in reached
            assert is_reached == room.enterable, f"{deck.name}: {room.name} ({room.key})"


def check_counts(design, plan):
    for stats in evaluate(design).stages():
        decks = [deck for deck in plan.decks if deck.stage == stats.stage]
        rooms = [room for deck in decks if not deck.is_detail for room in deck.rooms]
        sleeping = [(room, n) for part in stats.parts for room, n in part.rooms if room.sleeps]
        assert sum(room.contents.cabins for room in rooms) == sum(n for _, n in sleeping)
        assert sum(room.contents.beds for room in rooms) == sum(r.sleeps * n for r, n in sleeping)
        assert sum(room.contents.seats for room in rooms) == sum(p.seats for p in stats.parts)
        assert sum(room.contents.stations for room in rooms) == sum(p.stations for p in stats.parts)
        wanted = {address for address, part in stats.installed.items() if not part.system.ddr}
        assert wanted <= {room.slot for room in rooms}, "a slot cannot be found"
        locks = [room for deck in decks for room in deck.rooms if room.use == RoomUse.AIRLOCK]
        if any(room.enterable for room in rooms):
            assert len(locks) == max(1, stats.design.sm - 4)
    usual = design.catalog.hull.length_yd.at(design.sm)
    assert usual / 2 <= plan.length <= usual * 2, f"it is {plan.length} long, against {usual}"


def check_places(plan):
    for deck in plan.decks:
        _, _, stern, _ = extent(deck.hull)
        for room in deck.rooms:
            is_main_engine = room.use == RoomUse.ENGINE and room.slot.section == "rear"
            if is_main_engine and deck.shape == DeckShape.LENGTHWISE:
                assert extent(room.outline)[2] == stern, "an engine is not at the stern"
        hangars = {room.key for room in deck.rooms if room.use == RoomUse.HANGAR and room.enterable}
        opened = {deck.rooms[door.rooms[0]].key for door in deck.doors if len(door.rooms) == 1}
        assert hangars <= opened, "a hangar has no door in the hull"


def check_all(design, plan):
    check_counts(design, plan)
    check_places(plan)
    check_walking(plan)
