"""This module describes menus as plain values, and builds Qt's menus from them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from shipyard.gui.widgets import action, escape_ampersands

MENU_TITLES = ("&File", "&Edit", "&View", "&Ship", "V&oyage", "&Campaign", "&Help")


class MenuAction(NamedTuple):
    """A MenuAction describes one menu item: its text, what it runs, and its shortcuts.

    Its functions are asked at each refresh whether the item is enabled or ticked.
    """

    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None


class Menu(NamedTuple):
    """A Menu describes a titled list of menu items, which may include other menus."""

    title: str
    # None is a separator. A function lists the items anew each time that the menu opens.
    items: "Sequence[MenuAction | Menu | QAction | None] | Callable[[], Sequence[MenuAction]]"
    exclusive: bool = False


class MenuBuilder:
    """A MenuBuilder fills Qt's menus from their descriptions, and keeps their items current."""

    def __init__(self) -> None:
        self._changing: list[tuple[MenuAction, QAction]] = []

    def fill(self, menu: QMenu, description: Menu) -> None:
        items = description.items
        if callable(items):
            menu.aboutToShow.connect(lambda: _relist(menu, items()))
            return
        group = QActionGroup(menu) if description.exclusive else None
        for item in items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, QAction):
                menu.addAction(item)
            elif isinstance(item, Menu):
                submenu = QMenu(item.title, menu)
                menu.addMenu(submenu)
                self.fill(submenu, item)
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


def _text(item: MenuAction) -> str:
    return item.text() if callable(item.text) else item.text


def _relist(menu: QMenu, items: Sequence[MenuAction]) -> None:
    menu.clear()
    for item in items:
        action(menu, escape_ampersands(_text(item)), item.run)
    if not items:
        menu.addAction("Nothing yet").setEnabled(False)
