"""What the window remembers. The file may have been edited, so nothing in it is trusted."""

from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLocale, QObject, QSettings

from shipyard.files.disk import file_stem
from shipyard.gui.theme import Theme
from shipyard.model import slug
from shipyard.paths import user_folder
from shipyard.reports.blocks import Paper
from shipyard.ships.describe import Scale
from shipyard.ships.entries import VOLUMES
from shipyard.travel.fuel.table import FUEL_RULES
from shipyard.travel.games import Game, game_for
from shipyard.travel.leg import NAVIGATION_RULES

E = TypeVar("E", bound=StrEnum)
ON_LETTER = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class Preference(StrEnum):
    OPEN = auto()
    IN_FRONT = auto()
    RECENT = auto()
    LIBRARY = auto()  # its folders
    SHIPS = auto()  # every one that the GM has saved or opened
    FORGOTTEN = auto()
    LIBRARY_VIEW = auto()
    LIBRARY_ORDER = auto()
    FOLDER = auto()
    GEOMETRY = auto()
    NO_CATALOG = auto()
    NO_DETAILS = auto()
    FOLDED = auto()  # the route panel
    THEME = auto()
    PAPER = auto()
    SETTING = auto()
    FUEL_RULE = auto()
    NAVIGATION = auto()
    ORDINARY = auto()
    METRIC = auto()
    VOLUMES = auto()  # the supplements that are ticked


class Preferences(QSettings):
    def __init__(self, parent: QObject) -> None:
        super().__init__(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat, parent)

    def text(self, key: Preference, usual: str = "") -> str:
        return str(self.value(key, usual)).replace("\0", "")

    def is_on(self, key: Preference) -> bool:
        return slug(self.text(key)) == "yes"

    def paths(self, key: Preference) -> list[Path]:
        return [Path(line) for line in self.text(key).split("\n") if line]

    def choice(self, key: Preference, usual: E) -> E:
        return next((each for each in type(usual) if each == slug(self.text(key))), usual)

    def put(self, key: Preference, value: str | Iterable[Path]) -> None:
        self.setValue(key, str(value) if isinstance(value, str) else "\n".join(map(str, value)))

    @property
    def game(self) -> Game:
        """Gives the one that the GM chose last."""
        fuel, navigation = self.text(Preference.FUEL_RULE), self.text(Preference.NAVIGATION)
        return game_for(FUEL_RULES.get(fuel), NAVIGATION_RULES.get(navigation))

    @property
    def has_game(self) -> bool:
        return self.contains(Preference.FUEL_RULE)

    def keep_game(self, game: Game) -> None:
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
    def volumes(self) -> frozenset[int]:
        return frozenset(n for n in VOLUMES if str(n) in self.text(Preference.VOLUMES).split())

    @property
    def scale(self) -> Scale:
        return Scale(self.is_on(Preference.ORDINARY), self.is_on(Preference.METRIC))

    @property
    def folder(self) -> Path:
        return Path(self.text(Preference.FOLDER) or Path.home())

    def suggestion(self, name: str, suffix: str) -> Path:
        """Where to save something of this name."""
        return self.folder / (file_stem(name) + suffix)
