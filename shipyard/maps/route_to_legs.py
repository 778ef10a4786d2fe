"""This module turns a route on a map into a voyage's legs, which can be planned without the map."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from shipyard.base_model import REFUSALS
from shipyard.errors import RefusedError
from shipyard.maps.keep_leg_edits import merged, travels
from shipyard.maps.legs_between_waypoints import LegTracer
from shipyard.maps.map_model import Chart, Point
from shipyard.maps.painted_terrain import zones_of
from shipyard.maps.route_through_nested_maps import joined, renamed_maps
from shipyard.travel.enums import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import with_legs
from shipyard.travel.voyage import MapSecrets, Voyage, Waypoint, Within
from shipyard.travel.voyage_name import renamed_with_its_ends

PLAYED = "That part of the route has been played. Undo its rolls to change it."


def waypoints_begun(voyage: Voyage) -> int:
    """Return how many of a voyage's waypoints the ship has reached or set out for so far."""
    begun = {leg.trace.to for leg in voyage.leg[: voyage.played] if leg.trace}
    return max((n + 1 for n, each in enumerate(voyage.waypoint) if each.id in begun), default=0)


def _stay_kind(leg: Leg) -> str:
    """Return a leg's kind if the map made it as a landing or a stop at a waypoint, or else ""."""
    if not leg.trace or leg.trace.between_maps:
        return ""
    kind = leg.trace.gave.get("kind", "")
    return kind if kind in (LegKind.LANDING, LegKind.STOP) else ""


def _with_stay(hop: list[Leg], played: int, stay: list[Leg]) -> list[Leg]:
    """Return the legs that lead to a waypoint, with the landing and refuelling there replaced.

    `stay` holds the landing and refuelling legs that are now wanted. The first `played` legs have
    already happened in the game, and it raises RefusedError if one of those would be removed.
    """
    wanted = {"", *map(_stay_kind, stay)}
    if not wanted.issuperset(map(_stay_kind, hop[:played])):
        raise RefusedError(PLAYED)
    legs = [leg for leg in hop if _stay_kind(leg) in wanted]
    for new in stay:
        kinds = [_stay_kind(leg) for leg in legs]
        if _stay_kind(new) not in kinds:
            before = [n + 1 for n, leg in enumerate(legs) if leg.trace and kinds[n] != LegKind.STOP]
            legs.insert(max([played, *before]), new)
    return legs


def _legs_by_hop(voyage: Voyage) -> tuple[list[Leg], dict[int, list[Leg]]]:
    """Return a voyage's legs before its map route starts, and the rest grouped by waypoint.

    Each group's key is the id of the waypoint that it leads to. A leg that the GM added joins the
    group that it follows.
    """
    lead: list[Leg] = []
    hops: dict[int, list[Leg]] = {}
    current = lead
    for leg in voyage.leg:
        if leg.trace:
            current = hops.setdefault(leg.trace.to, [])
        current.append(leg)
    return lead, hops


def _with_last_stay_changed(begun: list[Waypoint], wanted: Sequence[Waypoint]) -> list[Waypoint]:
    """Check an edit to a route in mid-voyage, and return the waypoints that the ship has begun.

    `begun` are those that it has reached or is heading for, and `wanted` is the edited route. The
    only change allowed to them is whether to land and refuel at the last, and the result includes
    it. Any other raises RefusedError.
    """
    if len(wanted) < len(begun):
        raise RefusedError(PLAYED)
    last = wanted[len(begun) - 1]
    changed = [*begun[:-1], begun[-1].edit(refuel=last.refuel, land=last.land)]
    if list(wanted[: len(begun)]) != changed:
        raise RefusedError(PLAYED)
    return changed


def _dated(traced: Voyage, charts: Iterable[Chart]) -> Voyage:
    """Return the voyage with a start date, if it lacks one and its route crosses a star system.

    The date is needed because the planets move.
    """
    if traced.date:
        return traced
    for chart in charts:
        if chart.is_system:
            return traced.edit(date=traced.sets_out or chart.drawn_on)
    return traced


def retraced(voyage: Voyage, atlas: Chart, waypoints: Sequence[Waypoint] | None = None) -> Voyage:
    """Lay a voyage's legs out again from the map, along its own waypoints or along new ones.

    It raises RefusedError if that would change a hop that has been played, or a map is missing.
    """
    tracer = LegTracer(voyage, atlas)
    given = voyage.waypoint if waypoints is None else waypoints
    renamed = renamed_maps(atlas, given)

    def on_its_map(point: Waypoint) -> Waypoint:
        if point.within in renamed:
            return point.edit(within=renamed[point.within])
        return point

    points = [tracer.on(each.within).settled(each) for each in map(on_its_map, given)]
    lead, hops = _legs_by_hop(voyage)
    behind = list(voyage.waypoint[: waypoints_begun(voyage)])
    fixed = len(behind)
    if behind and waypoints is not None and list(waypoints[:fixed]) != behind:
        behind = _with_last_stay_changed(behind, waypoints)
        last = behind[-1].id
        earlier = len(lead) + sum(len(hops.get(each.id, ())) for each in behind[:-1])
        stay = list(tracer.stay(behind, fixed - 1))
        hops[last] = _with_stay(hops[last], voyage.played - earlier, stay)
    points[:fixed] = map(on_its_map, behind)
    points = joined(voyage, atlas, points, fixed)
    legs = lead
    for index, point in enumerate(points):
        old = hops.get(point.id, [])
        if index < fixed:
            legs += old
        else:
            hop = tracer.hop(points[index - 1], point) if index else ()
            legs += merged([*hop, *tracer.stay(points, index)], old)
    kept = {point.id for point in points}
    for waypoint_id, old in hops.items():
        if waypoint_id not in kept:  # the legs that the GM added outlive their hop
            legs += [leg for leg in old if not leg.trace]
    traced = with_legs(voyage, legs).edit(waypoint=points)
    traced = _dated(traced, (tracer.on(each.within).chart for each in points))
    return renamed_with_its_ends(voyage, traced.edit(hidden=hidden_on(traced, atlas)))


