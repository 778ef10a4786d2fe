"""This module explains in plain words what each dice roll of a voyage can lead to.

Each chance is computed from the same roll that the rules use.
"""

from typing import NamedTuple

from shipyard.dice import Die, Roll, RollPurpose, RollRequest, Then, chances
from shipyard.travel.navigation.crew_skills import TravelSkill
from shipyard.travel.navigation.roll_results import AS_PLANNED, Course, Mishap
from shipyard.travel.navigation.skill_roll import SkillResult, SkillRoll
from shipyard.travel.state import TankAfterStep
from shipyard.units import chance, counted

MISHAP_NAMES = {
    Mishap.RESTART: "No jump: plot it again",
    Mishap.OVERLOAD: "Computers overload",
    Mishap.FLUCTUATION: "Hours are lost",
    Mishap.WARPED_HULL: "The hull warps",
    Mishap.MAJOR_FLUCTUATION: "Days are lost",
    Mishap.COLLISION: "Collision halfway",
    Mishap.DRIVE_FAILURE: "The hyperdrive fails",
    Mishap.DEUCE: "Double time, sour crew",
    Mishap.NUMBER_CARD: "Double time, bad plot",
    Mishap.FACE_CARD: "Double time, worse plot",
    Mishap.ACE: "Triple time, empty tanks",
    Mishap.JOKER: "Collision halfway",
    Mishap.LOST_FUEL: "Fuel is lost",
    Mishap.DISABLED_SYSTEM: "A system is disabled",
    Mishap.HIT: "The hull takes a hit",
}
REASONS = {
    RollPurpose.FUEL: "The fuel is a die that shrinks on a low roll, and is gone after the d4.",
    RollPurpose.WEATHER: "The weather on this leg is left to chance.",
    RollPurpose.HAZARD: "Hazards add to the DC, the total that the navigator must reach.",
    RollPurpose.ASTROGATION: (
        "The navigator plots the jump. The roll plus the bonus must reach the DC."
    ),
    RollPurpose.MISHAP: "The plot missed by 5 or more, so something goes wrong.",
    RollPurpose.HOURS: "These dice change how long the jump takes.",
    RollPurpose.VARIATION: "No two trips take quite the same time. Low is quick.",
    RollPurpose.WILD_DIE: "The better of the two dice counts. Two 1s always fail.",
    RollPurpose.CARD: "Both dice showed 1. A card from a full deck says how bad it is.",
    RollPurpose.SKILL_MISHAP: "A critical failure brings a mishap, from Shipyard's own table.",
    RollPurpose.SLOT_HIT: "It stays disabled until it is repaired.",
}
CHECKS = (
    RollPurpose.FUEL,
    RollPurpose.ASTROGATION,
    RollPurpose.TRAIT,
    RollPurpose.WILD_DIE,
)  # passed or failed
CERTAIN = 1 - 1e-12


class RollMeaning(NamedTuple):
    """This tells in a few words what a roll leads to, and whether that is good."""

    text: str
    good: bool | None = None  # None where it is neither good nor bad


class FaceRange(NamedTuple):
    """This is a range of die results that all lead to one outcome, with its chance."""

    faces: str  # empty where another die has a say
    result: RollMeaning
    chance: float


class RollStakes(NamedTuple):
    """This explains a die roll before it is made: what to roll, why, and each possible outcome."""

    takes: str
    why: str
    bands: list[FaceRange]
    success: float | None = None


def stakes_of(roll: RollRequest) -> RollStakes:
    """Explain a roll before it is made: what it needs, why, and what can come of it."""
    bands = _bands(roll)
    if isinstance(roll, SkillRoll):
        return _skill_stakes(roll, bands)
    why = REASONS.get(roll.purpose, "")
    if roll.purpose == RollPurpose.TRAIT:
        then = ", then the Wild die (a d6)" if _wild_die(roll, 1) else ""
        why = f"Roll {die_name(roll.die)}{then}. On a die's top face, roll it again and add."
    if roll.purpose in (RollPurpose.HOURS, RollPurpose.VARIATION):
        why += f" From {bands[0].result.text} to {bands[-1].result.text}."
        return RollStakes(f"Roll {die_name(roll.die)}", why, bands=[])
    if roll.purpose not in CHECKS:
        asks = {RollPurpose.CARD: "Draw a card", RollPurpose.WEATHER: "Roll for the weather"}
        return RollStakes(asks.get(roll.purpose, f"Roll {die_name(roll.die)}"), why, bands)
    success = sum(band.chance for band in bands if band.result.good)
    return RollStakes(f"{_needs(roll, success)} ({chance(success)})", why, bands, success)


def _skill_stakes(roll: SkillRoll, bands: list[FaceRange]) -> RollStakes:
    check = roll.check
    success = sum(band.chance for band in bands if band.result.good)
    most = max(total for total in roll.die.odds if result_of(roll, total).good)
    if check.working:
        why = f"{check.working}."
    elif check.skill == TravelSkill.NAVIGATION:
        why = "Every jump has to be plotted."
    else:
        why = "The going is hard enough to need a roll."
    return RollStakes(f"Needs {most} or less on 3d ({chance(success)})", why, bands, success)


def die_name(die: Die) -> str:
    """Return the name of a die as a sentence needs it, such as "a d6" or "2d6"."""
    if die.name.startswith("d"):
        return f"a {die.name}"
    if die.name[0].isdigit():
        return die.name
    return f"the {die.name}"


