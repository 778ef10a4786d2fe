"""This module says which of its class and craft a ship cannot follow, and why."""

from collections.abc import Iterator

from shipyard.ships.design import Design


def _sentence(cause: str) -> str:
    return cause if cause.endswith((".", "?")) else f"{cause}."


def _class_problem(ship: Design) -> Iterator[str]:
    tie = ship.based_on
    if tie and tie.link.problem:
        copy = f"{ship.name} uses its stored copy of its class, {tie.design.name}."
        yield f"{copy} {_sentence(tie.link.problem)}"


def own_link_problems(design: Design) -> Iterator[str]:
    """Yield a message for each class or craft that a ship cannot follow, with the cause."""
    for stage in design.stages():
        yield from _class_problem(stage)
    for craft in design.stowed_craft:
        if craft.follows and craft.follows.problem:
            copy = f"{design.name} uses its stored copy of its craft, {craft.ship.name}."
            yield f"{copy} {_sentence(craft.follows.problem)}"


def link_problems(design: Design) -> Iterator[str]:
    """Yield a ship's own such messages, and then those of the classes above it."""
    yield from own_link_problems(design)
    for ship in design.stages():
        while ship.based_on:
            ship = ship.based_on.design
            yield from _class_problem(ship)
