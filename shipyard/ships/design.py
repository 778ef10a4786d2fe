"""This module defines a ship as the GM describes it, with no computed figure."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from shipyard.base_model import REFUSALS, FrozenMap, Id, Ids, Model, Name, Spelled, Text, slug
from shipyard.errors import RefusedError
from shipyard.ships.appearance import Appearance
from shipyard.ships.catalog import Catalog, built_in_catalog, catalog_of
from shipyard.ships.catalog_lookup_tables import LARGEST_SM, SMALLEST_SM, TECH_LEVELS
from shipyard.ships.deck_choices import DeckChoices, RoomDetails
from shipyard.ships.enums import CENTRAL, FRONT, SECTIONS, Harm, HullSection, Mount
from shipyard.ships.one_off_system import OneOffSystem
from shipyard.ships.setting import Setting, Volumes
from shipyard.ships.slot_address import Address, addresses
from shipyard.ships.usual_trips import MOST_TRIPS, UsualTrip
from shipyard.stored_document import FileType, Link, StoredDocument, link_to
from shipyard.units import ONE, ZERO, Amount, Count, Exact, Money, Positive, Speed, between, whole

MOST_COPIES_KEPT = 64
LARGER_KEYS = ("larger", "system")  # which a file writes as one
DIVISIONS = {"smaller": (3, "smaller"), "halves": (2, "half-size")}  # how many, and what called
SlotKey = Annotated[str, PlainValidator(lambda typed: Address.read(typed).key)]
ShipLink = Annotated[Link, link_to(FileType.SHIP)]
Overridable = Literal[
    "dst_hp",
    "hnd",
    "sr",
    "ht",
    "accel_g",
    "delta_v_mps",
    "lwt",
    "load",
    "berths",
    "occ_crew",
    "occ_passengers",
    "ddr_front",
    "ddr_central",
    "ddr_rear",
    "ftl",
    "cost",
    "air_mph",
    "power_made",
    "power_needed",
]


class Weapon(Model):
    """This records identical weapons in a ship's battery: type, count, mount and ammunition."""

    type: Id
    count: Annotated[int, whole(1, 1000)] = 1
    mount: Annotated[Mount, Spelled] = Mount.TURRET
    options: Ids = ()
    warhead: Id = ""
    warhead_price: Money | None = None
    tons_per_shot: Amount | None = None
    shots: Count | None = None  # for each mount, where no figure is known
    battery: Id = ""  # in a mixed battery, the one whose size of mount it has


class StowedCraft(Model):
    """This is a number of small craft of one design that are carried in a hangar."""

    count: Annotated[int, whole(1, 10**6)] = 1
    crewed: bool = True
    ship: "Design"
    follows: ShipLink | None = None  # the design of which `ship` is a copy that is kept up to date

    def as_copy(self) -> "StowedCraft":
        """Return the same craft, no longer following their design."""
        return self.edit(follows=None) if self.follows else self

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        keys = {slug(str(key)): value for key, value in data.items()}
        if not isinstance(keys.get("ship"), str):
            return data
        if "ship_copy" not in keys:
            raise RefusedError("ship: only a ship's own file can name a craft's file")
        keys["follows"] = keys["ship"]
        keys["ship"] = keys.pop("ship_copy")
        return keys

    def shorthand(self, table: dict[str, object]) -> object:
        if self.follows is None:
            return table
        others = {key: value for key, value in table.items() if key not in ("ship", "follows")}
        return {"ship": table["follows"], **others, "ship_copy": table["ship"]}