def _needs(roll: RollRequest, success: float) -> str:
    if not success:
        return "Cannot succeed"
    if success > CERTAIN:
        return "Cannot fail"
    if not roll.die.aces_on:
        least = min(face for face in roll.die.odds if result_of(roll, face).good)
        return f"Needs {least} on {die_name(roll.die)}"
    if roll.target <= 1:
        return "Fails only on two 1s"
    if _wild_die(roll, 1):
        return f"Needs {roll.target} on either die"
    return f"Needs {roll.target} on {die_name(roll.die)}"


def _wild_die(roll: RollRequest, face: int) -> RollRequest | None:
    """Return the Savage Worlds Wild die roll that comes after a die shows `face`, or None."""
    after = roll.follow(face)
    if isinstance(after, Roll) and after.purpose == RollPurpose.WILD_DIE:
        return after
    return None


def _bands(roll: RollRequest) -> list[FaceRange]:
    shares: dict[RollMeaning, float] = {}
    faces: dict[RollMeaning, list[int]] = {}
    for face, weight in roll.die.odds.items():
        if wild := _wild_die(roll, face):
            for band in _bands(wild):
                shares[band.result] = shares.get(band.result, 0.0) + weight * band.chance
        else:
            result = result_of(roll, face)
            faces.setdefault(result, []).append(face)
            shares[result] = shares.get(result, 0.0) + weight
    return [
        FaceRange(_span(roll, faces.get(each, [])), each, share) for each, share in shares.items()
    ]


def _span(roll: RollRequest, faces: list[int]) -> str:
    """Write a range of die results, such as "3–6", or "4+" for an exploding die."""
    die = roll.die
    if not faces or roll.purpose == RollPurpose.WEATHER:
        return ""
    if die.aces_on and faces[-1] == max(die.odds):
        return f"{faces[0]}+"
    if len(faces) == 1:
        return die.show(faces[0])
    return f"{die.show(faces[0])}–{die.show(faces[-1])}"


def result_of(roll: RollRequest, face: int) -> RollMeaning:
    """Say what it means for a voyage if a die shows `face`, and whether that is good or bad."""
    after = roll.follow(face)
    match roll.purpose, after:
        case RollPurpose.FUEL, Roll(die=die):
            return _fuel(roll.die, max(die.odds))
        case RollPurpose.FUEL, TankAfterStep(tank=tank):
            return _fuel(roll.die, int(tank.fuel))
        case RollPurpose.SKILL, Course(verdict=verdict):
            time = _change_text(_percent_longer(after)) or "on time"
            return RollMeaning(f"{verdict}: {time}", verdict != SkillResult.FAILURE)
        case RollPurpose.SKILL, Roll():
            return RollMeaning(f"{SkillResult.CRITICAL_FAILURE}: a mishap", False)
        case RollPurpose.SLOT_HIT, Course(system=(_, name)):
            return RollMeaning(name, False)
        case RollPurpose.HAZARD, Roll(target=dc):
            return RollMeaning(f"The DC is {dc}")
        case RollPurpose.ASTROGATION, Roll() | Course():
            return _plot(after)
        case RollPurpose.MISHAP | RollPurpose.SKILL_MISHAP | RollPurpose.CARD, Roll() | Course():
            mishap = next(each.mishap for each in _courses(after) if each.mishap)
            return RollMeaning(MISHAP_NAMES[mishap], False)
        case RollPurpose.HOURS, Course(extra=0):
            return RollMeaning("No change in the time")
        case RollPurpose.HOURS, Course(extra=hours):
            way = "lost" if hours > 0 else "saved"
            return RollMeaning(f"{counted(abs(hours), 'hour')} {way}", hours < 0)
        case RollPurpose.VARIATION, Then(follow=varied):
            change = _percent_longer(_courses(varied(AS_PLANNED))[0])
            return RollMeaning(_change_text(change) or "No change in the time")
        case RollPurpose.TRAIT, Roll(purpose=RollPurpose.WILD_DIE):
            return RollMeaning("Now for the Wild die")
        case RollPurpose.TRAIT | RollPurpose.WILD_DIE, Course():
            return _trait(after)
        case RollPurpose.WILD_DIE, Roll():
            return RollMeaning("Critical failure", False)
    return RollMeaning(roll.die.show(face))


def _courses(after: object) -> list[Course]:
    """Return the outcomes still possible for a ship's navigation check that is partly rolled.

    `after` is the next roll to make, or the result if no roll is left.
    """
    found = chances(after) if isinstance(after, Roll) else [after]
    return [each for each in found if isinstance(each, Course)]


def _fuel(die: Die, left: int) -> RollMeaning:
    if left == max(die.odds):
        return RollMeaning(f"The fuel holds at d{left}", True)
    if left:
        return RollMeaning(f"The fuel drops to d{left}", False)
    return RollMeaning("The fuel runs out", False)


def _plot(after: object) -> RollMeaning:
    if not isinstance(after, Roll):
        return RollMeaning("On course and on time", True)
    if after.purpose == RollPurpose.MISHAP:
        return RollMeaning("A mishap", False)
    if _courses(after)[0].extra > 0:
        return RollMeaning("A miss: hours are lost", False)
    return RollMeaning(f"Saves {after.die.name} hours", True)


def _percent_longer(course: Course) -> int:
    return round(100 * course.factor) - 100


def _change_text(percent: int) -> str:
    if percent > 0:
        return f"{percent}% longer"
    if percent < 0:
        return f"{-percent}% shorter"
    return ""


def _trait(course: Course) -> RollMeaning:
    if course.mishap:  # so it is the Spirit roll that follows a card
        if course.gains:
            return RollMeaning("Spirit fails: a lasting penalty", False)
        return RollMeaning("Spirit holds", True)
    change = _percent_longer(course)
    return RollMeaning(f"{course.verdict}: {_change_text(change) or 'on time'}", change <= 0)
