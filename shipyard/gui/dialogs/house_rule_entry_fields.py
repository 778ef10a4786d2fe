"""This module lists the fields of the form for one catalog entry, each taking what it can use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from shipyard.form_fields import (
    Choice,
    ControlKind,
    FormField,
    check_field,
    choice_field,
    listed_in,
    remark,
    spelled,
    text_field,
)
from shipyard.reports.catalog_entry_tables import first_tl
from shipyard.ships import entry_table_edits, house_rule_edits
from shipyard.ships.catalog import REFERENCES, corrected_catalog
from shipyard.ships.catalog_items import Technology, Warhead, WeaponType
from shipyard.ships.catalog_lookup_tables import GAP, TECH_LEVELS, ByCount, BySM, ByTL, CatalogRow
from shipyard.ships.enums import WeaponKind
from shipyard.ships.figure_names import (
    CHOICE_NAMES,
    MONEY,
    PERCENTAGES,
    SIGNED,
    figure_label,
    figure_text,
)
from shipyard.ships.sample_ship import mounted
from shipyard.ships.setting import Setting
from shipyard.units import dollars

USUAL_SM = 8
ARMOR_DIVISORS = ("0.5", "1", "2", "3", "5", "10", "100", "∞")
DAMAGE_TYPES = {
    "burn": "Burning",
    "burn sur": "Burning, surge",
    "burn rad sur": "Burning, radiation, surge",
    "burn exp": "Burning, explosive",
    "cr": "Crushing",
    "cr exp": "Crushing, explosive",
    "cr exp rad sur": "Crushing, explosive, radiation, surge",
    "cor": "Corrosion",
    "": "None",
}
RANGES = {"": "As the original", "C": "Close", "S": "Short", "L": "Long", "X": "Extreme"}
ALWAYS_SHOWN = ("tl", "superscience", "cost", "power_needed", "high_energy")
NOT_AMONG_FIGURES = ("purpose", "damage_mult", "damage_row")
ONLY_FOR_BEAMS = ("range_row", "damage_type", "armor_divisor")
NOT_FOR_BEAMS = ("min_velocity_mps", "min_velocity_by_tl")


@dataclass
class EntryView:
    """This says which entry the form shows, and at which size and TL its figures are typed."""

    kind: str = "system"
    entry_id: str = ""
    sm: int = USUAL_SM
    tl: int = 0  # the entry's own, until another is chosen
    spreads: bool = False  # a figure that is typed changes the other sizes and TLs too
    added: set[str] = field(default_factory=set)  # figures that are shown though it has none


def _typable(key: str, value: object) -> str:
    """Write a figure for its field, as briefly as will read back the same."""
    if not isinstance(value, Fraction | int):
        return spelled(value)
    if key in PERCENTAGES:
        return f"{spelled(value * 100)}%"
    short = figure_text(key, value)
    if (key in MONEY and dollars(short) == value) or (key in SIGNED and value.denominator == 1):
        return short
    return spelled(value)


def _with_present(choices: dict[str, str], present: str) -> list[Choice[str]]:
    """Return the choices, and among them any other value that a file has given."""
    return list({**choices, present: choices.get(present, present)}.items())


class EntryFields:
    """This makes the form's fields for one entry, as a setting has it at the moment."""

    def __init__(
        self,
        setting: Setting,
        view: EntryView,
        change: Callable[[Callable[[Setting], Setting]], object],
        refresh: Callable[[], object],
    ) -> None:
        self.view = view
        self.change = change
        self.refresh = refresh
        self.catalog = corrected_catalog(setting)
        self.which = (view.kind, view.entry_id)
        self.entry = house_rule_edits.corrected(setting, *self.which)
        self.usual = house_rule_edits.uncorrected(setting, *self.which)
        self.tl = max(view.tl, first_tl(self.entry))
        self.sm = min(self.catalog.sizes, key=lambda sm: abs(sm - view.sm))

    def _does(self, edit: Callable[..., Setting], *where: object) -> Callable[[object], object]:
        return lambda typed: self.change(lambda setting: edit(setting, *where, typed))

    def _show_size(self, sm: int) -> None:
        self.view.sm = sm
        self.refresh()

    def _show_tl(self, tl: int) -> None:
        self.view.tl = tl
        self.refresh()

    def _spread(self, spreads: bool) -> None:
        self.view.spreads = spreads
        self.refresh()

    def _keys(self) -> list[str]:
        entry = self.entry
        unused: tuple[str, ...] = NOT_AMONG_FIGURES
        if isinstance(entry, WeaponType):
            unused += NOT_FOR_BEAMS if entry.kind == WeaponKind.BEAM else ONLY_FOR_BEAMS
        return [key for key in house_rule_edits.figures_of(entry) if key not in unused]

    def _is_shown(self, key: str) -> bool:
        if not isinstance(self.entry, Technology) or key in self.view.added:
            return True
        if key in ("kind", "category"):
            return False
        if key == "cost_mult" and isinstance(self.entry, WeaponType):
            return True
        has = any(house_rule_edits.has_figure(each, key) for each in (self.entry, self.usual))
        return has or key in (*ALWAYS_SHOWN, *ONLY_FOR_BEAMS)

    def fields(self) -> Iterator[FormField]:
        entry = self.entry
        if isinstance(entry, Technology):
            rename = self._does(house_rule_edits.with_name, *self.which)
            yield text_field("name", "Name", entry.name, rename)
            yield replace(self._figure("purpose"), label="What it is for", hint="In a sentence")
        if mistake := self.catalog.mistake_in(entry):
            yield remark("mistake", f"It {mistake}.", ControlKind.WARNING)
        shown = [key for key in self._keys() if self._is_shown(key)]
        self.view.added.update(shown)  # a field must not vanish while it is being emptied
        first = [key for key in shown if key in ("tl", "superscience")]
        yield from map(self._figure, first)
        yield from self._scope([entry.__dict__[key] for key in shown])
        if isinstance(entry, WeaponType):
            yield from self._gunnery(entry)
        yield from (self._figure(key) for key in shown if key not in first)
        labels = {key: figure_label(key, entry) for key in self._keys() if key not in shown}
        if labels:
            choices = sorted(labels.items(), key=lambda choice: choice[1].casefold())
            yield choice_field("more", "Something else", "", [("", "Choose…"), *choices], self._add)

    def _add(self, key: str) -> None:
        self.view.added.add(key)
        self.refresh()

    def _scope(self, values: list[object]) -> Iterator[FormField]:
        """Yield the choice of the size and TL whose figures are shown, if any figure varies."""
        is_weapon = isinstance(self.entry, WeaponType)
        by_size = any(isinstance(value, BySM) for value in values)
        by_tl = any(isinstance(value, ByTL) for value in values)
        if by_size or is_weapon:
            what = "major battery" if is_weapon else "hull"
            sizes = [(sm, f"An SM+{sm} {what}") for sm in self.catalog.sizes]
            yield choice_field("sm", "Figures for", self.sm, sizes, self._show_size)
        if by_tl:
            levels = [(tl, f"TL{tl}") for tl in range(first_tl(self.entry), ByTL.KEYS.stop)]
            yield choice_field("at_tl", "Figures at", self.tl, levels, self._show_tl)
        if by_size or by_tl:
            text = "Other sizes and TLs follow what I type"
            yield check_field("spreads", text, self.view.spreads, self._spread)

    def _gunnery(self, weapon: WeaponType) -> Iterator[FormField]:
        armament = mounted(self.catalog, weapon.id, self.sm, self.tl)
        if armament is None:
            return
        at = (self.sm, self.tl)
        edit = self._does(entry_table_edits.with_damage, weapon.id, *at)
        advice = "Other sizes follow. The dice may be rewritten as others with the same average."
        damage = text_field("damage", "dDamage", armament.dice, edit, "Dice, such as 3d×5")
        yield replace(damage, tip=advice)
        for key, value in (("s_acc", armament.s_acc), ("rcl", armament.rcl)):
            edit = self._does(entry_table_edits.with_aim, weapon.id, key, *at)
            yield text_field(key, figure_label(key), _typable(key, value), edit)
        if weapon.kind != WeaponKind.BEAM:
            reach = armament.range if weapon.range != self.usual.__dict__["range"] else ""
            edit = self._does(entry_table_edits.with_reach, weapon.id)
            yield choice_field("range", "Range", reach, _with_present(RANGES, reach), edit)

    def _choices(self, key: str) -> dict[str, str] | None:
        if key in REFERENCES:
            entries = self.catalog.entries(REFERENCES[key]).values()
            if key in ("acts_as_engine", "acts_as_screen"):
                figure = "accel_g" if key == "acts_as_engine" else "screen_ddr"
                entries = {each.id: each for each in entries if each.__dict__[figure]}.values()
            return {"": "None"} | {each.id: each.name for each in entries}
        if key == "armor_divisor":
            return {divisor: f"({divisor})" for divisor in ARMOR_DIVISORS}
        if key == "damage_type":
            return DAMAGE_TYPES
        if key in CHOICE_NAMES:
            return dict(CHOICE_NAMES[key])
        return None

    def _figure(self, key: str) -> FormField:
        value, usual = self.entry.__dict__[key], self.usual.__dict__[key]
        label = figure_label(key, self.entry)
        edit = self._does(house_rule_edits.with_figure, *self.which, key, "")
        if isinstance(value, CatalogRow):
            return self._row(key, value, usual)
        if isinstance(value, bool):
            return check_field(key, label, value, edit)
        if key == "tl":
            levels = sorted({*TECH_LEVELS, value} - {0})
            choices = [(0, "Any"), *((tl, f"TL{tl}") for tl in levels)]
            return choice_field(key, "Earliest TL", value, choices, edit)
        if (names := self._choices(key)) is not None:
            return choice_field(key, label, str(value), _with_present(names, str(value)), edit)
        if isinstance(self.entry, Warhead) and key in ("damage", "linked_damage"):
            edit = self._does(entry_table_edits.with_warhead_damage, self.entry.id, key)
        return self._typed(key, _typable(key, value), _typable(key, usual), edit)

    def _row(self, key: str, row: CatalogRow, usual: CatalogRow) -> FormField:
        if isinstance(row, ByCount):
            store = self._does(entry_table_edits.with_listed_row, *self.which, key)
            mine, book = (
                ", ".join(spelled(each.get(n, GAP)) for n in range(1, max(each, default=0) + 1))
                for each in (row, usual)
            )
            return self._typed(key, mine, book, lambda typed: store(listed_in(typed)))
        cell = entry_table_edits.cell_for(row, self.sm, self.tl)
        if self.view.spreads:
            edit = self._does(entry_table_edits.with_table, *self.which, key, cell)
        else:
            edit = self._does(house_rule_edits.with_figure, *self.which, key, str(cell))
        mine, book = (_typable(key, each.get(cell, GAP)) for each in (row, usual))
        return self._typed(key, mine, book, edit)

    def _typed(
        self, key: str, mine: str, book: str, edit: Callable[[str | None], object]
    ) -> FormField:
        tip = f"The book has {book}. Empty the field to go back to that." if book else ""
        return replace(text_field(key, figure_label(key, self.entry), mine, edit, book), tip=tip)
