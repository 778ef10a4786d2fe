"""The selected system's options, rooms, weapons and craft."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QProgressBar

from shipyard.errors import InputError
from shipyard.fields import Choice, Control, FormField, heading, named, remark
from shipyard.files.ships import open_ship
from shipyard.gui import prompts
from shipyard.gui.forms import Field, Form
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.widgets import Panel, column
from shipyard.model import words
from shipyard.ships.describe import details
from shipyard.ships.design import Design, Slot, Stowed, Weapon
from shipyard.ships.edits import new_slot, span_of
from shipyard.ships.entries import Technology
from shipyard.ships.fit import unavailable, unmet_need
from shipyard.ships.kinds import Category, Harm, Location, Mount, WeaponKind
from shipyard.ships.parts import Part
from shipyard.ships.references import with_own_rules_only
from shipyard.ships.weapons import armaments
from shipyard.units import counted, money, number, signed

DOUBTS = {
    "one-source": "only one source confirms",
    "unconfirmed": "no source confirms",
    "house-rule": "a house rule sets",
}
ADVICE = (
    "Type part of a system's name, or drag one from the catalog.\n\nShift or Ctrl selects several "
    "slots. Drag a card to swap it, with Ctrl to copy it, or off the ship to remove it."
)


def doubts_of(entries: Iterable[Technology]) -> str:
    found = [
        f"{entry.name}: {DOUBTS[level]} its {words(key).lower() or 'figures'}."
        for entry in entries
        for key, level in entry.doubts().items()
    ]
    return " ".join(dict.fromkeys(found))


def toggled(chosen: tuple[str, ...], option: Any, on: bool, known: Any) -> list[str]:
    """Turning one on turns off the others of its group."""
    rivals = {
        each.id for each in known.values() if on and option.group and each.group == option.group
    }
    return [each for each in chosen if each != option.id and each not in rivals] + [option.id] * on


def _choices(entries: Iterable[Technology], part: Part, chosen: str) -> list[Choice[Any]]:
    offered = (e for e in entries if e.id == chosen or not part.frame.catalog.refusal(e))
    return [
        (e.id, f"{e.name} ({why})" if (why := unavailable(e, part.frame)) else e.name)
        for e in offered
    ]


def _options(
    prefix: str, target: Technology, chosen: tuple[str, ...], part: Part
) -> Iterator[Field | FormField]:
    for option in part.frame.catalog.option.values():
        if option.id in chosen or (option.suits(target) and not part.frame.catalog.refusal(option)):
            why = unavailable(option, part.frame) or unmet_need(option, part.frame)
            price = f"×{number(option.cost_mult)} cost" if option.cost_mult != 1 else ""
            text = f"{option.name} ({why or price})" if why or price else option.name
            yield Field(
                f"{prefix}{option.id}", text, option.id in chosen, "check", tip=option.remark
            )


class SlotPage(Panel):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed, editor.selected)
        self.editor = editor
        self.top, self.form, self.space = Form(self._commit), Form(self._commit), QProgressBar()
        self.space.setAccessibleName("Habitat space used")
        self.setLayout(column(self.top, self.space, self.form, None, spacing=0))

    @property
    def part(self) -> Part | None:
        return self.editor.stats.installed.get(span_of(self.editor.design, self.editor.current)[0])

    def refresh(self) -> None:
        editor = self.editor
        if editor.document is None:
            return
        part, address = self.part, editor.current
        others = f" and {len(editor.selection) - 1} more" if len(editor.selection) > 1 else ""
        title, facts = f"{address}{others}: {part.system.name if part else 'empty'}", ADVICE
        if part:
            fuel = next((fuel for tank, fuel in editor.stats.tanks if tank is part), "")
            facts = ", ".join([money(part.cost.value), *details(part, editor.session.scale, fuel)])
        problems = " ".join(p.message for p in editor.problems if part and p.slot == address)
        self.top.show_fields(
            [
                heading(title, "title"),
                remark("facts", facts),
                remark("problems", problems, Control.WARNING),
            ]
        )
        self.space.setVisible(bool(part and part.room_space))
        if part and part.room_space:
            self.space.setValue(int(min(100, part.space_used * 100 // part.room_space)))
            self.space.setFormat(
                f"{number(part.space_used)} of {counted(part.room_space, 'cabin')} used"
            )
        fields = list(self._fields(part)) if part else []
        if address.part is None and len(span_of(editor.design, address)) == 1:
            fields.append(Field("divide", "Divide into three smaller systems", kind="button"))
        self.form.show_fields(fields)

    def _fields(self, part: Part) -> Iterator[Field | FormField]:
        system, slot, catalog, stats = part.system, part.slot, part.frame.catalog, self.editor.stats
        if system.ddr and len(layers := stats.armor(part.address.section)) > 1:
            yield remark(
                "layers",
                "Layers, outermost first: "
                + ", ".join(f"[{p.address.mark}] {p.system.name}" for p in layers),
            )
        yield from _options("option:", system, slot.options, part)
        if system.fuel_tons:
            yield Field(
                "fuel",
                "Fuel",
                slot.fuel,
                "choice",
                [("", "What the engine burns"), *_choices(catalog.fuel.values(), part, slot.fuel)],
            )
        if system.derated_cost:
            ratings = [
                (n, f"{n} (de-rated)") for n in system.derated_cost if n < system.power_points
            ]
            rating = slot.power_points if slot.power_points != system.power_points else None
            yield Field(
                "power_points",
                "Power Points",
                rating,
                "choice",
                [(None, str(system.power_points)), *ratings],
            )
        if part.is_control_room:
            yield Field(
                "stations",
                "Control stations",
                slot.stations,
                hint=number(system.control_stations.at(part.sm)),
            )
        if system.seats_per_stretcher:
            yield Field("stretchers", "Stretchers", slot.stretchers, "count")
        if part.engine and part.engine is not system:
            engines = (
                each
                for each in catalog.system.values()
                if each.category == Category.REACTIONLESS_ENGINE
            )
            yield Field(
                "engine",
                "Acts as",
                part.engine.id,
                "choice",
                _choices(engines, part, part.engine.id),
            )
        if system.priced_by_gm or slot.price is not None:
            yield Field("price", "Price, $", slot.price)
        if system.location == Location.STAGE:
            yield Field("stage", "Edit the upper stage", kind="button")
        counts = {room.id: count for room, count in part.rooms}
        for room in catalog.room.values() if part.room_space else ():
            if room.id in counts or not unavailable(room, part.frame):
                space = counted(part.space_of(room), "cabin")
                note = f"{room.name}: {space} of space, {money(room.cost)}"
                yield Field(
                    f"room:{room.id}", room.name, int(counts.get(room.id, 0)), "count", tip=note
                )
        if system.mounts:
            yield from self._weapons(part)
        if part.hangar_tons:
            for index, craft in enumerate(slot.craft):
                yield Field(
                    f"craft:{index}:count",
                    craft.ship.name,
                    craft.count,
                    "count",
                    tip="0 removes the craft",
                )
                yield Field(
                    f"craft:{index}:crewed", "With a crew of its own", craft.crewed, "check"
                )
            yield Field("stow", "Stow a craft from a ship file…", kind="button")
        yield Field(
            "harm",
            "In play",
            part.harm,
            "choice",
            [(None, "Working"), *named((Harm.DISABLED, Harm.DESTROYED))],
        )
        yield remark("doubts", doubts_of(stats.technologies(part)))

    def _weapons(self, part: Part) -> Iterator[Field | FormField]:
        catalog, scale = part.frame.catalog, self.editor.session.scale
        for index, each in enumerate(armaments(part)):
            key, weapon = f"weapon:{index}:", each.weapon
            yield heading(each.name, f"{key}title")
            figures = f"{scale.damage(each.damage)}, sAcc {signed(each.s_acc)}, range {each.range}"
            figures += f", RoF {number(each.rof)}, Rcl {number(each.rcl)}"
            yield remark(
                f"{key}figures",
                figures + ("" if each.shots is None else f", {number(each.shots)} shots each"),
            )
            yield Field(
                f"{key}type",
                "Type",
                weapon.type,
                "choice",
                _choices(catalog.weapon.values(), part, weapon.type),
            )
            yield Field(
                f"{key}count",
                f"Mounts, of {part.system.mounts}",
                weapon.count,
                "count",
                tip="0 removes the weapon",
            )
            if part.system.location != Location.SPINAL:
                yield Field(
                    f"{key}mount",
                    "Mount",
                    weapon.mount,
                    "choice",
                    named((Mount.TURRET, Mount.FIXED)),
                )
            yield from _options(f"{key}option:", each.type, weapon.options, part)
            if each.shots is not None:
                warheads = [
                    ("", "Conventional"),
                    *_choices(catalog.warhead.values(), part, weapon.warhead),
                ]
                yield Field(f"{key}warhead", "Warhead", weapon.warhead, "choice", warheads)
                yield Field(
                    f"{key}tons_per_shot",
                    "Tons a shot",
                    weapon.tons_per_shot,
                    tip="From the book. It prices a load of ammunition.",
                )
                if weapon.warhead:
                    yield Field(f"{key}warhead_price", "Warhead, $", weapon.warhead_price)
        if part.mounts_fitted < part.system.mounts:
            yield Field("arm", "Fit a weapon", kind="button")

    def _commit(self, key: str, value: Any) -> None:
        editor, part = self.editor, self.part
        if key == "divide":
            editor.divide()
        elif key == "harm":
            editor.harm(value)
        elif key == "stage":
            editor.view(editor.stage + 1)
        elif key == "stow":
            self._stow()
        elif part:
            editor.change_slots(
                lambda slot: _changed(Part(part.frame, part.address, slot), key, value),
                "Change a system",
            )

    def _stow(self) -> None:
        folder = Path(self.editor.session.preference("folder") or Path.home())
        paths = prompts.files_to_open(self, "Stow a craft", folder, "Ships (*.ship)")
        try:
            ships = [with_own_rules_only(open_ship(path).edit(picture="")) for path in paths]
        except InputError as error:
            raise ValueError(str(error)) from None
        if any(_nesting(ship) > DEEPEST_HANGAR for ship in ships):
            raise ValueError(f"craft can lie {DEEPEST_HANGAR} deep inside one another at most")
        self.editor.change_slots(
            lambda slot: slot.edit(craft=[*slot.craft, *(Stowed(ship=s) for s in ships)]),
            "Stow a craft",
        )


DEEPEST_HANGAR = 6  # what a file's limit on nesting leaves room for


def _nesting(ship: Design) -> int:
    return 1 + max(
        (_nesting(c.ship) for _, slot in ship.all_slots() for c in slot.craft), default=0
    )


def _changed(part: Part, key: str, value: Any) -> Slot:
    slot, catalog = part.slot, part.frame.catalog
    kind, _, rest = key.partition(":")
    if kind == "option":
        return slot.edit(options=toggled(slot.options, catalog.option[rest], value, catalog.option))
    if kind == "room":
        return slot.edit(rooms=slot.rooms.put(rest, value if value or rest == "cabin" else None))
    if kind == "arm":
        usual = new_slot(part.system, catalog, part.frame.tl).weapons or (
            Weapon(type=next(iter(catalog.weapon))),
        )
        return slot.edit(
            weapons=[
                *slot.weapons,
                usual[0].edit(count=max(1, part.system.mounts - part.mounts_fitted)),
            ]
        )
    if kind not in ("weapon", "craft"):
        return slot.edit(**{key: value})
    field, (place, _, name) = "weapons" if kind == "weapon" else "craft", rest.partition(":")
    items, index = list(getattr(slot, field)), int(place)
    if index >= len(items):
        return slot
    item = items[index]
    if name == "count" and not value:
        del items[index]
    elif name.startswith("option:"):
        items[index] = item.edit(
            options=toggled(item.options, catalog.option[name[7:]], value, catalog.option)
        )
    elif name == "type":
        suited = [
            option for option in item.options if catalog.option[option].suits(catalog.weapon[value])
        ]
        items[index] = item.edit(
            type=value,
            options=suited,
            warhead="" if catalog.weapon[value].kind == WeaponKind.BEAM else item.warhead,
        )
    else:
        items[index] = item.edit(**{name: value})
    return slot.edit(**{field: items})
