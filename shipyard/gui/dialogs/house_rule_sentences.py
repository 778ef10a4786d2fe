"""This module lets a GM write house rules as sentences."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
from shipyard.form_fields import Choice
from shipyard.gui.inputs import CheckList, DropDown, LineEdit, RoomyRows
from shipyard.gui.widgets import (
    LayoutItem,
    action,
    button,
    column,
    label,
    row,
    set_text_or_hide,
    tip,
)
from shipyard.ships import add_and_list_house_rules as rules
from shipyard.ships import house_rule_edits
from shipyard.ships.add_and_list_house_rules import GROUP_NAMES, HouseRuleSentence
from shipyard.ships.catalog import catalog_of, corrected_catalog
from shipyard.ships.catalog_items import VOLUMES, System
from shipyard.ships.enums import CatalogGroup, FigureChange, GroupLimit, SettingLimit
from shipyard.ships.figure_names import figure_name
from shipyard.ships.figure_rules import figures_for
from shipyard.ships.rule_groups import GROUPS, HULL, GroupFinder
from shipyard.ships.setting import KINDS, Setting

LIMITS = {
    SettingLimit.TL: "TL",
    SettingLimit.SM: "SM",
    SettingLimit.FTL: "FTL",
    SettingLimit.ACCEL: "acceleration, in G",
}
NEEDS = {
    GroupLimit.MIN_SM: "a hull of at least SM",
    GroupLimit.MAX_SM: "a hull of at most SM",
    GroupLimit.MIN_TL: "a ship of at least TL",
}
FITTED = ("system", "weapon", "warhead", "option", "room", "feature")


class HouseRuleKind(StrEnum):
    """This enum lists the kinds of house rule that the GM can add by filling in a sentence."""

    TIMES = "Multiply a figure, as in “all armor has dDR ×2”"
    PLUS = "Add to a figure, as in “reactors make 1 more Power Point”"
    AT_MOST = "Cap a figure, as in “rockets give at most 1G”"
    NEEDS = "Keep to some ships, as in “stardrives need SM+9”"
    LIMIT = "Set a ceiling, as in “nothing above TL10”"
    REQUIRE = "Require, as in “every ship has exposed radiators”"
    BAN = "Ban something"
    ONLY = "Allow only some drives, weapons, armor or plants"
    SUPPLEMENTS = "Say which supplements are in play"


class _Wording(NamedTuple):
    before_subject: str = ""
    verb: str = ""  # in the plural
    before_amount: str = ""
    example_amount: str = ""  # empty for a rule that has no amount


WORDING = {
    HouseRuleKind.TIMES: _Wording("", "have", "×", "2"),
    HouseRuleKind.PLUS: _Wording("", "have", "plus", "1"),
    HouseRuleKind.AT_MOST: _Wording("", "have", "of at most", "1"),
    HouseRuleKind.NEEDS: _Wording("", "need", "", "9"),
    HouseRuleKind.LIMIT: _Wording("Nothing above", "", "", "10"),
    HouseRuleKind.REQUIRE: _Wording("Every ship has"),
    HouseRuleKind.BAN: _Wording("", "are", "banned"),
    HouseRuleKind.ONLY: _Wording("Allow only these"),
    HouseRuleKind.SUPPLEMENTS: _Wording("These supplements are in play:"),
}
CHANGES = {
    HouseRuleKind.TIMES: FigureChange.TIMES,
    HouseRuleKind.PLUS: FigureChange.PLUS,
    HouseRuleKind.AT_MOST: FigureChange.AT_MOST,
}


def _offer(chooser: DropDown[str], choices: list[Choice[str]]) -> None:
    """Fill a drop-down list, and keep its choice if that is still among them.

    The text must match too, since "ftl" stands for stardrives in one list and a rating in another.
    """
    chosen = (chooser.value, chooser.currentText()) if chooser.choices else None
    chooser.offer(choices)
    if chosen and chosen in choices:
        chooser.show_value(chosen[0])
    chooser.setVisible(bool(choices))


class SentenceEditor(QWidget):
    """This widget lets the GM add a house rule by filling in a sentence.

    It also lists the house rules that are already in the set being edited.
    """

    entry_wanted = Signal(str, str)

    def __init__(self, use: Callable[[Setting], object], volumes: frozenset[int]) -> None:
        """Build the editor of house rules.

        `use` is called with the whole set of rules after each change, and raises if they make no
        sense. `volumes` are offered besides the setting's own.
        """
        super().__init__()
        self.use = use
        self.volumes = volumes
        self.setting = Setting()
        self.changes: list[HouseRuleSentence] = []
        self.rule = DropDown("The kind of rule", [(rule, rule.value) for rule in HouseRuleKind])
        self.subject = DropDown[str]("What the rule is about")
        self.figure = DropDown[str]("The figure")
        for chooser in (self.subject, self.figure):
            chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            chooser.setMaximumWidth(self.fontMetrics().height() * 16)
        self.before = label()
        self.verb = label()
        self.after = label()
        self.amount = LineEdit()
        self.amount.setAccessibleName("How much")
        self.amount.setFixedWidth(self.fontMetrics().height() * 4)
        self.ticks = CheckList("Those that the rule names")
        self.error = label(role="error", wrap=True)
        self.add = button("Add the rule", self._add)
        self.remove = button("Remove", self._remove)
        self.list = QTreeWidget()
        self.list.setAccessibleName("All that this setting changes")
        self.list.setHeaderLabels(["What this setting changes", "In the book"])
        self.list.setRootIsDecorated(False)
        self.list.setWordWrap(True)
        self.list.setItemDelegate(RoomyRows(self.list))
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.setColumnWidth(1, self.fontMetrics().height() * 11)
        action(self.list, "Remove", self._remove, "Del")
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        words = [self.before, self.subject, self.verb, self.figure, self.after, self.amount]
        top = [row(label("New rule", "heading"), self.rule, None), row(*words, None, self.add)]
        below: list[LayoutItem] = [
            (self.ticks, 1),
            self.error,
            (self.list, 1),
            row(None, self.remove),
        ]
        self.setLayout(column(*top, *below, margin=8, spacing=8))
        self.rule.chosen.connect(self._start_again)
        self.subject.chosen.connect(self._turn_to_subject)
        self.amount.returnPressed.connect(self._add)
        self.list.itemActivated.connect(self._open)
        set_text_or_hide(self.error, "")

    def show_setting(self, setting: Setting) -> None:
        self.setting = setting
        self.changes = list(rules.changes_of(setting))
        self.list.clear()
        for change in self.changes:
            item = QTreeWidgetItem(self.list, [change.sentence, change.book])
            for column_, text in enumerate((change.sentence, change.book)):
                item.setToolTip(column_, tip(text))
        if not self.changes:
            QTreeWidgetItem(self.list, ["Nothing yet. Add a rule above."]).setDisabled(True)
        self.remove.setEnabled(bool(self.changes))
        self._word()

    def _entries(self, kinds: Iterable[str]) -> list[Choice[str]]:
        catalog = catalog_of(self.setting)
        volumes = self.volumes | catalog.volumes
        names: dict[str, str] = {}
        for kind in kinds:
            for entry in catalog.entries(kind).values():
                if entry.is_in(volumes) and not (isinstance(entry, System) and entry.is_one_off):
                    names.setdefault(entry.id, entry.name)
        return sorted(names.items(), key=lambda choice: choice[1].casefold())

    def _subjects(self) -> list[Choice[str]]:
        rule = self.rule.value
        groups = [(key, group.title) for key, group in GROUPS.items()]
        fitted = [(key, title) for key, title in groups if key not in (HULL, "fuels", "all")]
        match rule:
            case HouseRuleKind.LIMIT:
                return [(str(limit), name) for limit, name in LIMITS.items()]
            case HouseRuleKind.ONLY:
                return [(str(group), name) for group, name in GROUP_NAMES.items()]
            case HouseRuleKind.SUPPLEMENTS:
                return []
            case HouseRuleKind.REQUIRE:
                keys = [key for key, _ in fitted if key not in ("feature", "system", "warhead")]
                some = [(key, f"Some {GROUPS[key].as_requirement}") for key in keys]
                return [*self._entries(["feature"]), *some, *self._entries(["system", "room"])]
            case HouseRuleKind.NEEDS | HouseRuleKind.BAN:
                return [*fitted, *self._entries(FITTED)]
        return [*groups, *self._entries(KINDS)]

    def _start_again(self) -> None:
        set_text_or_hide(self.error, "")
        self.amount.clear()
        self.figure.offer([])
        self._word()

    def _turn_to_subject(self) -> None:
        self.figure.offer([])
        self._word_the_rest()

    def _word(self) -> None:
        wording = WORDING[self.rule.value]
        _offer(self.subject, self._subjects())
        set_text_or_hide(self.before, wording.before_subject)
        set_text_or_hide(self.after, wording.before_amount)
        self.amount.setVisible(bool(wording.example_amount))
        self.amount.setPlaceholderText(f"e.g. {wording.example_amount}")
        self._word_the_rest()

    def _word_the_rest(self) -> None:
        """Show the words and the choices that depend on the subject."""
        rule = self.rule.value
        verb = WORDING[rule].verb
        figures: list[Choice[str]] = []
        if verb:
            entries = corrected_catalog(self.setting).entries_by_kind
            group = GroupFinder(entries).find(self.subject.value)
            verb = group.verb(verb).removeprefix(group.title).strip()
            if rule in CHANGES:
                keys = figures_for(group, CHANGES[rule], entries)
                figures = [(key, figure_name(key)) for key in keys]
        if rule == HouseRuleKind.NEEDS:
            figures = [(str(limit), text) for limit, text in NEEDS.items()]
        set_text_or_hide(self.verb, verb)
        _offer(self.figure, figures)
        self.ticks.setVisible(rule in (HouseRuleKind.ONLY, HouseRuleKind.SUPPLEMENTS))
        self._tick()

    def _tick(self) -> None:
        catalog = catalog_of(self.setting)
        if self.rule.value == HouseRuleKind.SUPPLEMENTS:
            names = [(str(volume), rules.supplement_name(volume)) for volume in VOLUMES]
            self.ticks.offer(names, [str(volume) for volume in self.setting.supplements])
        elif self.rule.value == HouseRuleKind.ONLY:
            group = CatalogGroup(self.subject.value)
            allowed = catalog.only.get(group, frozenset())
            volumes = self.volumes | catalog.volumes
            members = rules.items_in_group(catalog, group)
            shown = (each for each in members if each.is_in(volumes) or each.id in allowed)
            self.ticks.offer([(each.id, each.name) for each in shown], allowed)

    def _added(self) -> Setting:
        setting, rule = self.setting, self.rule.value
        if rule == HouseRuleKind.SUPPLEMENTS:
            return setting.edit(supplements=[int(volume) for volume in self.ticks.ticked])
        subject, amount = self.subject.value, self.amount.text().strip()
        if rule in CHANGES and not self.figure.choices:
            raise RefusedError(f"{self.subject.currentText()} has no figure to change in this way.")
        if WORDING[rule].example_amount and not amount:
            raise RefusedError(f"Type a number, such as {WORDING[rule].example_amount}.")
        match rule:
            case HouseRuleKind.NEEDS:
                limit = GroupLimit(self.figure.value)
                return rules.with_group_limit(setting, limit, subject, amount)
            case HouseRuleKind.LIMIT:
                return rules.with_limit(setting, SettingLimit(subject), amount)
            case HouseRuleKind.REQUIRE:
                return rules.with_requirement(setting, subject)
            case HouseRuleKind.BAN:
                return house_rule_edits.with_ban(subject, setting, True)
            case HouseRuleKind.ONLY:
                if not self.ticks.ticked:
                    raise RefusedError("Tick those that are allowed.")
                return rules.with_only(setting, CatalogGroup(subject), self.ticks.ticked)
        return rules.with_figure_rule(setting, CHANGES[rule], subject, self.figure.value, amount)

    def _attempt(self, change: Callable[[], Setting]) -> None:
        try:
            self.use(change())
        except REFUSALS as error:
            set_text_or_hide(self.error, explain(error, placed=False))
        else:
            set_text_or_hide(self.error, "")
            self.amount.clear()

    def _add(self) -> None:
        self._attempt(self._added)

    def _selected(self) -> HouseRuleSentence | None:
        number = self.list.currentIndex().row()
        return self.changes[number] if 0 <= number < len(self.changes) else None

    def _open(self) -> None:
        if (change := self._selected()) and change.entry:
            self.entry_wanted.emit(*change.entry)

    def _remove(self) -> None:
        if change := self._selected():
            self._attempt(change.removed)
        else:
            set_text_or_hide(self.error, "Select the rule to remove.")
