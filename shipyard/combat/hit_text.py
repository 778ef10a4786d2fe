"""This module describes a hit on a ship in a few sentences, and lists the sums behind it."""

import math
from collections.abc import Iterator
from fractions import Fraction

from shipyard.combat.armor_and_screens import DefenseLayer, Defenses
from shipyard.combat.attack_damage_stats import divisor_text
from shipyard.combat.resolve_hit import OUTRIGHT, HealthCheck, Hit, SystemHit
from shipyard.ships.enums import DamageRule, Harm
from shipyard.ships.slot_address import Address
from shipyard.units import counted, number

RULE_NAMES = {
    DamageRule.PER_TENTH: "a roll for each tenth of dHP lost",
    DamageRule.PER_HIT: "a roll for each hit, by its size",
}
OURS = "[ours]"
DOUBTED = "[one source]"
MARKS = f"{OURS} is Shipyard's own rule, and {DOUBTED} has no second to confirm it."


def blast_text(full_dhp: Fraction, is_antimatter: bool) -> str:
    """Say what damage an exploding ship does to the craft that are docked with it."""
    multiplier = full_dhp * 10 if is_antimatter else full_dhp
    return f"Docked craft take 6d×{number(multiplier)}."


def _named(strike: SystemHit) -> str:
    return " and ".join(dict.fromkeys(part.full_name for part in strike.parts)) or "system"


def _placed(strike: SystemHit) -> str:
    text = f"{strike.slot} {_named(strike)}"
    if strike.harm == Harm.DESTROYED and any(part.hangar_tons for part in strike.parts):
        text += " with its craft"
    return text


def _systems(hit: Hit) -> Iterator[str]:
    last: dict[Address, SystemHit] = {}  # a system that is struck twice is named once
    for strike in hit.strikes:
        address = strike.parts[0].address if strike.parts else strike.slot
        last[address] = strike
    for harm in (Harm.DESTROYED, Harm.DISABLED):
        struck = [_placed(strike) for strike in last.values() if strike.harm == harm]
        if len(struck) == 1:
            yield f"{struck[0]} is {harm}."
        elif struck:
            yield f"{len(struck)} systems are {harm}: {', '.join(struck)}."


def _outcome(hit: Hit) -> Iterator[str]:
    for check in hit.checks:
        if check.roll is not None:
            continue
        if check.part:
            yield f"Roll 3d against {check.target}, or the {check.part.full_name} explodes."
        else:
            yield f"Roll 3d against {check.target}, or the ship is destroyed."
    if hit.has_exploded:
        yield f"The ship explodes. {blast_text(hit.full_dhp, hit.is_antimatter)}"
    elif hit.ship.damage.wrecked:
        yield "The ship is destroyed."
    elif hit.will_explode:
        yield "It will explode at the end of its next turn."
    elif hit.dhp_left <= 0 < hit.defenses.stats.dhp_left:
        yield "It is crippled: Hnd and beam attacks are at -2, and its sensors at -1."


def story_of(hit: Hit, name: str) -> str:
    """Tell in a few sentences what a hit did to the ship that has this name."""
    penetration = hit.penetration
    section = hit.defenses.section
    struck = f"{name} is hit in the {section} hull for {penetration.damage:,}"
    if not penetration.lost:
        if hit.defenses.screen and not penetration.past_screen:
            return f"{struck}, and its screen stops it all."
        return f"{struck}, and its armor stops it all."
    left = number(hit.defenses.stats.dhp_left - penetration.lost)
    lost = f"{struck} and loses {penetration.lost:,} dHP, leaving {left} of {number(hit.full_dhp)}."
    return " ".join([lost, *_systems(hit), *_outcome(hit)])


def _share(layer: DefenseLayer) -> str:
    if layer.divisor == 1:
        return number(layer.ddr, 2)
    return f"{number(layer.ddr, 2)} ÷ {divisor_text(layer.divisor)}"


