"""This module has the dialogs that refit a vessel, stow it in a hangar, or retire it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple
from weakref import WeakSet

from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS
from shipyard.campaign import entries as kinds
from shipyard.campaign import vessel_actions
from shipyard.campaign.base_entry import EntryResult
from shipyard.campaign.campaign import Vessel
from shipyard.campaign.changed_designs import design_change, next_stay, refitted
from shipyard.campaign.entries import Entry
from shipyard.campaign.kept_hull import has_same_hull
from shipyard.campaign.missing_craft import craft_to_add, price_of_craft
from shipyard.campaign.refits import as_own_design, as_variant, refit_text, suggested_price
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.yard_quotes import refit_quote
from shipyard.campaign.yard_risks import YardRisks, risks_of
from shipyard.form_fields import ControlKind, FormBinding, FormField, button_field, remark
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, EntryTarget
from shipyard.gui.entries.job_and_cargo_dialogs import VesselEntryDialog
from shipyard.gui.entries.new_entry_dialog_base import EntryDraft, log_text_field
from shipyard.gui.entries.quote_fields import quote_fields, typed_over
from shipyard.gui.entries.refit_choices import (
    CRAFT_COME_LATER,
    craft_fields,
    shape_at_risk,
    shape_fields,
)
from shipyard.gui.entries.yard_risk_fields import loan_fields, warning_field
from shipyard.ports.yard import YardQuote
from shipyard.reports.vessel_summary import apart_text, overload_warning
from shipyard.ships.design import Design, StowedCraft
from shipyard.stored_document import FileType, Link
from shipyard.units import ZERO, counted, in_currency
from shipyard.workspace.campaign_open_save import new_craft
from shipyard.workspace.documents import AnyDocument, Document

CHANGE_THE_COPY = "Change this copy into what the vessel is to become."
SUGGESTION = "Shipyard suggests what the new systems cost, or the rise in the ship's price if more."
WITH_CRAFT = "It adds the price of the craft."
NO_CHOICE = -1
_working_copies = WeakSet[Document[Design]]()  # whose tabs close once their refit is priced


class InPortDialog(VesselEntryDialog):
    """This is the base of the entry dialogs that are offered only while a vessel is in port."""

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        if not (isinstance(subject, CampaignTarget) and super().suits(subject)):
            return False
        return not subject.state.histories[subject.vessel or 0].is_under_way


class RefitOffer(NamedTuple):
    """This is a design that a vessel could be refitted to."""

    title: str
    design: Design
    document: Document[Design] | None = None  # None for one that a fix has just made


def _class_for_refit(subject: CampaignTarget, stay: int) -> Document[Design] | None:
    """Return the design that a vessel's next refit is to be a variant of.

    That is its present one, unless an earlier refit made it, so that no chain of copies grows.
    """
    workspace = subject.session.workspace
    history = subject.state.histories[subject.vessel or 0]
    design = workspace.target(history.stages[stay].design, Design)
    if design is None or design.link == history.vessel.design:
        return design
    return workspace.target(_class_to_keep(design), Design) or design


def own_design(subject: CampaignTarget, ship: Design, stay: int) -> Design:
    """Make a ship into a design for a vessel's refit, once `stay` of its voyages are over."""
    history = subject.state.histories[subject.vessel or 0]
    own = as_own_design(ship, history.vessel.name)
    present = subject.session.workspace.whole(history.stages[stay].design, Design)
    ship_class = _class_for_refit(subject, stay)
    if present is None or ship_class is None:
        return own
    own = own.edit(appearance=present.appearance)  # without a shape that an earlier refit kept
    return as_variant(own, ship_class.link, ship_class.value)


def _class_to_keep(design: AnyDocument) -> Link:
    """Return the link to a variant's class, if only the campaign's file will hold that variant."""
    tie = design.value.as_a(Design).based_on
    if design.source or tie is None or tie.link.problem:
        return kinds.NO_SHIP
    return tie.link


