"""This module asks for a vessel, either for a new campaign or to add to one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeVar

from PySide6.QtWidgets import QWidget

from shipyard.base_model import Model, Name
from shipyard.campaign.campaign import MOST_VESSELS, Campaign, Vessel, VesselOwner
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.running_costs import (
    FINANCING_NAMES,
    Financing,
    monthly_cost_text,
    with_running_costs,
)
from shipyard.campaign.state import CampaignState
from shipyard.dates import Date
from shipyard.errors import InputError, RefusedError
from shipyard.form_fields import (
    Choice,
    FormBinding,
    FormField,
    remark,
)
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.gui.session import Session
from shipyard.ships.design import Design
from shipyard.stored_document import FileType, Link, StoredDocument
from shipyard.units import SignedMoney, whole
from shipyard.workspace.campaign_open_save import new_vessels
from shipyard.workspace.documents import AnyDocument

S = TypeVar("S", bound=StoredDocument)
CALENDARS = "Write it as 4 March 2187, as Traveller's 001-1105, or as a count such as day 1."
Offer = Choice[AnyDocument | Path | None]


class NewCampaignAnswers(Model):
    """This holds the GM's answers while a campaign or a vessel is being made."""

    name: Name = ""
    start: Date = Campaign().start
    balance: SignedMoney | None = None  # this and the next two are suggested until they are set
    game: str | None = None
    financing: Financing | None = None
    currency: Name = "$"
    map: int = 0
    vessel: Name = ""
    design: int = 0
    count: Annotated[int, whole(1, MOST_VESSELS)] = 1
    place: Name = ""
    side: VesselOwner = VesselOwner.PARTY


def link_to(session: Session, offer: Offer, kind: FileType) -> Link:
    """Return a link to the chosen ship or map, reading its file without giving it a tab."""
    chosen, _ = offer
    was_open = list(session.workspace.open)
    try:
        document = session.workspace.load(chosen) if isinstance(chosen, Path) else chosen
    except InputError as error:
        raise RefusedError(str(error)) from None
    session.workspace.open = was_open  # the campaign needs no other tab
    return document.link if document else Link(kind)


class VesselDialog(DraftDialog[NewCampaignAnswers]):
    """This is the base of the dialogs that ask for a vessel's name and design."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, title, NewCampaignAnswers(), 38)
        self.session = session
        self.designs: list[Offer] = [
            *session.on_offer(FileType.SHIP),
            (None, "No design: its voyages give the figures"),
        ]
        self._links: dict[Offer, Link] = {}

    def value_of(self, offer: Offer, kind: FileType, model: type[S]) -> S | None:
        """Return a ship or a map that is on offer. One that cannot be read is refused later."""
        if offer not in self._links:
            self._links[offer] = Link(kind)
            with suppress(RefusedError):
                self._links[offer] = link_to(self.session, offer, kind)
        document = self.session.workspace.target(self._links[offer], model)
        return document.value if document else None

    @property
    def ship(self) -> Design | None:
        return self.value_of(self.designs[self.draft.design], FileType.SHIP, Design)

    @property
    def financing(self) -> Financing:
        from shipyard.campaign.starting_port import usual_financing  # which loads the ports

        return self.draft.financing or usual_financing(self.ship)

    def financing_fields(
        self, form: FormBinding[NewCampaignAnswers], currency: str
    ) -> Iterator[FormField]:
        if ship := self.ship:
            ways: list[Choice[Financing | None]] = list(FINANCING_NAMES.items())
            field = form.choice(lambda draft: draft.financing, "How they have it", ways)
            yield replace(field, value=self.financing)
            yield remark("monthly", monthly_cost_text(ship, self.financing, currency))

    def with_financing(self, state: CampaignState, first: int) -> CampaignState:
        """Fill in the running costs of the vessels from `first` on, with the craft aboard them."""
        for index in range(first, len(state.campaign.vessel)):
            if self.ship and not state.campaign.vessel[index].aboard:
                state = state.after(with_running_costs(state, index, self.financing))
        return state

    def vessel_fields(self, form: FormBinding[NewCampaignAnswers]) -> Iterator[FormField]:
        names = enumerate(name for _, name in self.designs)
        yield form.text(lambda draft: draft.vessel, "Vessel's name", "that of its design")
        yield form.choice(lambda draft: draft.design, "Design", names)

    def vessel(self, design: Link) -> Vessel:
        ship = self.session.workspace.target(design, Design)
        name = self.draft.vessel or (ship.title if ship else "Vessel")
        return Vessel(name=name, design=design, place=self.draft.place, side=self.draft.side)


class AddVesselDialog(VesselDialog):
    """This dialog adds one or more vessels of one design to the campaign."""

    def __init__(self, parent: QWidget, editor: CampaignEditor) -> None:
        super().__init__(parent, editor.session, "Add a vessel")
        self.editor = editor
        if editor.vessel is not None:
            here = editor.state.position_now(editor.vessel)
            place = editor.state.places.name_of(here.place, here.place_id)
            self.draft = self.draft.edit(place=place)

    @property
    def _has_running_costs(self) -> bool:
        return self.editor.campaign.seed is not None and self.draft.side == VesselOwner.PARTY

    def fields(self, form: FormBinding[NewCampaignAnswers]) -> Iterator[FormField]:
        chart = self.editor.state.chart(map_of(self.editor.state, self.editor.vessel))
        yield from self.vessel_fields(form)
        sides = [
            (VesselOwner.PARTY, "The party's"),
            (VesselOwner.GM, "Yours, kept from the players"),
        ]
        yield form.choice(lambda draft: draft.side, "It is", sides)
        if self._has_running_costs:
            yield from self.financing_fields(form, self.editor.campaign.currency)
        use = "Each is numbered, and takes its own damage"
        yield form.text(lambda draft: draft.count, "How many", tip=use)
        places = [place.name for place in chart.place] if chart else []
        yield form.text(lambda draft: draft.place, "Starts at").suggesting(places)
        yield remark("craft", "The craft in its hangars become vessels too.")

    def finish(self) -> None:
        editor, session = self.editor, self.session
        like = self.vessel(link_to(session, self.designs[self.draft.design], FileType.SHIP))
        had = editor.campaign.vessel
        added = new_vessels(session.workspace, editor.subject.state, like, self.draft.count)
        state = editor.subject.state.after(editor.campaign.edit(vessel=[*had, *added]))
        if self._has_running_costs:
            state = self.with_financing(state, len(had))
        editor.apply(state.campaign, "Add a vessel")
        session.catch_up()
        editor.select(len(had))
