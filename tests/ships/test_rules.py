"""The source text's worked examples, and each ruling."""

from fractions import Fraction

import pytest
from hypothesis import given

from shipyard.reports.ship_json import ship_data
from shipyard.reports.stat_line import stat_line
from shipyard.ships.air_performance import air_speed
from shipyard.ships.checks import errors_of, problems_of
from shipyard.ships.engines_and_their_fuel import handling_modifier
from shipyard.ships.statistics import ShipCondition, as_it_stands, evaluate
from shipyard.ships.supplies_and_costs import cost_by_category, full_load_cost
from shipyard.ships.system_descriptions import DisplayUnits
from tests.strategies import CATALOG, designs, example, ship

WINDS = {"setting": "stellar_winds"}
TANK, TORCH, STANDARD = "fuel_tank", "fusion_torch", "reactionless_standard"


def figures(*sections, **keys):
    return ship_data(ship(*sections, **keys))


def line(design, **scale):
    return {cell.key: cell.text for cell in stat_line(evaluate(design), DisplayUnits(**scale))}


def said(design, words):
    return [p.severity for p in problems_of(evaluate(design)) if words in p.message]


def with_options(system, *options):
    return {"system": system, "options": options}


def battery(weapon, count=1, size="major", **keys):
    return {"system": f"battery_{size}", "weapons": [{"type": weapon, "count": count, **keys}]}


def price(system, sm=8):
    return CATALOG.system[system].cost[sm]


def test_the_merchants_stat_line():
    assert " ".join(line(example("merchant")).values()) == (
        "10^ 70 -1/5 13 2G/c 1,000 532.4 +8 24ASV 5/0/5 FTL-1 $28.8M"
    )


@pytest.mark.parametrize(
    ("sm", "tons", "points", "handling"),
    [(5, 30, 20, "0/4"), (7, 300, 50, "-1/5"), (10, 10**4, 150, "-2/5"), (15, 3e6, 1000, "-3/5")],
)
def test_hull_sizes(sm, tons, points, handling):
    design = ship(rear=["reactionless_hot"], sm=sm)
    data = ship_data(design)
    assert (data["lwt"], data["dst_hp"], line(design)["hnd_sr"]) == (tons, points, handling)


def test_the_air_performance_table():
    table = [2500, 3500, 4300, 5000, 5600, 6100, 6600, 7100, 7500, 7900]
    assert [air_speed(Fraction(g), True).value for g in range(1, 11)] == table
    others = [air_speed(Fraction(g), True).value for g in ("0.5", "1.5", "50")]
    assert others == [1750, 3100, 18_000]
    assert air_speed(Fraction(2), False).value == 350


def test_handling_takes_the_lower_step():
    steps = {"0.0001": -3, "0.001": -3, "0.01": -2, "0.5": -1, "4": 0, "10": 1, "100": 2, "5000": 3}
    assert {g: handling_modifier(Fraction(g)) for g in steps} == steps


def test_early_tls_handle_worse_and_a_station_not_at_all():
    assert line(ship(rear=["chemical_rocket"], tl=8))["hnd_sr"] == "-2/4"
    jet = figures(rear=["jet_engine", TANK])
    assert (jet["hnd"], jet["sr"], jet["accel_g"]) == (None, None, None)


def test_flight_needs_wings_a_lifter_or_over_1g():
    engine = ["reactionless_hot"]
    assert figures(rear=engine)["air_mph"] is None
    assert figures(rear=engine * 2)["air_mph"] == 350
    assert figures(rear=[*engine, "contragravity_lifter"])["air_mph"] == 250
    air = evaluate(ship(rear=engine, streamlined=True, features=["winged"])).flight
    assert (air.mph.value, air.hnd.value, air.sr.value) == (2500, 3, 6)


def test_air_handling_stops_at_five_and_jets_come_first():
    rear = ["chemical_rocket", "jet_engine", "contragravity_lifter"]
    design = ship(rear=rear, sm=5, streamlined=True, features=["winged"])
    air = evaluate(design).flight
    assert ([drive.id for drive in air.drives], air.hnd.value) == (["jet_engine"], 5)
    for name in ("chemical_rocket", CATALOG.system["chemical_rocket"].name):
        assert evaluate(design.edit(air_drives=[name])).flight.accel_g == 3
    misspelt = problems_of(evaluate(design.edit(air_drives=["chemcal_rocket"])))
    assert any("did you mean 'chemical_rocket'" in problem.message for problem in misspelt)


