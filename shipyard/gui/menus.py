"""Menus as tables, and the menu bar that shows one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from shipyard.gui.widgets import action, unmarked

MENU_TITLES = ("&File", "&Edit", "&View", "&Ship", "V&oyage", "&Campaign", "&Help")


class Action(NamedTuple):
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None


class Menu(NamedTuple):
    title: str
    # None is a separator. A function lists the items anew each time that the menu opens.
    items: "Sequence[Action | Menu | QAction | None] | Callable[[], Sequence[Action]]"
    exclusive: bool = False


class MenuBuilder:
    def __init__(self) -> None:
        self._changing: list[tuple[Action, QAction]] = []

    def fill(self, menu: QMenu, table: Menu) -> None:
        if callable(listing := table.items):
            menu.aboutToShow.connect(lambda: _relist(menu, listing()))
            return
        group = QActionGroup(menu) if table.exclusive else None
        for item in listing:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, QAction):
                menu.addAction(item)
            elif isinstance(item, Menu):
                menu.addMenu(below := QMenu(item.title, menu))
                self.fill(below, item)
            else:
                made = action(menu, _text(item), item.run, item.keys)
                made.setCheckable(item.checked is not None)
                if group:
                    group.addAction(made)
                if item.enabled or item.checked:
                    self._changing.append((item, made))

    def refresh(self) -> None:
        for item, made in self._changing:
            if callable(item.text):
                made.setText(item.text())
            if item.enabled:
                made.setEnabled(bool(item.enabled()))
            if item.checked:
                made.setChecked(item.checked())


def _text(item: Action) -> str:
    return item.text() if callable(item.text) else item.text


def _relist(menu: QMenu, items: Sequence[Action]) -> None:
    menu.clear()
    for item in items:
        action(menu, unmarked(_text(item)), item.run)
    if not items:
        menu.addAction("Nothing yet").setEnabled(False)
