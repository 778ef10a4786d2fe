"""This module reads and writes a crew's GURPS skills, and fills a roster from a ship's design."""

import random
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice

import tomli

from shipyard.base_model import FrozenMap, folded
from shipyard.campaign.campaign import Vessel
from shipyard.campaign.crew import CrewMember, best_at
from shipyard.errors import RefusedError
from shipyard.paths import RESOURCES
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.travel.navigation.crew_skills import SkillAboard, TravelSkill

MOST_TYPED = 2000  # characters in one person's skills
MOST_NAMED = 8  # by filling a roster; the rest of a large crew has the crew's quality
# A comma inside brackets belongs to a specialty.
SKILL_AND_LEVEL = re.compile(r"(?:[^,;()]|\([^()]*\))+")


@lru_cache(maxsize=64)  # each edit of a campaign asks once for every voyage
def crew_skills(vessel: Vessel) -> FrozenMap[TravelSkill, SkillAboard]:
    """Return who rolls each skill on a vessel's voyages, for the `crew` of a `StartingState`."""
    return FrozenMap(
        (skill, best_at(skill, vessel.crew, vessel.crew_quality)) for skill in TravelSkill
    )


def read_skills(typed: str | None) -> FrozenMap[str, int]:
    """Read skills as a GM types them, such as "Navigation 14, Piloting (Aerospace)-13"."""
    text = typed or ""
    if len(text) > MOST_TYPED:
        raise RefusedError(f"Those skills are too long; the limit is {MOST_TYPED:,} characters")
    if set(SKILL_AND_LEVEL.sub("", text)) & set("()"):
        raise RefusedError("Close each bracket, as in Navigation (Hyperspace) 14")
    skills: dict[str, int] = {}
    for piece in SKILL_AND_LEVEL.findall(text):
        if piece.strip():
            name, level = _read_skill(" ".join(piece.split()).rstrip("."))
            if folded(name) in map(folded, skills):
                raise RefusedError(f"{name[:60]} is there twice")
            skills[name] = level
    return FrozenMap(skills)


def _read_skill(typed: str) -> tuple[str, int]:
    words = typed.rstrip("0123456789")
    digits = typed.removeprefix(words)
    name = words.rstrip(" -–−:=")
    if not (name and digits) or name.endswith("+") or name.casefold().endswith("/tl"):
        raise RefusedError(f"Give '{typed[:60]}' as a skill and its level, such as Navigation 14")
    if re.search(r"[\s-]\d+\s", re.sub(r"\(.*?\)", "", name)):
        raise RefusedError(f"Put a comma between the skills in '{typed[:60]}'")
    if len(digits) > 2 or not 1 <= int(digits) <= 30:
        raise RefusedError(f"The level of {name[:60]} should be from 1 to 30")
    if name.islower() or name.isupper():
        name = name.title().replace("/Tl", "/TL")
    return name, int(digits)


def skills_text(skills: Mapping[str, int]) -> str:
    """Write skills in the form that `read_skills` reads."""
    return ", ".join(f"{name} {level}" for name, level in skills.items())


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    return tomli.loads((RESOURCES / "crew.toml").read_text("utf-8"))


def _positions(ship: Design) -> Iterator[tuple[str, list[str]]]:
    """Yield each position aboard that is worth a name, with its skills, the chief one first."""
    by_role = _tables()["skills"]
    roles = [role for role in evaluate(ship).roster.roles if role.people]
    ids = {role.id for role in roles}
    # On a small ship the first aboard takes on the duties that have nobody of their own.
    unmanned = [by_role[duty][0] for duty in ("pilot", "navigator", "captain") if duty not in ids]
    for role in roles:
        if role.skill:
            title, skills = "Technician", [role.skill]
        elif role.id in by_role:
            title, skills = role.name.removesuffix("s"), by_role[role.id]
        else:
            continue
        yield title, list(dict.fromkeys([*skills, *unmanned]))
        unmanned = []


def open_positions(vessel: Vessel, ship: Design) -> list[tuple[str, list[str]]]:
    """Return the design's chief positions that nobody on the roster holds, with their skills."""
    held = [folded(member.role) for member in vessel.crew]
    found = []
    for title, skills in islice(_positions(ship), MOST_NAMED):
        if folded(title) in held:
            held.remove(folded(title))
        else:
            found.append((title, skills))
    places = evaluate(ship).roster.crew - len(vessel.crew)
    return found[: max(0, places)]


def with_roster_filled(vessel: Vessel, ship: Design, generator: random.Random) -> Vessel:
    """Return the vessel with a named person in each open position, skilled near its quality."""
    names = _tables()["names"]
    positions = open_positions(vessel, ship)
    taken = {word for member in vessel.crew for word in member.name.split()}

    def drawn(listed: list[str]) -> list[str]:
        wanted = len(positions)
        unused = [name for name in listed if name not in taken]
        return generator.sample(unused if len(unused) >= wanted else listed, wanted)

    crew = list(vessel.crew)
    for (title, skills), first, last in zip(
        positions, drawn(names["first"]), drawn(names["last"]), strict=True
    ):
        chief, *others = skills
        levels = {chief: min(30, vessel.crew_quality + generator.choice((0, 1, 1, 2)))}
        levels |= dict.fromkeys(others, vessel.crew_quality)
        crew.append(CrewMember(name=f"{first} {last}", role=title, skills=FrozenMap(levels)))
    return vessel.edit(crew=crew)