class Slot(Model):
    """A slot is one of a ship's twenty places for a system, with all that is fitted to it."""

    system: Id = ""
    name: Name = ""  # the GM's own, such as "Captain's garden"
    note: Text = ""
    options: Ids = ()
    rooms: FrozenMap[Id, Count] = Field(default_factory=FrozenMap)
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=100)] = ()
    fuel: Id = ""
    power_points: Count | None = None
    stations: Count | None = None
    stretchers: Count = 0
    engine: Id = ""  # the reactionless engine that a stardrive acts as
    price: Money | None = None
    # By power profile: 0 off, 1 on, 2 at double power.
    power: FrozenMap[Name, Annotated[int, whole(0, 2)]] = Field(default_factory=FrozenMap)
    craft: Annotated[tuple[StowedCraft, ...], Field(max_length=100)] = ()
    smaller: Annotated[tuple["Slot", ...], Field(max_length=3)] = ()
    halves: Annotated[tuple["Slot", ...], Field(max_length=2)] = ()
    larger: bool = False  # one of the three slots of a system that is one SM up
    volatile: bool = False  # a hold whose cargo is
    one_off: OneOffSystem | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        if isinstance(data, str):
            return {"system": data}
        if isinstance(data, dict) and isinstance(data.get("larger"), str) and "system" not in data:
            return {**data, "system": data["larger"], "larger": True}
        return data

    def shorthand(self, table: dict[str, object]) -> object:
        if self.larger:
            others = {key: value for key, value in table.items() if key not in LARGER_KEYS}
            return {"larger": self.system} | others
        return self.system if table.keys() <= {"system"} else table

    @field_validator("smaller", "halves")
    @classmethod
    def _all_there(cls, parts: tuple["Slot", ...], info: ValidationInfo) -> tuple["Slot", ...]:
        if not parts:
            return ()
        count, name = DIVISIONS[str(info.field_name)]
        if any(part.parts or part.larger for part in parts):
            raise RefusedError(f"a {name} system cannot be divided again, or be a larger one")
        return parts + (Slot(),) * (count - len(parts))

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.system and self.smaller:
            raise RefusedError("a slot holds a system or smaller systems, not both")
        if self.halves and (self.system or self.smaller):
            raise RefusedError("a slot holds halves or something else, not both")
        if self.larger and not self.system:
            raise RefusedError("larger: name the system")
        return self

    @property
    def parts(self) -> tuple["Slot", ...]:
        """These are the third-size or half-size systems that share this ship slot, if any."""
        return self.smaller or self.halves

    def with_parts(self, parts: Iterable["Slot"]) -> "Slot":
        """Return a new hull slot that is shared by the given undersized ship systems.

        They take half of it each if this slot is split in halves, and otherwise a third each.
        """
        if self.halves:
            return Slot(halves=tuple(parts))
        return Slot(smaller=tuple(parts))

    @property
    def is_empty(self) -> bool:
        return not self.system and not self.parts

    def with_craft(self, change: Callable[[StowedCraft], StowedCraft]) -> "Slot":
        """Return this slot with `change` applied to each craft in it or in its parts."""
        if not (self.craft or self.parts):
            return self
        craft = tuple(map(change, self.craft))
        smaller = tuple(part.with_craft(change) for part in self.smaller)
        halves = tuple(part.with_craft(change) for part in self.halves)
        if (craft, smaller, halves) == (self.craft, self.smaller, self.halves):
            return self
        return self.edit(craft=craft, smaller=smaller, halves=halves)


# Defaults are constructed, not validated: a model's validator takes milliseconds to build.
EMPTY = Slot.model_construct()


