"""This module sends the GM's new entries to a campaign, or to the log of a standalone voyage."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from shipyard.campaign import vessel_actions
from shipyard.campaign.amendments import entered_on
from shipyard.campaign.basic_edits import with_vessels_added
from shipyard.campaign.campaign import Campaign, Vessel
from shipyard.campaign.entries import Entry
from shipyard.campaign.state import CampaignState
from shipyard.dates import Date
from shipyard.gui import prompts
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.reports.campaign_changes import changes_between
from shipyard.ships.design import Design
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.state import VoyageState
from shipyard.workspace.documents import Document

MOST_CHANGES = 14


class Cancelled(Exception):
    """This is raised when the GM has seen what an amendment would change, and has said no."""


class ShipSnapshot(NamedTuple):
    """This holds what the entry dialogs need to know about a ship as it now stands."""

    name: str
    identity: str
    ship: Design | None
    rules: FuelRules
    state: VoyageState


class CampaignTarget(NamedTuple):
    """This records the GM's entries in a campaign, for one vessel or else for the whole party."""

    session: Session
    document: Document[Campaign]
    vessel: int | None

    @property
    def state(self) -> CampaignState:
        return self.session.state_of(self.document)

    @property
    def hull(self) -> ShipSnapshot | None:
        if self.vessel is None:
            return None
        history = self.state.histories[self.vessel]
        vessel = history.vessel
        now = history.now
        return ShipSnapshot(vessel.name, vessel.identity, now.ship, now.rules, now.state)

    def apply(self, campaign: Campaign, text: str) -> None:
        """Replace the open campaign with an edited one, as a single undo step.

        This raises an error if the edit breaks a rule.
        """
        self.session.edit_campaign(self.document, self.state.after(campaign), text)

    def amend(
        self, parent: QWidget, amended: CampaignState, text: str, yes: Reply = Reply.AMEND
    ) -> None:
        """Show the GM what an amendment will change and then apply it, or raise Cancelled."""
        if changes := changes_between(self.state, amended):
            listed = "\n".join(f"• {each}" for each in changes[:MOST_CHANGES])
            question = f"{text}? This is what will change:\n\n{listed}\n\nUndo takes it back."
            if not prompts.confirm(parent, self.session.masked(question), yes):
                raise Cancelled
        self.session.edit_campaign(self.document, amended, text)

    def record(
        self,
        parent: QWidget,
        entry: Entry,
        text: str,
        on: Date | None = None,
        joining: Sequence[Vessel] = (),
        borrows: bool = False,
    ) -> None:
        """Add an entry to the campaign, dated today or `on`, with any vessels that join by it.

        With `borrows`, the vessel borrows whatever an entry of today leaves the purse short.
        Raise RefusedError if it is not allowed, or Cancelled if the GM declines to change the past.
        """
        state = self.state
        if joining:
            state = state.after(with_vessels_added(state.campaign, joining))
        if on is None:
            campaign = vessel_actions.recorded(state, self.vessel, entry)
            if borrows and self.vessel is not None:
                from shipyard.campaign.yard_risks import with_shortfall_borrowed

                campaign = with_shortfall_borrowed(state, campaign, self.vessel)
            self.apply(campaign, text)
        elif on.day < vessel_actions.today_of(state, self.vessel).day or on.time:
            self.amend(parent, entered_on(state, self.vessel, entry, on), "Add it to the past")
        else:
            entered = entered_on(state, self.vessel, entry, on)
            self.session.edit_campaign(self.document, entered, text)


class LoneVoyageTarget(NamedTuple):
    """This records the GM's entries in the log of a voyage that belongs to no campaign."""

    editor: VoyageEditor

    @property
    def hull(self) -> ShipSnapshot:
        prepared = self.editor.plan.prepared
        craft = prepared.rules[0].craft
        ship = craft.stats.whole if craft.stats else None
        return ShipSnapshot(craft.name, craft.name or "Ship", ship, prepared.rules, prepared.now)

    def record(self, parent: QWidget, entry: Entry, text: str, on: Date | None = None) -> None:
        editor = self.editor
        editor.apply(vessel_actions.with_entry_logged(editor.voyage, editor.ship, entry), text)


EntryTarget = CampaignTarget | LoneVoyageTarget


def entry_target_of(editor: VoyageEditor) -> EntryTarget:
    """Return what stores the GM's entries during a voyage: its campaign, or else its own log."""
    if place := editor.in_campaign:
        return CampaignTarget(editor.session, place.campaign, place.vessel)
    return LoneVoyageTarget(editor)
