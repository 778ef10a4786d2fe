"""Saying what became of each entry and sentence, once the ship is chosen."""

import re
from collections import Counter
from collections.abc import Iterator

from shipyard.files.pasted.choosing import Attempt, Choice
from shipyard.files.pasted.hull import Hull
from shipyard.files.pasted.ledger import Doubt, Fate, Ledger, quoted
from shipyard.files.pasted.markers import SLOTS_IN_A_SHIP
from shipyard.files.pasted.names import WEAK, vocabulary
from shipyard.files.pasted.phrases import Phrase, is_denied, mentions
from shipyard.files.pasted.slotting import Wanted
from shipyard.ships.address import Address
from shipyard.ships.catalog import Catalog
from shipyard.ships.design import Design
from shipyard.ships.entries import CABIN, Feature, FuelType, Technology
from shipyard.ships.kinds import Category, Location
from shipyard.units import counted

# An unknown word or two after one of these may be a variant of it.
QUALIFIED = (
    Category.ARMOR,
    Category.POWER,
    Category.REACTION_ENGINE,
    Category.REACTIONLESS_ENGINE,
    Category.FTL,
    Category.DEFENSE,
)


def account_for_entries(
    ledger: Ledger, wanted: list[Wanted], attempt: Attempt, literal: bool
) -> None:
    chosen = {id(choice.wanted): choice for choice in attempt.choices}
    homeless = Counter(each.system for slot in attempt.left_over for each in slot.parts or (slot,))
    for each in wanted:
        entry, choice = each.entry, chosen.get(id(each))
        systems = tuple(system.id for system in each.naming.systems) if each.naming else ()
        about = Doubt("", Fate.GUESSED, None, entry.key, each.places, systems)
        if each.picked and each.text:
            # It stays in the list, so that the GM can choose again.
            meant = each.naming.systems[0].name if each.naming else "a note"
            message = f"You chose to read {quoted(entry.source)} as {meant}."
            ledger.doubt(about._replace(message=message, fate=Fate.UNDERSTOOD), entry.span)
        if choice is None:
            if each.text:
                ledger.keep(entry.span, entry.source)
            if each.naming or not each.picked:
                why = (
                    "its slot is taken or does not exist"
                    if each.naming
                    else "it names no system that Shipyard knows"
                )
                message = f"Could not place {quoted(entry.source)}, as {why}; it is in the notes."
                ledger.doubt(
                    about._replace(message=message, fate=Fate.UNREAD, lost=True), entry.span
                )
            continue
        system = choice.reading.slots[0].system
        if each.floats:
            about = about._replace(places=_places_of(system, attempt.design))
        doubts = list(_doubts(choice, attempt.design.catalog, literal))
        if lost := min(homeless[system], len(choice.reading.slots)):
            homeless[system] -= lost
            room = f"There was no room for {counted(lost, 'system')} of {quoted(entry.source)}"
            doubts.append((Fate.UNREAD, f"{room}; it is in the notes."))
        is_whole = not any(fate == Fate.UNREAD for fate, _ in doubts) and not choice.reading.misses
        if is_whole and (literal or not Phrase(choice.reading.left).left):
            ledger.take(entry.span)
        else:
            ledger.keep(entry.span, " ".join(entry.source.split()))
        for fate, message in doubts:
            ledger.doubt(
                about._replace(message=message, fate=fate, lost=fate == Fate.UNREAD), entry.span
            )


def _places_of(system: str, design: Design) -> tuple[Address, ...]:
    return tuple(address for address, slot in design.slots() if slot.system == system)


