"""This module says in words which of a catalog entry's figures its sources leave in doubt."""

from collections.abc import Iterable

from shipyard.ships.catalog import SM4
from shipyard.ships.catalog_items import Technology
from shipyard.ships.enums import SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.weapons import technologies

DOUBTS = {
    "one-source": "only one source confirms",
    "unconfirmed": "no source confirms",
    "not-found": "no source gives",
    "house-rule": "a house rule sets",
}
SIZE_DOUBTS = {
    SystemSize.HALF: (
        "Half-size systems have only one source, and none for their workspaces and power."
    ),
    SystemSize.LARGER: (
        "That a larger system triples thrust, tanks, Power Points and FTL is Shipyard's ruling."
    ),
}
# Each follows "its". A house rule can set any other key, which is then one of its "figures".
DOUBTED_FIGURES = {
    "accel_g": "thrust",
    "also_central": "use in the central hull",
    "applies_to": "list of systems",
    "cabins": "size in cabins",
    "cost": "price",
    "cost_mult": "price",
    "ddr": "dDR",
    "derated_cost": "price when de-rated",
    "derated_endurance": "endurance when de-rated",
    "endurance_mult_per_tank": "endurance on a fuel tank",
    "exposed": "place outside the armor",
    "feeds": "list of engines",
    "gun_shots": "number of shots",
    "high_energy": "need for power",
    "launcher_shots": "number of shots",
    "leg": "ground speed",
    "linked_damage": "blast damage",
    "location": "place in the hull",
    "min_cm": "smallest caliber",
    "mps_per_tank": "delta-V per tank",
    "name": "name",
    "power_needed": "need for power",
    "power_points": "Power Points",
    "power_to_start": "need for power to start",
    "range": "range",
    "remark": "effect",
    "repair_skill": "repair skill",
    "requires": "conditions",
    "seats_per_stretcher": "room for stretchers",
    "spreads_armor": "effect",
    "station_saving": "saving for fewer control stations",
    "superscience": "standing as superscience",
    "tl": "tech level",
    "tl_above_weapon": "tech level",
    "volatile": "risk of exploding",
    "volume": "book",
    "workspaces": "number of technicians",
}
NOT_FOUND_FIGURES = {"which craft qualify": "limit on which craft qualify", "TL": "tech level"}
NOT_FIGURES = ("purpose",)


def doubts_of(entries: Iterable[Technology]) -> str:
    """Say, a line each, which figures of these entries are unconfirmed or set by a house rule."""
    doubted: dict[tuple[str, str], list[str]] = {}
    for entry in entries:
        for key, level in entry.doubts().items():
            if level in DOUBTS and key not in NOT_FIGURES:
                figure = DOUBTED_FIGURES.get(key, "figures")
                doubted.setdefault((entry.name, level), []).append(figure)
        for figure in entry.not_found:
            missing = doubted.setdefault((entry.name, "not-found"), [])
            missing.append(NOT_FOUND_FIGURES.get(figure, figure))
    lines = []
    for (name, doubt), figures in doubted.items():
        with_commas = "figures" if "figures" in figures else ", ".join(dict.fromkeys(figures))
        with_and = " and ".join(with_commas.rsplit(", ", 1))
        lines.append(f"{name}: {DOUBTS[doubt]} its {with_and}.")
    return "\n".join(lines)


def doubts_about(part: InstalledSystem) -> str:
    """Say which figures of an installed system, and of all that is fitted to it, are in doubt."""
    doubts = [doubts_of(technologies(part)), SIZE_DOUBTS.get(part.size, "")]
    if part.sm == SM4 and part.frame.catalog.has_book_sm4 and not part.system.is_one_off:
        doubts.append("Only one source confirms most figures for SM+4.")
    return "\n".join(filter(None, doubts))
