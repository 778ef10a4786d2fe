"""This module puts an encounter and its ship into words, which are for the GM alone."""

from collections.abc import Iterator

from shipyard.base_model import words
from shipyard.campaign.encounter_records import MetShip
from shipyard.encounters.results import EncounterEffect, EncounterResult
from shipyard.ships.statistics import evaluate
from shipyard.travel.gm_logged_events import sentences
from shipyard.units import counted, duration, in_currency, number, signed


def people_text(ship: MetShip) -> str:
    captain = ship.captain
    skills = ", ".join(f"{skill}-{level}" for skill, level in captain.skills.items())
    who = f"Captain {captain.name}" + (f" ({skills})" if skills else "")
    return sentences(
        f"{who} is {ship.manner}" if ship.manner else who,
        f"The crew have skill {ship.crew_quality}",
    )


def cargo_text(ship: MetShip) -> str:
    if not ship.cargo_tons:
        return "Its holds are empty."
    return f"It carries {counted(ship.cargo_tons, 'ton')} of {ship.cargo}."


def figures_text(ship: MetShip) -> str:
    """Give the few figures by which a GM judges a ship before a fight."""
    stats = evaluate(ship.design)
    figures = [f"TL{ship.design.tl}", f"SM+{ship.design.sm}"]
    figures.append(f"{number(stats.dhp_left)} of {number(stats.dst_hp.value)} dHP")
    figures.append(f"dDR {'/'.join(number(each.value) for each in stats.ddr)}")
    if stats.drive:
        figures.append(f"{number(stats.drive.accel_g.value)}G")
    if stats.ftl:
        figures.append(f"FTL-{number(stats.ftl.value)}")
    figures.append(f"crew of {stats.roster.crew:,}")
    arms = ", ".join(dict.fromkeys(weapon.name for weapon in stats.weapons))
    return f"{', '.join(figures)}. {f'Armed with {arms}' if arms else 'Unarmed'}."


def ship_title(ship: MetShip) -> str:
    return f"The {ship.role} {ship.name}" + (", met before" if ship.is_back else "")


def ship_sentence(ship: MetShip) -> str:
    return sentences(ship_title(ship), people_text(ship), cargo_text(ship))


def _effect_parts(effect: EncounterEffect, currency: str) -> Iterator[str]:
    if effect.hours:
        yield f"{duration(float(effect.hours))} lost"
    if effect.fuel:
        yield f"{signed(effect.fuel)}% fuel"
    if effect.damage:
        yield f"{number(effect.damage)}% damage"
    if effect.money:
        yield in_currency(effect.money, currency, sign=True)
    if effect.weather:
        yield words(effect.weather).lower()


def result_text(result: EncounterResult, currency: str) -> str:
    """Tell all of a table's result, with its effect as shares, since no vessel is meant."""
    lines = [result.name, result.seen]
    if result.truth:
        lines.append(f"For you alone: {result.truth}")
    if effect := ", ".join(_effect_parts(result.effect, currency)):
        lines.append(f"{result.when or 'Effect'}: {effect}.")
    if result.ship:
        lines.append(f"In space, it comes with a ready {result.ship}.")
    return "\n".join(filter(None, lines))
