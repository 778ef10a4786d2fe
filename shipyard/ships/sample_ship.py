"""This module builds a plain ship around one catalog entry, to show what the entry does."""

from itertools import islice

from shipyard.ships.auto_place import auto_placed
from shipyard.ships.catalog import Catalog
from shipyard.ships.catalog_items import (
    CatalogItem,
    Feature,
    FuelType,
    Option,
    Room,
    System,
    Warhead,
    WeaponType,
)
from shipyard.ships.design import Design, Slot, Weapon
from shipyard.ships.design_edits import new_slot
from shipyard.ships.enums import FRONT, SECTIONS, Location, WeaponKind
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext
from shipyard.ships.weapons import Armament, armaments

TANKS = 4


def _first(catalog: Catalog, figure: str) -> list[Slot]:
    """Return a slot with the catalog's first system that has a figure, if there is one."""
    having = (system for system in catalog.system.values() if system.__dict__[figure])
    return [Slot(system=system.id) for system in islice(having, 1)]


def largest_battery(catalog: Catalog) -> System | None:
    """Return the battery that gives one slot to one weapon, by which weapons are compared."""
    singles = (system for system in catalog.system.values() if system.mounts == 1)
    return next((system for system in singles if system.location != Location.SPINAL), None)


def _armed(catalog: Catalog, weapon: Weapon) -> list[Slot]:
    battery = largest_battery(catalog)
    return [Slot(system=battery.id, weapons=(weapon,))] if battery else []


def mounted(catalog: Catalog, weapon_id: str, sm: int, tl: int) -> Armament | None:
    """Return a weapon as it is in a major battery of this size, if there is such a battery."""
    for slot in _armed(catalog, Weapon(type=weapon_id)):
        part = InstalledSystem(HullContext(catalog, tl, sm, False), Address(FRONT, 1), slot)
        if part.exists:
            return armaments(part)[0]
    return None


def _slots_with(catalog: Catalog, entry: CatalogItem, tl: int) -> list[Slot]:
    """Return the slots that put a catalog entry to use."""
    match entry:
        case System():
            return [new_slot(entry, catalog, tl)]
        case WeaponType():
            return _armed(catalog, Weapon(type=entry.id))
        case Warhead():
            launchers = [w.id for w in catalog.weapon.values() if w.kind == WeaponKind.LAUNCHER]
            return _armed(catalog, Weapon(type=launchers[0], warhead=entry.id)) if launchers else []
        case Room():
            return [slot.edit(rooms={entry.id: 1}) for slot in _first(catalog, "cabins")]
        case FuelType():
            engines = [s for s in catalog.system.values() if s.fuel == entry.id]
            return [Slot(system=engine.id) for engine in engines[:1]]
        case Option():
            for system in filter(entry.suits, catalog.system.values()):
                return [new_slot(system, catalog, tl).edit(options=[entry.id])]
            for weapon in filter(entry.suits, catalog.weapon.values()):
                return _armed(catalog, Weapon(type=weapon.id, options=(entry.id,)))
    return []


def sample_ship(setting: Setting, entry: CatalogItem, sm: int, tl: int) -> Design:
    """Return a ship that has one of the entry, with armor, a bridge, a rocket and four tanks."""
    design = Design(name="Sample ship", tl=tl, sm=sm, house_rules=setting)
    catalog = design.catalog
    if isinstance(entry, Feature):
        design = design.edit(features=[entry.id], streamlined=entry.requires == "streamlined")
    shown = _slots_with(catalog, entry, tl)
    systems = [catalog.system[slot.system] for slot in shown]
    armor = [slot for slot, system in zip(shown, systems, strict=True) if system.ddr]
    others = [slot for slot in shown if slot not in armor]
    if not armor:
        metals = (s for s in catalog.system.values() if s.ddr and not s.semi_ablative)
        armor = [Slot(system=system.id) for system in islice(metals, 1)]
    for figure in ("control_stations", "cabins", "cargo_tons", "accel_g"):
        if not any(system.__dict__[figure] for system in systems):
            others += _first(catalog, figure)
    tanks = [s for s, system in zip(shown, systems, strict=True) if system.fuel_tons]
    others += (tanks or _first(catalog, "fuel_tons")) * (TANKS - len(tanks))
    wanted = [(slot, str(section)) for slot in armor for section in SECTIONS]
    design, _ = auto_placed(design, [*wanted, *((slot, "") for slot in others)])
    return design
