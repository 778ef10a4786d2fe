"""Options, rooms, weapons and fuel, from the words after a system's name."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeVar

from shipyard.files.pasted.wording import stems, with_digits
from shipyard.ships.address import Address
from shipyard.ships.catalog import Catalog
from shipyard.ships.design import Slot, Weapon
from shipyard.ships.entries import CatalogEntry, Feature, System
from shipyard.ships.kinds import FRONT, Mount
from shipyard.ships.parts import Frame, Part
from shipyard.units import counted

E = TypeVar("E", bound=CatalogEntry)
GENERIC = {
    "armor",
    "cargo",
    "screen",
    "reaction",
    "mass",
    "drive",
    "only",
    "bed",
    "chamber",
    "beam",
    "launcher",
    "hull",
    "array",
    "or",
    "cage",
    "warhead",
}


def mentioned(entries: Iterable[E], text: str) -> list[E]:
    """Those whose names are in the text, but for a name that is only part of a longer one."""
    spaced = f" {' '.join(word for word in stems(text) if word not in GENERIC)} "
    phrases = [
        (" ".join(w for w in stems(entry.name) if w not in GENERIC), entry) for entry in entries
    ]
    found = []
    for phrase, entry in sorted(phrases, key=lambda pair: -len(pair[0])):
        if phrase and f" {phrase} " in spaced:
            found.append((spaced.index(f" {phrase} "), entry))
            spaced = spaced.replace(f" {phrase} ", f" {'.' * len(phrase)} ")
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def features_in(text: str, catalog: Catalog) -> list[Feature]:
    text = re.sub(r"(?i)\b(?:no|not|without) \w+(?: \w+)?", "", text[:100_000])
    text = re.sub(r"(?i)\bwings\b", "winged", text)
    return mentioned((f for f in catalog.feature.values() if not catalog.refusal(f)), text)


def _number_before(pattern: str, text: str) -> int | None:
    found = re.search(rf"(?<![\d.])(\d{{1,6}}) {pattern}", text)
    return int(found[1]) if found else None


def fitted(
    system: System, details: str, frame: Frame, count: int, smaller: bool, remarks: list[str]
) -> list[Slot]:
    """One slot for each of the `count` systems that share these details."""
    catalog, text = frame.catalog, with_digits(details[:2000])
    options = mentioned((o for o in catalog.option.values() if o.suits(system)), text)
    slot = Slot(system=system.id, options=tuple(option.id for option in options))
    part = Part(frame, Address(FRONT, 1, 0 if smaller else None), slot)
    keys: dict[str, Any] = {}
    if system.fuel_tons and (fuels := mentioned(catalog.fuel.values(), text)):
        keys["fuel"] = fuels[0].id
    points = _number_before("power point", text)
    if points and count > 1 and "each" not in text and points % count == 0:
        points = points if points == system.power_points else points // count
    if points in system.derated_cost and points != system.power_points and not smaller:
        keys["power_points"] = points
    _check_tons(part, text, count, remarks)
    stations = _number_before("(?:control )?station", text)
    if stations is not None and stations < part.stations:
        keys["stations"] = stations
    if system.seats_per_stretcher:
        keys["stretchers"] = _number_before("stretcher", text) or 0
    slot = slot.with_keys(keys)
    if system.mounts:
        weapons = _weapons(text, frame, system.mounts, remarks)
        if not weapons and "empty" not in text:
            remarks.append(f"No weapon is named for a {system.name}, so it is empty.")
        shares = _shared(weapons, dict.fromkeys(weapons, 1), system.mounts, count, text, remarks)
        return [slot.edit(weapons=[w.edit(count=n) for w, n in share.items()]) for share in shares]
    if part.room_space and (rooms := _rooms(text, frame, remarks)):
        sizes = {room: part.space_of(catalog.room[room]) for room in rooms}
        shares = _shared(rooms, sizes, part.room_space, count, text, remarks)
        return [_with_rooms(part, slot, share) for share in shares]
    return [slot] * count


def _check_tons(part: Part, text: str, count: int, remarks: list[str]) -> None:
    """The tables decide a capacity, whether the text gives it for each system or for them all."""
    each = part.hold_tons or part.hangar_tons or part.fuel_tons
    stated = re.search(r"(?<![\d.])(\d{1,9}(?:\.\d{1,4})?)[ -]ton", text)
    if each and stated and abs(Fraction(stated[1]) - each) > 0.01:
        total = abs(Fraction(stated[1]) - each * count) <= 0.01
        if not total:
            holds = f"a {part.system.name} of this size holds {counted(each, 'ton')}"
            remarks.append(f"The text says {stated[1]} tons, but {holds}.")


def _with_rooms(part: Part, slot: Slot, rooms: Counter[str]) -> Slot:
    """Cabins are stated only if they are not just the rest of the space."""
    implied = slot.edit(rooms={room: n for room, n in rooms.items() if room != "cabin"})
    cabins = {room.id: n for room, n in Part(part.frame, part.address, implied).rooms}.get(
        "cabin", 0
    )
    return implied if cabins == rooms["cabin"] else slot.edit(rooms={"cabin": 0, **rooms})


def _room_words(phrase: str) -> str:
    phrase = re.sub(r"^(tons? (?:of )?)cargo", r"\1steerage", phrase)
    return re.sub(r"automed(?! sickbay)", "automed sickbay", phrase)


def _rooms(text: str, frame: Frame, remarks: list[str]) -> Counter[str]:
    rooms: Counter[str] = Counter()
    text = re.sub(r" (?:and|plus) (?=an? )", ", ", text)
    pattern = r"\b(\d{1,6}(?:\.\d{1,3})?|an?)(?:[ -]|[x×] ?)([^\d,;\n]{1,80})"
    for amount, phrase in re.findall(pattern, text):
        named = mentioned(frame.catalog.room.values(), _room_words(phrase))
        if named:
            count = Fraction(1 if amount[0] == "a" else amount)
            in_tons = named[0].cargo_tons and re.match(r"t(on|\b)", phrase)
            rooms[named[0].id] += round(count / named[0].cargo_tons if in_tons else count)
        elif not phrase.startswith(("habitat", "workspace")):
            remarks.append(f"“{amount} {phrase.strip(' .)*')}” is no room that Shipyard knows.")
    return +rooms


def _weapons(text: str, frame: Frame, mounts: int, remarks: list[str]) -> Counter[Weapon]:
    weapons: Counter[Weapon] = Counter()
    clauses = [
        c for c in re.split(r"[,;\n]| and ", text) if mentioned(frame.catalog.weapon.values(), c)
    ]
    for clause in clauses:
        kind = mentioned(frame.catalog.weapon.values(), clause)[0]
        options = mentioned((o for o in frame.catalog.option.values() if o.suits(kind)), clause)
        number = re.search(r"(?<![\d.\w])([1-9]\d?)(?:\s?[x×]| (?!\s?(?:[kmgtp]j|cm)\b))", clause)
        warheads = mentioned(frame.catalog.warhead.values(), clause)
        if not number and len(clauses) == 1 and mounts > 1:
            remarks.append(f"No count is given for the {kind.name}, so it fills {mounts} mounts.")
        weapon = Weapon(
            type=kind.id,
            warhead=warheads[0].id if warheads else "",
            mount=Mount.FIXED if "fixed" in clause else Mount.TURRET,
            options=tuple(o.id for o in options),
        )
        weapons[weapon] += int(number[1]) if number else mounts if len(clauses) == 1 else 1
    return weapons


def _shared(
    items: Counter[Any],
    sizes: dict[Any, Any],
    space: Any,
    count: int,
    text: str,
    remarks: list[str],
) -> list[Counter[Any]]:
    """A span's figures may be for each system, or the total. The tables tell which."""
    used = sum(sizes[item] * n for item, n in items.items())
    if count == 1 or not items or (used <= space and re.search(r"\beach\b", text)):
        return [items] * count
    if used == space:
        remarks.append(f"A span's contents fill one system exactly, so all {count} get them.")
        return [items] * count
    shares, left = [Counter[Any]() for _ in range(count)], Counter(items)
    for share in shares:
        room = space
        for item in sorted(left, key=lambda each: -sizes[each]):
            share[item] = (
                left[item] if share is shares[-1] else min(left[item], room // sizes[item])
            )
            room -= share[item] * sizes[item]
        left -= share
    return [+share for share in shares]