@pytest.mark.parametrize(
    ("engine", "skill"),
    [("lightsail", "Lightsail"), ("ion_drive", "Low-"), (TORCH, "High-"), ("subwarp", "Starship")],
)
def test_piloting(engine, skill):
    assert skill in evaluate(ship(rear=[engine])).piloting


def test_the_hot_engine_depends_on_the_setting():
    hot = ["reactionless_hot"]
    thrusts = [figures(rear=hot, **keys)["accel_g"] for keys in ({}, {"tl": 11}, WINDS)]
    assert thrusts == [1, 2, 2]
    assert (said(ship(**WINDS), "lost tech"), said(ship(tl=9, **WINDS), "lost")) == (["note"], [])


def test_a_system_ahead_of_its_time():
    assert said(ship(["armor_diamondoid"]), "needs TL11") == ["error"]
    early = ship(rear=["reactionless_hot"], tl=7)
    assert (said(early, "needs TL"), line(early)["move"]) == (["warning"], "1G/c")
    assert (line(early)["tl"], line(ship())["tl"]) == ("7^", "10")


def test_only_like_engines_add_up():
    stats = evaluate(ship(rear=[TORCH, TORCH, TORCH, with_options(TORCH, "high_thrust"), STANDARD]))
    assert [drive.accel_g.value for drive in stats.drives] == [1.5, 1, 0.5]


def test_delta_v_counts_the_tanks_of_that_fuel():
    def delta_v(*tanks):
        return figures(central=tanks, rear=["chemical_rocket"])["delta_v_mps"]

    five, jet = [TANK] * 5, {"system": TANK, "fuel": "jet_fuel"}
    assert (delta_v(*five), delta_v(*five, jet), delta_v(*five, TANK)) == (0.75, 0.75, 1.08)
    assert delta_v(*five, {"smaller": [TANK, TANK]}) == 0.85


def test_occupancy():
    assert [figures(front, sm=5)["occ"] for front in ([], ["control_room"])] == ["0", "1SV"]
    assert figures(["control_room", "passenger_seating"], sm=6)["occ"] == "2+6SV"
    rooms = {"cabin": 0, "lab": 1, "briefing_room": 1}
    front = [{"system": "habitat", "rooms": rooms}, battery("laser"), "engine_room", "open_space"]
    assert figures(front)["occ"] == "4+110SV"
    assert figures(["habitat"], sm=12)["occ"] == "1,200ASV"


def test_load():
    habitat = {"system": "habitat", "rooms": {"steerage": 2}}
    front = ["cargo_hold", "hangar_bay", habitat, battery("laser", 1, "tertiary")]
    assert figures(front)["load"] == 90.8
    assert figures([with_options("cargo_hold", "shielded")])["load"] == 25
    assert figures([with_options("habitat", "total_life_support")])["occ"] == "6ASV"


def test_health():
    assert [figures(sm=sm)["ht"] for sm in (9, 10)] == [12, 13]
    assert figures(["factory_fabricator", "factory_robofac", "engine_room"])["ht"] == 14
    assert figures([{"smaller": ["factory_fabricator"]}, "engine_room"])["ht"] == 13
    assert [figures(sm=12, tl=tl, features=["high_automation"])["ht"] for tl in (9, 10)] == [12, 13]


def test_ftl_and_power():
    design = ship(rear=["stardrive", "super_stardrive", "force_screen_heavy"], tl=12)
    assert (line(design)["range"], ship_data(design)["power_needed"]) == ("FTL-3", 4)
    assert said(design, "to run everything") == ["note"]
    assert [figures([battery(kind)])["power_needed"] for kind in ("laser", "missile")] == [1, 0]
    assert figures([{"system": "reactor_fusion", "power_points": 1}])["power_made"] == 1


