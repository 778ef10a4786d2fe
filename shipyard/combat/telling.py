"""What a hit did, in a few sentences, and the working behind them."""

import math
from collections.abc import Iterator
from fractions import Fraction

from shipyard.combat.attack import divisor_text
from shipyard.combat.defenses import Layer
from shipyard.combat.hit import OUTRIGHT, Check, Hit, Strike
from shipyard.ships.address import Address
from shipyard.ships.kinds import DamageRule, Harm
from shipyard.units import counted, number

RULE_NAMES = {
    DamageRule.PER_TENTH: "a roll for each tenth of dHP lost",
    DamageRule.PER_HIT: "a roll for each hit, by its size",
}
OURS, DOUBTED = "[ours]", "[one source]"
MARKS = f"{OURS} is Shipyard's own rule, and {DOUBTED} has no second to confirm it."


def blast_text(full_dhp: Fraction, is_antimatter: bool) -> str:
    return f"Docked craft take 6d×{number(full_dhp * (10 if is_antimatter else 1))}."


def _named(strike: Strike) -> str:
    return " and ".join(dict.fromkeys(part.name for part in strike.parts)) or "system"


def _placed(strike: Strike) -> str:
    loses_craft = strike.harm == Harm.DESTROYED and any(p.hangar_tons for p in strike.parts)
    return f"{strike.slot} {_named(strike)}" + (" with its craft" if loses_craft else "")


def _systems(hit: Hit) -> Iterator[str]:
    last: dict[Address, Strike] = {
        (s.parts[0].address if s.parts else s.slot): s for s in hit.strikes
    }
    for harm in (Harm.DESTROYED, Harm.DISABLED):
        struck = [_placed(strike) for strike in last.values() if strike.harm == harm]
        if len(struck) == 1:
            yield f"{struck[0]} is {harm}."
        elif struck:
            yield f"{len(struck)} systems are {harm}: {', '.join(struck)}."


def _outcome(hit: Hit) -> Iterator[str]:
    for check in (each for each in hit.checks if each.roll is None):
        stake = f"the {check.part.name} explodes" if check.part else "the ship is destroyed"
        yield f"Roll 3d against {check.target}, or {stake}."
    if hit.has_exploded:
        yield f"The ship explodes. {blast_text(hit.full_dhp, hit.is_antimatter)}"
    elif hit.ship.damage.wrecked:
        yield "The ship is destroyed."
    elif hit.will_explode:
        yield "It will explode at the end of its next turn."
    elif hit.dhp_left <= 0 < hit.defenses.stats.dhp_left:
        yield "It is crippled: Hnd and beam attacks are at -2, and its sensors at -1."


def story_of(hit: Hit, name: str) -> str:
    penetration, section = hit.penetration, hit.defenses.section
    struck = f"{name} is hit in the {section} hull for {penetration.damage:,}"
    if not penetration.lost:
        stopper = "armor" if penetration.past_screen or not hit.defenses.screen else "screen"
        return f"{struck}, and its {stopper} stops it all."
    left = number(hit.defenses.stats.dhp_left - penetration.lost)
    lost = f"{struck} and loses {penetration.lost:,} dHP, leaving {left} of {number(hit.full_dhp)}."
    return " ".join([lost, *_systems(hit), *_outcome(hit)])


def _share(layer: Layer) -> str:
    divided = f" ÷ {divisor_text(layer.divisor)}" if layer.divisor != 1 else ""
    return f"{number(layer.ddr, 2)}{divided}"


def _damage(hit: Hit) -> str:
    attack = hit.defenses.attack
    shown = f", dice {hit.penetration.total}" if attack.dice else ""
    factors = "".join(f", × {number(factor)} {why}" for why, factor in attack.factors)
    mark = f" {DOUBTED}" if attack.factors and not attack.is_energy else ""
    working, total = f"{attack}{shown}{factors}{mark}", f"{hit.penetration.damage:,}"
    return f"Damage: {total}." if working == total else f"Damage: {working}: {total}."


def _protection(hit: Hit) -> Iterator[str]:
    defenses, penetration = hit.defenses, hit.penetration
    if screen := defenses.screen:
        left = number(max(Fraction(0), screen.ddr - hit.screen_wear))
        stopped = math.floor(screen.stops)
        wear = f", and falls to {left}" if hit.screen_wear else ""
        yield f"Screen: stops {_share(screen)}, or {stopped:,}{wear}."
    layers = defenses.in_the_way(penetration.first_roll)
    if penetration.first_roll:
        found = "finds the hole in" if len(layers) < len(defenses.layers) else "misses"
        yield f"The first roll, {penetration.first_roll}, {found} the destroyed armor {DOUBTED}."
    if defenses.is_indestructible:
        yield f"Armor: indestructible, so it stops everything {OURS}."
    elif penetration.past_screen:
        stopped = defenses.armor_stops(penetration.first_roll)
        mark = f" {OURS}" if len(layers) > 1 and defenses.attack.divisor != 1 else ""
        sums = " + ".join(map(_share, layers))
        sums += "" if sums == f"{stopped:,}" else f", or {stopped:,}"
        yield f"Armor: stops {sums}{mark}." if layers else "Armor: none."
    if penetration.lost != penetration.past_armor:
        left = f"{penetration.lost:,} of {penetration.past_armor:,}"
        yield f"Damage reduction leaves {left} {DOUBTED}."
    for part, lost in hit.wear:
        yield f"{part.address} {part.name} loses {lost:,} dDR until it is repaired {OURS}."


def _check(check: Check) -> str:
    what = f"Volatile {check.part.name}" if check.part else f"Hull at -{check.times} × dHP"
    result = "fails critically" if check.is_critical else "fails" if check.fails else "succeeds"
    rolled = "is yours to roll" if check.roll is None else f"{check.roll} {result}"
    return f"{what}, against {check.target}: {rolled}{'' if check.part else f' {DOUBTED}'}."


def working_of(hit: Hit) -> list[str]:
    attack, penetration = hit.defenses.attack, hit.penetration
    lines = [_damage(hit), *_protection(hit)]
    rule = f"Systems, by {RULE_NAMES[hit.rule]}"
    if hit.defenses.stats.dhp_left - penetration.lost <= -OUTRIGHT * hit.full_dhp:
        lines.append(f"{rule}: at -{OUTRIGHT} × dHP nothing is rolled {OURS}.")
    else:
        rolls = "; ".join(f"{s.roll}, {_named(s)} {s.harm}" for s in hit.strikes)
        mark = (
            f" Each roll is one step {OURS}." if rolls and hit.rule == DamageRule.PER_TENTH else ""
        )
        lines.append(f"{rule}: {rolls or 'no roll'}.{mark}")
    lines += map(_check, hit.checks)
    if "sur" in attack.types and 3 * penetration.lost > hit.full_dhp:
        lines.append(
            f"Surge: roll HT, or electronics stop a second for each point of failure {DOUBTED}."
        )
    if "rad" in attack.types:
        lines.append(
            f"Radiation: {counted(10 * penetration.damage, 'rad')} before any shielding {DOUBTED}."
        )
    return lines
