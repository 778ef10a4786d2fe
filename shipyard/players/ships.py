"""This module makes the players' copy of a ship design."""

from shipyard.players.name_masking import Mask
from shipyard.ships.deck_choices import DeckChoices
from shipyard.ships.design import Design, Slot, StowedCraft
from shipyard.ships.design_edits import with_slots
from shipyard.ships.faction_looks import chosen_appearance
from shipyard.ships.slot_address import Address


def _without_secrets(design: Design) -> DeckChoices:
    decks = design.decks
    secret = {key for key, details in design.decks_with_stages.rooms.items() if details.secret}
    shown = {key: each.edit(note="") for key, each in decks.rooms.items() if key not in secret}
    swaps = [pair for pair in decks.swaps if secret.isdisjoint(pair)]
    return decks.edit(rooms={}, swaps=swaps).with_rooms(shown)


def without_notes(design: Design) -> Design:
    """Return a design without the GM's notes or secret rooms, on it, its stages or its craft."""
    design = design.standalone()  # a variant holds its class, and so the class's notes
    upper = design.upper_stage and without_notes(design.upper_stage)

    def in_slot(_: Address, slot: Slot) -> Slot:
        craft = [each.edit(ship=without_notes(each.ship)) for each in slot.craft]
        return slot.edit(note="", craft=craft)

    rules = design.house_rules
    if rules and (rules.ports or rules.encounters):  # they hold the GM's secrets
        rules = rules.edit(ports={}, encounters={})
    decks = _without_secrets(design)
    seen = design.edit(notes="", decks=decks, upper_stage=upper, house_rules=rules)
    return with_slots(seen, in_slot)


def players_ship(design: Design, keeps_trips: bool = False) -> Design:
    """Return a design as the players may see it, without the GM's notes or filing.

    The filing is its tags, its class, its faction's name and the trips on its card. It still looks
    like a ship of its faction.
    """
    seen = _unfiled_ship(without_notes(design))
    return seen.edit(trips=design.trips) if keeps_trips else seen


def masked_ship(design: Design, mask: Mask) -> Design:
    """Return a design with secret names masked in what the GM has written on it or its craft."""

    def in_slot(_: Address, slot: Slot) -> Slot:
        craft = [each.edit(ship=masked_ship(each.ship, mask)) for each in slot.craft]
        return slot.edit(name=mask(slot.name), craft=craft)

    rooms = {
        key: each.edit(name=mask(each.name), occupant=mask(each.occupant))
        for key, each in design.decks.rooms.items()
    }
    masked = design.edit(
        name=mask(design.name),
        description=mask(design.description),
        decks=design.decks.with_rooms(rooms),
        trips=[trip.edit(name=mask(trip.name)) for trip in design.trips],
        upper_stage=design.upper_stage and masked_ship(design.upper_stage, mask),
    )
    return with_slots(masked, in_slot)


def _unfiled_ship(design: Design) -> Design:
    return _unfiled_stage(design.edit(appearance=chosen_appearance(design)))


def _unfiled_craft(craft: StowedCraft) -> StowedCraft:
    return craft.edit(ship=_unfiled_ship(craft.ship))


def _unfiled_stage(design: Design) -> Design:
    rules = design.house_rules
    if rules and rules.factions:
        rules = rules.edit(factions={})
    return design.with_craft(_unfiled_craft).edit(
        tags=(),
        variant_of="",
        faction="",
        trips=(),
        house_rules=rules,
        upper_stage=design.upper_stage and _unfiled_stage(design.upper_stage),
    )
