"""This module suggests a crew for a ship, and applies the GM's changes to it."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import slug, words
from shipyard.ships.design import Design, Passengers
from shipyard.ships.installed_system import InstalledSystem
from shipyard.units import ZERO

STRETCHERS_PER_MEDIC = 20
TECHNICIANS_PER_OFFICER = 10
AS_PILOTED = " (Vehicle Type)"  # in a repair skill: the same specialty as the ship's Piloting


class CrewRole(NamedTuple):
    """A crew role is one job aboard, with the number of people suggested and the number it has."""

    id: str
    name: str
    suggested: int
    people: int
    skill: str = ""  # of technicians
    in_control_room: bool = False


class Roster(NamedTuple):
    """A roster lists a ship's crew by role, and counts its officers and passengers."""

    roles: tuple[CrewRole, ...]
    officers: CrewRole  # counted among the roles, not on top of them
    passengers: int

    @property
    def crew(self) -> int:
        return sum(role.people for role in self.roles)

    @property
    def aboard(self) -> int:
        return self.crew + self.passengers


def _attendants(paying: Passengers) -> int:
    return math.ceil(
        Fraction(paying.luxury, 2) + Fraction(paying.first, 5) + Fraction(paying.economy, 20)
    )


def _medics(parts: Sequence[InstalledSystem]) -> int:
    medics = Fraction(sum(part.stretchers for part in parts), STRETCHERS_PER_MEDIC)
    for part in parts:
        for room, count in part.rooms:
            if room.patients_per_medic:
                medics += Fraction(count, room.patients_per_medic)
    return math.ceil(medics)


def roster_of(
    design: Design, parts: Sequence[InstalledSystem], small_craft_crew: int, piloting: str
) -> Roster:
    """Suggest a crew for a ship's systems, and put in any numbers that the GM has typed."""
    paying = design.passengers
    specialty = piloting[len("Piloting") :]

    def role(name: str, suggested: int, skill: str = "") -> CrewRole:
        # The id does not follow the specialty, so a typed number outlasts a change of drive.
        role_id = slug(name)
        return CrewRole(
            id=role_id,
            name=name.replace(AS_PILOTED, specialty),
            suggested=suggested,
            people=design.crew.get(role_id, suggested),
            skill=skill.replace(AS_PILOTED, specialty),
        )

    bridge = [
        role(duty, people)._replace(in_control_room=True) for duty, people in _control_room(parts)
    ]
    technicians = [
        role(f"Technicians: {skill}", people, skill) for skill, people in _technicians(parts)
    ]
    specialists = sum(part.in_rooms(lambda room: room.short_term_crew) for part in parts)
    possible = [
        *bridge,
        role("Turret gunners", sum(part.turrets for part in parts)),
        *technicians,
        role("Medics", _medics(parts)),
        role("Attendants", _attendants(paying)),
        role("Specialists", int(specialists)),
        role("Small-craft crew", small_craft_crew),
    ]
    roles = [each for each in possible if each.suggested or each.id in design.crew]
    named = {"officers", *(each.id for each in roles)}
    roles += [CrewRole(key, words(key), 0, n) for key, n in design.crew.items() if key not in named]
    stations = sum(each.suggested for each in bridge)
    workers = sum(each.people for each in technicians)
    # "Most" of the bridge crew is taken as three in four.
    officers = math.ceil(stations * 3 / 4) + workers // TECHNICIANS_PER_OFFICER
    passengers = paying.luxury + paying.first + paying.economy
    return Roster(tuple(roles), role("Officers", officers), passengers)


def _control_room(parts: Sequence[InstalledSystem]) -> Iterator[tuple[str, int]]:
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


def _technicians(parts: Sequence[InstalledSystem]) -> Iterator[tuple[str, int]]:
    """Yield each repair skill that a ship's systems need, with its number of technicians.

    Fractions are carried from skill to skill, so that only the total is rounded up.
    """
    by_skill: dict[str, Fraction] = {}
    for part in parts:
        if part.technicians:
            skill = part.system.repair_skill or part.system.name
            by_skill[skill] = by_skill.get(skill, ZERO) + part.technicians
    total = ZERO
    for skill, workspaces in by_skill.items():
        before = total
        total += workspaces
        yield skill, math.ceil(total) - math.ceil(before)