def _damage(hit: Hit) -> str:
    attack = hit.defenses.attack
    working = str(attack)
    if attack.dice:
        working += f", dice {hit.penetration.total}"
    working += attack.factors_text
    if attack.factors and not attack.is_energy:
        working += f" {DOUBTED}"
    total = f"{hit.penetration.damage:,}"
    if working == total:
        return f"Damage: {total}."
    return f"Damage: {working}: {total}."


def _screen(screen: DefenseLayer, wear: int) -> str:
    text = f"Screen: stops {_share(screen)}, or {math.floor(screen.stops):,}"
    if wear:
        text += f", and falls to {number(max(Fraction(0), screen.ddr - wear))}"
    return f"{text}."


def _armor(defenses: Defenses, first_roll: int | None) -> str:
    layers = defenses.in_the_way(first_roll)
    if not layers:
        return "Armor: none."
    text = " + ".join(map(_share, layers))
    stopped = f"{defenses.armor_stops(first_roll):,}"
    if text != stopped:
        text += f", or {stopped}"
    if len(layers) > 1 and defenses.attack.divisor != 1:
        text += f" {OURS}"
    return f"Armor: stops {text}."


def _protection(hit: Hit) -> Iterator[str]:
    defenses = hit.defenses
    penetration = hit.penetration
    if defenses.screen:
        yield _screen(defenses.screen, hit.screen_wear)
    if roll := penetration.first_roll:
        found = "finds the hole in" if roll in defenses.holes else "misses"
        yield f"The first roll, {roll}, {found} the destroyed armor {DOUBTED}."
    if defenses.is_indestructible:
        yield f"Armor: indestructible, so it stops everything {OURS}."
    elif penetration.past_screen:
        yield _armor(defenses, penetration.first_roll)
    if penetration.lost != penetration.past_armor:
        left = f"{penetration.lost:,} of {penetration.past_armor:,}"
        yield f"Damage reduction leaves {left} {DOUBTED}."
    for part, lost in hit.wear:
        yield f"{part.address} {part.full_name} loses {lost:,} dDR until it is repaired {OURS}."


def _system_rolls(hit: Hit) -> str:
    rule = f"Systems, by {RULE_NAMES[hit.rule]}"
    if hit.defenses.stats.dhp_left - hit.penetration.lost <= -OUTRIGHT * hit.full_dhp:
        return f"{rule}: at -{OUTRIGHT} × dHP nothing is rolled {OURS}."
    if not hit.strikes:
        return f"{rule}: no roll."
    rolls = "; ".join(f"{strike.roll}, {_named(strike)} {strike.harm}" for strike in hit.strikes)
    if hit.rule == DamageRule.PER_TENTH:
        return f"{rule}: {rolls}. Each roll is one step {OURS}."
    return f"{rule}: {rolls}."


def _result(check: HealthCheck) -> str:
    if check.roll is None:
        return "is yours to roll"
    if check.is_critical:
        return f"{check.roll} fails critically"
    if check.fails:
        return f"{check.roll} fails"
    return f"{check.roll} succeeds"


def _check(check: HealthCheck) -> str:
    rolled = f"against {check.target}: {_result(check)}"
    if check.part:
        return f"Volatile {check.part.full_name}, {rolled}."
    return f"Hull at -{check.times} × dHP, {rolled} {DOUBTED}."


def working_of(hit: Hit) -> list[str]:
    """Return the lines that show how a hit was worked out, from its damage to its checks."""
    types = hit.defenses.attack.types
    lines = [_damage(hit), *_protection(hit), _system_rolls(hit)]
    lines += map(_check, hit.checks)
    if "sur" in types and 3 * hit.penetration.lost > hit.full_dhp:
        lines.append(
            f"Surge: roll HT, or electronics stop a second for each point of failure {DOUBTED}."
        )
    if "rad" in types:
        dose = counted(10 * hit.penetration.damage, "rad")
        lines.append(f"Radiation: {dose} before any shielding {DOUBTED}.")
    return lines
