"""This module lists a ship's decks and rooms for `shipyard decks`, as a report or as JSON."""

from shipyard.decks.geometry import Point
from shipyard.decks.plan import Deck, DeckPlan, Door, PlanRoom
from shipyard.reports.deck_key import key_of
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.reports.tabletop_walls import PLACES
from shipyard.units import counted


def _pair(point: Point) -> list[float]:
    return [round(point[0], PLACES), round(point[1], PLACES)]


def _room_data(room: PlanRoom, is_for_players: bool) -> dict[str, object]:
    data: dict[str, object] = {
        "name": room.name,
        "kind": room.kind,
        "slot": room.slot.key if room.slot and not is_for_players else None,
        "enterable": room.enterable,
        "outline": [_pair(point) for point in room.outline],
        "number": room.number or None,
        "occupant": room.occupant,
        "holds": room.holds or None,
        "damage": room.harm,
    }
    if not is_for_players:  # a gap among the keys or slots would give a secret room away
        data |= {"key": room.key or None, "note": room.note, "secret": room.is_secret}
    return data


def _door_data(door: Door) -> dict[str, object]:
    return {"kind": door.kind, "ends": [_pair(door.start), _pair(door.end)], "rooms": door.rooms}


def deck_plan_data(plan: DeckPlan) -> dict[str, object]:
    """Return what `shipyard decks --json` prints."""
    decks = [
        {
            "name": deck.name,
            "remark": deck.remark,
            "size": deck.size,
            "hull": [_pair(point) for point in deck.hull],
            "rooms": [_room_data(room, plan.is_for_players) for room in deck.rooms],
            "doors": [_door_data(door) for door in deck.doors],
        }
        for deck in plan.decks
    ]
    return {"name": plan.name, "remark": plan.remark, "decks": decks}


def deck_title(deck: Deck, number: int) -> str:
    """Return a deck's name, led by the number that `--deck` takes if the name does not start so."""
    if deck.name.partition(":")[0] == f"Deck {number}":
        return deck.name
    return f"{number}. {deck.name}"


def plan_summary(plan: DeckPlan) -> str:
    """Say in a few words how large a ship is inside."""
    # A stat block gives the hull table's typical length, which a plan need not have.
    length = f"drawn {counted(round(plan.length), 'yard')} long"
    if any(deck.stage for deck in plan.decks):
        length = f"with the first stage {length}"
    if any(deck.is_detail for deck in plan.decks):
        return f"A plan of blocks, {length}"
    return f"{counted(len(plan.decks), 'deck')}, {length}"


def _deck_blocks(deck: Deck, number: int, for_players: bool) -> list[Block]:
    blocks: list[Block] = [Heading(deck_title(deck, number))]
    if deck.remark:
        blocks.append(Paragraph(deck.remark))
    entries = key_of([deck], for_players)
    if entries and for_players:
        rows = [[entry.numbers, entry.name, entry.details] for entry in entries]
        blocks.append(TableBlock(["No.", "Room", ""], rows, "rll"))
    elif entries:
        rows = [[entry.numbers, entry.name, entry.slot, entry.details] for entry in entries]
        blocks.append(TableBlock(["No.", "Room", "Slot", ""], rows, "rlll"))
    return blocks + [
        Paragraph(each.note, f"Note on {each.numbers}") for each in entries if each.note
    ]


def deck_plan_report(plan: DeckPlan) -> Report:
    """Return what `shipyard decks` prints."""
    blocks: list[Block] = []
    for number, deck in enumerate(plan.decks, 1):
        blocks += _deck_blocks(deck, number, plan.is_for_players)
    summary = plan_summary(plan) if plan.decks else ""
    return Report(plan.name, summary, [*blocks, Paragraph(plan.remark)])
