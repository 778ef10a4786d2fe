"""The forms in which some documents can leave, each with a line that tells a GM what it is."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from shipyard.maps.chart import Chart
from shipyard.reports.export import FORMATS, Item, Logbook, Trip, name_of
from shipyard.ships.setting import Setting


class Sheet(Enum):
    PLAY = auto()
    FIGHT = auto()
    RECAP = auto()


class Form(NamedTuple):
    name: str
    suffix: str
    about: str
    sheet: Sheet | None = None

    @property
    def title(self) -> str:
        return self.name if self.is_text else f"{self.name} ({self.suffix[1:].upper()})"

    @property
    def is_paged(self) -> bool:
        return self.suffix == ".pdf"

    @property
    def is_picture(self) -> bool:
        return self.suffix in (".png", ".svg")

    @property
    def is_text(self) -> bool:
        return not self.is_paged and not self.is_picture


def _plain(suffix: str, about: str) -> Form:
    return Form(FORMATS[suffix], suffix, about)


STAT_BLOCK = Form("Stat block", ".pdf", "The picture, tables and figures, with boxes for damage.")
FLEET_BOOK = Form("Fleet book", ".pdf", "A cover, the contents, and every ship's stat block.")
PLAY_SHEET = Form(
    "Play sheet", ".pdf", "For a pencil: damage, shots, power, fuel and crew.", Sheet.PLAY
)
FIGHT_SHEET = Form(
    "Fight sheet", ".pdf", "Numbered copies of a ship, each with its own boxes.", Sheet.FIGHT
)
BRIEF = Form("Voyage brief", ".pdf", "The verdict and the map, then the fuel, legs and odds.")
PORTRAIT = Form("Picture", ".svg", "The ship as a drawing that stays sharp at any size.")
TOKEN = Form("Token", ".png", "The ship on a clear background, for a virtual tabletop.")
MAP = Form("Map picture", ".png", "The whole map as a picture.")
ROUTE_MAP = MAP._replace(about="The map, with the voyage's route on it.")
GCS = _plain(".gcs", "A sheet for GCS, or for Foundry VTT's GURPS system.")
IN_WORDS = (
    _plain(".txt", "Plain text, for a message or a note."),
    _plain(".md", "For a wiki, a chat or a notebook."),
    _plain(".bbcode", "BBCode, for a forum post."),
    _plain(".html", "One file that any browser opens."),
)
SHIP_ROWS = _plain(".csv", "A row of figures for each ship.")
JOURNAL = Form("Journal", ".pdf", "The log, day by day, and then the ledger.")
RECAP = Form(
    "Recap",
    ".pdf",
    "The last evening on one page: the route, the log and how things stand.",
    Sheet.RECAP,
)
HANDOUT = Form("Handout", ".pdf", "Each house rule, beside what the book says.")
LEDGER_ROWS = Form(
    "Ledger as a spreadsheet", ".csv", "A row for each payment, with the balance after it."
)
LEG_ROWS = _plain(".csv", "A row for each leg.")


def forms_for(items: Sequence[Item]) -> list[Form]:
    """For one document of any kind, or for several ships."""
    first = items[0]
    if len(items) > 1:
        return [FLEET_BOOK, PLAY_SHEET, FIGHT_SHEET, *IN_WORDS, SHIP_ROWS]
    if isinstance(first, Trip):
        return [BRIEF, *([ROUTE_MAP] if first.chart else []), *IN_WORDS, LEG_ROWS]
    if isinstance(first, Logbook):
        return [JOURNAL, RECAP, *IN_WORDS, LEDGER_ROWS]
    if isinstance(first, Setting):
        return [HANDOUT, *IN_WORDS]
    if isinstance(first, Chart):
        return [MAP]
    return [STAT_BLOCK, PLAY_SHEET, FIGHT_SHEET, PORTRAIT, TOKEN, *IN_WORDS, SHIP_ROWS, GCS]


def file_name(items: Sequence[Item], form: Form, players: bool) -> str:
    """The players' file is named apart, however long the document's name."""
    words = ["Fleet" if len(items) > 1 else name_of(items[0])[:50]]
    if form.sheet:
        words.append(form.name.lower())
    if players:
        words.append("for players")
    return " ".join(words)
