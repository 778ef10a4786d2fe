"""The table of everything in the menu bar."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from shipyard.gui.dialogs.purpose import Purpose
from shipyard.gui.menus import MENU_TITLES, Action, Menu
from shipyard.gui.page import Area
from shipyard.gui.pages import PagedWindow
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Screen, Section, Session
from shipyard.gui.theme import Theme
from shipyard.gui.widgets import unmarked
from shipyard.model import slug, words
from shipyard.paths import examples
from shipyard.ships.edits import repaired
from shipyard.stored import EXAMPLE_KINDS, FileType
from shipyard.workspace.documents import AnyDocument

if TYPE_CHECKING:
    from shipyard.gui.campaign.page import CampaignPage

E = TypeVar("E", bound=StrEnum)
TEXT_FORMS = {".txt": "Book-style text", ".md": "Markdown", ".bbcode": "Forum code"}
Items = list[Action | Menu | QAction | None]


def menus_of(window: PagedWindow) -> list[Menu]:
    tables = (_file, _edit, _view, _ship, _voyage, _campaign, _help)
    return [Menu(title, table(window)) for title, table in zip(MENU_TITLES, tables, strict=True)]


def _options(
    title: str, session: Session, key: Preference, texts: Mapping[E, str], chosen: Callable[[], E]
) -> Menu:
    def option(value: E) -> Action:
        choose = partial(session.prefer, key, value)
        return Action(texts[value], choose, checked=lambda: chosen() == value)

    return Menu(title, [option(value) for value in texts], exclusive=True)


def _file(window: PagedWindow) -> Items:
    files, commands, session = window.file_commands, window.commands, window.session

    def recent() -> list[Action]:
        paths = session.preferences.paths(Preference.RECENT)
        return [Action(str(path), partial(files.open, [path])) for path in paths]

    def every_example() -> list[Action]:
        paths = [path for kind in EXAMPLE_KINDS for path in examples(kind.suffix)]
        names = (f"{words(slug(path.stem))} ({FileType.of(path)})" for path in paths)
        return [Action(n, partial(files.open, [p])) for n, p in zip(names, paths, strict=True)]

    def revertible() -> AnyDocument | None:
        front = session.front
        return front if front and front.source and front.modified else None

    def revert_text() -> str:
        return f"Re&vert to the saved {session.front.kind if session.front else 'file'}"

    def of_page(text: str, run: Callable[[], object], keys: str) -> Action:
        return Action(text, run, keys, lambda: session.front)

    def export(printing: bool) -> None:
        if not session.front and session.screen == Screen.LIBRARY:
            window.library.content.commands.export(printing)
        else:
            page = window.page
            commands.output.export(printing, page.hides_secrets, page.shows_its_voyage)

    return [
        Action("&New ship…", commands.new_ship, "Ctrl+N"),
        Action("New &voyage…", commands.new_voyage, "Ctrl+Shift+N"),
        Action("New &map…", commands.new_map),
        Action("New campai&gn…", commands.new_campaign),
        Action("New fig&ht", commands.new_fight, "F7"),
        None,
        Action("&Open…", files.ask_to_open, "Ctrl+O"),
        Menu("Open &recent", recent),
        Menu("Open an e&xample", every_example),
        Action("&Import a sector or a table of places…", files.ask_to_import_map),
        None,
        of_page("&Save", files.save_shown, "Ctrl+S"),
        of_page("Save &as…", lambda: files.save_as(session.front), "Ctrl+Shift+S"),
        Action("Save a&ll", files.save_all),
        Action(revert_text, files.revert, enabled=revertible),
        Action("Earlier versions…", files.earlier_versions),
        None,
        Action("&Export…", partial(export, False), "Ctrl+E"),
        Action("&Print…", partial(export, True), "Ctrl+P"),
        None,
        of_page("&Close", lambda: files.close(session.front), "Ctrl+W"),
        Action("&Quit", window.close, "Ctrl+Q"),
    ]


def _edit(window: PagedWindow) -> Items:
    session, commands = window.session, window.commands

    def step(verb: str, run: Callable[[], None], keys: str, back: bool) -> Action:
        def pending() -> str:
            change = session.viewpoint.next_change(back)
            if change and change.document is not session.front and not change.cause:
                return f"{change.text} ({change.document.title})"
            return change.text if change else ""

        return Action(lambda: f"{verb} {unmarked(pending())}".strip(), run, keys, pending)

    def paste() -> None:
        if not window.voyage_editor.paste_legs():
            commands.paste()

    def copy(suffix: str) -> Action:
        keys = "Ctrl+Shift+C" if suffix == ".txt" else ""
        return Action(TEXT_FORMS[suffix], lambda: commands.output.copy(suffix), keys)

    def find() -> None:
        if window.page.area(Area.SEARCH) is None:
            session.show_screen(Screen.LIBRARY)
        window.page.go_to(Area.SEARCH)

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
        Action("&Find", find, "Ctrl+F"),
    ]


def _view(window: PagedWindow) -> Items:
    session = window.session

    def switch(text: str, key: Preference, inverted: bool = False) -> Action:
        is_on = partial(session.preferences.is_on, key)
        return Action(
            text,
            lambda: session.prefer(key, "" if is_on() else "yes"),
            checked=lambda: is_on() != inverted,
        )

    def go_to(text: str, area: Area, keys: str) -> Action:
        return Action(text, lambda: window.page.go_to(area), keys, lambda: session.front)

    looks = {Theme.SYSTEM: "As the system", Theme.LIGHT: "Light", Theme.DARK: "Dark"}
    return [
        _options("&Theme", session, Preference.THEME, looks, lambda: session.preferences.theme),
        switch("&Ordinary scale (×10)", Preference.ORDINARY),
        switch("&Metric units", Preference.METRIC),
        None,
        Action("&Home", partial(session.show_screen, Screen.HOME), "Alt+Home"),
        Action("&Library", partial(session.show_screen, Screen.LIBRARY), "Ctrl+L"),
        Action("Next tab", partial(window.tabs.step, 1), "Ctrl+PgDown Ctrl+Tab"),
        Action("Previous tab", partial(window.tabs.step, -1), "Ctrl+PgUp Ctrl+Shift+Tab"),
        None,
        go_to("Go to the hull or map", Area.MAIN, "Ctrl+1"),
        go_to("Go to the details", Area.DETAILS, "Ctrl+2"),
        go_to("Go to the legs", Area.LEGS, "Ctrl+3"),
        None,
        switch("Show the &catalog", Preference.NO_CATALOG, inverted=True),
        switch("Show the ship's &details", Preference.NO_DETAILS, inverted=True),
        switch("Show the route &panel", Preference.FOLDED, inverted=True),
        Action("&Reset the layout", window.reset_layout),
    ]


def _ship(window: PagedWindow) -> Items:
    commands, editor = window.commands, window.ship_editor

    def of_ship(text: str, run: Callable[[], None], keys: str = "") -> Action:
        return Action(text, run, keys, lambda: editor.document)

    return [
        Action("&Design it for me…", commands.design, "Ctrl+G"),
        of_ship("&Fill the rest…", partial(commands.design, Purpose.FILL), "Ctrl+Shift+G"),
        of_ship("Duplicate as a &variant", lambda: commands.variant(editor.design)),
        of_ship("&Repair all damage", partial(editor.change, repaired, "Repair")),
        of_ship("Show the picture &large", window.ship_page.show_picture, "F3"),
        of_ship("&Another look", editor.another_look, "Shift+F3"),
        None,
        Action("&Paste a design…", commands.paste_design),
        Action("&Compare the open ships…", commands.compare),
        Action("&House rules…", commands.house_rules),
    ]


def _voyage(window: PagedWindow) -> Items:
    session = window.session

    page = window.show_voyage_page

    def add_leg() -> None:
        if session.campaign:
            page()
        window.page.go_to(Area.LEGS)
        window.voyage_editor.add_leg()

    def of_voyage(text: str, run: Callable[[], object], keys: str = "") -> Action:
        return Action(text, run, keys, lambda: session.voyage)

    return [
        of_voyage("&Add a leg", add_leg, "Ctrl+Return"),
        of_voyage("&Fuel rule and craft", lambda: page().turn_to("Fuel")),
        of_voyage("&Odds and costs", lambda: page().turn_to("Odds")),
        None,
        of_voyage("P&lan", lambda: page().turn_to("Leg"), "F4"),
        of_voyage("&Play", lambda: page().start_play(), "F5"),
        None,
        of_voyage("&Design a ship for it…", partial(window.commands.design, Purpose.VOYAGE)),
    ]


def _campaign(window: PagedWindow) -> Items:
    session = window.session

    def in_front() -> bool:
        return session.front is not None and session.front.kind == FileType.CAMPAIGN

    def of_page(
        text: str, part: Callable[["CampaignPage"], QAbstractButton], keys: str = ""
    ) -> Action:
        """It presses one of the page's own buttons."""

        def can() -> bool:
            return in_front() and part(window.campaign_page.content).isEnabled()

        return Action(text, lambda: part(window.campaign_page.content).click(), keys, can)

    def turn_to(section: Section) -> None:
        session.wanted.emit(section)

    def end_evening() -> None:
        editor = window.campaign_page.content.editor
        editor.attempt(editor.end_evening)

    def is_alone() -> bool:
        return session.voyage is not None and session.in_campaign(session.voyage) is None

    turn = partial(window.commands.new_campaign, from_voyage=True)
    return [
        of_page("&Next voyage", lambda page: page.overview.fleet.next, "Ctrl+J"),
        of_page("&Mark as flown", lambda page: page.overview.fleet.mark, "Ctrl+M"),
        of_page("Add an &event", lambda page: page.header.events, "Ctrl+K"),
        of_page("Add a &vessel…", lambda page: page.overview.fleet.add),
        of_page("Wait a &week", lambda page: page.header.steps[7]),
        None,
        *(
            Action(f"Go to the {each}", partial(turn_to, each), f"Alt+{n}", in_front)
            for n, each in enumerate(Section, 1)
        ),
        None,
        Action("End &the evening", end_evening, enabled=in_front),
        Action("&Recap…", lambda: window.commands.output.recap(), enabled=in_front),
        Action(
            "Players' &screen",
            window.show_players_screen,
            "F6",
            lambda: in_front() or session.voyage,
        ),
        of_page("&Pack it into a zip…", lambda page: page.header.pack),
        None,
        Action("Make this voyage a &campaign…", turn, enabled=is_alone),
    ]


def _help(window: PagedWindow) -> Items:
    commands = window.commands
    return [Action("&Manual", commands.manual, "F1"), Action("&About Shipyard", commands.about)]
