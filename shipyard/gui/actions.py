"""The table of everything in the menu bar."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from shipyard.gui.dialogs.frame import Purpose
from shipyard.gui.menus import Action, Menu
from shipyard.gui.pages import Dock, DockedWindow
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.theme import Theme
from shipyard.gui.widgets import unmarked
from shipyard.model import slug, words
from shipyard.paths import EXAMPLES
from shipyard.ships.edits import repaired
from shipyard.stored import FileType
from shipyard.workspace.documents import AnyDocument
from shipyard.workspace.history import next_change

E = TypeVar("E", bound=StrEnum)
MENU_TITLES = ("&File", "&Edit", "&View", "&Ship", "V&oyage", "&Help")
TEXT_FORMS = {".txt": "Book-style text", ".md": "Markdown", ".bbcode": "Forum code"}
Items = list[Action | Menu | QAction | None]


def menus_of(window: DockedWindow) -> list[Menu]:
    tables = (_file, _edit, _view, _ship, _voyage, _help)
    return [Menu(title, table(window)) for title, table in zip(MENU_TITLES, tables, strict=True)]


def _options(
    title: str, session: Session, key: Preference, texts: Mapping[E, str], chosen: Callable[[], E]
) -> Menu:
    def option(value: E) -> Action:
        choose = partial(session.prefer, key, value)
        return Action(texts[value], choose, checked=lambda: chosen() == value)

    return Menu(title, [option(value) for value in texts], exclusive=True)


def _file(window: DockedWindow) -> Items:
    files, commands, session = window.file_commands, window.commands, window.session

    def recent() -> list[Action]:
        paths = session.preferences.paths(Preference.RECENT)
        return [Action(str(path), partial(files.open, [path])) for path in paths]

    def examples() -> list[Action]:
        paths = sorted(EXAMPLES.iterdir(), key=lambda p: (p.suffix != ".voyage", p.suffix, p.name))
        names = (f"{words(slug(path.stem))} ({FileType.of(path)})" for path in paths)
        return [Action(n, partial(files.open, [p])) for n, p in zip(names, paths, strict=True)]

    def revertible() -> AnyDocument | None:
        active = session.active
        return active if active and active.source and active.modified else None

    def revert_text() -> str:
        return f"Re&vert to the saved {session.active.kind if session.active else 'file'}"

    return [
        Action("&New ship", commands.new_ship, "Ctrl+N"),
        Action("New &voyage", commands.new_voyage, "Ctrl+Shift+N"),
        Action("New &map", commands.new_map),
        None,
        Action("&Open…", files.ask_to_open, "Ctrl+O"),
        Menu("Open &recent", recent),
        Menu("Open an e&xample", examples),
        Action("&Import a sector or a table of places…", files.ask_to_import_map),
        None,
        Action("&Save", files.save_shown, "Ctrl+S"),
        Action("Save the ship or map &as…", lambda: files.save_as(session.front), "Ctrl+Shift+S"),
        Action("Save the voyage as…", lambda: files.save_as(session.voyage)),
        Action("Save a&ll", files.save_all),
        Action(revert_text, files.revert, enabled=revertible),
        None,
        Action("&Export…", lambda: commands.output.export(), "Ctrl+E"),
        Action("&Print…", lambda: commands.output.export(printing=True), "Ctrl+P"),
        None,
        Action("&Close", lambda: files.close(session.active), "Ctrl+W"),
        Action("&Quit", window.close, "Ctrl+Q"),
    ]


def _edit(window: DockedWindow) -> Items:
    session, commands = window.session, window.commands

    def step(verb: str, run: Callable[[], None], keys: str, back: bool) -> Action:
        def pending() -> str:
            change = next_change(session.active, back) if session.active else None
            return change.text if change else ""

        return Action(lambda: f"{verb} {unmarked(pending())}".strip(), run, keys, pending)

    def paste() -> None:
        if not window.voyage_editor.paste_legs():
            commands.paste()

    def copy(suffix: str) -> Action:
        keys = "Ctrl+Shift+C" if suffix == ".txt" else ""
        return Action(TEXT_FORMS[suffix], lambda: commands.output.copy(suffix), keys)

    find = partial(window.reveal, Dock.CATALOG, window.catalog.search.setFocus)
    return [
        step("&Undo", session.undo, "Ctrl+Z", back=True),
        step("&Redo", session.redo, "Ctrl+Shift+Z Ctrl+Y", back=False),
        None,
        Action(
            "&Paste legs, a slot or a design",
            paste,
            "Ctrl+V",
        ),
        Menu("&Copy the ship as", [copy(suffix) for suffix in TEXT_FORMS]),
        None,
        Action("&Find in the catalog", find, "Ctrl+F"),
    ]


def _view(window: DockedWindow) -> Items:
    session = window.session

    def switch(text: str, key: Preference) -> Action:
        is_on = partial(session.preferences.is_on, key)
        return Action(text, lambda: session.prefer(key, "" if is_on() else "yes"), checked=is_on)

    def go_to(text: str, dock: Dock, widget: Callable[[], QWidget], keys: str) -> Action:
        return Action(text, partial(window.reveal, dock, lambda: widget().setFocus()), keys)

    looks = {Theme.SYSTEM: "As the system", Theme.LIGHT: "Light", Theme.DARK: "Dark"}
    return [
        _options("&Theme", session, Preference.THEME, looks, lambda: session.preferences.theme),
        switch("&Ordinary scale (×10)", Preference.ORDINARY),
        switch("&Metric units", Preference.METRIC),
        None,
        Action("Go to the hull or map", window.focus_middle, "Ctrl+1"),
        go_to("Go to the details", Dock.DETAILS, lambda: window.details, "Ctrl+2"),
        go_to("Go to the route", Dock.ROUTE, lambda: window.route.table, "Ctrl+3"),
        go_to("Go to the library", Dock.LIBRARY, lambda: window.library.content.search, "Ctrl+L"),
        Action("Next tab", partial(window.tabs.step, 1), "Ctrl+PgDown"),
        Action("Previous tab", partial(window.tabs.step, -1), "Ctrl+PgUp"),
        None,
        *(dock.toggleViewAction() for dock in window.docks.values()),
        Action("&Reset the layout", window.reset_layout),
    ]


def _ship(window: DockedWindow) -> Items:
    commands, editor = window.commands, window.ship_editor

    def of_ship(text: str, run: Callable[[], None], keys: str = "") -> Action:
        return Action(text, run, keys, lambda: editor.document)

    return [
        Action("&Design it for me…", commands.design, "Ctrl+G"),
        of_ship("&Fill the rest…", partial(commands.design, Purpose.FILL), "Ctrl+Shift+G"),
        of_ship("Duplicate as a &variant", lambda: commands.variant(editor.design)),
        of_ship("&Repair all damage", partial(editor.change, repaired, "Repair")),
        None,
        Action("&Paste a design…", commands.paste_design),
        Action("&Compare the open ships…", commands.compare),
        Action("&House rules…", commands.house_rules),
    ]


def _voyage(window: DockedWindow) -> Items:
    def turn_to(page: str) -> None:
        window.reveal(Dock.ROUTE)
        shown = window.route.side.turn_to(page)
        (shown if shown.focusProxy() else window.route.side).setFocus()

    return [
        Action(
            "&Add a leg", partial(window.reveal, Dock.ROUTE, window.route.add_leg), "Ctrl+Return"
        ),
        Action("&Fuel rule and craft", partial(turn_to, "Fuel")),
        Action("&Odds and costs", partial(turn_to, "Odds")),
        Action("&Play", partial(turn_to, "Play"), "F5"),
        None,
        Action("&Design a ship for this voyage…", partial(window.commands.design, Purpose.VOYAGE)),
    ]


def _help(window: DockedWindow) -> Items:
    commands = window.commands
    return [Action("&Manual", commands.manual, "F1"), Action("&About Shipyard", commands.about)]
