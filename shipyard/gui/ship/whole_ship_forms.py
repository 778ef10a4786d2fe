"""This module has the forms about the whole ship: its features, crew, power and sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from shipyard.drawing.cost_bars import paint_costs
from shipyard.form_fields import (
    ControlKind,
    FormBinding,
    FormField,
    button_field,
    check_field,
    choice_field,
    heading,
    listed_in,
    remark,
    text_field,
    title_with_doubts,
)
from shipyard.gui import theme
from shipyard.gui.form_widgets import FormPanel, OtherRulesToggle
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.number_breakdowns import Figure
from shipyard.reports.stat_block_notes import notes_of, profile_summary
from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.ships import design_edits
from shipyard.ships.assorted_design_edits import with_air_drive, with_crew_role, with_override
from shipyard.ships.catalog_doubts import doubts_of
from shipyard.ships.catalog_items import Feature
from shipyard.ships.catalog_purposes import purpose_of
from shipyard.ships.crew import CrewRole
from shipyard.ships.design import Design, Overridable, TravelFigures
from shipyard.ships.engines_and_their_fuel import Drive
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.item_restrictions import feature_misfit, unavailable
from shipyard.ships.pricing import feature_cost
from shipyard.ships.slot_contents_edits import toggled
from shipyard.ships.statistics import Stats
from shipyard.ships.supplements_in_play import volumes_offered
from shipyard.ships.supplies_and_costs import CategoryCost, cost_by_category
from shipyard.travel.craft import FigureFields
from shipyard.travel.craft_from_design import craft_of
from shipyard.travel.game_presets import game_of
from shipyard.travel.voyage import Vehicle
from shipyard.units import counted, money, number, signed

DHP_TIP = "Damage that the hull has taken in play. One dHP is ten ordinary hit points."
LEVELS = ("Off", "On", "Double power")


class ShipFormPanel(FormPanel):
    """This is the base of the forms that edit a ship as a whole, and refresh when it changes."""

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor

    def refresh(self) -> None:
        if self.editor.document:
            super().refresh()

    @property
    def stage(self) -> FormBinding[Design]:
        """This is a factory for form fields that edit one stage of a multi-stage ship.

        The stage is the one being shown, such as a booster.
        """
        return FormBinding(self.editor.stats.design, self.editor.change_stage)

    @property
    def whole(self) -> FormBinding[Design]:
        """This is a factory for form fields that edit the whole ship design, not just one stage."""
        return FormBinding(self.editor.design, self.editor.change)


class FeaturesPanel(ShipFormPanel):
    """This form edits a ship's design features, optional rules, description and picture."""

    def _feature(self, feature: Feature) -> Iterator[FormField]:
        def switched(ship: Design, on: bool) -> Design:
            return ship.edit(features=toggled(ship.features, feature, on, frame.catalog.feature))

        form = self.stage
        frame = self.editor.stats.frame
        chosen = feature.id in form.model.features
        price = feature_cost(feature, frame, self.editor.stats.parts)
        why = unavailable(feature, frame) or feature_misfit(feature, frame)
        text = feature.name
        if price:
            text += f"  ·  {money(price)}"
        about = purpose_of(feature)
        if why:
            about = f"{about} It {why}.".strip()
        key = f"feature:{feature.id}"
        tip = about
        if feature.remark:
            tip += f"\nIn play: {feature.remark}."
        is_a_rule = feature.id in frame.catalog.always
        if is_a_rule:
            tip = f"Every ship in {frame.catalog.name} has it.\n{tip}"
        field = check_field(key, text, chosen or is_a_rule, form.does(switched), tip)
        yield field.enabled_if(not is_a_rule and (chosen or not why))
        if chosen:
            yield remark(f"{key}:purpose", about)

    def _air_drive(self, drive: Drive, used: Sequence[Drive]) -> FormField:
        edit = self.stage.does(partial(with_air_drive, drive=drive, used=used))
        return check_field(f"air:{drive.id}", drive.name, drive in used, edit)

    def fields(self) -> Iterator[FormField]:
        stats = self.editor.stats
        design = stats.design
        form = self.stage
        volumes = volumes_offered(self.editor.design)
        for title, is_switch in (("Design features", False), ("Optional rules", True)):
            fitted = (each for each in stats.frame.features if each.switch == is_switch)
            yield title_with_doubts(title, title, doubts_of(fitted))
            for feature in stats.catalog.feature.values():
                is_in_setting = feature.is_in(volumes) and not stats.catalog.refusal(feature)
                offered = is_in_setting or feature.id in design.features
                if offered and feature.switch == is_switch:
                    yield from self._feature(feature)
        usual = "1 (mass-produced)"
        effect = "Multiplies the whole price, as for a prototype or a ship built in small numbers."
        yield form.text(lambda ship: ship.production, "Multiply price by", usual, effect).blank_at(
            1
        )
        if any(feature.burns_fuel for feature in stats.frame.features):
            example = "such as 1 tank a jump"
            yield form.text(lambda ship: ship.stardrive_fuel, "Stardrive fuel", example)
        use = "How far its sensors reach, in your own words. It is printed in the stat block."
        yield form.text(lambda ship: ship.sensor_range, "Sensor range", "such as 2 AU", use)
        if len(stats.drives) > 1 and stats.air:
            yield heading("Drives used in air")
            yield from (self._air_drive(drive, stats.air.drives) for drive in stats.drives)
        yield heading("About it")
        yield form.text(lambda ship: ship.tags, "Tags", "such as navy, pirate", edit=_tagged)
        yield form.notes(lambda ship: ship.description, "Description")
        yield form.notes(lambda ship: ship.notes, "Notes")
        text = "Go back to the drawing" if design.picture else "Use my own picture…"
        yield button_field("picture", text, partial(self.editor.swap_picture, self, stats.stage))


