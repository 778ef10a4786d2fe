"""From a design and what the GM typed to a craft, by Shipyard's own conventions."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from shipyard.ships.design import Design, TravelFigures
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.travel.craft import NO_DESIGN, Craft, Derived, Stage
from shipyard.travel.kinds import SPACE, SURFACE, WELL, Chassis, LegKind
from shipyard.travel.voyage import Vehicle, Voyage
from shipyard.units import LIGHT_KM_S, PARSEC_KM, ZERO, Speed, counted, number


def crafts_of(voyage: Voyage, ship: Design | None) -> tuple[Craft, ...]:
    carried = (craft_of(vehicle, vehicle.design) for vehicle in voyage.craft)
    return (craft_of(voyage.fuel, ship or voyage.fuel.design), *carried)


@lru_cache(maxsize=32)  # an edit to a leg leaves the ship as it was
def craft_of(typed: Vehicle, design: Design | None) -> Craft:
    derived = {
        "rule": Derived("starflight", NO_DESIGN),
        "chassis": Derived("starship", NO_DESIGN),
        "efficiency": Derived(Fraction(25), NO_DESIGN),
        "capacity": Derived(Fraction(10), NO_DESIGN),
        "hot_racked": Derived(False, NO_DESIGN),
        "hyperdrive": Derived(Fraction(1), NO_DESIGN),
        "top_speed": Derived(Fraction(400), "Shipyard's default"),
    }
    if design is None:
        craft = Craft(typed.name or "Vehicle", typed, derived, cannot=_unsuited(typed.chassis))
    else:
        stats = as_it_stands(design, typed.profile)
        derived |= _from_design(stats, typed)
        for key in TravelFigures.model_fields:
            if (value := getattr(design.travel, key)) is not None:
                derived[key] = Derived(value, "Typed for the ship")
        craft = Craft(typed.name or design.name, typed, derived, stats, tuple(_stages(stats)))
        craft = replace(craft, cannot=_limits(craft, stats) | _unsuited(typed.chassis))
    return replace(craft, stages=_with_typed_drive(craft))


def _from_design(stats: Stats, typed: Vehicle) -> dict[str, Derived]:
    tl, drive = stats.design.tl, stats.drive
    tanks = sum((tank.share for stage in stats.stages() for tank, _ in stage.tanks), ZERO)
    counts = (typed.people, stats.design.travel.people, stats.roster.aboard)
    people, berths = next(n for n in counts if n is not None), stats.occupancy.berths.value
    has_stardrive = any(part.system.ftl for part in stats.aboard)
    is_rocket = bool(drive and drive.burns and not has_stardrive)
    derived = {
        "rule": Derived("delta_v", "A rocket with no stardrive")
        if is_rocket
        else Derived("starflight", "Anything but a rocket with no stardrive"),
        "efficiency": Derived(Fraction(5 * (tl - 5)), f"Class {tl - 5} (TL{tl} − 5), 5% a Class"),
        "capacity": Derived(10 + 10 * tanks, f"10 m³, plus 10 m³ × {counted(tanks, 'fuel tank')}"),
        "people": Derived(stats.roster.aboard, "The crew and the passengers"),
        "hot_racked": Derived(
            0 < berths < people, f"{people:,} aboard, {counted(berths, 'berth')}"
        ),
    }
    if stats.air and stats.air.mph.value:
        derived["speed"] = Derived(Speed(stats.air.mph.value, "mph"), "The ship's air speed")
    if rating := max((stage.ftl.value for stage in stats.stages() if stage.ftl), default=ZERO):
        label = f"FTL-{number(rating, 2)}"
        derived["hyperdrive"] = Derived(1 / rating, f"1 ÷ {label}")
        derived["parsecs_per_day"] = Derived(rating, f"1 parsec a day × {label}")
    options = (option for part in stats.aboard if part.running for option in part.options)
    if times_c := max((option.hyperspace_c for option in options), default=ZERO):
        parsecs = times_c * LIGHT_KM_S * 86_400 / PARSEC_KM
        derived["parsecs_per_day"] = Derived(parsecs, f"A Starway drive makes {number(times_c)} c")
    return derived


def glides(stats: Stats) -> bool:
    soft = any(part.system.soft_landing and part.running for part in stats.aboard)
    return soft or any(stage.winged for stage in stats.stages())


def _stages(stats: Stats) -> Iterator[Stage]:
    for stage in stats.stages():
        if drive := stage.drive:
            fuel = stage.catalog.fuel.get(drive.burns)
            yield Stage(
                float(drive.accel_g.value),
                drive.delta_v_mps.value if drive.delta_v_mps else None,
                sum((tank.fuel_tons for tank in drive.tanks), ZERO),
                fuel.cost_per_ton if fuel else ZERO,
                float(drive.engine.max_speed_mps),
                float(stage.lift_g + stage.cancels_g),
                stage.winged,
                glides(stage),
                bool(stage.cancels_g),
            )
            if not drive.burns:
                return


def _with_typed_drive(craft: Craft) -> tuple[Stage, ...]:
    accel, stages = craft.typed.accel_g, craft.stages
    typed_delta_v = craft.typed.capacity if craft.figure("rule") == "delta_v" else None
    if not stages:
        return (Stage(float(accel or 0), typed_delta_v),) if accel or typed_delta_v else ()
    first = stages[0]
    if accel:
        first = first._replace(accel_g=float(accel), lift_g=max(first.lift_g, float(accel)))
    if typed_delta_v:
        first = first._replace(delta_v=typed_delta_v)
    return (first, *stages[1:])


def _unsuited(chassis: Chassis | None) -> dict[LegKind, str]:
    if chassis in (None, Chassis.STARSHIP, Chassis.SPACE):
        return {}
    kinds = [*SPACE, *WELL, LegKind.HYPERSPACE, *([] if chassis == Chassis.AIR else [LegKind.AIR])]
    return dict.fromkeys(kinds, f"its chassis is {chassis}")


def _limits(craft: Craft, stats: Stats) -> dict[LegKind, str]:
    def short_of(stage: Stats, what: str, needed: Fraction) -> str:
        made = stage.power_made.value
        text = f"its {what} needs {counted(needed, 'Power Point')}, and it makes {number(made, 2)}"
        return text if needed > made else ""

    driven = next((stage for stage in stats.stages() if stage.drive), None)
    in_space = "" if craft.typed.accel_g else "it has no working space drive"
    if driven and driven.drive and driven.drive.accel_g.value:
        in_space = short_of(driven, "drive", driven.drive.power_needed)
    jumper = next((stage for stage in stats.stages() if stage.ftl and stage.ftl.value), None)
    in_hyperspace = "" if craft.figure("parsecs_per_day") else "it has no working stardrive"
    if jumper:
        needed = sum((part.power_needed for part in jumper.running if part.ftl), ZERO)
        in_hyperspace = short_of(jumper, "stardrive", needed)
    in_air = "it cannot fly in 1G"
    if craft.typed.speed or stats.design.travel.speed:
        in_air = ""
    elif air := stats.flight:
        in_air = short_of(stats, "drive", sum((d.power_needed for d in air.drives), ZERO))
    limits: dict[LegKind, str] = {LegKind.HYPERSPACE: in_hyperspace}
    limits |= dict.fromkeys((*SPACE, *WELL), in_space) | dict.fromkeys(SURFACE, in_air)
    return {kind: why for kind, why in limits.items() if why}
