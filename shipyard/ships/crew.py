"""The suggested roster, and the GM's changes to it."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.model import slug, words
from shipyard.ships.design import Design
from shipyard.ships.parts import Part
from shipyard.units import ZERO

STRETCHERS_PER_MEDIC = 20
TECHNICIANS_PER_OFFICER = 10
AS_PILOTED = " (Vehicle Type)"  # in a repair skill: the same specialty as the ship's Piloting


class CrewRole(NamedTuple):
    id: str
    name: str
    suggested: int
    people: int
    skill: str = ""  # of technicians


class Roster(NamedTuple):
    roles: tuple[CrewRole, ...]
    officers: CrewRole  # counted among the roles, not on top of them
    passengers: int

    @property
    def crew(self) -> int:
        return sum(role.people for role in self.roles)

    @property
    def aboard(self) -> int:
        return self.crew + self.passengers


def roster_of(
    design: Design, parts: Sequence[Part], small_craft_crew: int, piloting: str
) -> Roster:
    paying = design.passengers
    attendants = (
        Fraction(paying.luxury, 2) + Fraction(paying.first, 5) + Fraction(paying.economy, 20)
    )
    patients = sum(
        Fraction(count, room.patients_per_medic)
        for part in parts
        for room, count in part.rooms
        if room.patients_per_medic
    ) + Fraction(sum(part.stretchers for part in parts), STRETCHERS_PER_MEDIC)
    bridge, by_skill = list(_control_room(parts)), dict(_technicians(parts))
    skills = {f"Technicians: {skill}": skill for skill in by_skill}
    technicians = [(name, by_skill[skill]) for name, skill in skills.items()]
    suggestions = [
        *bridge,
        ("Turret gunners", sum(part.turrets for part in parts)),
        *technicians,
        ("Medics", math.ceil(patients)),
        ("Attendants", math.ceil(attendants)),
        (
            "Specialists",
            int(sum(part.in_rooms(lambda room: room.short_term_crew) for part in parts)),
        ),
        ("Small-craft crew", small_craft_crew),
    ]

    def role(name: str, suggested: int) -> CrewRole:
        """Its id does not follow the specialty, so a typed number outlasts a change of drive."""
        people, specialty = design.crew.get(slug(name), suggested), piloting[len("Piloting") :]
        shown, skill = (t.replace(AS_PILOTED, specialty) for t in (name, skills.get(name, "")))
        return CrewRole(slug(name), shown, suggested, people, skill)

    roles = [role(name, n) for name, n in suggestions if n or slug(name) in design.crew]
    named = {"officers", *(role.id for role in roles)}
    roles += [CrewRole(key, words(key), 0, n) for key, n in design.crew.items() if key not in named]
    stations = sum(people for _, people in bridge)
    workers = sum(role(name, suggested).people for name, suggested in technicians)
    # "Most" of the bridge crew is taken as three in four.
    officers = math.ceil(stations * 3 / 4) + workers // TECHNICIANS_PER_OFFICER
    passengers = paying.luxury + paying.first + paying.economy
    return Roster(tuple(roles), role("Officers", officers), passengers)


def _control_room(parts: Sequence[Part]) -> Iterator[tuple[str, int]]:
    stations = sum(part.stations for part in parts)
    duties = ["Pilot", "Co-pilot"]
    if stations > 2:
        needed = {
            "Captain": True,
            "Pilot": any(part.engine for part in parts),
            "Navigator": any(part.ftl for part in parts),
            "Chief engineer": True,
            "Gunner": any(part.mounts_fitted for part in parts),
            "Sensor operator": True,
            "Communications officer": True,
            "Executive officer": True,
        }
        duties = [duty for duty, wanted in needed.items() if wanted]
    yield from ((duty, 1) for duty in duties[:stations])
    yield "Control room crew", max(0, stations - len(duties))


def _technicians(parts: Sequence[Part]) -> Iterator[tuple[str, int]]:
    """Whole people by skill, who add up to the workspaces left, rounded up once."""
    by_skill: dict[str, Fraction] = {}
    for part in parts:
        if part.technicians:
            skill = part.system.repair_skill or part.system.name
            by_skill[skill] = by_skill.get(skill, ZERO) + part.technicians
    total = ZERO
    for skill, workspaces in by_skill.items():
        before, total = total, total + workspaces
        yield skill, math.ceil(total) - math.ceil(before)