class RefitDialog(InPortDialog):
    """This dialog rebuilds a vessel to its changed design or an open one, and suggests a price.

    A vessel that is under way is refitted when it arrives.
    """

    title = "Refit"
    verb = "Refit it"
    shows_totals = True

    def __init__(
        self,
        parent: QWidget,
        subject: EntryTarget,
        first: RefitOffer | None = None,
        stay: int | None = None,
    ) -> None:
        """Offer `first` before the others, for a refit once `stay` of the voyages are over."""
        super().__init__(parent, subject)
        self.stay = next_stay(self.state, self.vessel_index) if stay is None else stay
        self.offers = list(self._offers(first))
        meant = (n for n, each in enumerate(self.offers) if each is first or self._is_for_it(each))
        self.draft = self.draft.edit(choice=next(meant, NO_CHOICE))

    def _is_for_it(self, offer: RefitOffer) -> bool:
        """Say whether a design is the vessel's own or a variant of its class, and not just open."""
        workspace = self.target.session.workspace
        if offer.document is workspace.target(self.history.stages[self.stay].design, Design):
            return True
        tie = offer.design.based_on
        ship_class = _class_for_refit(self.target, self.stay)
        return bool(tie and ship_class and workspace.target(tie.link, Design) is ship_class)

    @property
    def has_choice(self) -> bool:
        return self.draft.choice != NO_CHOICE

    def _offers(self, first: RefitOffer | None) -> Iterator[RefitOffer]:
        """Yield the GM's own choice, then the vessel's changed design, then the open designs."""
        session = self.target.session
        own = session.workspace.target(self.history.stages[self.stay].design, Design)
        listed = [own]
        if first:
            listed.append(first.document)
            yield first
        if own and self.ship and not has_same_hull(self.ship, own.value):
            yield RefitOffer(f"{own.title}, as it is now", own.value, own)
        for each in session.document_focus.recent(FileType.SHIP):
            if each not in listed and (document := each.holding(Design)):
                yield RefitOffer(document.title, document.value, document)

    @property
    def is_today(self) -> bool:
        return self.stay == self.history.current

    @property
    def is_datable(self) -> bool:
        return self.is_today

    @property
    def ship(self) -> Design | None:
        """This is the vessel as it goes into the yard."""
        return self.hull.ship if self.is_today else self.history.stages[self.stay].stay.end.ship

    @property
    def chosen(self) -> RefitOffer:
        return self.offers[self.draft.choice]

    @property
    def missing_craft(self) -> list[StowedCraft]:
        return craft_to_add(self.state, self.vessel_index, self.chosen.design)

    @property
    def bought_craft(self) -> list[StowedCraft]:
        return self.missing_craft if self.draft.adds_craft else []

    @property
    def is_plan(self) -> bool:
        """This is true if the refit is still to come, so that its craft cannot join yet."""
        if not self.is_today:
            return True
        today = vessel_actions.today_of(self.state, self.vessel_index)
        return self.draft.on is not None and self.draft.on.hours > today.hours

    def _quote(self) -> YardQuote | None:
        """Return the yard's quote, with the price of any craft, if the campaign has ports."""
        if self.state.campaign.seed is None or not (self.has_choice and self.ship):
            return None
        quote = refit_quote(self.state, self.vessel_index, self.chosen.design, self.stay)
        return quote._replace(price=quote.price.plus("Craft", price_of_craft(self.bought_craft)))

    def _bill(self) -> tuple[Fraction, Fraction]:
        """Return the price of the refit, and its days."""
        if quote := self._quote():
            return typed_over(quote, self.draft)
        if self.draft.money is not None or not (self.has_choice and self.ship):
            return self.draft.money or ZERO, self.draft.days
        price = suggested_price(self.ship, self.chosen.design) + price_of_craft(self.bought_craft)
        return price, self.draft.days

    def _risks(self) -> YardRisks:
        if self.draft.on or self.state.campaign.seed is None:
            return YardRisks()
        price, days = self._bill()
        refit = kinds.Refit(
            vessel=self.vessel_id,
            hours=days * 24,
            money=-price,
            result=EntryResult(design=self.chosen.design),
        )
        try:
            edited = refitted(self.state, self.vessel_index, refit, self.stay)
            borrower = self.vessel_index if self.draft.borrows else None
            return risks_of(self.state, edited, self.is_plan, borrower)
        except REFUSALS:  # confirming the dialog then gives the reason
            return YardRisks()

    def _bill_fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        if quote := self._quote():
            yield remark("cannot", " ".join(quote.cannot), ControlKind.WARNING)
            yield from quote_fields(form, quote, "Days in the yard", "Price", self.currency)
            risks = self._risks()
            yield warning_field(self.target, risks)
            if self.is_today:
                yield from loan_fields(form, self.target, risks)
            return
        price, _ = self._bill()
        field = self.money(form, lambda draft: draft.money, f"Price, {self.currency}")
        yield replace(field, value=price)
        yield remark("cost", f"{SUGGESTION} {WITH_CRAFT}" if self.bought_craft else SUGGESTION)
        yield form.text(lambda draft: draft.days, "Days in the yard", "none").blank_at(0)

    def _design_it(self) -> None:
        """Close the dialog, and open a copy of the vessel for the GM to change."""
        session = self.target.session
        window = self.parentWidget()
        assert self.ship and window
        ship = own_design(self.target, self.ship, self.stay)
        self.reject()
        copy = session.add(ship)
        _working_copies.add(copy)
        price_it = partial(_price_it, window, self.target, copy)
        session.notice(CHANGE_THE_COPY, "Price the refit…", price_it)

    def _about_the_copy(self) -> str:
        design = _class_for_refit(self.target, self.stay)
        if design is None:
            return ""
        text = f"The copy is a variant of {design.title}, so later changes to that are offered."
        if not design_change(self.state, self.vessel_index):
            return text
        return f"{text} The changes so far are left out: take any with Put back, in the copy."

    def refresh(self) -> None:
        super().refresh()
        self.go.setEnabled(self.has_choice)

    def finish(self) -> None:
        session = self.target.session
        if self.is_today:
            craft = [] if self.is_plan else self.bought_craft
            joining = new_craft(session.workspace, self.state, {self.vessel_index: craft})
            borrows = self.draft.borrows and bool(self._risks().short)
            entry = self.entry_with_words()
            self.target.record(self, entry, self.title, self.draft.on, joining, borrows)
        else:
            refit = self.entry_with_words().as_a(kinds.Refit)
            self.target.apply(refitted(self.state, self.vessel_index, refit, self.stay), self.title)
        copy = self.chosen.document
        session.withdrawn.emit(CHANGE_THE_COPY)
        if copy and copy in _working_copies and not copy.path:
            # The campaign's file holds it from now on, so it has nothing of its own to save.
            _working_copies.discard(copy)
            copy.saved = copy.in_other_file = copy.value
            session.close(copy)

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        if self.offers:
            names = list(enumerate(each.title for each in self.offers))
            if not self.has_choice:
                names.insert(0, (NO_CHOICE, "Choose an open design"))
            yield form.choice(lambda draft: draft.choice, "Becomes", names)
        if self.has_choice:
            change = refit_text(self.ship, self.chosen.design)
            yield remark("change", f"{self.hull.name} {change[:1].lower()}{change[1:]}.")
            over = overload_warning(self.state, self.vessel_index, self.chosen.design, True)
            yield remark("overload", over, ControlKind.WARNING)
            yield from shape_fields(form, lambda d: d.keeps_shape, self.ship, self.chosen.design)
            yield from self._craft_fields(form)
            yield from self._bill_fields(form)
            yield log_text_field(form, "")
        else:
            yield remark("none", "The design comes first, and then its price.", ControlKind.PLAIN)
        if self.ship and self.is_today:
            yield button_field("design", "Open a copy of this vessel to change", self._design_it)
            yield remark("copy", self._about_the_copy())
        when = "from now on" if self.is_today else once_over(self.history, self.stay)
        yield remark("about", f"Only this vessel changes, and only {when}.")

    def _craft_fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        craft = self.missing_craft
        price = in_currency(price_of_craft(craft), self.currency)
        yield from craft_fields(form, lambda draft: draft.adds_craft, craft, price)
        if self.bought_craft and self.is_plan:
            yield remark("later", CRAFT_COME_LATER)

    def entry(self) -> Entry:
        workspace = self.target.session.workspace
        document = self.chosen.document or workspace.stand_in(self.chosen.design, None)
        price, days = self._bill()
        shape = shape_at_risk(self.ship, self.chosen.design) if self.draft.keeps_shape else None
        return kinds.Refit(
            vessel=self.vessel_id,
            refit=document.link,
            refit_class=_class_to_keep(document),
            shape=shape,
            hours=days * 24,
            money=-price,
        )


def once_over(history: VesselHistory, stay: int) -> str:
    """Say when a vessel reaches a later stay in port, by naming the voyage that leads there."""
    trip = history.stages[stay - 1].trip
    return f"once {trip.name} is over" if trip else "in its next port"


def _price_it(parent: QWidget, subject: CampaignTarget, copy: Document[Design]) -> None:
    """Return from the ship designer to the campaign, and reopen the refit dialog to set a price.

    This does nothing if the campaign has been closed, and opens no dialog if the vessel is gone.
    """
    session = subject.session
    document = subject.document
    if document in session.workspace.open and (subject.vessel or 0) < len(document.value.vessel):
        session.show(document)
        if VesselEntryDialog.suits(subject):
            is_open = copy in session.workspace.open
            first = RefitOffer(copy.title, copy.value, copy) if is_open else None
            RefitDialog(parent, subject, first).ask(RefitDialog.verb)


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
        if loan := self.state.loan_now(self.vessel_index):
            owed = in_currency(loan.owed, self.currency)
            if self.draft.money:
                lost.append(f"The {owed} that is owed on its loan is paid from the purse.")
            else:
                lost.append(f"A sale settles the {owed} of its loan. Given up, it owes nothing.")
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
