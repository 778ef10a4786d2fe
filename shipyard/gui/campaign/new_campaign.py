"""This dialog starts a campaign that is ready to trade, with its map, game and first vessel."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from shipyard.base_model import unknown
from shipyard.campaign.campaign import UNNAMED, Campaign
from shipyard.campaign.freezing_past_results import settled
from shipyard.campaign.next_voyage import with_voyage_added
from shipyard.campaign.port_preparation import new_seed
from shipyard.campaign.starting_port import (
    can_travel_on,
    good_start,
    starting_purse,
)
from shipyard.errors import RefusedError
from shipyard.form_fields import (
    Choice,
    ControlKind,
    FormBinding,
    FormField,
    button_field,
    heading,
    remark,
)
from shipyard.gui.campaign.new_campaign_and_vessel import (
    CALENDARS,
    NewCampaignAnswers,
    Offer,
    VesselDialog,
    link_to,
)
from shipyard.gui.entries.form_dialog_base import money_field
from shipyard.gui.session import CampaignTab, Session
from shipyard.maps.edits import game_on
from shipyard.maps.map_model import Chart
from shipyard.ships.design import Design
from shipyard.stored_document import FileType
from shipyard.travel.game_presets import GAMES, GAMES_BY_KEY, Game
from shipyard.travel.voyage import Voyage
from shipyard.units import in_currency
from shipyard.workspace.campaign_open_save import new_vessels
from shipyard.workspace.documents import Document


class NewCampaignDialog(VesselDialog):
    """This dialog starts a campaign with its first vessel, and with a voyage if it is given one."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        voyage: Document[Voyage] | None,
        import_map: Callable[[QWidget], object],
    ) -> None:
        super().__init__(parent, session, "Make it a campaign" if voyage else "New campaign")
        self.voyage = voyage
        self.import_map = import_map
        self.seed = new_seed()
        self.maps: list[Offer] = [(None, "No map"), *session.on_offer(FileType.MAP)]
        self._start: tuple[object, str] = None, ""  # a good port, and what it was chosen for
        if voyage and voyage.value.date:
            self.draft = self.draft.edit(start=voyage.value.date)
        if session.document_focus.recent(FileType.MAP):
            self.draft = self.draft.edit(map=1)

    @property
    def ship(self) -> Design | None:
        if self.voyage is None:
            return super().ship
        return self.session.workspace.whole(self.voyage.value.ship, Design)

    @property
    def chart(self) -> Chart | None:
        return self.value_of(self.maps[self.draft.map], FileType.MAP, Chart)

    @property
    def game(self) -> Game:
        """This is the game that the GM chose, or else the usual one for the map."""
        usual = self.session.preferences.game
        if self.draft.game is None:
            return game_on(self.chart, usual)
        return GAMES_BY_KEY.get(self.draft.game, usual)

    def _good_start(self) -> str:
        chart = self.chart
        chosen_for = (self.maps[self.draft.map], self.draft.design, self.game)
        if self._start[0] != chosen_for:
            place = good_start(chart, self.seed, self.ship, self.game) if chart else ""
            self._start = chosen_for, place
        return self._start[1]

    def fields(self, form: FormBinding[NewCampaignAnswers]) -> Iterator[FormField]:
        yield form.text(lambda draft: draft.name, "Name", UNNAMED)
        if not self.voyage:
            yield from self._map_and_game_fields(form)
        yield form.text(lambda draft: draft.start, "Starts on")
        yield remark("calendars", CALENDARS)
        yield form.text(lambda draft: draft.currency, "Currency symbol")
        yield heading("The first vessel")
        if self.voyage:
            yield next(self.vessel_fields(form))
            yield remark("voyage", f"A copy of {self.voyage.title} becomes its first voyage.")
        else:
            yield from self.vessel_fields(form)
            yield remark("grounded", self._why_grounded(), ControlKind.WARNING)
            places = [place.name for place in self.chart.place] if self.chart else []
            start = form.text(lambda draft: draft.place, "Starts at", self._good_start())
            yield start.suggesting(places)
        currency = self.draft.currency
        yield from self.financing_fields(form, currency)
        purse = in_currency(starting_purse(self.ship), currency)
        if self.ship:
            purse += ", enough to start trading"
        yield money_field(form, lambda draft: draft.balance, "In the purse", currency, purse)

    def _map_and_game_fields(self, form: FormBinding[NewCampaignAnswers]) -> Iterator[FormField]:
        yield form.choice(lambda draft: draft.map, "Map", enumerate(n for _, n in self.maps))
        yield button_field("import", "Import a sector or a table of places…", self._import)
        games: list[Choice[str | None]] = [(game.key, game.title) for game in GAMES]
        if self.session.preferences.game not in GAMES:
            games.append(("", "The mix that you last chose"))
        yield replace(form.choice(lambda draft: draft.game, "Game", games), value=self.game.key)
        yield remark("about", self.game.about)

    def _why_grounded(self) -> str:
        ship, chart = self.ship, self.chart
        if ship and chart and not can_travel_on(chart, ship, self.game):
            return "That design cannot travel on this map. Choose one that can, to go anywhere."
        return ""

    def _import(self) -> None:
        """Import a map, and choose it once it is open, which for a table is after a dialog."""
        self.session.documents_changed.connect(
            self._offer_new_map, Qt.ConnectionType.UniqueConnection
        )
        self.import_map(self)

    def _offer_new_map(self) -> None:
        front = self.session.front
        if front and front.kind == FileType.MAP and all(front is not m for m, _ in self.maps):
            self.maps.append((front, self.session.workspace.title_of(front)))
            self.change(lambda draft: draft.edit(map=len(self.maps) - 1, place=""))

    def finish(self) -> None:
        draft, session, workspace = self.draft, self.session, self.session.workspace
        campaign = Campaign(
            name=draft.name or UNNAMED,
            start=draft.start,
            balance=starting_purse(self.ship) if draft.balance is None else draft.balance,
            currency=draft.currency,
            seed=self.seed,
        )
        if self.voyage:
            design, chart = self.voyage.value.ship, self.voyage.value.map
        else:
            design = link_to(session, self.designs[draft.design], FileType.SHIP)
            chart = link_to(session, self.maps[draft.map], FileType.MAP)
            campaign = campaign.edit(game=self.game.key)
        empty = session.state_of(Document(campaign))
        vessel = self.vessel(design)
        if not (self.voyage or vessel.place):
            vessel = vessel.edit(place=self._good_start())
        campaign = campaign.edit(map=chart, vessel=new_vessels(workspace, empty, vessel))
        state = self.with_financing(session.state_of(Document(campaign)), 0)
        if self.chart and self.chart.place and draft.place and not state.places.has(draft.place):
            names = (place.name for place in self.chart.place)
            raise RefusedError(unknown("place", draft.place, names))
        if self.voyage:
            state = with_voyage_added(state, 0, self.voyage.value)
        else:
            session.preferences.keep_game(self.game)
        session.add(settled(state).campaign)
        if not self.voyage:
            session.campaign_tab_wanted.emit(CampaignTab.PORT)
