"""This module removes the GM's secrets from a voyage, before any of it is shown to the players.

The legs, totals and plotted route of the copy are those of the voyage without its secret legs and
hidden map zones. What has been played stays as it happened, but hidden names are masked there too.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.maps.keep_leg_edits import ground_under
from shipyard.maps.map_model import Chart
from shipyard.maps.route_to_legs import hidden_on, secrets_of
from shipyard.players.maps import players_map
from shipyard.players.name_masking import Mask, masking
from shipyard.players.ships import players_ship
from shipyard.players.visible_legs import hop_of, seen_legs
from shipyard.travel.gm_logged_events import effects_of
from shipyard.travel.leg import Leg, World, certain_weather
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import (
    LogStart,
    MapSecrets,
    TankRecord,
    Voyage,
    VoyageLogEntry,
    Waypoint,
)


class PlayersCopy(NamedTuple):
    """The players' copy is a voyage's plan and map with the GM's secrets taken out."""

    plan: Plan
    chart: Chart | None


def missing_map_refusal(what: str, missing_map: str) -> RefusedError:
    """Return the error that refuses a players' copy because a missing map may hold secrets."""
    return RefusedError(
        f"{what} has no players' version, because its map {PurePath(missing_map).name} cannot "
        "be opened and may hide something. Put the map back, then close this and open it again."
    )


def _hidden_as_known(voyage: Voyage, chart: Chart | None) -> MapSecrets:
    if chart:
        return hidden_on(voyage, chart) or MapSecrets()
    return voyage.hidden or MapSecrets()


def hidden_in(voyage: Voyage, chart: Chart | None) -> MapSecrets:
    """Return what a voyage's map hides from the players.

    Raise RefusedError if one of its maps is missing and the voyage has no record of what that map
    hid.
    """
    missing = []
    if chart:
        missing = chart.missing_maps
    elif voyage.map.file:
        missing = [voyage.map.file]
    if missing and voyage.hidden is None:
        raise missing_map_refusal(voyage.name, missing[0])
    return _hidden_as_known(voyage, chart)


def title_mask(voyage: Voyage, chart: Chart | None) -> Mask:
    """Make a function that masks hidden place names in the titles of tabs and windows."""
    hidden: set[str] = set()
    known: set[str] = set()
    if chart:
        hidden, known = secrets_of(chart)
    if voyage.hidden:
        hidden = hidden | (set(voyage.hidden.names) - known)
    return masking(hidden, known)


def players_copy(plan: Plan, chart: Chart | None) -> PlayersCopy:
    """Return a voyage's plan and map as the players may see them, without the GM's secrets.

    Raise RefusedError if a map is missing and may hide something.
    """
    voyage = plan.voyage
    hidden = hidden_in(voyage, chart)
    legs = seen_legs(voyage, hidden.instead)
    if chart:
        _, known = secrets_of(chart)
    else:
        known = {point.place for point in voyage.waypoint}
        known |= {leg.trace.zone for leg in legs if leg.trace}
    mask = masking(hidden.names, known)
    used = {voyage.craft_index(leg) for leg in legs}
    unseen = {voyage.craft_index(leg) for leg in voyage.leg} - used - {0}

    def entry_seen(entry: VoyageLogEntry) -> VoyageLogEntry:
        event, text = entry.event, entry.text
        if event and event.says_all:
            text = effects_of(event, plan.rules, plan.prepared.state_after(entry))
            event = event.edit(text="", says_all=False)
        if event:
            event = event.edit(
                text=mask(event.text), place=mask(event.place), place_id="", notes=""
            )
        entry = entry.edit(text=mask(text), tanks=tanks_seen(entry), event=event)
        entry = entry.edit(crew_story=mask(entry.crew_story))
        return entry.edit(planned=(), replanned=(), result=None)

    def tanks_seen(entry: VoyageLogEntry | LogStart) -> list[TankRecord]:
        return [tank for craft, tank in enumerate(entry.tanks) if craft not in unseen]

    began, starting_state = voyage.began, voyage.starting_state
    if began:
        design = began.design and players_ship(began.design)
        began = began.edit(tanks=tanks_seen(began), design=design)
    if starting_state and starting_state.for_players:
        starting_state = starting_state.for_players()
    seen = voyage.edit(
        name=mask(voyage.name),
        notes="",
        rolls=(),
        hidden=None,
        began=began,
        starting_state=starting_state
        and replace(starting_state, vessel=mask(starting_state.vessel)),
        leg=[_masked(leg, mask) for leg in legs],
        craft=[each for craft, each in enumerate(voyage.craft, 1) if craft not in unseen],
        waypoint=[
            each.edit(place=mask(each.place), place_id="", within=list(map(mask, each.within)))
            for each in _visited(voyage.waypoint, legs)
        ],
        log=list(map(entry_seen, voyage.visible_log)),
    )
    seen = seen.edit(log=seen.visible_log)  # a hit on an enemy now says nothing
    # The chances of each weather are the GM's too.
    ship = plan.ship and players_ship(plan.ship)
    rows = Plan(seen, ship).rows
    seen = seen.edit(leg=[row.step.leg.edit(weather=certain_weather(row.weather)) for row in rows])
    return PlayersCopy(Plan(seen, ship), chart and players_map(chart))


def _visited(waypoints: Sequence[Waypoint], legs: Sequence[Leg]) -> list[Waypoint]:
    hops = set(map(hop_of, legs))
    hops |= {leg.trace.to for leg in legs if leg.trace and leg.trace.between_maps}
    ends = set()
    for start, end in pairwise(waypoints):
        if end.id in hops:
            ends |= {start.id, end.id}
    return [each for each in waypoints if each.id in ends]


def with_revealing_legs_secret(voyage: Voyage, chart: Chart | None) -> Voyage:
    """Return a voyage in which each leg that gives away a hidden place or zone is marked secret.

    This is needed before the voyage is detached from its map, since only the map says what is
    hidden.
    """
    hidden = _hidden_as_known(voyage, chart)
    mask = masking(hidden.names, ())
    laid_over = set(map(hop_of, hidden.instead))
    seen = {(hop_of(leg), ground_under(leg)) for leg in hidden.instead}

    def tells(leg: Leg) -> bool:
        on_hidden_ground = hop_of(leg) in laid_over and (hop_of(leg), ground_under(leg)) not in seen
        return on_hidden_ground or mask(leg.name) != leg.name

    return voyage.edit(leg=[leg.edit(secret=True) if tells(leg) else leg for leg in voyage.leg])


def _masked(leg: Leg, mask: Mask) -> Leg:
    def named(world: World | None) -> World | None:
        return world and world.edit(name=mask(world.name))

    gave = {"price": str(leg.price)} if leg.has_its_places_price else {}
    trace = leg.trace and leg.trace.edit(zone=mask(leg.trace.zone), gave=gave)
    leg = leg.edit(
        world=named(leg.world), origin=named(leg.origin), destination=named(leg.destination)
    )
    if crossing := leg.crossing:
        ends = crossing.origin, crossing.destination
        origin, goal = (end.edit(world=end.world.edit(name=mask(end.world.name))) for end in ends)
        leg = leg.edit(crossing=crossing.edit(origin=origin, destination=goal))
    return leg.edit(name=mask(leg.name), notes="", secret=False, trace=trace)
