"""These forms edit the selected vessel, and the campaign as a whole."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from shipyard.campaign import basic_edits, vessel_actions
from shipyard.campaign.base_entry import LoanEntry
from shipyard.campaign.campaign import NO_MAP, Campaign, Vessel, VesselOwner
from shipyard.campaign.entries import NO_SHIP
from shipyard.campaign.problems import file_of
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.form_fields import (
    Choice,
    FormBinding,
    FormField,
    button_field,
    remark,
    text_field,
)
from shipyard.gui.campaign.crew_form import CrewFields
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.new_campaign_and_vessel import CALENDARS
from shipyard.gui.entries.form_dialog_base import money_field
from shipyard.gui.form_widgets import FormPanel, OtherRulesToggle
from shipyard.nested_field_access import with_value
from shipyard.ships.design import Design
from shipyard.stored_document import Link
from shipyard.travel.game_presets import GAMES_BY_KEY
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.navigation.savage_worlds_roll import Verse

FOLLOWS = (
    "Until it flies or fights, this vessel follows every edit to its design. "
    "To change this one alone, add a refit."
)
KEEPS = (
    "This vessel's hull now changes only by a refit. Its picture, notes, crew and power profiles "
    "still follow its design."
)
ABOUT_SIDES = (
    "A vessel of yours is outside the purse, never moves the date on, and is kept from the players"
)


class CampaignForm(FormPanel):
    """This is the base of the forms that follow a campaign's editor."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor

    def linkable(self, link: Link, nothing: Choice[Link]) -> list[Choice[Link]]:
        """List the choices for a link field: the file linked now, and open files of that kind."""
        workspace = self.editor.session.workspace
        known = workspace.known.get(link.document)
        documents = dict.fromkeys(
            filter(None, [known, *self.editor.session.document_focus.recent(link.to)])
        )
        missing = [(link, f"{file_of(link)} (missing)")] if link.file else []
        return [*missing, *((each.link, each.title) for each in documents), nothing]


class CampaignPanel(CampaignForm):
    """This form edits the campaign's name, start, purse, currency, month and map."""

    def _change(self, change: Callable[[Campaign], Campaign]) -> None:
        self.editor.apply(change(self.editor.campaign), "Edit the campaign")

    def _amend(self, change: Callable[[Campaign], Campaign]) -> None:
        self.editor.amend(self, change(self.editor.campaign), "Change how the campaign began")

    def _set_period(self, typed: str | None) -> None:
        days = with_value(Campaign(), lambda campaign: campaign.period, typed).period
        self.editor.apply(vessel_actions.with_period(self.editor.state, days), "Change the month")

    def fields(self) -> Iterator[FormField]:
        def starting(campaign: Campaign, typed: str | None) -> Campaign:
            return basic_edits.with_start_date(
                campaign, with_value(Campaign(), lambda c: c.start, typed).start
            )

        state, currency = self.editor.state, self.editor.campaign.currency
        form = FormBinding(state.campaign, self._change)
        past = FormBinding(state.campaign, self._amend)
        yield form.text(lambda campaign: campaign.name, "Name")
        use = "Every other date moves with it"
        yield past.text(lambda campaign: campaign.start, "Starts on", tip=use, edit=starting)
        yield remark("calendars", CALENDARS)
        yield money_field(past, lambda campaign: campaign.balance, "Purse at the start", currency)
        yield form.text(lambda campaign: campaign.currency, "Currency symbol")
        period = text_field(
            "period", "Days in a month", state.paydays.period_at(state.today) / 24, self._set_period
        )
        yield replace(period, tip="Monthly costs fall due this often. A change holds from today")
        maps = self.linkable(form.model.map, (NO_MAP, "No map"))
        yield form.choice(lambda campaign: campaign.map, "Map", maps, "For a vessel's first voyage")
        yield form.notes(lambda campaign: campaign.notes, "GM's notes")


class VesselPanel(CampaignForm):
    """This form edits the selected vessel's name, design and crew."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor)
        self.other_rules = OtherRulesToggle(self.refresh)
        self.crew = CrewFields(self.refresh, self.form.go_to)

    @property
    def index(self) -> int:
        return self.editor.vessel or 0

    def _change(self, change: Callable[[Vessel], Vessel]) -> None:
        self.editor.apply(
            basic_edits.with_vessel(self.editor.campaign, self.index, change), "Edit a vessel"
        )

    def _amend(self, change: Callable[[Vessel], Vessel]) -> None:
        campaign = basic_edits.with_vessel(self.editor.campaign, self.index, change)
        self.editor.amend(self, campaign, "Change how it joined")

    def _placed(self, vessel: Vessel, typed: str | None) -> Vessel:
        place, place_id = self.editor.state.places.identified(typed or "")
        return vessel.edit(place=place, place_id=place_id)

    def fields(self) -> Iterator[FormField]:
        history = self.editor.history
        if history is None:
            yield remark("none", "Press “Add a vessel” to begin.")
            return
        form = FormBinding(history.vessel, self._change)
        yield form.text(lambda vessel: vessel.name, "Name")
        sides = [(VesselOwner.PARTY, "The party's"), (VesselOwner.GM, "Yours, the GM's")]
        past = FormBinding(history.vessel, self._amend)
        yield past.choice(lambda vessel: vessel.side, "It is", sides, ABOUT_SIDES)
        if not history.vessel.is_partys:
            use = "Give it a name here to put it on the players' map"
            yield form.text(lambda vessel: vessel.shown_as, "Players see it as", "not at all", use)
        yield from self._design_fields(past, history)
        yield from self.crew.fields(form, history.now.ship, self._rolls_of(history))
        if history.vessel.crew:
            yield self.other_rules.field()
        yield form.notes(lambda vessel: vessel.notes, "GM's notes")
        yield button_field("remove", "Remove this vessel and all its entries", self._remove)

    def _remove(self) -> None:
        campaign = basic_edits.without_vessel(self.editor.campaign, self.index)
        self.editor.amend(self, campaign, "Remove this vessel")

    def _design_fields(
        self, form: FormBinding[Vessel], history: VesselHistory
    ) -> Iterator[FormField]:
        session, vessel = self.editor.session, history.vessel
        has_past = any(not isinstance(line.entry, LoanEntry) for line in history.past)
        is_new = not (has_past or vessel.first_design)
        if history.design == vessel.design and (is_new or vessel.design.file):
            designs = self.linkable(vessel.design, (NO_SHIP, "None: its voyages give the figures"))
            yield form.choice(lambda vessel: vessel.design, "Design", designs)
        if not history.current and not vessel.aboard:
            yield form.text(lambda vessel: vessel.place, "Starts at", edit=self._placed)
        if design := session.workspace.target(history.design, Design):
            yield button_field(
                "open", f"Open its design, {design.title}", partial(session.show, design)
            )
            yield remark("editing", KEEPS if history.keeps_hull_at(history.current) else FOLLOWS)

    def _rolls_of(self, history: VesselHistory) -> set[type[NavigationRule] | None]:
        """Return the navigation rules whose skills the vessel's crew may need."""
        if self.other_rules.are_shown:
            return {Astrogation, Verse}
        voyages = [trip.plan.voyage for trip in history.trips if trip]
        if not voyages and self.editor.campaign.game:
            return {GAMES_BY_KEY[self.editor.campaign.game].navigation}
        if not voyages:
            return {self.editor.session.preferences.game.navigation}
        return {rule for voyage in voyages for rule in voyage.navigation_rules}
