"""This module defines the kinds of item in the ship catalog: systems, weapons, fuels and others.

A system does what its numbers say, whatever its name.
"""

from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from shipyard.base_model import FrozenMap, Id, Ids, Model, Name, Spelled
from shipyard.errors import RefusedError
from shipyard.ships.catalog_lookup_tables import ByCount, BySM, ByTL, CatalogRow
from shipyard.ships.enums import (
    SPACE_DRIVES,
    CatalogGroup,
    Category,
    DamageRule,
    EnergyPool,
    Location,
    WeaponKind,
)
from shipyard.units import ONE, ZERO, Amount, Count, Exact, Money, Positive, Share, between, whole

Confidence = Literal["two-sources", "one-source", "unconfirmed", "house-rule"]
CATEGORY_NAMES = {
    Category.ARMOR: "Armor",
    Category.PAYLOAD: "Payload",
    Category.QUARTERS: "Quarters",
    Category.COMMAND: "Command and sensors",
    Category.POWER: "Power plants",
    Category.FUEL: "Fuel",
    Category.REACTION_ENGINE: "Rockets",
    Category.REACTIONLESS_ENGINE: "Reactionless engines",
    Category.AIR_ENGINE: "Air engines",
    Category.SAIL: "Sails",
    Category.FTL: "Stardrives",
    Category.WEAPON: "Weapons",
    Category.DEFENSE: "Defenses",
    Category.INDUSTRY: "Industry",
    Category.UTILITY: "Utility",
}
CABIN = "cabin"  # the room that fills a habitat's spare space
COOLANT = "coolant"  # the fuel that prices a design's `coolant_tons`
CORE_BOOK, HOUSE_RULE = 1, 0  # among the volumes
VOLUMES = {
    2: "2: cheap and used ships",
    3: "3: switches for warships",
    4: "4: SM+4 hulls and legs",
    5: "5: small upper stages",
    6: "6: modular systems",
    7: "7: magic, psi, ether and larger systems",
    8: "8: transhuman and half-size systems",
    HOUSE_RULE: "Common house rules: mixed batteries, spread armor",
}
SM4_VOLUME, LARGER_VOLUME, HALF_VOLUME = 4, 7, 8
NO_SM, NO_TL, NO_COUNT = BySM(), ByTL(), ByCount()
SIGNED_ROWS = ("hnd", "comm_sensor_offset", "complexity_mod")


class CatalogItem(Model):
    """Every item in the catalog has an id, a name and a record of how well it is sourced."""

    id: Id
    name: Name = ""
    copy_of: Id = ""
    confidence: Confidence = "two-sources"
    weaker: FrozenMap[str, Confidence] = Field(default_factory=FrozenMap)

    @model_validator(mode="after")
    def _no_negative_rows(self) -> Self:
        for name, row in self.__dict__.items():
            if type(row) in (BySM, ByTL, ByCount) and name not in SIGNED_ROWS and row.has_negative:
                raise RefusedError(f'{name} cannot be negative; write "-" for a gap')
        return self

    def doubts(self) -> dict[str, Confidence]:
        """Return how reliable each poorly sourced value of a catalog item is, by the value's name.

        A value is poorly sourced unless two sources confirm it. The key "" stands for the whole
        item.
        """
        if self.confidence == "two-sources":
            return dict(self.weaker)
        return {"": self.confidence, **self.weaker}


class HullSizes(CatalogItem):
    """This table gives the mass, length, dST/HP, Hnd and SR of a hull of each size."""

    tons: BySM
    length_yd: BySM
    dst_hp: BySM
    hnd: BySM
    sr: BySM