def _tagged(ship: Design, typed: str | None) -> Design:
    return ship.edit(tags=listed_in(typed))


class CrewPanel(ShipFormPanel):
    """This form edits how many crew fill each role, and how many passengers a ship carries."""

    def _role(self, role: CrewRole) -> FormField:
        about = f"{role.name}: the rules suggest {role.suggested:,}."
        return self.whole.text(
            lambda ship: ship.crew.get(role.id), role.name, f"{role.suggested:,}", about
        )

    def fields(self) -> Iterator[FormField]:
        form = self.whole
        stats = self.editor.stats
        if stats.stage:
            stats = Stats(stats.whole, stats.catalog, stats.condition)
        roster = stats.roster
        berths = stats.occupancy.berths.value
        summary = f"{roster.crew:,} crew and {counted(roster.passengers, 'passenger')}"
        style = ControlKind.WARNING if 0 < berths < roster.aboard else ControlKind.HEADING
        yield remark("summary", f"{summary}, with {counted(berths, 'berth')}", style)
        yield remark("advice", "The grey numbers are suggestions. Type over any of them.")
        yield from map(self._role, (*roster.roles, roster.officers))
        yield text_field("role", "Add a role", None, form.does(with_crew_role), "such as Marines")
        yield heading("Passengers")
        care = "Paying passengers need attendants in the crew, and a better class needs more."
        yield form.count(lambda ship: ship.passengers.luxury, "Luxury class", care)
        yield form.count(lambda ship: ship.passengers.first, "First class", care)
        yield form.count(lambda ship: ship.passengers.economy, "Economy class", care)


class PowerPanel(ShipFormPanel):
    """This form edits a ship's power profiles, each of which says which systems are on."""

    def _add(self) -> None:
        self.editor.change(design_edits.with_profile_added, "Add a power profile")
        self.editor.view(profile=self.editor.design.profiles[-1])

    def _rename(self, name: str) -> None:
        renamed = design_edits.with_profile_renamed(self.editor.design, self.editor.profile, name)
        self.editor.apply(renamed, "Change a power profile")

    def _level(self, part: InstalledSystem) -> FormField:
        def edit(level: int) -> None:
            changed = design_edits.with_level(editor.design, part.address, editor.profile, level)
            editor.apply(changed, "Change a power profile")

        editor = self.editor
        key = f"level:{part.address.key}"
        text = f"{part.address} {part.system.name}"
        if part.top_level > 1:
            field = choice_field(key, part.system.name, part.level, enumerate(LEVELS), edit)
        else:
            points = signed(round(part.power_made - part.power_needed, 2))
            field = check_field(key, f"{points}  {text}", bool(part.level), edit)
        return replace(field, tip=text, enabled=bool(editor.profile))

    def fields(self) -> Iterator[FormField]:
        editor = self.editor
        profile = editor.profile
        summary = profile_summary(editor.stats, profile, editor.session.scale)
        yield remark("summary", summary, ControlKind.HEADING)
        if names := editor.design.profiles:
            profiles = [("", "Everything on"), *((name, name) for name in names)]
            yield choice_field("profile", "Profile", profile, profiles, partial(editor.view, None))
        if profile:
            yield text_field(
                "name", "Profile's name", profile, lambda name: self._rename(name or profile)
            )
        else:
            advice = (
                "Plants make Power Points (+), and other systems use them (-). To switch some off, "
                "add a power profile, such as Cruise or Jump, or choose one."
            )
            yield remark("advice", advice)
        for part in editor.stats.parts:
            if part.high_energy or part.power_made or part.engine:
                yield self._level(part)
        yield button_field("add", "Add a profile", self._add)
        if profile:
            yield button_field("remove", "Remove this profile", partial(self._rename, ""))


