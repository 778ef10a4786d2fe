"""The pages about the whole ship: features, crew, power and the rest of the sheet."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from shipyard.drawing.costs import paint_costs
from shipyard.drawing.style import CENTRE, picture_of
from shipyard.fields import Binding, Control, FormField, heading, remark
from shipyard.gui import theme
from shipyard.gui.forms import Field, FormPage
from shipyard.gui.pictures import ask_for_picture
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.ship.slot_page import doubts_of, toggled
from shipyard.reports.ship_notes import notes_of, profile_summary
from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.ships.address import Address
from shipyard.ships.design import TravelFigures
from shipyard.ships.edits import with_profile_renamed, with_slot
from shipyard.ships.fit import feature_misfit, unavailable
from shipyard.ships.statistics import Stats
from shipyard.ships.supplies import CategoryCost, cost_by_category
from shipyard.travel.conversion import craft_of
from shipyard.travel.craft import FigureFields
from shipyard.travel.voyage import Vehicle
from shipyard.units import counted, dollars, money, number, signed

USUAL_PROFILES = ("Cruise", "Combat", "Jump")


class ShipFormPage(FormPage):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor

    def refresh(self) -> None:
        if self.editor.document:
            super().refresh()

    def commit(self, key: str, value: Any) -> None:
        self.editor.put(
            key,
            value,
            "Edit the ship",
            whole=key.startswith(("damage", "crew", "passengers", "travel")),
        )


class ShipPage(ShipFormPage):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor)
        self.picture = QLabel(alignment=CENTRE)
        self.rows.insertWidget(0, self.picture)

    def fields(self) -> Iterator[Field | FormField]:
        stats = self.editor.stats
        design, frame = stats.design, stats.frame
        self.picture.setVisible(bool(design.picture))
        if design.picture:
            size, image = self.fontMetrics().height() * 16, picture_of(design.picture)
            self.picture.setPixmap(
                QPixmap.fromImage(
                    image.scaled(
                        size,
                        size // 2,
                        Qt.AspectRatioMode.KeepAspectRatio,
                        Qt.TransformationMode.SmoothTransformation,
                    )
                )
            )
        for title, switches in (("Design features", False), ("Design switches", True)):
            yield heading(title)
            for feature in stats.catalog.feature.values():
                chosen = feature.id in design.features
                if feature.switch == switches and (chosen or not stats.catalog.refusal(feature)):
                    why, price = (
                        unavailable(feature, frame) or feature_misfit(feature, frame),
                        feature.cost.at(design.sm),
                    )
                    text = f"{feature.name}  ·  {money(price)}" if price else feature.name
                    note = " ".join(
                        filter(
                            None,
                            (f"It {why}." if why else "", feature.remark, doubts_of([feature])),
                        )
                    )
                    yield Field(
                        f"feature:{feature.id}",
                        text,
                        chosen,
                        "check",
                        tip=note,
                        enabled=chosen or not why,
                    )
        production = None if design.production == 1 else design.production
        yield Field(
            "production",
            "Production ×",
            production,
            hint="1 (mass-produced)",
            tip="Multiplies the cost, for limited production",
        )
        if any(feature.burns_fuel for feature in frame.features):
            yield Field(
                "stardrive_fuel",
                "Stardrive fuel",
                design.stardrive_fuel,
                hint="such as 1 tank a jump",
            )
        yield Field("sensor_range", "Sensor range", design.sensor_range)
        if len(stats.drives) > 1 and stats.air:
            yield heading("Drives used in air")
            yield from (
                Field(f"air:{d.id}", d.name, d in stats.air.drives, "check") for d in stats.drives
            )
        yield heading("About it")
        yield Field("tags", "Tags", design.tags, hint="such as navy, pirate")
        yield Field("description", "Description", design.description, "notes")
        yield Field("notes", "Notes", design.notes, "notes")
        yield Field(
            "picture", "Remove the picture" if design.picture else "Add a picture…", kind="button"
        )

    def commit(self, key: str, value: Any) -> None:
        stats = self.editor.stats
        kind, _, name = key.partition(":")
        if kind == "feature":
            features = stats.catalog.feature
            key, value = "features", toggled(stats.design.features, features[name], value, features)
        elif kind == "air" and stats.air:
            key, value = (
                "air_drives",
                [d.id for d in stats.air.drives if d.id != name] + [name] * value,
            )
        elif key == "tags":
            value = [tag.strip() for tag in (value or "").split(",") if tag.strip()]
        elif key == "picture":
            value = None if stats.design.picture else ask_for_picture(self, 1200)
        super().commit(key, value)


class CrewPage(ShipFormPage):
    def fields(self) -> Iterator[Field | FormField]:
        stats = self.editor.stats
        whole = Stats(stats.whole, stats.catalog, stats.condition) if stats.stage else stats
        roster, design, berths = whole.roster, whole.design, whole.occupancy.berths.value
        summary = f"{roster.crew:,} crew and {counted(roster.passengers, 'passenger')}"
        yield remark(
            "summary",
            f"{summary}; {counted(berths, 'berth')}",
            Control.WARNING if 0 < berths < roster.aboard else Control.HEADING,
        )
        yield remark("advice", "The grey numbers are suggestions. Type over any of them.")
        for role in (*roster.roles, roster.officers):
            yield Field(
                f"crew.{role.id}",
                role.name,
                design.crew.get(role.id),
                hint=f"{role.suggested:,}",
                tip=role.name,
            )
        yield Field("role", "Add a role", hint="such as Marines")
        yield heading("Passengers")
        for key, text in (("luxury", "Luxury"), ("first", "First class"), ("economy", "Economy")):
            yield Field(f"passengers.{key}", text, getattr(design.passengers, key), "count")

    def commit(self, key: str, value: Any) -> None:
        if key != "role":
            super().commit(key, value)
        elif value:
            super().commit("crew", self.editor.design.crew.put(value, 1))


class PowerPage(ShipFormPage):
    def fields(self) -> Iterator[Field | FormField]:
        editor, profiles = self.editor, self.editor.design.profiles
        yield remark(
            "summary",
            profile_summary(editor.stats, editor.profile, editor.session.scale),
            Control.HEADING,
        )
        if profiles:
            yield Field(
                "profile",
                "Profile",
                editor.profile,
                "choice",
                [("", "Everything on"), *((p, p) for p in profiles)],
            )
        if editor.profile:
            yield Field("name", "Its name", editor.profile)
        else:
            yield remark(
                "advice", "A power profile, such as Cruise or Jump, says which systems are on."
            )
        for part in editor.stats.parts:
            if part.high_energy or part.power_made or part.engine:
                key, text, editable = (
                    f"level:{part.address.key}",
                    f"{part.address} {part.system.name}",
                    bool(editor.profile),
                )
                if part.top_level > 1:
                    yield Field(
                        key,
                        part.system.name,
                        part.level,
                        "choice",
                        list(enumerate(("Off", "On", "Double power"))),
                        tip=text,
                        enabled=editable,
                    )
                else:
                    points = signed(round(part.power_made - part.power_needed, 2))
                    yield Field(
                        key,
                        f"{points}  {text}",
                        bool(part.level),
                        "check",
                        tip=text,
                        enabled=editable,
                    )
        yield Field("add", "Add a profile", kind="button")
        if editor.profile:
            yield Field("remove", "Remove this profile", kind="button")

    def commit(self, key: str, value: Any) -> None:
        editor, design = self.editor, self.editor.design
        if key == "profile":
            editor.view(profile=value)
        elif key == "add":
            names = (
                USUAL_PROFILES[n] if n < len(USUAL_PROFILES) else f"Profile {n + 1}"
                for n in count()
            )
            name = next(each for each in names if each not in design.profiles)
            editor.put("profiles", [*design.profiles, name], "Add a power profile", whole=True)
            editor.view(profile=name)
        elif key == "remove" or (key == "name" and value):
            name = value if key == "name" else ""
            if name in design.profiles and name != editor.profile:
                raise ValueError("another profile has that name")
            editor.apply(
                with_profile_renamed(design, editor.profile, name), "Change a power profile"
            )
            editor.view(profile=name)
        elif key.startswith("level:"):
            address = Address.read(key[6:])
            slot = design.slot(address)
            editor.apply(
                with_slot(
                    design, address, slot.edit(power=slot.power.put(editor.profile, int(value)))
                ),
                "Change a power profile",
            )


class CostChart(QWidget):
    rows: list[CategoryCost]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_costs(
                painter, QRectF(self.rect()).adjusted(6, 4, -6, 0), self.rows, theme.colors()
            )


class SheetPage(ShipFormPage):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor)
        self.chart = CostChart()
        self.chart.rows = []
        self.chart.setAccessibleName("Cost by category")
        self.rows.insertWidget(0, self.chart)

    def fields(self) -> Iterator[Field | FormField]:
        stats, scale = self.editor.stats, self.editor.session.scale
        design = stats.design
        self.chart.rows = cost_by_category(stats)
        self.chart.setFixedHeight(len(self.chart.rows) * (self.fontMetrics().height() + 2) + 4)
        self.chart.update()
        yield Field("damage.dhp_lost", "dHP lost in play", stats.whole.damage.dhp_lost, "count")
        yield remark(
            "length", f"Length: about {scale.length(stats.catalog.hull.length_yd.at(design.sm))}."
        )
        for lead, text in notes_of(stats, scale, in_editor=True):
            yield remark(f"note {lead}", f"{lead}: {text}" if lead else text)
        yield Field("coolant_tons", "Coolant, tons", design.coolant_tons or None, hint="0")
        yield Field("food_days", "Days of food", design.food_days)
        yield heading("Type over any figure")
        for key, figure in stats.figures.items():
            if figure or key not in ("accel_g", "delta_v_mps"):
                value = (
                    None
                    if figure is None
                    else figure.value
                    if figure.computed is None
                    else figure.computed
                )
                computed = "" if value is None else money(value) if key == "cost" else number(value)
                beside = f" ({computed})" if key in design.overrides else ""
                yield Field(
                    f"overrides.{key}",
                    FIGURE_NAMES[key] + beside,
                    design.overrides.get(key),
                    hint=computed,
                    tip=f"The rules give {computed or 'none'}",
                )
        yield heading("On every voyage")
        craft = craft_of(Vehicle(), stats.whole.edit(travel=TravelFigures()))
        whole = Binding(
            stats.whole,
            lambda change: self.editor.apply(change(self.editor.design), "Edit the ship"),
        )
        typed = FigureFields(whole.within(lambda ship: ship.travel, stats.whole.travel), craft)
        yield from (typed.efficiency, typed.capacity, typed.speed, *typed.of_jumps)
        yield from (typed.people, typed.food)

    def commit(self, key: str, value: Any) -> None:
        super().commit(key, dollars(value) if key == "overrides.cost" and value else value)
