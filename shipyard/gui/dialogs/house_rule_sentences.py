"""This module lets a GM write house rules as sentences."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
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
from shipyard.ships import add_and_list_house_rules, house_rule_edits
from shipyard.ships.add_and_list_house_rules import GROUP_NAMES, MODIFIERS, HouseRuleSentence
from shipyard.ships.catalog import catalog_of
from shipyard.ships.catalog_items import CATEGORY_NAMES
from shipyard.ships.enums import CatalogGroup, SettingLimit
from shipyard.ships.setting import Setting

LIMITS = {
    SettingLimit.FTL: "FTL",
    SettingLimit.ACCEL: "acceleration",
    SettingLimit.TL: "TL",
    SettingLimit.SM: "SM",
}


class HouseRuleKind(StrEnum):
    """This enum lists the kinds of house rule that the GM can add by filling in a sentence."""

    COST = "Something costs more, or less"
    LIMIT = "Nothing above a limit"
    GIVES = "A system gives a bonus"
    ONLY = "Allow only these"
    BAN = "A system is banned"


class _Wording(NamedTuple):
    before_subject: str
    after_subject: str
    example_amount: str  # empty for a rule that has no amount


WORDING = {
    HouseRuleKind.COST: _Wording("", "cost ×", "4"),
    HouseRuleKind.LIMIT: _Wording("No", "above", "2"),
    HouseRuleKind.GIVES: _Wording("", "gives", "+1"),
    HouseRuleKind.ONLY: _Wording("Allow only these", "", ""),
    HouseRuleKind.BAN: _Wording("", "is banned", ""),
}


class SentenceEditor(QWidget):
    """This widget lets the GM add a house rule by filling in a sentence.

    It also lists the house rules that are already in the set being edited.
    """

    def __init__(self, use: Callable[[Setting], object], volumes: frozenset[int]) -> None:
        """Build the editor of house rules.

        `use` is called with the whole set of rules after each change, and raises if they make no
        sense.
        """
        super().__init__()
        self.use = use
        self.volumes = volumes
        self.setting = Setting()
        self.changes: list[HouseRuleSentence] = []
        self.rule = DropDown("The kind of rule", [(rule, rule.value) for rule in HouseRuleKind])
        self.subject = DropDown[str]("What the rule is about")
        self.figure = DropDown("The figure", list(MODIFIERS.items()))
        self.before = label()
        self.after = label()
        self.amount = LineEdit()
        self.amount.setAccessibleName("How much")
        self.amount.setFixedWidth(self.fontMetrics().height() * 4)
        self.ticks = CheckList("Those that are allowed")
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
        words = [self.before, self.subject, self.after, self.amount, self.figure]
        top = [row(label("New rule", "heading"), self.rule, None), row(*words, None, self.add)]
        below: list[LayoutItem] = [
            (self.ticks, 1),
            self.error,
            (self.list, 1),
            row(None, self.remove),
        ]
        self.setLayout(column(*top, *below, margin=8, spacing=8))
        self.rule.chosen.connect(self._word)
        self.subject.chosen.connect(self._tick)
        self.amount.returnPressed.connect(self._add)
        set_text_or_hide(self.error, "")
        self._word()

    def show_setting(self, setting: Setting) -> None:
        self.setting = setting
        self.changes = list(add_and_list_house_rules.changes_of(setting))
        self.list.clear()
        for change in self.changes:
            item = QTreeWidgetItem(self.list, [change.sentence, change.book])
            for column_, text in enumerate((change.sentence, change.book)):
                item.setToolTip(column_, tip(text))
        if not self.changes:
            QTreeWidgetItem(self.list, ["Nothing yet. Add a rule above."]).setDisabled(True)
        self.remove.setEnabled(bool(self.changes))
        self._word()

    def _word(self) -> None:
        rule = self.rule.value
        catalog = catalog_of(self.setting)
        shown = (s for s in catalog.system.values() if s.is_in(self.volumes) and not s.is_one_off)
        systems = sorted(((s.id, s.name) for s in shown), key=lambda choice: choice[1])
        subjects: dict[HouseRuleKind, list[tuple[str, str]]] = {
            HouseRuleKind.COST: [
                *((key, f"All {name.lower()}") for key, name in CATEGORY_NAMES.items()),
                *systems,
            ],
            HouseRuleKind.LIMIT: list(LIMITS.items()),
            HouseRuleKind.ONLY: list(GROUP_NAMES.items()),
        }
        self.subject.offer(subjects.get(rule, systems))
        before, after, example = WORDING[rule]
        set_text_or_hide(self.before, before)
        set_text_or_hide(self.after, after)
        self.amount.setVisible(bool(example))
        self.amount.setPlaceholderText(example)
        self.figure.setVisible(rule == HouseRuleKind.GIVES)
        self.ticks.setVisible(rule == HouseRuleKind.ONLY)
        self._tick()

    def _tick(self) -> None:
        if self.rule.value == HouseRuleKind.ONLY:
            group = CatalogGroup(self.subject.value)
            catalog = catalog_of(self.setting)
            allowed = catalog.only.get(group, frozenset())
            members = add_and_list_house_rules.items_in_group(catalog, group)
            shown = (each for each in members if each.is_in(self.volumes) or each.id in allowed)
            self.ticks.offer([(each.id, each.name) for each in shown], allowed)

    def _added(self) -> Setting:
        setting, rule, subject = self.setting, self.rule.value, self.subject.value
        amount = self.amount.text().strip().lstrip("×xX*")
        if WORDING[rule].example_amount and not amount:
            raise RefusedError(f"Type a number, such as {WORDING[rule].example_amount}.")
        if rule == HouseRuleKind.ONLY and not self.ticks.ticked:
            raise RefusedError("Tick those that are allowed.")
        match rule:
            case HouseRuleKind.COST:
                return add_and_list_house_rules.with_cost(setting, subject, amount)
            case HouseRuleKind.LIMIT:
                return add_and_list_house_rules.with_limit(setting, SettingLimit(subject), amount)
            case HouseRuleKind.GIVES:
                return add_and_list_house_rules.with_modifier(
                    setting, subject, self.figure.value, amount
                )
            case HouseRuleKind.ONLY:
                return add_and_list_house_rules.with_only(
                    setting, CatalogGroup(subject), self.ticks.ticked
                )
        return house_rule_edits.with_ban(subject, setting, True)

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

    def _remove(self) -> None:
        number = self.list.currentIndex().row()
        if 0 <= number < len(self.changes):
            self._attempt(lambda: self.changes[number].removed)
        else:
            set_text_or_hide(self.error, "Select the rule to remove.")
