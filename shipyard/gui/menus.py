"""The menu bar."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from shipyard.gui.dialogs.frame import Purpose
from shipyard.gui.session import Session
from shipyard.gui.widgets import action, unmarked
from shipyard.model import words
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Damage

if TYPE_CHECKING:
    from shipyard.gui.window import Window

MENUS = ("&File", "&Edit", "&View", "&Ship", "V&oyage", "&Help")
TEXT_FORMS = {".txt": "Book-style text", ".md": "Markdown", ".bbcode": "Forum code"}


def usual_paper() -> str:
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in letter else "a4"


def fill_menus(window: "Window") -> None:
    for menu, fill in zip(window.menus, (_file, _edit, _view, _ship, _voyage, _help), strict=True):
        fill(menu, window)


def _submenu(menu: QMenu, title: str) -> QMenu:
    below = QMenu(title, menu)
    menu.addMenu(below)
    return below


def _options(menu: QMenu, session: Session, key: str, usual: str, choices: dict[str, str]) -> None:
    group = QActionGroup(menu)
    for value, text in choices.items():
        option = action(menu, text, partial(session.prefer, key, value))
        option.setCheckable(True)
        option.setChecked(session.preference(key, usual) == value)
        group.addAction(option)


def _file(menu: QMenu, window: "Window") -> None:
    file_commands, commands, session = window.file_commands, window.commands, window.session
    action(menu, "&New ship", commands.new_ship, "Ctrl+N")
    action(menu, "New &voyage", commands.new_voyage, "Ctrl+Shift+N")
    action(menu, "New &map", commands.new_map)
    menu.addSeparator()
    action(menu, "&Open…", file_commands.ask_to_open, "Ctrl+O")
    recent, examples = _submenu(menu, "Open &recent"), _submenu(menu, "Open an e&xample")

    def list_files(target: QMenu, files: dict[Path, str]) -> None:
        target.clear()
        for path, text in files.items():
            action(target, unmarked(text), partial(file_commands.open, [path]))
        if not files:
            target.addAction("Nothing yet").setEnabled(False)

    def example_files() -> dict[Path, str]:
        files = sorted(
            EXAMPLES.iterdir(), key=lambda path: (path.suffix != ".voyage", path.suffix, path.name)
        )
        return {path: f"{words(path.stem.replace('-', '_'))} ({path.suffix[1:]})" for path in files}

    recent.aboutToShow.connect(
        lambda: list_files(recent, {p: str(p) for p in session.paths("recent")})
    )
    examples.aboutToShow.connect(lambda: list_files(examples, example_files()))
    action(menu, "&Import a sector or a table of places…", file_commands.ask_to_import_map)
    menu.addSeparator()
    action(menu, "&Save", file_commands.save_shown, "Ctrl+S")
    action(
        menu,
        "Save the ship or map &as…",
        lambda: file_commands.save_as(session.front),
        "Ctrl+Shift+S",
    )
    action(menu, "Save the voyage as…", lambda: file_commands.save_as(session.voyage))
    action(menu, "Save a&ll", file_commands.save_all)
    menu.addSeparator()
    action(
        menu,
        "&Export the stat block as PDF…",
        lambda: commands.output.export("ship", ".pdf"),
        "Ctrl+E",
    )
    _exports(_submenu(menu, "Expor&t"), window)
    printing = _submenu(menu, "&Print")
    action(printing, "Stat block…", lambda: commands.output.preview("ship"), "Ctrl+P")
    action(printing, "Play sheet…", lambda: commands.output.preview("ship", play_sheet=True))
    action(printing, "Fleet book of the open ships…", lambda: commands.output.preview("fleet"))
    action(printing, "Voyage brief…", lambda: commands.output.preview("voyage"))
    action(
        printing,
        "Voyage brief for players…",
        lambda: commands.output.preview("voyage", players=True),
    )
    _options(
        _submenu(menu, "Paper si&ze"),
        session,
        "paper",
        usual_paper(),
        {"a4": "A4", "letter": "Letter"},
    )
    menu.addSeparator()
    action(menu, "&Close", lambda: file_commands.close(session.active), "Ctrl+W")
    action(menu, "&Quit", window.close, "Ctrl+Q")


def _exports(menu: QMenu, window: "Window") -> None:
    def offer(text: str, what: str, suffix: str, **options: bool) -> None:
        action(menu, f"{text}…", lambda: window.commands.output.export(what, suffix, **options))

    offer("Play sheet (PDF)", "ship", ".pdf", play_sheet=True)
    for suffix, text in {
        **TEXT_FORMS,
        ".html": "Web page",
        ".gcs": "GCS or Foundry VTT sheet",
    }.items():
        offer(text, "ship", suffix)
    menu.addSeparator()
    offer("Fleet book of the open ships (PDF)", "fleet", ".pdf")
    offer("Stat lines of the open ships (CSV)", "fleet", ".csv")
    menu.addSeparator()
    offer("Voyage brief (PDF)", "voyage", ".pdf")
    offer("Voyage brief for players (PDF)", "voyage", ".pdf", players=True)
    offer("Voyage legs (CSV)", "voyage", ".csv")
    menu.addSeparator()
    offer("Map picture", "map", ".png")
    offer("Map picture for players", "map", ".png", players=True)


def _edit(menu: QMenu, window: "Window") -> None:
    undo, redo = (
        window.session.undo.createUndoAction(menu),
        window.session.undo.createRedoAction(menu),
    )
    undo.setShortcut(QKeySequence("Ctrl+Z"))
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])
    menu.addSeparator()
    action(menu, "&Paste a slot or a design", window.commands.paste, "Ctrl+V")
    copying = _submenu(menu, "&Copy the ship as")

    def copy(suffix: str) -> None:
        window.commands.output.copy(suffix)

    for suffix, text in TEXT_FORMS.items():
        action(copying, text, partial(copy, suffix), "Ctrl+Shift+C" if suffix == ".txt" else "")
    menu.addSeparator()
    action(
        menu,
        "&Find in the catalog",
        lambda: window.reveal("Catalog", window.catalog.search.setFocus),
        "Ctrl+F",
    )


def _view(menu: QMenu, window: "Window") -> None:
    session = window.session
    looks = {"system": "As the system", "light": "Light", "dark": "Dark"}
    _options(_submenu(menu, "&Theme"), session, "theme", "system", looks)

    def switch(key: str, text: str) -> None:
        option = action(menu, text, lambda: session.prefer(key, not session.is_on(key)))
        option.setCheckable(True)
        option.setChecked(session.is_on(key))

    switch("ordinary", "&Ordinary scale (×10)")
    switch("metric", "&Metric units")
    menu.addSeparator()
    action(
        menu,
        "Go to the hull or map",
        lambda: (
            window.hull if window.ship_editor.document else window.map.content.view
        ).setFocus(),
        "Ctrl+1",
    )
    action(
        menu,
        "Go to the details",
        lambda: window.reveal("Details", window.details.setFocus),
        "Ctrl+2",
    )
    action(
        menu,
        "Go to the route",
        lambda: window.reveal("Route", window.route.table.setFocus),
        "Ctrl+3",
    )
    action(
        menu,
        "Go to the library",
        lambda: window.reveal("Library", window.library.content.search.setFocus),
        "Ctrl+L",
    )
    action(menu, "Next tab", lambda: window.tabs.step(1), "Ctrl+PgDown")
    action(menu, "Previous tab", lambda: window.tabs.step(-1), "Ctrl+PgUp")
    menu.addSeparator()
    for dock in window.docks.values():
        menu.addAction(dock.toggleViewAction())
    action(menu, "&Reset the layout", window.reset_layout)


def _ship(menu: QMenu, window: "Window") -> None:
    commands, ship_editor = window.commands, window.ship_editor
    action(menu, "&Design it for me…", commands.design, "Ctrl+G")
    needing_a_ship = [
        action(menu, "&Fill the rest…", lambda: commands.design(Purpose.FILL), "Ctrl+Shift+G"),
        action(menu, "Duplicate as a &variant", lambda: commands.variant(ship_editor.design)),
        action(
            menu,
            "&Repair all damage",
            lambda: ship_editor.apply(ship_editor.design.edit(damage=Damage()), "Repair"),
        ),
    ]
    menu.addSeparator()
    action(menu, "&Paste a design…", commands.paste_design)
    action(menu, "&Compare the open ships…", commands.compare)
    action(menu, "&House rules…", commands.house_rules)

    def enable() -> None:
        for each in needing_a_ship:
            each.setEnabled(ship_editor.document is not None)

    window.session.shown.connect(enable)
    enable()


def _voyage(menu: QMenu, window: "Window") -> None:
    def turn_to(page: str) -> None:
        window.reveal("Route")
        shown = window.route.side.turn_to(page)
        (shown if shown.focusProxy() else window.route.side).setFocus()

    action(menu, "&Add a leg", lambda: window.reveal("Route", window.route.add_leg), "Ctrl+Return")
    action(menu, "&Fuel rule and craft", lambda: turn_to("Fuel"))
    action(menu, "&Odds and costs", lambda: turn_to("Odds"))
    action(menu, "&Play", lambda: turn_to("Play"), "F5")
    menu.addSeparator()
    action(menu, "&Design a ship for this voyage…", lambda: window.commands.design(Purpose.VOYAGE))


def _help(menu: QMenu, window: "Window") -> None:
    action(menu, "&Manual", window.commands.manual, "F1")
    action(menu, "&About Shipyard", window.commands.about)