class SharedFigures(CatalogItem):
    """These are the catalog's values that belong to no one system, such as the price of food."""

    tank_multiplier: ByCount
    food_cost_per_ton: Money
    food_person_days_per_ton: Positive
    gun_ammunition_cost_per_ton: Money
    missile_cost_per_ton: Money
    system_damage: Annotated[DamageRule, Spelled] = DamageRule.PER_TENTH
    destroyed_armor_keeps_ddr: bool = True
    damage_per_wear: Annotated[int, whole(1, 10**6)] = 10  # of a screen, ice or stone
    damage_per_corrosion: Annotated[int, whole(1, 10**6)] = 5
    shell_divisor: Positive = Fraction(2)
    nuclear_proximity_divisor: Positive = Fraction(100)
    volatile_penalty: Count = 5  # to HT, for one that is destroyed
    crippled_hnd_penalty: Count = 2
    leg_accel: ByCount = NO_COUNT
    leg_speed: ByCount = NO_COUNT
    further_leg_speed: Amount = ZERO
    leg_hnd: ByCount = NO_COUNT
    leg_sr: ByCount = NO_COUNT
    # What it costs to run a ship. These are Shipyard's own.
    loan_share: Amount  # of the price
    loan_years: Positive
    loan_interest: Amount  # a year
    monthly_wage: Money  # at skill 12
    yearly_upkeep: Amount  # as a share of the price, with insurance
    insured_share: Share  # of a yard's bill for repairs
    wage_step: Share  # more or less, for each level of skill
    docking_per_ton: Money  # of loaded weight, at a port of grade A or B
    small_port_docking: Amount  # as a share of that, at grade C or D
    disabled_repair: Amount  # as a share of the system's price
    destroyed_repair: Amount
    hull_repair: Amount  # of all its dHP, as a share of the ship's price
    refit_trade_in: Share  # of the price of what comes out
    days_to_repair: Amount  # one system, at a port of grade A
    days_to_fit: Amount
    days_to_repair_hull: Amount
    yard_delay: Amount  # added to those days for each grade below A
    shell_tons: Amount  # at 10cm, unless the design says
    missile_tons: Amount
    # The room that a system takes on a deck plan is Shipyard's own too.
    cubic_feet_per_ton: Annotated[Fraction, between(50, 200)]


class Technology(CatalogItem):
    """A Technology is a catalog item that tech level, house rules or books in use may rule out."""

    tl: Count = 0  # 0: no limit
    superscience: bool = False
    setting_only: bool = False
    antimatter: bool = False
    volume: Count = CORE_BOOK
    purpose: Name = ""  # what a GM's own entry is for
    remark: Name = ""
    not_found: tuple[Name, ...] = ()  # what no source gave

    def is_in(self, volumes: Collection[int]) -> bool:
        return self.volume == CORE_BOOK or self.volume in volumes

    @property
    def catalog_group(self) -> CatalogGroup | None:
        """This is the item's group, such as drives, in which house rules can allow only some."""
        return None


