"""This module keeps the GM's edits to a voyage's legs when they are rebuilt from the map."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from shipyard.travel.enums import LAUNCH_OR_LANDING, LegKind
from shipyard.travel.leg import Leg, SystemCrossing, World
from shipyard.travel.leg_edits import portion

# The keys that the map fills in, and that the GM may then type over.
MAPPED: tuple[str, ...] = (
    "kind",
    "name",
    "distance",
    "terrain",
    "weather",
    "refuel",
    "price",
    "skim",
    "world",
    "craft",
    "crossing",
)
# One leg from the map, with the parts that it was cut into and the legs put in after them.
Stretch = list[Leg]


def field_as_text(leg: Leg, key: str) -> str:
    """Return one field of a leg as text, so that a later edit to that field can be detected."""
    value = getattr(leg, key)
    if key == "weather":
        if len(value) == 1:
            return ",".join(value)
        return ",".join(f"{name} {weight}" for name, weight in value.items())
    if isinstance(value, SystemCrossing):
        return "given"  # the GM cannot type one
    if isinstance(value, World):
        return f"{value.gravity} {value.escape} {value.atmosphere}"
    if value is None or value is False:
        return ""
    return str(value)


def merged(fresh: list[Leg], old: list[Leg]) -> list[Leg]:
    """Return the legs rebuilt from the map between two waypoints, keeping the GM's edits.

    Legs that the GM added stay after the leg that they followed.
    """
    unmatched = _stretches(old)
    head = _first_to_travel(stretch[0] for stretch in unmatched)
    twins = _take_twins(fresh, unmatched, head)
    legs = []
    for leg, twin in zip(fresh, twins, strict=True):
        parts = list(_relaid(leg, twin)) if twin else [leg]
        for part in parts:
            if head and travels(part):
                part = _in_movement(part, leg, head)
            legs.append(part)
    if head and all(leg.secret for leg in old if travels(leg)):
        legs = [leg.edit(secret=True) if travels(leg) else leg for leg in legs]
    added = [leg for stretch in unmatched for leg in stretch if not leg.trace]
    return [*_resumed(legs), *added]


def _first_to_travel(legs: Iterable[Leg]) -> Leg | None:
    return next(filter(travels, legs), None)


def _take_twins(fresh: list[Leg], stretches: list[Stretch], head: Leg | None) -> list[Stretch]:
    """Match each voyage leg rebuilt from the map to the old legs that it replaces.

    This lets the GM's edits be carried over. It returns a list of old legs for each new leg, empty
    if none match, and removes the matches from `stretches`. If the first new leg that travels has
    no match, it gets the list that starts with `head`, the first old leg that travelled.
    """
    twins = [_taken(stretches, _role(leg)) for leg in fresh]
    if head and any(stretch[0] is head for stretch in stretches):
        moving = [index for index, leg in enumerate(fresh) if travels(leg)]
        if moving and not twins[moving[0]]:
            twins[moving[0]] = _taken(stretches, _role(head))
    return twins


def _resumed(legs: list[Leg]) -> Iterator[Leg]:
    """Yield the legs between two waypoints, restarting the navigation after each detour.

    A detour is a moving leg that the GM inserted. The leg after it cannot continue the earlier
    course, so it is changed to set out as the first leg did.
    """
    head = _first_to_travel(legs)
    detoured = False
    for leg in legs:
        if head and detoured and leg.continues and travels(leg):
            leg = leg.setting_out_as(head).edit(continues=False)
        if leg.moves:
            detoured = not leg.trace and (detoured or not leg.continues)
        yield leg


def _gave(leg: Leg) -> Mapping[str, str]:
    """Return the values that the map filled in on a leg, as text, before the GM edited any."""
    return leg.trace.gave if leg.trace else {}


def travels(leg: Leg) -> bool:
    """Say whether a voyage leg is one that crosses the map on the way to a waypoint.

    Stops, launches, landings, moves between maps and legs that the GM added are not.
    """
    is_on_map = leg.trace is not None and not leg.trace.between_maps
    return is_on_map and _gave(leg).get("kind") not in (*LAUNCH_OR_LANDING, LegKind.STOP)


def _role(leg: Leg) -> tuple[bool, str] | None:
    return (travels(leg), leg.trace.zone) if leg.trace else None


def ground_under(leg: Leg) -> tuple[object, ...]:
    """Return a key for telling whether two voyage legs made from a map cover the same ground.

    The key holds whether the leg travels, and the zone, terrain and weather that the map gave it.
    """
    return _role(leg), _gave(leg).get("terrain"), _gave(leg).get("weather")


def _stretches(legs: list[Leg]) -> list[Stretch]:
    """Group the voyage legs between two waypoints, so that the GM's edits can survive a rebuild.

    Each group stands for one leg as it was first made from the map. It holds the legs into which
    that one has since been split, and any that the GM inserted among or after them.
    """
    stretches: list[Stretch] = []
    for leg in legs:
        if stretches and (not leg.trace or ground_under(leg) == ground_under(stretches[-1][0])):
            stretches[-1].append(leg)
        else:
            stretches.append([leg])
    return stretches


def _taken(stretches: list[Stretch], role: tuple[bool, str] | None) -> Stretch:
    for index, stretch in enumerate(stretches):
        if _role(stretch[0]) == role:
            return stretches.pop(index)
    return []


def _relaid(fresh: Leg, stretch: Stretch) -> Iterator[Leg]:
    """Copy the GM's edits from an old voyage leg to its replacement, rebuilt from the map.

    It yields the resulting legs. If the GM had split the old leg, the new one is split in the same
    proportions, and any legs that the GM inserted stay in between.
    """
    total = sum(leg.part for leg in stretch if leg.trace)
    done = Fraction(0)
    for old in stretch:
        if old.trace:
            start = done
            done += old.part / total
            part = fresh if done - start == 1 else portion(fresh, start, done)
            yield _with_typing(part, old)
        else:
            yield old


def typed_keys(leg: Leg) -> list[str]:
    """Return the names of a leg's fields that the map filled in and the GM has since changed."""
    return [key for key in MAPPED if field_as_text(leg, key) != _gave(leg).get(key, "")]


def _with_typing(fresh: Leg, old: Leg) -> Leg:
    mapped = set(MAPPED).difference(typed_keys(old))
    return old.with_keys(
        {key: getattr(fresh, key) for key in (*mapped, "trace", "grades", "continues", "part")}
    )


def _in_movement(leg: Leg, fresh: Leg, head: Leg) -> Leg:
    """Return a voyage leg rebuilt from the map, with the GM's choices of how to travel restored.

    The choices are the vehicle, the kind of travel and the navigation. They are read from `head`,
    the old first leg between the same two waypoints. The vehicle and kind apply to every leg
    between those waypoints, and the navigation only to the first.
    """
    kind = leg.kind
    if head.kind != _gave(head).get("kind") and leg.kind == fresh.kind:
        kind = head.kind
    craft = leg.craft
    if "craft" in typed_keys(head) and leg.craft == fresh.craft:
        craft = head.craft
    leg = leg.edit(craft=craft, kind=kind)
    if leg.continues:
        return leg.navigated_by(None)
    leg = leg.setting_out_as(head).edit(allow_anyway=head.allow_anyway)
    was_charted = not {"distance", "crossing"} & _gave(head).keys()
    jump = fresh.astrogation
    if jump and head.astrogation:
        return leg.navigated_by(head.astrogation.edit(origin=jump.origin, to=jump.to))
    if bool(jump) != was_charted and head.navigation is head.astrogation:
        return leg.navigated_by(jump)
    return leg