class Section(Model):
    """A section is the front, central or rear hull, with six slots and a place for a core."""

    systems: Annotated[tuple[Slot, ...], Field(validate_default=True)] = ()
    core: Slot = EMPTY

    @field_validator("systems")
    @classmethod
    def _six(cls, slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
        if len(slots) > 6:
            raise RefusedError(f"a section has six systems, and this lists {len(slots)}")
        return slots + (EMPTY,) * (6 - len(slots))

    @property
    def slots(self) -> tuple[Slot, ...]:
        return (*self.systems, self.core)


class TravelFigures(Model):
    """These are a ship's travel values, such as speed or jump range, as the GM typed them.

    A voyage uses each in place of the value that it would derive from the design.
    """

    efficiency: Annotated[Fraction, between(1, 100)] | None = None
    capacity: Positive | None = None
    hot_racked: bool | None = None
    speed: Speed | None = None
    parsecs_per_day: Positive | None = None
    hyperdrive: Positive | None = None
    top_speed: Positive | None = None
    jump: Positive | None = None  # the longest, in parsecs
    people: Count | None = None
    food_tons: Amount | None = None


class Passengers(Model):
    """This counts a ship's paying passengers by class, which sets how many attendants it needs."""

    luxury: Count = 0
    first: Count = 0
    economy: Count = 0


class Damage(Model):
    """This records the damage that a ship has taken in play, separately from how it is built.

    It covers lost hit points, disabled or destroyed systems, worn armor and being wrecked.
    """

    dhp_lost: Count = 0
    systems: FrozenMap[SlotKey, Annotated[Harm, Spelled]] = Field(default_factory=FrozenMap)
    worn: FrozenMap[SlotKey, Count] = Field(
        default_factory=FrozenMap
    )  # the dDR that armor has lost
    wrecked: bool = False

    @property
    def is_any(self) -> bool:
        return bool(self.dhp_lost or self.systems or self.worn or self.wrecked)

    def at(self, address: Address) -> Harm | None:
        if not self.systems:
            return None
        return self.systems.get(address.key) or self.systems.get(address.whole.key)


class ShipClass(Model):
    """This ties a variant to its class, and holds the class as it was when last followed.

    What the variant has changed is whatever differs from that. The `kept` fields list changes that
    the class has since come to match, which must outlast the class's next edit or undo. `removed`
    has the systems that have gone from under its room details, since they may be pasted elsewhere.
    """

    link: ShipLink
    design: "Design"
    kept_slots: tuple[SlotKey, ...] = ()
    kept_keys: Ids = ()
    kept_features: Ids = ()
    kept_decks: tuple[str, ...] = ()
    removed: FrozenMap[SlotKey, Slot] = Field(default_factory=FrozenMap)


class Design(StoredDocument):
    """A design is a saved ship: its hull, its installed systems and the GM's other choices.

    A variant is held written out in full, so the rules never need to know that it is one.
    """

    file_type: ClassVar = FileType.SHIP
    name: Name = "Unnamed ship"
    tl: Annotated[int, whole(TECH_LEVELS[0], TECH_LEVELS[-1], "tl")]
    sm: Annotated[int, whole(SMALLEST_SM, LARGEST_SM, "sm")]
    streamlined: bool = False
    setting: Id = ""
    supplements: Volumes = ()  # offered to this ship, besides those of its setting
    features: Ids = ()
    tags: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    variant_of: Name = ""
    based_on: ShipClass | None = None
    description: Text = ""
    notes: Text = ""
    production: Annotated[Fraction, between(1, 10**6)] = ONE
    air_drives: Ids = ()
    sensor_range: Name = ""
    stardrive_fuel: Name = ""
    coolant_tons: Amount = ZERO
    food_days: Amount = Fraction(30)
    profiles: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    # Each former name with the present one, since a voyage in another file names its profile.
    renamed_profiles: FrozenMap[Name, Name] = Field(default_factory=FrozenMap)
    picture: Annotated[str, Field(max_length=8_000_000)] = ""  # PNG or JPEG, as base64
    look: Annotated[int, whole(0, 10**9)] = 0  # the seed of the picture that is drawn for it
    faction: Name = ""  # one of its setting's, whose appearance it takes
    appearance: Appearance = Appearance.model_construct()
    decks: DeckChoices = DeckChoices.model_construct()
    # The slot in which each moved system began, so that a variant or a vessel can tell twins apart.
    moved_from: FrozenMap[SlotKey, SlotKey] = Field(default_factory=FrozenMap)
    trips: Annotated[
        tuple[UsualTrip, ...], Field(max_length=MOST_TRIPS)
    ] = ()  # none: the usual ones
    front: Section = Field(default_factory=lambda: Section())
    central: Section = Field(default_factory=lambda: Section())
    rear: Section = Field(default_factory=lambda: Section())
    crew: FrozenMap[Id, Count] = Field(default_factory=FrozenMap)
    passengers: Passengers = Passengers.model_construct()
    overrides: FrozenMap[Annotated[Overridable, Spelled], Exact] = Field(default_factory=FrozenMap)
    travel: TravelFigures = TravelFigures.model_construct()
    damage: Damage = Damage.model_construct()
    upper_stage: "Design | None" = None
    house_rules: Setting | None = None

    @field_validator("overrides")
    @classmethod
    def _possible(cls, overrides: FrozenMap[str, Fraction]) -> FrozenMap[str, Fraction]:
        for key, value in overrides.items():
            if value < 0 and key not in ("hnd", "sr"):
                raise RefusedError(f"{key} cannot be negative")
        return overrides

    @property
    def catalog(self) -> Catalog:
        if self.house_rules:
            return catalog_of(self.house_rules)
        return built_in_catalog(self.setting)

    @property
    def volumes(self) -> frozenset[int]:
        """These are the supplements that this ship is offered: its own and its setting's."""
        return self.catalog.volumes.union(self.supplements)

    def profile_called(self, name: str) -> str:
        """Return the present name of a ship's power profile, given a name that it has or had.

        A power profile is a named choice of which systems are on.
        """
        if name in self.profiles:
            return name
        return self.renamed_profiles.get(name, name)

    def section(self, name: HullSection) -> Section:
        if name == FRONT:
            return self.front
        if name == CENTRAL:
            return self.central
        return self.rear

    def with_section(self, name: HullSection, section: Section) -> Self:
        return self.with_keys({name: section})

    def stages(self) -> list["Design"]:
        """Return this ship and then each of its upper stages, from the bottom up."""
        if self.upper_stage is None:
            return [self]
        return [self, *self.upper_stage.stages()]

    @property
    def decks_with_stages(self) -> DeckChoices:
        """These are the ship's deck choices, over what its upper stages say of their own rooms."""
        if self.upper_stage is None:
            return self.decks
        return self.decks.over_stage(self.upper_stage.decks_with_stages)

    def with_decks_gathered(self) -> Self:
        """Return a stack with all of its stages' deck choices in its own, as its plans need."""
        if self.upper_stage is None:
            return self
        upper = self.upper_stage.with_decks_gathered().edit(decks=DeckChoices())
        return self.edit(decks=self.decks_with_stages, upper_stage=upper)

    def with_room_details(self, key: str, details: RoomDetails) -> Self:
        """Give a room some details. An upper stage's room follows that stage in any that agree."""
        upper = self.upper_stage.decks_with_stages if self.upper_stage else DeckChoices()
        return self.edit(decks=self.decks.with_room_over_stage(key, details, upper))

    def slot(self, address: Address) -> Slot:
        stage = self.stages()[address.stage] if address.stage else self
        section = stage.section(address.section)
        slot = section.core if address.is_core else section.systems[address.number - 1]
        if address.part is None:
            return slot
        if address.part < len(slot.parts):
            return slot.parts[address.part]
        return Slot()

    @property
    def whole_slots(self) -> tuple[Slot, ...]:
        """These are the hull's slots from nose to tail, with a divided one as a single slot."""
        return (*self.front.slots, *self.central.slots, *self.rear.slots)

    def slots(self, stage: int = 0) -> Iterator[tuple[Address, Slot]]:
        """Yield each slot of one stage of the ship, with its address.

        A slot that is divided among smaller systems yields each of its subdivisions instead.
        """
        for address, slot in zip(addresses(stage), self.stages()[stage].whole_slots, strict=True):
            if not slot.parts:
                yield address, slot
            for index, part in enumerate(slot.parts):
                yield address._replace(part=index), part

    def all_slots(self) -> Iterator[tuple[Address, Slot]]:
        for stage in range(len(self.stages())):
            yield from self.slots(stage)

    @property
    def stowed_craft(self) -> tuple[StowedCraft, ...]:
        """These are the craft in the hangars of all of the ship's stages."""
        return tuple(craft for _, slot in self.all_slots() for craft in slot.craft)

    def with_craft(self, change: Callable[[StowedCraft], StowedCraft]) -> Self:
        """Return the design with `change` applied to each craft in this stage's hangars."""
        design = self
        for name in SECTIONS:
            old = self.section(name).slots
            if not any(slot.craft or slot.smaller or slot.halves for slot in old):
                continue
            new = tuple(slot.with_craft(change) for slot in old)
            if new != old:
                design = design.with_section(name, Section(systems=new[:-1], core=new[-1]))
        return design

    @property
    def links(self) -> tuple[Link, ...]:
        found = []

        def note(link: Link) -> Link:
            found.append(link)
            return link

        self.with_links(note)
        return tuple(found)

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        def relinked(craft: StowedCraft) -> StowedCraft:
            link = craft.follows and change(craft.follows)
            return craft if link == craft.follows else craft.edit(follows=link)

        design = self
        if self.based_on and (link := change(self.based_on.link)) != self.based_on.link:
            design = design.edit(based_on=self.based_on.edit(link=link))
        design = design.with_craft(relinked)
        upper = self.upper_stage and self.upper_stage.with_links(change)
        return design if upper is self.upper_stage else design.edit(upper_stage=upper)

    def standalone(self) -> Self:
        """Return the same ship as one of its own, which follows no class and no craft's design."""
        design = self.with_craft(StowedCraft.as_copy)
        upper = self.upper_stage and self.upper_stage.standalone()
        if self.based_on or upper is not self.upper_stage:
            return design.edit(based_on=None, upper_stage=upper)
        return design


_copies: dict[str, Design] = {}


def _read_once(table: object) -> object:
    """Validate a design that is embedded in another file, reusing the result for equal copies.

    The voyages of a campaign hold the same few designs, hundreds of times over.
    """
    if not isinstance(table, dict):
        return table
    key = repr(table)
    if key not in _copies:
        if len(_copies) >= MOST_COPIES_KEPT:
            _copies.clear()
        try:
            _copies[key] = Design.model_validate(table)
        except REFUSALS:
            return table  # to fail again, where the message can name its place
    return _copies[key]


DesignCopy = Annotated[Design, BeforeValidator(_read_once)]
