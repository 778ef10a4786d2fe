"""This module has the dialog that starts a new voyage."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import RefusedError
from shipyard.gui.dialogs.new_ship_and_map import NewDialog, RadioAnswer, RadioQuestion
from shipyard.gui.inputs import DropDown, LineEdit
from shipyard.gui.legs.base_voyage_form import FUEL_CHOICES, NAVIGATION_CHOICES
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, label, row, widget_with
from shipyard.maps.edits import game_on
from shipyard.maps.map_model import Chart
from shipyard.nested_field_access import with_value
from shipyard.ships.design import Design
from shipyard.stored_document import FileType, Link
from shipyard.travel.game_presets import ABOUT_MIX, GAMES, MIX, Game, game_for
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument, Document

ABOUT_TOP_SPEED = "No GURPS design gives it. At 100, a ship crosses an AU in 100 hours."


class NewVoyageDialog(NewDialog):
    """This dialog asks for a new voyage's ship and map.

    Until the GM has chosen them once, it also asks which game's travel rules to use.
    """

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "New voyage", (40, 8))
        ships = [*session.on_offer(FileType.SHIP), (None, "No ship: I will type its figures")]
        self.ship = DropDown[AnyDocument | Path | None]("The ship that flies it", ships)
        maps = [(None, "No map"), *session.on_offer(FileType.MAP)]
        self.map = DropDown[AnyDocument | Path | None]("Its map", maps)
        if session.front and session.front.kind == FileType.MAP:
            self.map.show_value(session.front)
        answers = [RadioAnswer(game.title, game.title, game.about) for game in GAMES]
        self.games = RadioQuestion(
            "Which game do you play?", [*answers, RadioAnswer(MIX, MIX, ABOUT_MIX)], GAMES[0].title
        )
        self.fuel = DropDown("How fuel is counted", FUEL_CHOICES)
        self.navigation = DropDown("The navigator's roll", NAVIGATION_CHOICES)
        self.mix = widget_with(
            row(label("Fuel"), (self.fuel, 1), label("Navigation"), (self.navigation, 1))
        )
        self.last_game = label()
        self.another = button("Another game…", self._list_games)
        self.kept = widget_with(row((self.last_game, 1), self.another))
        self.top_speed = LineEdit(placeholderText="such as 100")
        self.top_speed.setAccessibleName("The ship's Top Speed")
        self.verse = widget_with(
            row(label("Top Speed"), (self.top_speed, 1), label(ABOUT_TOP_SPEED, "muted"))
        )
        where = row(label("Flown by"), (self.ship, 1), label("On the map"), (self.map, 1))
        parts = where, self.kept, self.games, self.mix, self.verse, None
        self.offer(column(*parts, spacing=10), "Start the voyage")
        self.kept.setVisible(self.preferences.has_game)
        self.games.setVisible(not self.preferences.has_game)
        self._show_game(self.preferences.game)
        self._offer_its_game()
        self.map.chosen.connect(self._offer_its_game)
        for signal in (self.games.answered, self.navigation.chosen, self.fuel.chosen):
            signal.connect(self._ask_what_it_needs)
        self.ship.setFocus()

    @property
    def game(self) -> Game:
        for game in GAMES:
            if game.title == self.games.value:
                return game
        return game_for(self.fuel.value, self.navigation.value)

    def _show_game(self, game: Game) -> None:
        self.fuel.show_value(game.fuel)
        self.navigation.show_value(game.navigation)
        self.games.buttons[game.title].setChecked(True)
        self._ask_what_it_needs()

    def _list_games(self) -> None:
        self.kept.hide()
        self.games.show()
        self.games.take_focus()
        self._ask_what_it_needs()

    def _offer_its_game(self) -> None:
        chosen = self.map.value
        chart = chosen.holding(Chart) if isinstance(chosen, Document) else None
        self._show_game(game_on(chart.value if chart else None, self.game))

    def _ask_what_it_needs(self) -> None:
        self.last_game.setText(f"Game: {self.games.value}")
        self.mix.setVisible(self.games.value == MIX)
        self.verse.setVisible(self.game.navigation is Verse)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _link(self, chosen: AnyDocument | Path | None, kind: FileType) -> Link:
        document = self.session.workspace.load(chosen) if isinstance(chosen, Path) else chosen
        return document.link if document else Link(kind)

    def _with_top_speed(self, voyage: Voyage) -> Voyage:
        ship = self.session.workspace.target(voyage.ship, Design)
        typed = self.top_speed.text()
        if typed.strip():
            try:
                return with_value(voyage, lambda each: each.fuel.top_speed, typed)
            except REFUSALS as error:
                raise RefusedError(f"Top Speed: {explain(error, placed=False)}") from error
        if ship and ship.value.travel.top_speed:
            return voyage
        self.top_speed.setFocus()
        raise RefusedError("Type the ship's Top Speed, which sets the time of each trip.")

    def start(self) -> None:
        """Create the voyage that the dialog describes, and show it.

        It appears in the panel under the current ship or map if it uses no other ship or map, and
        otherwise on a page of its own.
        """
        session, game = self.session, self.game
        try:
            ship = self._link(self.ship.value, FileType.SHIP)
            chart = self._link(self.map.value, FileType.MAP)
        finally:
            session.catch_up()
        voyage = game.new_voyage().edit(ship=ship, map=chart)
        if game.navigation is Verse:
            voyage = self._with_top_speed(voyage)
        document = session.workspace.add(voyage, pristine=True)
        if self.map.value in (None, session.front):
            session.show_voyage(document)
        else:
            session.show(document)
        self.preferences.keep_game(game)