class System(Technology):
    """A system is a catalog item that fills a slot, such as armor, an engine or a habitat."""

    category: Annotated[Category, Spelled]
    location: Annotated[Location, Spelled] = Location.ANY
    also_central: bool = False
    also_core: bool = False
    can_be_halved: bool = False
    is_one_off: bool = False  # the slot holds its figures
    stage_slots: Annotated[int, whole(1, 6)] = 6
    stage_sizes_down: Annotated[int, whole(1, 10)] = 1
    superscience_from_sm: Count = 0
    needs_feature: Id = ""
    needs_one: Id = ""  # of this other system, for each of its own
    hnd_mod: Exact = ZERO
    ht_mod: Exact = ZERO
    outer_sm_mod: Exact = ZERO
    operators: BySM = NO_SM
    operators_are: Name = ""
    damage: tuple[Name, ...] = ()  # from SM+5
    repair_skill: Name = ""
    cost: BySM
    priced_by_gm: bool = False
    workspaces: BySM = NO_SM
    min_sm_at_tl9: Count = 0
    max_installed: Count = 0
    exposed: bool = False
    volatile: bool = False

    power_needed: Count = 0
    power_max: Count = 0  # it can take this many points, for as many times the effect
    power_to_start: Count = 0
    power_points: Count = 0
    mana_points: Count = 0
    psi_points: BySM = NO_SM
    derated_cost: ByCount = NO_COUNT
    derated_power: ByCount = NO_COUNT  # where a house rule makes it differ from the rating
    derated_endurance: ByCount = NO_COUNT
    endurance_hours: ByTL = NO_TL
    endurance_years: ByTL = NO_TL
    endurance_mult_per_tank: Amount = ZERO

    ddr: BySM = NO_SM
    ddr_streamlined: BySM = NO_SM
    semi_ablative: bool = False
    wears_only_by_burning: bool = False
    burns_through: bool = False  # half dDR against burning and corrosion
    screen_ddr: BySM = NO_SM
    screen_ddr_tl12: BySM = NO_SM
    to_hit_mod: Exact = ZERO
    detection_mod: Exact = ZERO

    cargo_tons: BySM = NO_SM
    hangar_tons: BySM = NO_SM
    launch_tons_per_min: BySM = NO_SM
    cabins: BySM = NO_SM
    seats: BySM = NO_SM
    seats_per_stretcher: Count = 0
    areas: BySM = NO_SM
    people_per_area: Count = 0

    control_stations: BySM = NO_SM
    station_saving: Money = ZERO
    complexity: BySM = NO_SM
    complexity_mod: ByTL = NO_TL
    comm_sensor_offset: BySM = NO_SM
    sensor_level: BySM = NO_SM  # whatever the TL
    engine_room: bool = False

    accel_g: ByTL = NO_TL
    mps_per_tank: ByTL = NO_TL
    hours_per_tank: ByTL = NO_TL
    max_accel_g: Amount = ZERO
    economy_accel_g: Amount = ZERO
    economy_mps_per_tank: Amount = ZERO
    air_only: bool = False
    max_air_mph: Amount = ZERO
    air_mph: ByCount = NO_COUNT  # of so many rotors
    air_mph_streamlined: ByCount = NO_COUNT
    systems_per_g_of_lift: Amount = ZERO
    lift_tons: BySM = NO_SM
    leg: bool = False
    fuel: Id = ""
    any_fuel: bool = False
    fuel_tons: BySM = NO_SM
    feeds: Ids = ()
    min_speed_mps: Amount = ZERO
    max_speed_mps: Amount = ZERO
    min_rear_ddr: Count = 0
    min_rear_ddr_with_magsail: Count = 0
    cancels_g: Amount = ZERO
    air_hnd_mod: Exact = ZERO
    soft_landing: bool = False
    starship_piloting: bool = False
    ftl: Amount = ZERO
    gate_tons: BySM = NO_SM

    ht_bonus: Count = 0
    dollars_per_hour: BySM = NO_SM
    lbs_per_hour: BySM = NO_SM
    tons_per_hour: BySM = NO_SM

    mounts: Count = 0
    beam_mj: BySM = NO_SM
    gun_cm: BySM = NO_SM
    launcher_cm: BySM = NO_SM
    gun_shots: BySM = NO_SM
    launcher_shots: BySM = NO_SM
    spare_tons_per_mount: BySM = NO_SM

    @property
    def is_jet(self) -> bool:
        return bool(self.hours_per_tank) or self.air_only

    @property
    def catalog_group(self) -> CatalogGroup | None:
        if self.category in SPACE_DRIVES:
            return CatalogGroup.DRIVES
        return {Category.ARMOR: CatalogGroup.ARMOR, Category.POWER: CatalogGroup.POWER}.get(
            self.category
        )


class Modifier(Technology):
    """This is the base class for add-ons to one ship system (options) or a whole ship (features).

    Either kind can change how other catalog items work or what they cost.
    """

    applies_to: Ids = ()
    group: Id = ""  # two of one group exclude each other
    needs_feature: Id = ""
    cost_mult: Amount = ONE
    acts_as_engine: Id = ""
    suits_any: Literal["", "high_energy", "hull"] = ""  # systems of that sort

    def suits(self, entry: CatalogItem) -> bool:
        if self.suits_any and isinstance(entry, System):
            return self.suits_any == "hull" or bool(entry.power_needed)
        return entry.id in self.applies_to or entry.copy_of in self.applies_to


class Option(Modifier):
    """An option changes one installed system or weapon, as hardening changes armor."""

    ddr_infinite: bool = False
    hardens: bool = False
    covers_one_section: bool = False
    stops_only: Literal["", "energy", "kinetic"] = ""
    draws: Annotated[EnergyPool, Spelled] = EnergyPool.POWER
    psi_points: Count = 0
    ftl: Amount = ZERO
    lift_mult: Positive = ONE
    feeds: Ids = ()  # the engines for which its hold counts as a tank
    screen_mult: Amount = ONE
    accel_mult: Positive = ONE
    delta_v_divisor: Positive = ONE
    fuel: Id = ""
    air_breathing: bool = False
    hyperspace_c: Amount = ZERO
    magic: bool = False
    cost_per_ton: Money = ZERO
    hold_tons_per_ton: Positive = ONE
    cabin_space_mult: Positive = ONE
    rof_mult: Positive = ONE
    beam_output_divisor: Positive = ONE
    gun_calibre_divisor: Positive = ONE
    gun_shots_mult: Positive = ONE
    tl_above_weapon: Count = 0


