"""This module keeps what the window remembers between runs.

The file may have been edited by hand, so nothing in it is trusted.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QLocale, QObject, QSettings

from shipyard.base_model import slug
from shipyard.files.safe_file_io import file_stem
from shipyard.gui.theme import Theme
from shipyard.paths import user_folder
from shipyard.reports.report_model import Paper
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.stored_document import FileType

# The travel rules load only when a game is asked for, so that a ship can be shown sooner.
if TYPE_CHECKING:
    from shipyard.travel.game_presets import Game
    from shipyard.workspace.library.scanning import LibrarySources

E = TypeVar("E", bound=StrEnum)
ON_LETTER = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class Preference(StrEnum):
    """A Preference is the key under which the window remembers one thing between runs."""

    OPEN = auto()  # the files that are open
    IN_FRONT = auto()  # the files of the document in front and of its voyage
    RECENT = auto()
    LIBRARY = auto()  # the folders that the library lists
    SHIPS = auto()  # every ship file that the GM has saved or opened
    FORGOTTEN = auto()  # the ship files that the library leaves out
    FLEET = auto()  # how many there are of each design in the library, where that is not one
    LIBRARY_VIEW = auto()
    LIBRARY_ORDER = auto()
    FOLDER = auto()  # where the file dialogs start
    GEOMETRY = auto()
    NO_CATALOG = auto()
    NO_DETAILS = auto()
    FOLDED = auto()  # whether the route panel is folded away
    THEME = auto()
    PAPER = auto()
    SETTING = auto()
    FUEL_RULE = auto()
    NAVIGATION = auto()
    ORDINARY = auto()  # whether hit points, armor and damage are shown ×10
    METRIC = auto()


class Preferences(QSettings):
    """This class reads and writes the GM's preferences, in an INI file in the user's folder."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat, parent)

    def text(self, key: Preference, usual: str = "") -> str:
        return str(self.value(key, usual)).replace("\0", "")

    def is_on(self, key: Preference) -> bool:
        return slug(self.text(key)) == "yes"

    def paths(self, key: Preference) -> list[Path]:
        return [Path(line) for line in self.text(key).split("\n") if line]

    def choice(self, key: Preference, usual: E) -> E:
        """Return the enum member that is stored under a key, or `usual` if no valid one is."""
        stored = slug(self.text(key))
        for member in type(usual):
            if member == stored:
                return member
        return usual

    @property
    def known_ships(self) -> list[Path]:
        """These are all the ship files that the GM has saved or opened, the latest first.

        Until the preferences hold such a list, the recent files stand in for it.
        """
        if self.contains(Preference.SHIPS):
            return self.paths(Preference.SHIPS)
        recent = self.paths(Preference.RECENT)
        return [path for path in recent if path.suffix.lower() == FileType.SHIP.suffix]

    @property
    def library_sources(self) -> "LibrarySources":
        from shipyard.workspace.library.scanning import LibrarySources

        folders, forgotten = self.paths(Preference.LIBRARY), self.paths(Preference.FORGOTTEN)
        return LibrarySources(self.known_ships, folders, forgotten)

    def put(self, key: Preference, value: str | Iterable[Path]) -> None:
        """Store a text or a list of paths under a key."""
        if isinstance(value, str):
            self.setValue(key, str(value))  # as plain text, even if it is an enum's member
        else:
            self.setValue(key, "\n".join(map(str, value)))

    @property
    def game(self) -> "Game":
        """This is the game, meaning the fuel and navigation rules, that the GM chose last."""
        from shipyard.travel.fuel.registry import FUEL_RULES
        from shipyard.travel.game_presets import game_for
        from shipyard.travel.leg import NAVIGATION_RULES

        fuel = self.text(Preference.FUEL_RULE)
        navigation = self.text(Preference.NAVIGATION)
        return game_for(FUEL_RULES.get(fuel), NAVIGATION_RULES.get(navigation))

    @property
    def has_game(self) -> bool:
        return self.contains(Preference.FUEL_RULE)

    def keep_game(self, game: "Game") -> None:
        self.put(Preference.FUEL_RULE, game.fuel.key if game.fuel else "")
        self.put(Preference.NAVIGATION, game.navigation.key if game.navigation else "")

    @property
    def paper(self) -> Paper:
        usual = Paper.LETTER if QLocale.system().territory() in ON_LETTER else Paper.A4
        return self.choice(Preference.PAPER, usual)

    @property
    def theme(self) -> Theme:
        return self.choice(Preference.THEME, Theme.SYSTEM)

    @property
    def scale(self) -> DisplayUnits:
        return DisplayUnits(self.is_on(Preference.ORDINARY), self.is_on(Preference.METRIC))

    @property
    def folder(self) -> Path:
        return Path(self.text(Preference.FOLDER) or Path.home())

    def suggestion(self, name: str, suffix: str) -> Path:
        """Suggest a path, in the folder last used, for saving something with this name."""
        return self.folder / (file_stem(name) + suffix)