def test_a_profile_switches_systems_off_or_doubles_them():
    screen = {"system": "force_screen_heavy", "power": {"War": 2}}
    rear = [{"system": "stardrive", "power": {"War": 0}}, "reactor_fusion"]
    design = ship([screen], rear=rear, profiles=["War"])
    usual, war = evaluate(design), evaluate(design, condition=ShipCondition(profile="War"))
    assert (war.ftl, war.power_needed.value) == (None, 2)
    assert war.parts[0].screen_ddr == 2 * usual.parts[0].screen_ddr


def test_costs():
    assert figures([battery("laser", 2, "medium")])["cost"] == price("battery_medium") * 2 / 3
    assert figures(["habitat"], production=100)["cost"] == price("habitat") * 100
    manned, automated = (
        evaluate(ship(["habitat"], sm=12, features=each)) for each in ([], ["total_automation"])
    )
    rate = CATALOG.feature["total_automation"].cost_per_workspace
    assert automated.cost.value - manned.cost.value == 10 * rate
    assert (manned.roster.crew, automated.roster.crew) == (10, 0)
    assert sum(row[2] for row in cost_by_category(automated)) == automated.cost.value
    assert full_load_cost(evaluate(example("heron-launcher"))).value == 265 * 800


def test_ordinary_scale_and_metric():
    design = ship(["armor_steel"], rear=["chemical_rocket", TANK])
    cells = line(design, ordinary=True)
    assert (cells["dst_hp"], cells["ddr"], cells["move"]) == ("700", "50/3/3", "30/270")
    assert line(design.edit(streamlined=True), ordinary=True)["ddr"] == "30/2/2"
    assert line(design, metric=True)["lwt"] == "907.2"
    assert DisplayUnits(ordinary=True).damage("3d×5(2) burn") == "3d×50(2) burn"


def test_like_armor_is_listed_once():
    assert line(ship(*[["armor_steel"]] * 3))["ddr"] == "5"


