"""The kinds of catalog entry. A system does what its figures say, whatever its name."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from shipyard.model import Id, Ids, Model, Name, Spelled, Table
from shipyard.ships.kinds import Category, Location, WeaponKind
from shipyard.ships.rows import ByCount, BySM, ByTL, Row
from shipyard.units import ONE, ZERO, Amount, Count, Exact, Money, Positive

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
CABIN, COOLANT = "cabin", "coolant"  # what a habitat's spare space holds; what `coolant_tons` is of
NO_SM, NO_TL, NO_COUNT = BySM(), ByTL(), ByCount()
SIGNED_ROWS = ("hnd", "comm_sensor_offset", "complexity_mod")


class CatalogEntry(Model):
    id: Id
    name: Name = ""
    copy_of: Id = ""
    confidence: Confidence = "two-sources"
    weaker: Table[str, Confidence] = Field(default_factory=Table)

    @model_validator(mode="after")
    def _no_negative_rows(self) -> Self:
        for name, row in self.__dict__.items():
            if type(row) in (BySM, ByTL, ByCount) and name not in SIGNED_ROWS and row.has_negative:
                raise ValueError(f'{name} cannot be negative; write "-" for a gap')
        return self

    def doubts(self) -> dict[str, Confidence]:
        """Figures that fewer than two sources confirm. The key "" stands for the whole entry."""
        whole = {} if self.confidence == "two-sources" else {"": self.confidence}
        return whole | dict(self.weaker)


class HullSizes(CatalogEntry):
    tons: BySM
    length_yd: BySM
    dst_hp: BySM
    hnd: BySM
    sr: BySM


class Tables(CatalogEntry):
    tank_multiplier: ByCount
    food_cost_per_ton: Money
    food_person_days_per_ton: Positive
    gun_ammunition_cost_per_ton: Money
    missile_cost_per_ton: Money


class Technology(CatalogEntry):
    tl: Count = 0  # 0: no limit
    superscience: bool = False
    setting_only: bool = False


class System(Technology):
    category: Annotated[Category, Spelled]
    location: Annotated[Location, Spelled] = Location.ANY
    also_central: bool = False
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
    derated_cost: ByCount = NO_COUNT
    derated_endurance: ByCount = NO_COUNT
    endurance_hours: ByTL = NO_TL
    endurance_years: ByTL = NO_TL
    endurance_mult_per_tank: Amount = ZERO

    ddr: BySM = NO_SM
    ddr_streamlined: BySM = NO_SM
    semi_ablative: bool = False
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
    engine_room: bool = False

    accel_g: ByTL = NO_TL
    mps_per_tank: ByTL = NO_TL
    hours_per_tank: ByTL = NO_TL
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


class Modifier(Technology):
    """What options and design features have in common."""

    applies_to: Ids = ()
    group: Id = ""  # two of one group exclude each other
    needs_feature: Id = ""
    cost_mult: Amount = ONE
    acts_as_engine: Id = ""
    remark: Name = ""

    def suits(self, entry: CatalogEntry) -> bool:
        return entry.id in self.applies_to or entry.copy_of in self.applies_to


class Option(Modifier):
    ddr_infinite: bool = False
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
    switch: bool = False
    cost: BySM = NO_SM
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
    cost_per_ton: Money
    volatile: bool = False


class WeaponType(Technology):
    kind: Annotated[WeaponKind, Spelled]
    high_energy: bool = False
    calibre_up_to_cm: tuple[Amount, ...] = ()  # the bands that s_acc, rcl and range run by
    s_acc: Annotated[tuple[Exact, ...], Field(min_length=1)]
    s_acc_adds_tl: bool = False
    rcl: Annotated[tuple[Exact, ...], Field(min_length=1)]
    range: tuple[Name, ...] = ()
    range_row: Id = ""
    damage_row: Id = ""
    damage_type: Name = ""
    armor_divisor: Name = "1"
    min_velocity_mps: Amount = ZERO


class Warhead(Technology):
    damage: Name
    linked_damage: Name
    min_cm: Amount


class Gunnery(Model):
    output_kj: tuple[int, ...]
    beam_damage: Table[str, tuple[str, ...]]
    beam_range: Table[str, tuple[str, ...]]
    calibre_cm: tuple[Exact, ...]
    shell_damage: tuple[str, ...]
    turn_seconds: tuple[int, ...]
    shots_per_turn: tuple[int, ...]
    fixed_mount_bonus: int


def at_tl(row: Row, tl: int) -> Fraction:
    """A system ahead of its time performs as at its first TL."""
    return row.at(max(tl, min(row))) if row else ZERO