class Feature(Modifier):
    """A feature belongs to the whole ship and takes no slot, as wings or automation do."""

    switch: bool = False
    cost: BySM = NO_SM
    flat_cost: Money = ZERO
    cost_per_hull_ton: Money = ZERO
    front_armor_cost_share: Amount = ZERO
    ship_cost_mult: Amount = ONE
    hnd_mod: Exact = ZERO
    ht_mod: Exact = ZERO
    air_speed_mult: Positive = ONE
    open_frame: bool = False
    pseudo_velocity: bool = False  # a reactionless drive then never has to brake
    spreads_armor: bool = False
    hardens_from_tl: Count = 0
    complexity_tl_mod: Count = 0
    psi_resistance: ByTL = NO_TL
    damage_divisor: Positive = ONE
    cost_per_workspace: Money = ZERO
    workspace_mult: Amount = ONE
    min_sm: Count = 0
    requires: Literal["", "streamlined", "unstreamlined", "hull_control_room"] = ""
    max_g: BySM = NO_SM
    hnd_mod_spinning: Exact = ZERO
    wings: bool = False
    radiators: bool = False  # changes only the picture
    air_hnd_mod: Exact = ZERO
    air_sr_mod: Exact = ZERO
    detection_penalty: ByTL = NO_TL
    complexity_mod: ByTL = NO_TL
    self_powered: bool = False
    burns_fuel: bool = False
    acts_as_screen: Id = ""
    magic_power: bool = False
    armor_ddr_mult: Positive = ONE
    screen_ddr_mult: Positive = ONE
    beam_output_mult: Positive = ONE
    gun_min_velocity_mult: Positive = ONE
    gun_s_acc_mod: Exact = ZERO

    def exists_at(self, sm: int) -> bool:
        return sm >= self.min_sm and (not self.cost or sm in self.cost)


class Room(Technology):
    """A room is something that a habitat can hold, with its size measured in cabins."""

    cabins: Positive
    cost: Money = ZERO
    sleeps: Count = 0
    prison: bool = False
    cargo_tons: Amount = ZERO
    short_term_crew: Count = 0
    short_term_passengers: Count = 0
    hibernates: Count = 0
    patients_per_medic: Count = 0


class FuelType(Technology):
    """A fuel type is something that a tank can hold, with its price by the ton."""

    cost_per_ton: Money
    can_skim: bool = False  # from a gas giant
    volatile: bool = False


class WeaponType(Technology):
    """A weapon type is a beam, gun or launcher that can be mounted in a battery of any size."""

    kind: Annotated[WeaponKind, Spelled]
    high_energy: bool = False
    calibre_up_to_cm: tuple[Amount, ...] = ()  # the bands that s_acc, rcl and range run by
    s_acc: Annotated[tuple[Exact, ...], Field(min_length=1)]
    s_acc_adds_tl: bool = False
    rcl: Annotated[tuple[Exact, ...], Field(min_length=1)]
    range: tuple[Name, ...] = ()
    range_row: Id = ""
    damage_row: Id = ""
    damage_mult: Amount = ONE  # of the dice that its output or calibre gives
    cost_mult: Amount = ONE  # of its share of the battery
    damage_type: Name = ""
    armor_divisor: Name = "1"
    min_velocity_mps: Amount = ZERO
    min_velocity_by_tl: ByTL = NO_TL  # where that depends on the TL

    @property
    def catalog_group(self) -> CatalogGroup | None:
        return CatalogGroup.WEAPONS


class Warhead(Technology):
    """A warhead replaces the ordinary damage of a shell or missile that is large enough for it."""

    damage: Name
    linked_damage: Name
    min_cm: Amount


class Gunnery(Model):
    """These tables give weapons' damage, range and rate of fire by output or calibre."""

    output_kj: tuple[int, ...]
    beam_damage: FrozenMap[str, tuple[str, ...]]
    beam_range: FrozenMap[str, tuple[str, ...]]
    calibre_cm: tuple[Exact, ...]
    shell_damage: tuple[str, ...]
    turn_seconds: tuple[int, ...]
    shots_per_turn: tuple[int, ...]
    fixed_mount_bonus: int


KIND_OF_MODEL: dict[type[CatalogItem], str] = {
    System: "system",
    Option: "option",
    Room: "room",
    Feature: "feature",
    FuelType: "fuel",
    WeaponType: "weapon",
    Warhead: "warhead",
    HullSizes: "hull",
    SharedFigures: "tables",
}


def at_tl(row: CatalogRow, tl: int) -> Fraction:
    """Return the value in `row` for a tech level, or 0 if the row is empty.

    A tech level below the row's earliest gets the earliest value.
    """
    return row.at(max(tl, min(row))) if row else ZERO