def _doubts(choice: Choice, catalog: Catalog, literal: bool) -> Iterator[tuple[Fate, str]]:
    wanted, reading = choice.wanted, choice.reading
    system, source = catalog.system[reading.slots[0].system], quoted(wanted.entry.source)
    head = wanted.naming.head if wanted.naming else ()
    name = quoted(re.split(r"[(\n]| , ", wanted.entry.words)[0].strip(" ."))
    if wanted.naming and not wanted.naming.exact:
        yield Fate.GUESSED, f"Read {name} as {system.name}."
    elif not literal:
        for old, new in wanted.mended.items():
            if new not in reading.left.split():
                yield Fate.GUESSED, f"Read “{old}” as “{new}”."
    if not choice.is_plain and reading.change != system.name:
        yield (
            Fate.GUESSED,
            f"The stated figures call for {reading.change} in {source}, so it is read that way.",
        )
    yield from (
        (Fate.GUESSED, message) for message in (*wanted.guesses, *reading.guesses, *reading.misses)
    )
    if system.location == Location.STAGE and not literal:
        yield Fate.UNREAD, "An upper stage is a design of its own, and is not read from this text."
    if literal:
        return
    typed = {new: old for old, new in wanted.mended.items()}
    telling = vocabulary(catalog).words - WEAK - set(vocabulary(catalog).own_words(system))
    holds_things = bool(system.cabins or system.mounts)
    for clause in re.split(r"[,;:()]| \.(?= |$)| and ", reading.left):
        words = Phrase(clause).left
        is_in_name = any(
            word in head and word not in vocabulary(catalog).own_words(system) for word in words
        )
        matters = any(word in telling and word not in typed for word in words)
        is_count = (
            not wanted.entry.numbers
            and all(word[0].isdigit() for word in words)
            and wanted.count is None
        )
        is_qualifier = (
            system.category in QUALIFIED
            and 0 < len(words) < 3
            and re.search(rf"(?i)[(,] ?{words[0]}(?!.*\d)", wanted.entry.source)
        )
        matters = matters or is_count or bool(is_qualifier)
        if (
            not words
            or not (holds_things or is_in_name or matters)
            or (wanted.picked and not holds_things)
        ):
            continue
        shown = quoted(" ".join(typed.get(word, word) for word in words))
        if system.cabins:
            yield Fate.UNREAD, f"{shown} is no room that Shipyard knows."
        else:
            yield Fate.UNREAD, f"Did not understand {shown} in {source}; it is in the notes."


def account_for_sentences(ledger: Ledger, hull: Hull, design: Design) -> None:
    """A note may be harmless chat, but not if it names something that the ship lacks."""
    catalog, slots = design.catalog, [slot for _, slot in design.slots()]
    weapons = [weapon for slot in slots for weapon in slot.weapons]
    has = {
        *(s.system for s in slots),
        *(room for s in slots for room in s.rooms),
        *(w.type for w in weapons),
    }
    has |= {
        option
        for each in (*(s.options for s in slots), *(w.options for w in weapons))
        for option in each
    }
    has |= {slot.fuel for slot in slots} | {
        catalog.system[s.system].fuel for s in slots if s.system
    }
    for option, sections, span in hull.general:
        if option.id in has:
            where = "" if len(sections) == 3 else f" in the {' and '.join(sections)} hull"
            ledger.guess(
                f"One sentence gives {option.name}, so every system{where} that can have it does.",
                span,
            )
    known: list[Technology] = [
        *catalog.system.values(),
        *(
            option
            for option in catalog.option.values()
            if option.cost_mult != 1 or option.accel_mult != 1
        ),
        *catalog.weapon.values(),
        *(room for room in catalog.room.values() if room.id != CABIN and not room.cargo_tons),
    ]
    known += (*catalog.feature.values(), *catalog.fuel.values())
    if len({address.whole for address, slot in design.slots() if slot.system}) < SLOTS_IN_A_SHIP:
        has -= set(catalog.system)  # the note may be where the rest of them are
    known.sort(key=lambda entry: entry.id not in has)
    for span, text in hull.notes:
        lacking = {
            found.entry.name: None
            for found in mentions(known, text)
            if found.entry.id not in has
            and not isinstance(found.entry, Feature)
            and (not isinstance(found.entry, FuelType) or re.search("tank|fuel", text))
            and not is_denied(text, found.start, found.end)
        }
        if lacking:
            message = (
                f"A note mentions {' and '.join(lacking)}, but Shipyard fitted nothing from it."
            )
            ledger.doubt(Doubt(message, Fate.UNREAD), span)