@pytest.mark.parametrize(
    ("design", "words", "severity"),
    [
        (ship([TORCH]), "Front [1]: Fusion Torch goes", "error"),
        (ship([""] * 6 + ["armor_steel"]), "Front [core]: Steel Armor cannot be a core", "error"),
        (ship(*[["cargo_hold"] * 7] * 3), "this has three", "error"),
        (ship(rear=["armor_steel"], streamlined=True), "front or central armor", "error"),
        (ship(["habitat"], sm=5), "needs SM+6", "error"),
        (ship(features=["winged"]), "streamlined", "error"),
        (ship([battery("laser", 2)]), "2 weapons are fitted to 1 mount", "error"),
        (ship([{"system": "habitat", "rooms": {"cabin": 7}}]), "rooms take 7", "error"),
        (ship([with_options("habitat", "hardened")]), "cannot have the option", "error"),
        (ship(["battery_spinal"]), "takes one front slot", "error"),
        (ship(["upper_stage"]), "all six front slots", "error"),
        (ship(features=["lost_technology"]), "not offered", "error"),
        (ship(), "Rear [6]: empty", "warning"),
        (ship(), "no control room", "warning"),
        (ship(rear=[TORCH]), "no tank of hydrogen", "warning"),
        (ship(["habitat"], crew={"cook": 13}), "only 12 berths", "warning"),
        (ship(overrides={"accel_g": 3}), "is unused", "note"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_severities(design, words, severity):
    assert said(design, words) == [severity]


def test_a_system_that_does_not_exist_adds_nothing():
    data = figures(["habitat"], sm=5)
    assert (data["occ"], data["cost"]) == ("0", 0)


def test_a_spinal_battery_counts_once():
    spinal = "battery_spinal"
    design = ship([battery("laser", size="spinal")], [""] * 6 + [spinal], [spinal])
    data = ship_data(design)
    assert (data["cost"], data["occ"], said(design, "spinal")) == (price(spinal), "0", [])
    hit = design.edit(damage={"systems": {"rear 1": "disabled"}})
    assert as_it_stands(hit).power_needed.value == 0


def test_an_upper_stage():
    stack = evaluate(example("heron-launcher"))
    upper = stack.upper
    assert (stack.load.value, stack.occupancy) == (upper.load.value, upper.occupancy)
    assert stack.ddr[0].value == upper.ddr[0].value == 2
    assert stack.cost.value == upper.cost.value + sum(part.cost.value for part in stack.parts)
    assert [stat_line(each)[4].text.endswith("+") for each in (stack, upper)] == [False, True]


def test_smaller_systems():
    front = [{"smaller": ["armor_steel", "armor_steel", "cargo_hold"]}]
    rear = [{"smaller": ["chemical_rocket", "stardrive", "reactor_fusion"]}]
    data = figures(front, rear=rear, sm=11)
    assert (data["ddr"][0], data["accel_g"]) == (10, 1)
    assert (data["ftl"], data["power_made"]) == (1 / 3, 2 / 3)
    data = figures(front)
    assert (data["ddr"][0], data["load"], data["cost"]) == (3, 15, 2 * price("armor_steel", 7))
    small, engine = {"smaller": ["control_room"]}, ["chemical_rocket"]
    assert line(ship([small], rear=engine))["hnd_sr"] == "-2/4"
    assert line(ship([small, "control_room"], rear=engine))["hnd_sr"] == "-1/5"


def test_a_smaller_system_makes_and_needs_a_third_of_the_power():
    three = figures(rear=[{"smaller": ["stardrive", "stardrive", "reactor_fusion"]}], sm=11)
    whole = figures(rear=["stardrive", "stardrive", "reactor_fusion"], sm=11)
    assert (whole["power_needed"], whole["power_made"]) == (2, 2)
    assert (three["power_needed"], three["power_made"]) == (2 / 3, 2 / 3)


def test_lost_technology():
    front = [battery("laser"), battery("electromagnetic_gun"), "force_screen_light", "armor_steel"]
    rear = ["stardrive", with_options("stardrive", "magic_powered")]
    plain = evaluate(ship(front, rear=rear, **WINDS))
    magic = evaluate(plain.design.edit(features=["lost_technology", "magical_armor"]))
    (beam, gun), (magic_beam, magic_gun) = plain.weapons, magic.weapons
    assert (magic_beam.size, magic_gun.s_acc) == (beam.size * 1000, gun.s_acc + 3)
    assert magic_gun.min_velocity_mps == gun.min_velocity_mps * 10
    assert magic.parts[2].screen_ddr == plain.parts[2].screen_ddr * 10
    assert (magic.ddr[0].value, plain.power_needed.value, magic.power_needed.value) == (50, 5, 4)


def test_the_starway_drive_is_a_free_engine():
    drive = with_options("stardrive", "starway")
    data = figures(rear=[drive], **WINDS)
    assert (data["accel_g"], data["ftl"], data["cost"]) == (0.5, 1, price("stardrive"))
    assert figures(rear=[drive | {"engine": "reactionless_hot"}], **WINDS)["accel_g"] == 2


def test_crew():
    habitat = {"system": "habitat", "rooms": {"sickbay": 11, "office": 1}}
    paying = {"luxury": 2, "first": 5, "economy": 20}
    design = ship([habitat, battery("laser", 3, "medium")], sm=9, passengers=paying)
    roles = {role.id: role.people for role in evaluate(design).roster.roles}
    assert roles == {"turret_gunners": 3, "medics": 2, "attendants": 3, "specialists": 2}
    assert evaluate(design.edit(crew={"medics": 0, "cook": 1})).roster.crew == 9


def test_hangar_craft_are_weighed():
    def carrier(count):
        craft = [{"count": count, "ship": ship(["control_room"], sm=5)}]
        return ship([{"system": "hangar_bay", "craft": craft}])

    assert [said(carrier(count), "craft weigh") for count in (1, 2)] == [[], ["error"]]
    assert evaluate(carrier(1)).roster.crew == 1


def test_damage_moves_the_figures_and_overrides_but_not_the_design():
    design = ship(["armor_steel"], rear=[TORCH, TORCH, TANK], overrides={"accel_g": 3})
    hit = design.edit(damage={"systems": {"Rear [1]": "Disabled", "front 1": "destroyed"}})
    now = as_it_stands(hit)
    assert (now.drive.accel_g.value, now.ddr[0].value) == (1.5, 5)
    assert ship_data(hit) | {"damage": None} == ship_data(design)
    assert evaluate(design).drive.accel_g.computed == 1


@given(designs())
def test_the_errors_alone_are_those_among_all_the_problems(design):
    stats = evaluate(design)
    assert errors_of(stats) == [each for each in problems_of(stats) if each.severity == "error"]