class CostChart(QWidget):
    """This bar chart shows what a ship's systems cost, by category."""

    rows: list[CategoryCost]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_costs(
                painter, QRectF(self.rect()).adjusted(6, 4, -6, 0), self.rows, theme.colors()
            )


def _computed_text(key: Overridable, figure: Figure | None) -> str:
    """Format a ship statistic as the rules compute it, ignoring any override by the GM."""
    if figure is None:
        return ""
    value = figure.value if figure.computed is None else figure.computed
    return money(value) if key == "cost" else number(value)


class SheetPanel(ShipFormPanel):
    """This form shows a ship's costs and notes, and edits its supplies and damage.

    It also lets the GM override statistics that the rules would otherwise compute.
    """

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor)
        self.chart = CostChart()
        self.other_rules = OtherRulesToggle(self.refresh)
        self.chart.rows = []
        self.chart.setAccessibleName("Cost by category")
        self.rows.insertWidget(0, self.chart)

    def _override(self, key: Overridable, figure: Figure | None) -> FormField:
        edit = partial(with_override, key=key)
        computed = _computed_text(key, figure)
        label = FIGURE_NAMES[key]
        if key in self.stage.model.overrides:
            label += f" ({computed})"
        tip = f"The rules give {computed or 'none'}. Type your own figure, or clear it to go back."
        return self.stage.text(lambda ship: ship.overrides.get(key), label, computed, tip, edit)

    def fields(self) -> Iterator[FormField]:
        stats = self.editor.stats
        scale = self.editor.session.scale
        stage = self.stage
        self.chart.rows = cost_by_category(stats)
        self.chart.setFixedHeight(len(self.chart.rows) * (self.fontMetrics().height() + 2) + 4)
        self.chart.update()
        yield self.whole.count(lambda ship: ship.damage.dhp_lost, "Hit points lost (dHP)", DHP_TIP)
        length = scale.length(stats.catalog.hull.length_yd.at(stats.design.sm))
        yield remark("length", f"Length: about {length}.")
        for lead, text in notes_of(stats, scale, in_editor=True):
            yield remark(f"note {lead}", f"{lead}: {text}" if lead else text)
        priced = "This is counted in the price of a full load of supplies."
        yield stage.text(lambda ship: ship.coolant_tons, "Tons of coolant", "0", priced).blank_at(0)
        yield stage.text(lambda ship: ship.food_days, "Days of food", tip=priced)
        yield heading("Replace a figure with your own")
        for key, figure in stats.figures.items():
            if figure or key not in ("accel_g", "delta_v_mps"):
                yield self._override(key, figure)
        yield from self._travel_fields()

    def _travel_fields(self) -> Iterator[FormField]:
        """Yield the form fields for the ship's numbers that voyages use, such as speed and food.

        Those for other games' travel rules are left out, unless they are filled in or asked for.
        """
        yield heading("Figures for voyages")
        design = self.editor.design
        craft = craft_of(Vehicle(), design.edit(travel=TravelFigures()))
        typed = FigureFields(self.whole.within(lambda ship: ship.travel, design.travel), craft)
        session = self.editor.session
        game = game_of(session.voyage.value) if session.voyage else session.preferences.game
        used = [typed.speed, typed.people, typed.food, *game.craft_fields(typed)]
        for field in typed.every:
            if field in used or field.value is not None or self.other_rules.are_shown:
                yield field
        yield self.other_rules.field()
