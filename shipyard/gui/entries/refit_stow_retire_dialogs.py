"""This module has the dialogs that refit a vessel, stow it in a hangar, or retire it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QWidget

from shipyard.campaign import entries as kinds
from shipyard.campaign import vessel_actions
from shipyard.campaign.campaign import Vessel
from shipyard.campaign.entries import Entry
from shipyard.campaign.refits import cost_of_new_systems, refit_text
from shipyard.form_fields import ControlKind, FormBinding, FormField, button_field, remark
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, EntryTarget
from shipyard.gui.entries.job_and_cargo_dialogs import VesselEntryDialog
from shipyard.gui.entries.new_entry_dialog_base import EntryDraft, log_text_field
from shipyard.reports.vessel_summary import apart_text
from shipyard.ships.design import Design
from shipyard.ships.design_edits import repaired, variant_of
from shipyard.stored_document import FileType
from shipyard.units import ZERO, counted
from shipyard.workspace.documents import Document

CHANGE_THE_COPY = "Change this copy into what the vessel is to become."


class InPortDialog(VesselEntryDialog):
    """This is the base of the entry dialogs that are offered only while a vessel is in port."""

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not (isinstance(subject, CampaignTarget) and super().suits(subject)):
            return False
        return not subject.state.histories[subject.vessel or 0].is_under_way


class RefitDialog(InPortDialog):
    """This dialog rebuilds a vessel to one of the open designs, and suggests a price."""

    title = "Refit"
    verb = "Refit it"

    @property
    def designs(self) -> list[Document[Design]]:
        """These are the open designs other than the vessel's own, the most recently seen first."""
        recent = self.target.session.document_focus.recent(FileType.SHIP)
        others = (each.holding(Design) for each in recent if each.link != self.history.design)
        return list(filter(None, others))

    def _price(self) -> Fraction:
        if self.draft.money is not None or not (self.designs and self.hull.ship):
            return self.draft.money or ZERO
        return cost_of_new_systems(self.hull.ship, self.designs[self.draft.choice].value)

    def _design_it(self) -> None:
        """Close the dialog, and open a copy of the vessel's design for the GM to change."""
        session = self.target.session
        ship = self.hull.ship
        assert ship
        present = session.workspace.target(self.history.design, Design)
        copy = variant_of(repaired(present.value if present else ship))
        window = self.parentWidget()
        subject = self.target
        assert window
        self.reject()
        session.add(copy.edit(name=f"{self.hull.name[:900]} refit"))
        session.notice(CHANGE_THE_COPY, "Price the refit…", partial(_price_it, window, subject))

    def refresh(self) -> None:
        super().refresh()
        self.go.setEnabled(bool(self.designs))

    def finish(self) -> None:
        super().finish()
        self.target.session.withdrawn.emit(CHANGE_THE_COPY)

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        if self.designs:
            names = (each.title for each in self.designs)
            yield form.choice(lambda draft: draft.choice, "Becomes", enumerate(names))
            change = refit_text(self.hull.ship, self.designs[self.draft.choice].value)
            yield remark("change", f"{self.hull.name} {change[:1].lower()}{change[1:]}.")
            price = self.money(form, lambda draft: draft.money, f"Price, {self.currency}")
            yield replace(price, value=self._price())
            yield remark("cost", "Shipyard's suggestion is what the new systems cost.")
            yield form.text(lambda draft: draft.days, "Days in the yard", "none").blank_at(0)
            yield log_text_field(form, "")
        else:
            yield remark("none", "The design comes first, and then its price.", ControlKind.PLAIN)
        if self.hull.ship:
            yield button_field("design", "Open a copy of its design to change", self._design_it)
        yield remark("about", "Only this vessel changes, and only from now on.")

    def entry(self) -> Entry:
        link = self.designs[self.draft.choice].link
        hours = self.draft.days * 24
        return kinds.Refit(vessel=self.vessel_id, refit=link, hours=hours, money=-self._price())


def _price_it(parent: QWidget, subject: CampaignTarget) -> None:
    """Return from the ship designer to the campaign, and reopen the refit dialog to set a price.

    This does nothing if the campaign has been closed, and opens no dialog if the vessel has left
    port.
    """
    session = subject.session
    document = subject.document
    if document in session.workspace.open and (subject.vessel or 0) < len(document.value.vessel):
        session.show(document)
        if RefitDialog.suits(subject):
            RefitDialog(parent, subject).ask(RefitDialog.verb)


class StowDialog(InPortDialog):
    """This dialog puts a vessel into another vessel's hangar."""

    title = "Stow it in a hangar"
    verb = "Stow it"

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not (isinstance(subject, CampaignTarget) and super().suits(subject)):
            return False
        return bool(vessel_actions.carriers_for(subject.state, subject.vessel or 0))

    @property
    def carriers(self) -> list[Vessel]:
        indexes = vessel_actions.carriers_for(self.state, self.vessel_index)
        return [self.state.campaign.vessel[index] for index in indexes]

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        names = (each.name for each in self.carriers)
        yield form.choice(lambda draft: draft.choice, "Aboard", enumerate(names))
        carrier = self.state.index_of(self.carriers[self.draft.choice].identity)
        yield remark(
            "apart", apart_text(self.state, self.vessel_index, carrier), ControlKind.WARNING
        )
        yield remark(
            "about",
            "It then goes wherever its carrier does. It keeps the fuel that it has. "
            "A carrier that is on an earlier date waits for it.",
        )

    def entry(self) -> Entry:
        return kinds.Stow(vessel=self.vessel_id, aboard=self.carriers[self.draft.choice].identity)


class RetireDialog(VesselEntryDialog):
    """This dialog sells a vessel or writes it off, and warns of what will be lost with it."""

    title = "Sell it or write it off"
    can_be_dated = False

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not isinstance(subject, CampaignTarget) or subject.vessel is None:
            return False
        return not subject.state.histories[subject.vessel].now.has_retired

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        yield self.money(form, lambda draft: draft.money, f"Sold for, {self.currency}", "nothing")
        yield log_text_field(form, "such as Lost with all hands")
        if craft := vessel_actions.stowed_in(self.state, self.vessel_index):
            names = ", ".join(self.state.campaign.vessel[index].name for index in craft[:4])
            yield form.check(lambda draft: draft.keeps, f"Keep its craft: {names}")
        lost = []
        if jobs := self.manifest.open_jobs:
            lost.append(f"{counted(len(jobs), 'job')} will end unpaid.")
        if tons := self.manifest.tons:
            lost.append(f"{counted(tons, 'ton')} of cargo will go with it.")
        yield remark("lost", " ".join(lost), ControlKind.WARNING)
        yield remark("about", "It flies, earns and costs nothing more. Its past stays in the log.")

    def entry(self) -> Entry:
        return kinds.Retire(vessel=self.vessel_id, money=self.draft.money or ZERO)

    def finish(self) -> None:
        entry = self.entry_with_words().as_a(kinds.Retire)
        index = self.vessel_index
        self.target.apply(
            vessel_actions.retired(self.state, index, entry, self.draft.keeps), self.title
        )
