"""This module lists every item in the menu bar, with its shortcut and what it does."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from shipyard.gui.base_page import FocusArea
from shipyard.gui.dialogs.optimizer_modes import DesignPurpose
from shipyard.gui.menu_builder import MENU_TITLES, Menu, MenuAction
from shipyard.gui.preferences import Preference
from shipyard.gui.session import CampaignTab, PinnedPage, Session
from shipyard.gui.theme import Theme
from shipyard.gui.widgets import escape_ampersands
from shipyard.gui.window_layout import PagedWindow
from shipyard.paths import example_name, examples
from shipyard.ships.design_edits import repaired
from shipyard.stored_document import EXAMPLE_KINDS, FileType

if TYPE_CHECKING:
    from shipyard.gui.campaign.page import CampaignPage

E = TypeVar("E", bound=StrEnum)
TEXT_FORMS = {".txt": "Book-style text", ".md": "Markdown", ".bbcode": "Forum code"}
Items = list[MenuAction | Menu | QAction | None]


def menus_of(window: PagedWindow) -> list[Menu]:
    listers = (_file, _edit, _view, _ship, _voyage, _campaign, _help)
    return [Menu(title, items(window)) for title, items in zip(MENU_TITLES, listers, strict=True)]


def _options(
    title: str, session: Session, key: Preference, texts: Mapping[E, str], chosen: Callable[[], E]
) -> Menu:
    """Make a submenu in which the GM picks one value for a preference."""

    def option(value: E) -> MenuAction:
        choose = partial(session.prefer, key, value)
        return MenuAction(texts[value], choose, checked=lambda: chosen() == value)

    return Menu(title, [option(value) for value in texts], exclusive=True)


def _file(window: PagedWindow) -> Items:
    files = window.file_commands
    commands = window.commands
    session = window.session

    def recent() -> list[MenuAction]:
        paths = session.preferences.paths(Preference.RECENT)
        return [MenuAction(str(path), partial(files.open, [path])) for path in paths]

    def every_example() -> list[MenuAction]:
        return [
            MenuAction(f"{example_name(path)} ({kind})", partial(files.open, [path]))
            for kind in EXAMPLE_KINDS
            for path in examples(kind.suffix)
        ]

    def can_revert() -> bool:
        front = session.front
        return bool(front and front.source and front.modified)

    def revert_text() -> str:
        return f"Re&vert to the saved {session.front.kind if session.front else 'file'}"

    def needing_document(text: str, run: Callable[[], object], keys: str) -> MenuAction:
        return MenuAction(text, run, keys, lambda: session.front)

    def export(printing: bool) -> None:
        if not session.front and session.screen == PinnedPage.LIBRARY:
            window.library.content.commands.export(printing)
        else:
            page = window.page
            commands.output.export(printing, page.hides_secrets, page.shows_its_voyage)

    return [
        MenuAction("&New ship…", commands.new_ship, "Ctrl+N"),
        MenuAction("New &voyage…", commands.new_voyage, "Ctrl+Shift+N"),
        MenuAction("New &map…", commands.new_map),
        MenuAction("New campai&gn…", commands.new_campaign),
        MenuAction("New fig&ht", commands.new_fight, "F7"),
        None,
        MenuAction("&Open…", files.ask_to_open, "Ctrl+O"),
        Menu("Open &recent", recent),
        Menu("Open an e&xample", every_example),
        MenuAction("&Import a sector or a table of places…", files.ask_to_import_map),
        None,
        needing_document("&Save", files.save_shown, "Ctrl+S"),
        needing_document("Save &as…", lambda: files.save_as(session.front), "Ctrl+Shift+S"),
        MenuAction("Save a&ll", files.save_all),
        MenuAction(revert_text, files.revert, enabled=can_revert),
        MenuAction("Earlier versions…", files.earlier_versions),
        None,
        MenuAction("&Export…", partial(export, printing=False), "Ctrl+E"),
        MenuAction("&Print…", partial(export, printing=True), "Ctrl+P"),
        None,
        needing_document("&Close", lambda: files.close(session.front), "Ctrl+W"),
        MenuAction("&Quit", window.close, "Ctrl+Q"),
    ]


def _edit(window: PagedWindow) -> Items:
    session = window.session
    commands = window.commands

    def step(verb: str, run: Callable[[], None], keys: str, back: bool) -> MenuAction:
        def pending() -> str:
            change = session.document_focus.next_change(back)
            if change is None:
                return ""
            if change.document is not session.front and not change.cause:
                return f"{change.text} ({change.document.title})"
            return change.text

        return MenuAction(
            lambda: f"{verb} {escape_ampersands(pending())}".strip(), run, keys, pending
        )

    def paste() -> None:
        if not window.voyage_editor.paste_legs():
            commands.paste()

    def copy(suffix: str) -> MenuAction:
        keys = "Ctrl+Shift+C" if suffix == ".txt" else ""
        return MenuAction(TEXT_FORMS[suffix], lambda: commands.output.copy(suffix), keys)

    def find() -> None:
        if window.page.area(FocusArea.SEARCH) is None:
            session.show_screen(PinnedPage.LIBRARY)
        window.page.go_to(FocusArea.SEARCH)

    return [
        step("&Undo", session.undo, "Ctrl+Z", back=True),
        step("&Redo", session.redo, "Ctrl+Shift+Z Ctrl+Y", back=False),
        None,
        MenuAction("&Paste legs, a slot or a design", paste, "Ctrl+V"),
        Menu("&Copy the ship as", [copy(suffix) for suffix in TEXT_FORMS]),
        None,
        MenuAction("&Find", find, "Ctrl+F"),
    ]


def _view(window: PagedWindow) -> Items:
    session = window.session

    def switch(text: str, key: Preference, inverted: bool = False) -> MenuAction:
        is_on = partial(session.preferences.is_on, key)

        def toggle() -> None:
            session.prefer(key, "" if is_on() else "yes")

        return MenuAction(text, toggle, checked=lambda: is_on() != inverted)

    def go_to(text: str, area: FocusArea, keys: str) -> MenuAction:
        return MenuAction(text, lambda: window.page.go_to(area), keys, lambda: session.front)

    looks = {Theme.SYSTEM: "As the system", Theme.LIGHT: "Light", Theme.DARK: "Dark"}
    return [
        _options("&Theme", session, Preference.THEME, looks, lambda: session.preferences.theme),
        switch("&Ordinary scale (×10)", Preference.ORDINARY),
        switch("&Metric units", Preference.METRIC),
        None,
        MenuAction("&Home", partial(session.show_screen, PinnedPage.HOME), "Alt+Home"),
        MenuAction("&Library", partial(session.show_screen, PinnedPage.LIBRARY), "Ctrl+L"),
        MenuAction("Next tab", partial(window.tabs.step, 1), "Ctrl+PgDown Ctrl+Tab"),
        MenuAction("Previous tab", partial(window.tabs.step, -1), "Ctrl+PgUp Ctrl+Shift+Tab"),
        None,
        go_to("Go to the hull or map", FocusArea.MAIN, "Ctrl+1"),
        go_to("Go to the details", FocusArea.DETAILS, "Ctrl+2"),
        go_to("Go to the legs", FocusArea.LEGS, "Ctrl+3"),
        MenuAction(
            "Go to the deck plans",
            window.ship_page.go_to_decks,
            "Ctrl+4",
            lambda: window.ship_editor.document,
        ),
        None,
        switch("Show the &catalog", Preference.NO_CATALOG, inverted=True),
        switch("Show the ship's &details", Preference.NO_DETAILS, inverted=True),
        switch("Show the route &panel", Preference.FOLDED, inverted=True),
        MenuAction("&Reset the layout", window.reset_layout),
    ]


def _ship(window: PagedWindow) -> Items:
    commands = window.commands
    editor = window.ship_editor
    page = window.ship_page

    def needing_ship(text: str, run: Callable[[], None], keys: str = "") -> MenuAction:
        return MenuAction(text, run, keys, lambda: editor.document)

    return [
        MenuAction("&Design it for me…", commands.design, "Ctrl+G"),
        needing_ship(
            "&Fill the rest…", partial(commands.design, DesignPurpose.FILL), "Ctrl+Shift+G"
        ),
        needing_ship("Duplicate as a &variant", lambda: commands.variant(editor.document)),
        needing_ship("&Make it a variant of…", commands.choose_class),
        needing_ship("&Repair all damage", partial(editor.change, repaired, "Repair")),
        needing_ship("Dec&k plans", lambda: page.show_decks(not page.shows_decks), "F8"),
        needing_ship("Show the picture &large", page.show_picture, "F3"),
        needing_ship("&Another look", editor.another_look, "Shift+F3"),
        None,
        MenuAction("&Paste a design…", commands.paste_design),
        MenuAction("&Compare the open ships…", commands.compare),
        MenuAction("&House rules…", commands.house_rules),
    ]


def _voyage(window: PagedWindow) -> Items:
    session = window.session
    show_page = window.show_voyage_page

    def add_leg() -> None:
        if session.campaign:
            show_page()
        window.page.go_to(FocusArea.LEGS)
        window.voyage_editor.add_leg()

    def needing_voyage(text: str, run: Callable[[], object], keys: str = "") -> MenuAction:
        return MenuAction(text, run, keys, lambda: session.voyage)

    return [
        needing_voyage("&Add a leg", add_leg, "Ctrl+Return"),
        needing_voyage("&Fuel rule and craft", lambda: show_page().turn_to("Fuel")),
        needing_voyage("&Odds and costs", lambda: show_page().turn_to("Odds")),
        None,
        needing_voyage("P&lan", lambda: show_page().turn_to("Leg"), "F4"),
        needing_voyage("&Play", lambda: show_page().start_play(), "F5"),
        None,
        needing_voyage(
            "&Design a ship for it…", partial(window.commands.design, DesignPurpose.VOYAGE)
        ),
    ]


def _campaign(window: PagedWindow) -> Items:
    session = window.session

    def in_front() -> bool:
        return session.front is not None and session.front.kind == FileType.CAMPAIGN

    def pressing(
        text: str, button_of: Callable[["CampaignPage"], QAbstractButton], keys: str = ""
    ) -> MenuAction:
        """Make a menu item that presses one of the buttons on the campaign's page."""

        def is_enabled() -> bool:
            return in_front() and button_of(window.campaign_page.content).isEnabled()

        def press() -> None:
            button_of(window.campaign_page.content).click()

        return MenuAction(text, press, keys, is_enabled)

    def turn_to(section: CampaignTab) -> None:
        session.campaign_tab_wanted.emit(section)

    def end_evening() -> None:
        editor = window.campaign_page.content.editor
        editor.attempt(editor.end_evening)

    def has_lone_voyage() -> bool:
        return session.voyage is not None and session.in_campaign(session.voyage) is None

    make_campaign = partial(window.commands.new_campaign, from_voyage=True)
    return [
        pressing("&Next voyage", lambda page: page.overview.fleet.next, "Ctrl+J"),
        pressing("&Mark as flown", lambda page: page.overview.fleet.mark, "Ctrl+M"),
        pressing("Add an &event", lambda page: page.header.events, "Ctrl+K"),
        pressing("Add a &vessel…", lambda page: page.overview.fleet.add),
        pressing("&Deck plan", lambda page: page.header.decks),
        pressing("Wait a &week", lambda page: page.header.steps[7]),
        None,
        *(
            MenuAction(f"Go to the {section}", partial(turn_to, section), f"Alt+{number}", in_front)
            for number, section in enumerate(CampaignTab, 1)
        ),
        None,
        MenuAction("End &the evening", end_evening, enabled=in_front),
        MenuAction("&Recap…", lambda: window.commands.output.recap(), enabled=in_front),
        MenuAction(
            "Players' &screen",
            window.show_players_screen,
            "F6",
            lambda: in_front() or session.voyage,
        ),
        pressing("&Pack it into a zip…", lambda page: page.header.pack),
        None,
        MenuAction("Make this voyage a &campaign…", make_campaign, enabled=has_lone_voyage),
    ]


def _help(window: PagedWindow) -> Items:
    commands = window.commands
    return [
        MenuAction("&Manual", commands.manual, "F1"),
        MenuAction("&About Shipyard", commands.about),
    ]