def secrets_of(atlas: Chart) -> tuple[set[str], set[str]]:
    """Return the names of the places and zones hidden from players, and the names of the others.

    It covers a map and all the maps nested in it.
    """
    hidden: set[str] = set()
    shown: set[str] = set()
    deleted: set[str] = set()
    veiled: set[Within] = set()  # the maps that hidden places hold
    for within, chart in atlas.maps():
        is_veiled = within in veiled
        secret = {place.name for place in chart.place if place.hidden or is_veiled}
        secret |= {place.name for place in chart.place if place.moon_of in secret}
        veiled |= {(*within, name) for name in secret.intersection(chart.inner)}
        hidden |= {place.id for place in chart.place if place.name in secret and place.id}
        hidden |= secret | {zone.name for zone in chart.zone if zone.hidden or is_veiled}
        shown |= {place.name for place in chart.place} - secret
        shown |= {zone.name for zone in zones_of(chart) if not (zone.hidden or is_veiled)}
        deleted.update(chart.secret_names)
    return hidden | (deleted - shown), shown


def hidden_on(voyage: Voyage, atlas: Chart) -> MapSecrets:
    """Return the map names that a voyage must hide from players, and the legs to show them instead.

    A name that the voyage uses and the map no longer has is hidden too, unless it is known to be no
    secret.
    """
    maps = dict(atlas.maps())
    hidden, shown = secrets_of(atlas)
    names = (hidden | _once_hidden(voyage, atlas, maps)) - {"", *shown}
    instead: list[Leg] = []
    if names or any(zone.hidden for chart in maps.values() for zone in chart.zone):
        instead = _legs_for_players(voyage, atlas, names)
    return MapSecrets(names=tuple(sorted(names)), instead=tuple(instead))


def _once_hidden(voyage: Voyage, atlas: Chart, maps: dict[Within, Chart]) -> set[str]:
    """Return the place and zone names in a voyage that may once have been hidden from players.

    The map alone cannot tell, since a hidden place may have been renamed, or a hidden zone deleted,
    while the voyage was closed.
    """
    hidden_spots: set[tuple[Within, Point]] = set()
    for within, chart in maps.items():
        hidden_spots.update((within, place.point) for place in chart.place if place.hidden)
    found = set()
    still_named = {leg.trace.zone for leg in voyage.leg if leg.trace and travels(leg)}
    for waypoint in voyage.waypoint:
        still_named.update((waypoint.place, *waypoint.within))
        if (waypoint.within, (waypoint.x, waypoint.y)) in hidden_spots:
            found.add(waypoint.place)
    if not voyage.hidden:
        return found | still_named
    if atlas.missing_maps:
        return found.union(voyage.hidden.names)
    return found | still_named.intersection(voyage.hidden.names)


def _legs_for_players(voyage: Voyage, atlas: Chart, secrets: set[str]) -> list[Leg]:
    """Return the legs to show players where the route crosses a zone that is hidden from them.

    They are the legs that the map would give if that zone were not there.
    """
    whole = LegTracer(voyage, atlas)
    seen = LegTracer(voyage, atlas, for_players=True)
    laid_over = {leg.trace.to for leg in voyage.leg if leg.trace and leg.trace.zone in secrets}
    instead: list[Leg] = []
    for start, end in pairwise(voyage.waypoint):
        try:
            legs = list(seen.hop(start, end))
        except REFUSALS:  # its map is missing, so what was last known of it stands
            known = voyage.hidden.instead if voyage.hidden else ()
            instead += (leg for leg in known if leg.trace and leg.trace.to == end.id)
            continue
        if end.id in laid_over or legs != list(whole.hop(start, end)):
            instead += filter(travels, legs)
    return instead


def next_id(voyage: Voyage) -> int:
    """Return an id that none of the voyage's waypoints has."""
    return max((waypoint.id for waypoint in voyage.waypoint), default=0) + 1


def following_its_rules(old: Voyage, new: Voyage, atlas: Chart) -> Voyage:
    """Return an edited voyage, with its legs rebuilt if its vehicles or navigation rule changed.

    The legs are rebuilt from the map. The vehicles that the ship carries decide how it crosses a
    world's surface, and the navigation rule decides how jumps are measured.
    """
    has_new_craft = new.craft != old.craft and any(each.within for each in new.waypoint)
    with suppress(*REFUSALS):
        if has_new_craft or (new.navigation != old.navigation and new.waypoint):
            return retraced(new, atlas)
    return new
