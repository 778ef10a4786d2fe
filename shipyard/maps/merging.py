"""Laying what the GM typed on a hop's old legs over the legs that the map now gives it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from shipyard.travel.edits import portion
from shipyard.travel.kinds import WELL, LegKind
from shipyard.travel.leg import Crossing, Leg, World

# The keys that the map fills in. Any other key of a leg is the GM's.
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
)
MAPPED += ("craft", "crossing")
# One leg from the map, with the parts that it was cut into and the legs put in after them.
Stretch = list[Leg]


def spelling(leg: Leg, key: str) -> str:
    value = getattr(leg, key)
    if key == "weather":
        return ",".join(
            name if len(value) == 1 else f"{name} {weight}" for name, weight in value.items()
        )
    if isinstance(value, Crossing):
        return "given"  # the GM cannot type one
    if isinstance(value, World):
        return f"{value.gravity} {value.escape} {value.atmosphere}"
    return "" if value is None or value is False else str(value)


def merged(fresh: list[Leg], old: list[Leg]) -> list[Leg]:
    """One hop's legs. Those that the GM added stay after the leg that they followed."""
    stretches = _stretches(old)
    head = next((stretch[0] for stretch in stretches if travels(stretch[0])), None)
    twins = [_taken(stretches, _role(leg)) for leg in fresh]
    first = next((index for index, leg in enumerate(fresh) if travels(leg)), None)
    if head and first is not None and not twins[first] and any(s[0] is head for s in stretches):
        twins[first] = _taken(stretches, _role(head))
    legs = []
    for leg, twin in zip(fresh, twins, strict=True):
        for each in _relaid(leg, twin) if twin else [leg]:
            legs.append(_in_movement(each, leg, head) if head and travels(each) else each)
    if head and all(leg.secret for leg in old if travels(leg)):
        legs = [leg.edit(secret=True) if travels(leg) else leg for leg in legs]
    added = [leg for stretch in stretches for leg in stretch if not leg.trace]
    return [*_resumed(legs), *added]


def _resumed(legs: list[Leg]) -> Iterator[Leg]:
    """After a detour that the GM put in, the rest of the hop has a course of its own."""
    head, detoured = next(filter(travels, legs), None), False
    for leg in legs:
        if head and detoured and leg.continues and travels(leg):
            leg = leg.setting_out_as(head).edit(continues=False)
        if leg.moves:
            detoured = not leg.trace and (detoured or not leg.continues)
        yield leg


def _gave(leg: Leg) -> Mapping[str, str]:
    return leg.trace.gave if leg.trace else {}


def travels(leg: Leg) -> bool:
    """Whether it runs along its map."""
    is_on_map = leg.trace is not None and not leg.trace.between_maps
    return is_on_map and _gave(leg).get("kind") not in (*WELL, LegKind.STOP)


def _role(leg: Leg) -> tuple[bool, str] | None:
    return (travels(leg), leg.trace.zone) if leg.trace else None


def ground(leg: Leg) -> tuple[object, ...]:
    """What the map put under it."""
    return _role(leg), _gave(leg).get("terrain"), _gave(leg).get("weather")


def _stretches(legs: list[Leg]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for leg in legs:
        if stretches and (not leg.trace or ground(leg) == ground(stretches[-1][0])):
            stretches[-1].append(leg)
        else:
            stretches.append([leg])
    return stretches


def _taken(stretches: list[Stretch], role: tuple[bool, str] | None) -> Stretch:
    index = next((n for n, stretch in enumerate(stretches) if _role(stretch[0]) == role), None)
    return [] if index is None else stretches.pop(index)


def _relaid(fresh: Leg, stretch: Stretch) -> Iterator[Leg]:
    """Cut in the same proportions as the old leg was."""
    total, done = sum(leg.part for leg in stretch if leg.trace), Fraction(0)
    for old in stretch:
        if old.trace:
            start, done = done, done + old.part / total
            yield _with_typing(fresh if done - start == 1 else portion(fresh, start, done), old)
        else:
            yield old


def typed_keys(leg: Leg) -> list[str]:
    """Those of the map's keys that the GM has typed over."""
    return [key for key in MAPPED if spelling(leg, key) != _gave(leg).get(key, "")]


def _with_typing(fresh: Leg, old: Leg) -> Leg:
    mapped = set(MAPPED).difference(typed_keys(old))
    return old.with_keys(
        {key: getattr(fresh, key) for key in (*mapped, "trace", "continues", "part")}
    )


def _in_movement(leg: Leg, fresh: Leg, head: Leg) -> Leg:
    """The craft and kind hold for the whole hop, and the navigation sits on its first leg."""
    retyped = head.kind != _gave(head).get("kind") and leg.kind == fresh.kind
    craft = head.craft if "craft" in typed_keys(head) and leg.craft == fresh.craft else leg.craft
    leg = leg.edit(craft=craft, kind=head.kind if retyped else leg.kind)
    if leg.continues:
        return leg.navigated_by(None)
    leg = leg.setting_out_as(head).edit(allow_anyway=head.allow_anyway)
    was_charted, jump = not {"distance", "crossing"} & _gave(head).keys(), fresh.astrogation
    if jump and head.astrogation:
        return leg.navigated_by(head.astrogation.edit(origin=jump.origin, to=jump.to))
    if bool(jump) != was_charted and head.navigation is head.astrogation:
        return leg.navigated_by(jump)
    return leg
