"""This module makes the fields that warn of a yard's work, and offer a loan to pay for it."""

from collections.abc import Iterator

from shipyard.campaign.yard_risks import YardRisks
from shipyard.form_fields import ControlKind, FormBinding, FormField, remark
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.entries.new_entry_dialog_base import EntryDraft
from shipyard.units import in_currency


def warning_field(target: CampaignTarget, risks: YardRisks, advice: str = "") -> FormField:
    text = " ".join([*risks.warnings, advice]).strip() if risks.warnings else ""
    return remark("risks", target.session.masked(text), ControlKind.WARNING)


def loan_fields(
    form: FormBinding[EntryDraft], target: CampaignTarget, risks: YardRisks
) -> Iterator[FormField]:
    state = target.state
    if not risks.short or target.vessel is None:
        return
    amount = in_currency(risks.short, state.campaign.currency)
    offer = f"Take out a loan for the {amount} that is short"
    if state.loan_now(target.vessel):
        offer = f"Add the {amount} that is short to its loan"
    yield form.check(lambda draft: draft.borrows, offer)
    if risks.payment is not None:
        payment = in_currency(risks.payment, state.campaign.currency)
        yield remark("payment", f"The loan will then cost {payment} a month.", ControlKind.PLAIN)
