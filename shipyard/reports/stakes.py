"""What hangs on a roll, in plain words. Every chance is counted from the rule's own roll."""

from typing import NamedTuple

from shipyard.dice import Die, Purpose, Question, Roll, Then, chances
from shipyard.travel.navigation.course import AS_PLANNED, Course, Mishap
from shipyard.travel.state import Spent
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
}
REASONS = {
    Purpose.FUEL: "The fuel is a die that shrinks on a low roll, and is gone after the d4.",
    Purpose.WEATHER: "The weather on this leg is left to chance.",
    Purpose.HAZARD: "Hazards add to the DC, the total that the navigator must reach.",
    Purpose.ASTROGATION: "The navigator plots the jump. The roll plus the bonus must reach the DC.",
    Purpose.MISHAP: "The plot missed by 5 or more, so something goes wrong.",
    Purpose.HOURS: "These dice change how long the jump takes.",
    Purpose.VARIATION: "No two trips take quite the same time. Low is quick.",
    Purpose.WILD_DIE: "The better of the two dice counts. Two 1s always fail.",
    Purpose.CARD: "Both dice showed 1. A card from a full deck says how bad it is.",
}
CHECKS = (Purpose.FUEL, Purpose.ASTROGATION, Purpose.TRAIT, Purpose.WILD_DIE)  # passed or failed
CERTAIN = 1 - 1e-12


class Result(NamedTuple):
    text: str
    good: bool | None = None  # None where it is neither good nor bad


class Band(NamedTuple):
    faces: str  # empty where another die has a say
    result: Result
    chance: float


class Stakes(NamedTuple):
    takes: str
    why: str
    bands: list[Band]
    success: float | None = None


def stakes_of(roll: Question) -> Stakes:
    bands, why = _bands(roll), REASONS.get(roll.purpose, "")
    if roll.purpose == Purpose.TRAIT:
        then = ", then the Wild die (a d6)" if _wild_die(roll, 1) else ""
        why = f"Roll {named(roll.die)}{then}. On a die's top face, roll it again and add."
    if roll.purpose in (Purpose.HOURS, Purpose.VARIATION):
        ends = (bands[0].result.text, bands[-1].result.text)
        return Stakes(f"Roll {named(roll.die)}", f"{why} From {ends[0]} to {ends[1]}.", bands=[])
    if roll.purpose not in CHECKS:
        asks = {Purpose.CARD: "Draw a card", Purpose.WEATHER: "Roll for the weather"}
        return Stakes(asks.get(roll.purpose, f"Roll {named(roll.die)}"), why, bands)
    success = sum(band.chance for band in bands if band.result.good)
    return Stakes(f"{_needs(roll, success)} ({chance(success)})", why, bands, success)


def named(die: Die) -> str:
    if die.name.startswith("d"):
        return f"a {die.name}"
    return die.name if die.name[0].isdigit() else f"the {die.name}"


def _needs(roll: Question, success: float) -> str:
    if not success or success > CERTAIN:
        return "Cannot fail" if success else "Cannot succeed"
    if not roll.die.aces_on:
        least = min(face for face in roll.die.odds if result_of(roll, face).good)
        return f"Needs {least} on {named(roll.die)}"
    if roll.target <= 1:
        return "Fails only on two 1s"
    return f"Needs {roll.target} on {'either die' if _wild_die(roll, 1) else named(roll.die)}"


def _wild_die(roll: Question, face: int) -> Question | None:
    after = roll.follow(face)
    return after if isinstance(after, Roll) and after.purpose == Purpose.WILD_DIE else None


def _bands(roll: Question) -> list[Band]:
    shares: dict[Result, float] = {}
    faces: dict[Result, list[int]] = {}
    for face, weight in roll.die.odds.items():
        if wild := _wild_die(roll, face):
            found = [(band.result, band.chance) for band in _bands(wild)]
        else:
            found = [(result_of(roll, face), 1.0)]
            faces.setdefault(found[0][0], []).append(face)
        for result, share in found:
            shares[result] = shares.get(result, 0) + weight * share
    return [Band(_span(roll, faces.get(each, [])), each, share) for each, share in shares.items()]


def _span(roll: Question, faces: list[int]) -> str:
    die = roll.die
    if not faces or roll.purpose == Purpose.WEATHER:
        return ""
    if die.aces_on and faces[-1] == max(die.odds):
        return f"{faces[0]}+"
    return "–".join(map(die.show, dict.fromkeys((faces[0], faces[-1]))))


def result_of(roll: Question, face: int) -> Result:
    after = roll.follow(face)
    match roll.purpose, after:
        case Purpose.FUEL, Roll(die=die):
            return _fuel(roll.die, max(die.odds))
        case Purpose.FUEL, Spent(tank=tank):
            return _fuel(roll.die, int(tank.fuel))
        case Purpose.HAZARD, Roll(target=dc):
            return Result(f"The DC is {dc}")
        case Purpose.ASTROGATION, Roll() | Course():
            return _plot(after)
        case Purpose.MISHAP | Purpose.CARD, Roll() | Course():
            mishap = next(each.mishap for each in _courses(after) if each.mishap)
            return Result(MISHAP_NAMES[mishap], False)
        case Purpose.HOURS, Course(extra=0):
            return Result("No change in the time")
        case Purpose.HOURS, Course(extra=hours):
            return Result(
                f"{counted(abs(hours), 'hour')} {'lost' if hours > 0 else 'saved'}", hours < 0
            )
        case Purpose.VARIATION, Then(follow=varied):
            change = round(100 * _courses(varied(AS_PLANNED))[0].factor) - 100
            way = "longer" if change > 0 else "shorter"
            return Result(f"{abs(change)}% {way}" if change else "No change in the time")
        case Purpose.TRAIT, Roll(purpose=Purpose.WILD_DIE):
            return Result("Now for the Wild die")
        case Purpose.TRAIT | Purpose.WILD_DIE, Course():
            return _trait(after)
        case Purpose.WILD_DIE, Roll():
            return Result("Critical failure", False)
    return Result(roll.die.show(face))


def _courses(after: object) -> list[Course]:
    found = chances(after) if isinstance(after, Roll) else [after]
    return [each for each in found if isinstance(each, Course)]


def _fuel(die: Die, left: int) -> Result:
    if left == max(die.odds):
        return Result(f"The fuel holds at d{left}", True)
    return Result(f"The fuel drops to d{left}" if left else "The fuel runs out", False)


def _plot(after: object) -> Result:
    if not isinstance(after, Roll):
        return Result("On course and on time", True)
    if after.purpose == Purpose.MISHAP:
        return Result("A mishap", False)
    if _courses(after)[0].extra > 0:
        return Result("A miss: hours are lost", False)
    return Result(f"Saves {after.die.name} hours", True)


def _trait(course: Course) -> Result:
    if course.mishap:  # so it is the Spirit roll that follows a card
        keeps = not course.gains
        return Result("Spirit holds" if keeps else "Spirit fails: a lasting penalty", keeps)
    change = round(100 * course.factor) - 100
    time = f"{abs(change)}% {'longer' if change > 0 else 'shorter'}" if change else "on time"
    return Result(f"{course.verdict}: {time}", change <= 0)
