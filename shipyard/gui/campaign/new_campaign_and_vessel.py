"""These dialogs start a campaign, and add vessels to one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from PySide6.QtWidgets import QWidget

from shipyard.base_model import Model, Name
from shipyard.campaign.campaign import MOST_VESSELS, UNNAMED, Campaign, Vessel, VesselOwner
from shipyard.campaign.freezing_past_results import settled
from shipyard.campaign.next_voyage import map_of, with_voyage_added
from shipyard.dates import Date
from shipyard.errors import InputError, RefusedError
from shipyard.form_fields import Choice, FormBinding, FormField, heading, remark
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.entries.form_dialog_base import DraftDialog, money_field
from shipyard.gui.session import Session
from shipyard.maps.map_model import Chart
from shipyard.ships.design import Design
from shipyard.stored_document import FileType, Link
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO, SignedMoney, whole
from shipyard.workspace.campaign_open_save import new_vessels
from shipyard.workspace.documents import AnyDocument, Document

CALENDARS = "Write it as 4 March 2187, as Traveller's 001-1105, or as a count such as day 1."
Offer = Choice[AnyDocument | Path | None]


class NewCampaignAnswers(Model):
    """This holds the GM's answers while a campaign or a vessel is being made."""

    name: Name = ""
    start: Date = Campaign().start
    balance: SignedMoney = ZERO
    currency: Name = "$"
    map: int = 0
    vessel: Name = ""
    design: int = 0
    count: Annotated[int, whole(1, MOST_VESSELS)] = 1
    place: Name = ""
    side: VesselOwner = VesselOwner.PARTY


def _link(session: Session, offer: Offer, kind: FileType) -> Link:
    """Return a link to the chosen ship or map, reading its file without giving it a tab."""
    chosen, _ = offer
    was_open = list(session.workspace.open)
    try:
        document = session.workspace.load(chosen) if isinstance(chosen, Path) else chosen
    except InputError as error:
        raise RefusedError(str(error)) from None
    session.workspace.open = was_open  # the campaign needs no other tab
    return document.link if document else Link(kind)


def _first_place(chart: Chart | None) -> str:
    for place in chart.place if chart else ():
        if not place.hidden:
            return place.name
    return ""


class VesselDialog(DraftDialog[NewCampaignAnswers]):
    """This is the base of the dialogs that ask for a vessel's name and design."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, title, NewCampaignAnswers(), 30)
        self.session = session
        self.designs: list[Offer] = [
            *session.on_offer(FileType.SHIP),
            (None, "No design: its voyages give the figures"),
        ]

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

    def fields(self, form: FormBinding[NewCampaignAnswers]) -> Iterator[FormField]:
        chart = self.editor.state.chart(map_of(self.editor.state, self.editor.vessel))
        yield from self.vessel_fields(form)
        sides = [
            (VesselOwner.PARTY, "The party's"),
            (VesselOwner.GM, "Yours, kept from the players"),
        ]
        yield form.choice(lambda draft: draft.side, "It is", sides)
        use = "Each is numbered, and takes its own damage"
        yield form.text(lambda draft: draft.count, "How many", tip=use)
        places = [place.name for place in chart.place] if chart else []
        yield form.text(lambda draft: draft.place, "Starts at").suggesting(places)
        yield remark("craft", "The craft in its hangars become vessels too.")

    def finish(self) -> None:
        editor, session = self.editor, self.session
        like = self.vessel(_link(session, self.designs[self.draft.design], FileType.SHIP))
        had = editor.campaign.vessel
        added = new_vessels(session.workspace, editor.subject.state, like, self.draft.count)
        editor.apply(editor.campaign.edit(vessel=[*had, *added]), "Add a vessel")
        session.catch_up()
        editor.select(len(had))


class NewCampaignDialog(VesselDialog):
    """This dialog starts a campaign with its first vessel, and with a voyage if it is given one."""

    def __init__(self, parent: QWidget, session: Session, voyage: Document[Voyage] | None) -> None:
        super().__init__(parent, session, "Make it a campaign" if voyage else "New campaign")
        self.voyage = voyage
        self.maps: list[Offer] = [(None, "No map"), *session.on_offer(FileType.MAP)]
        if voyage and voyage.value.date:
            self.draft = self.draft.edit(start=voyage.value.date)
        if session.document_focus.recent(FileType.MAP):
            self.draft = self.draft.edit(map=1)

    def fields(self, form: FormBinding[NewCampaignAnswers]) -> Iterator[FormField]:
        yield form.text(lambda draft: draft.name, "Name", UNNAMED)
        yield form.text(lambda draft: draft.start, "Starts on")
        yield remark("calendars", CALENDARS)
        yield money_field(form, lambda draft: draft.balance, "In the purse", self.draft.currency)
        yield form.text(lambda draft: draft.currency, "Currency symbol")
        yield heading("The first vessel")
        if self.voyage:
            yield next(self.vessel_fields(form))
            yield remark("voyage", f"A copy of {self.voyage.title} becomes its first voyage.")
            return
        yield from self.vessel_fields(form)
        yield form.choice(lambda draft: draft.map, "On the map", enumerate(n for _, n in self.maps))
        chosen, _ = self.maps[self.draft.map]
        chart = chosen.holding(Chart) if isinstance(chosen, Document) else None
        places = [place.name for place in chart.value.place] if chart else []
        first = _first_place(chart.value if chart else None)
        yield form.text(lambda draft: draft.place, "Starts at", first).suggesting(places)

    def finish(self) -> None:
        draft, session, workspace = self.draft, self.session, self.session.workspace
        campaign = Campaign(
            name=draft.name or UNNAMED,
            start=draft.start,
            balance=draft.balance,
            currency=draft.currency,
        )
        if self.voyage:
            design, chart = self.voyage.value.ship, self.voyage.value.map
        else:
            design = _link(session, self.designs[draft.design], FileType.SHIP)
            chart = _link(session, self.maps[draft.map], FileType.MAP)
        empty = session.state_of(Document(campaign))
        vessel = self.vessel(design)
        if not (self.voyage or vessel.place):
            vessel = vessel.edit(place=_first_place(empty.chart(chart)))
        campaign = campaign.edit(map=chart, vessel=new_vessels(workspace, empty, vessel))
        state = session.state_of(Document(campaign))
        if self.voyage:
            state = with_voyage_added(state, 0, self.voyage.value)
        session.add(settled(state).campaign)
