import pytest
from PySide6.QtTest import QTest

from shipyard.campaign import fight_actions
from shipyard.campaign.basic_edits import with_vessel
from shipyard.campaign.loans import MISSED, monthly_payment
from shipyard.campaign.running_costs import Financing
from shipyard.campaign.yard_quotes import refit_quote, repair_quote
from shipyard.combat.fight import guns_of, with_miss
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.gui.session import CampaignTab
from shipyard.ships.design import Damage
from tests.campaign.porting import in_port
from tests.campaign.test_running_costs import DEARER, MONTH
from tests.campaign.test_yard import ARMED, HURT
from tests.gui.port_calls import all_text, ready
from tests.gui.test_campaign import event, page, rows


@pytest.fixture
def docked(launch, tmp_path):
    """Opens a campaign whose one vessel is at a port of this grade."""

    def start(place="A", **keys):
        game = in_port(place, currency="Cr", **keys)
        for document, name in ((game.ship, "a.ship"), (game.map, "a.map")):
            game.workspace.save(document, tmp_path / name)
        game.workspace.save(game.document, tmp_path / "a.campaign")
        return launch(tmp_path / "a.campaign")

    return start


def costs(gm):
    return page(gm).overview.side.turn_to("Costs").form


def state(gm):
    return page(gm).editor.state


def financed(docked, **keys):
    gm = docked(**keys)
    gm.fill(costs(gm), "financing", Financing.FINANCED)
    return gm, costs(gm)


def a_month_passes(gm):
    for _ in range(5):
        gm.click(page(gm).header.steps[7])


def test_one_choice_fills_in_the_costs_and_one_undo_takes_them_out(docked):
    gm, form = financed(docked)
    total = f"Cr{int(MONTH.total.value):,}"
    assert form.inputs["due"].text() == f"{total} is due on 3 Apr 2187"
    assert page(gm).header.strip.strip.payment == f"{total} due in 30 days"
    assert "crew, at skill 12" in form.inputs["wages working"].text()
    assert "paid off in 25 years." in form.inputs["loan working"].text()
    gm.keys("Ctrl+Z")
    assert form.inputs["due"].text().startswith("Nothing") and "wages" not in form.inputs


def test_a_figure_is_typed_over_refused_and_put_back(docked):
    gm, form = financed(docked)
    for key, typed in (("wages", "Cr1,000"), ("upkeep", "0"), ("payment", "500")):
        gm.fill(form, key, typed)
    assert state(gm).next_payday[1] == 1500
    assert "never paid off" in form.inputs["loan working"].text()
    for key in ("interest", "years", "owed", "repay", "wages"):
        if key in form.inputs:
            gm.fill(form, key, "-5")
            assert form.error.isVisible() and state(gm).next_payday[1] == 1500
    gm.fill(form, "owed", "7")
    for key in ("wages", "upkeep", "payment", "owed"):
        gm.fill(form, key, "")
    assert state(gm).next_payday[1] == MONTH.total.value


def test_a_loan_is_paid_off_in_part_and_then_in_one_click(docked):
    gm, form = financed(docked)
    gm.fill(form, "owed", "9000")
    gm.fill(form, "repay", "Cr1000")
    assert (state(gm).owed, form.inputs["repay"].text()) == (8000, "")
    gm.fill(form, "pay off")
    assert (state(gm).owed, state(gm).balance_now) == (0, 1000)
    assert form.fields["financing"].value == Financing.OWNED


def test_the_years_left_follow_a_missed_payment_and_one_made_ahead(docked):
    gm, form = financed(docked)
    gm.fill(form, "miss")
    a_month_passes(gm)
    assert form.inputs["years"].text() == "25.33"
    assert "25 years and 4 months" in form.inputs["loan working"].text()
    gm.fill(form, "repay", "5000000")
    assert form.inputs["years"].text() == "15.33"
    assert "15 years and 4 months" in form.inputs["loan working"].text()
    gm.fill(form, "interest", "0")
    assert form.inputs["years"].text() == "15.33"
    gm.fill(form, "years", "10")
    assert "paid off in 10 years." in form.inputs["loan working"].text()


def test_a_payment_is_marked_as_missed_beforehand_and_as_paid_in_the_ledger(docked):
    gm, form = financed(docked)
    gm.fill(form, "miss")
    a_month_passes(gm)
    gm.session.campaign_tab_wanted.emit(CampaignTab.LEDGER)
    ledger = page(gm).ledger.content
    assert rows(ledger.table)[-1][2] == MISSED and "still owes Cr" in ledger.owed.text()
    ledger.table.selectRow(0)
    assert not ledger.miss.isVisible()
    ledger.table.selectRow(2)
    gm.click(ledger.miss)
    assert state(gm).balance_now == 10_000 - MONTH.total.value


def test_writing_off_a_loan_that_has_run_is_asked_first(docked, answers):
    gm, form = financed(docked)
    a_month_passes(gm)
    assert "paid off in 24 years and 11 months" in form.inputs["loan working"].text()
    gm.fill(form, "owed", "")
    assert "type what is owed" in form.error.text()
    answers.choices = ["Cancel", "Write it off"]
    gm.fill(form, "financing", Financing.OWNED)
    assert state(gm).owed and form.inputs["financing"].currentText() == "Financed by a loan"
    gm.fill(form, "financing", Financing.OWNED)
    assert not state(gm).owed


def test_the_sale_of_a_vessel_warns_of_its_loan(docked):
    gm, _ = financed(docked)
    dialog = event(gm, "Sell it or", money="lots")
    assert "A sale settles the Cr" in dialog.form.inputs["lost"].text()
    gm.answer(money=100)
    assert [each.payment.account for each in state(gm).ledger] == ["other", "loan"]


def test_everything_is_repaired_in_one_click_or_two(docked):
    gm = docked(vessel={"damage": HURT}, balance=10**8)
    quote = repair_quote(state(gm), 0)
    gm.fill(costs(gm), "repair")
    repaired = state(gm).campaign
    assert state(gm).balance_now == 10**8 - quote.price.value
    gm.keys("Ctrl+Z")
    gm.click(page(gm).header.repair)
    gm.answer()
    assert state(gm).campaign == repaired


def test_insurance_is_waived_for_one_repair_or_turned_off(docked):
    gm, form = financed(docked, vessel={"damage": HURT}, balance=10**8)
    price = repair_quote(state(gm), 0).price.value
    assert f"the party pays Cr{int(price / 40):,}" in form.inputs["claim"].text()
    for fields, paid in (({}, price / 40), ({"claims_insurance": False}, price)):
        gm.click(page(gm).header.repair)
        gm.answer(**fields)
        assert state(gm).balance_now == 10**8 - paid
        gm.keys("Ctrl+Z")
    gm.fill(form, "insured")
    gm.fill(form, "repair")
    assert state(gm).balance_now == 10**8 - price


@pytest.mark.parametrize("is_in_port", [False, True])
def test_a_repair_that_would_overdraw_asks_first_and_offers_the_loan(docked, is_in_port):
    gm, form = financed(docked, vessel={"damage": HURT})
    before = state(gm).campaign
    if is_in_port:
        gm.section("Port")
        assert "After insurance" in ready(gm).yard.repair.quote.text()
        gm.click(ready(gm).yard.repair.accept)
    else:
        gm.fill(form, "repair")
    dialog = gm.dialog(DraftDialog)
    assert state(gm).campaign == before and "below zero" in dialog.form.inputs["risks"].text()
    assert "short to its loan" in dialog.form.inputs["borrows"].text()
    gm.answer(borrows=True)
    assert state(gm).balance_now == 0 and not state(gm).histories[0].now.ship.damage.is_any
    gm.keys("Ctrl+Z")
    assert state(gm).campaign == before


def test_mending_less_takes_the_warning_away(docked):
    gm, form = financed(docked, vessel={"damage": HURT}, balance=20_000)
    gm.fill(form, "repair")
    dialog = gm.dialog(DraftDialog)
    for slot, harm in HURT["systems"].items():
        gm.fill(dialog.sections["rear"], slot, harm)
    assert "risks" not in dialog.form.inputs
    gm.answer()
    assert state(gm).balance_now == 20_000 - 7_200


def test_a_refit_that_would_overdraw_says_so_and_takes_out_a_loan(docked):
    gm = docked("B")
    gm.session.add(DEARER)
    gm.session.show(page(gm).editor.document)
    price = refit_quote(state(gm), 0, DEARER).price.value
    dialog = event(gm, "Refit", choice=0, money="lots")
    assert "below zero" in dialog.form.inputs["risks"].text()
    gm.answer(money=price, borrows=True)
    assert (state(gm).balance_now, state(gm).owed) == (0, price - 10_000)


def test_a_poor_port_leaves_some_damage_unless_the_gm_says_otherwise(docked):
    gm = docked("D", vessel={"damage": HURT})
    gm.click(page(gm).header.repair)
    dialog = gm.dialog(DraftDialog)
    assert "grade C or better to replace" in dialog.form.inputs["cannot"].text()
    part = dialog.form.fields["money"].value
    gm.fill(dialog.form, "anyway")
    assert dialog.form.fields["money"].value > part
    gm.answer(money=0, yard_days=0)
    assert state(gm).histories[0].now.ship.damage == Damage()
    assert (state(gm).balance_now, state(gm).today) == (10_000, 0)


def test_a_refit_starts_with_the_yards_price_and_days(docked):
    gm = docked("B")
    gm.session.add(DEARER)
    gm.session.show(page(gm).editor.document)
    price = refit_quote(state(gm), 0, DEARER).price.value
    event(gm, "Refit", choice=0)
    assert (state(gm).balance_now, state(gm).today) == (10_000 - price, 5 * 24)


def fire(gm, shots):
    editor = page(gm).editor
    editor.apply(fight_actions.started(state(gm), 0), "Fight")
    fight = state(gm).campaign.fight[0]
    missed = with_miss(fight, 0, next(guns_of(fight.fighter[0])), shots)
    editor.apply(fight_actions.with_step(state(gm), 0, missed), "Fire")
    editor.apply(fight_actions.ended(state(gm), 0), "End")


def test_some_missiles_are_bought_at_a_typed_price_and_the_rest_in_one_click(docked):
    gm = docked(ship=ARMED)
    fire(gm, 5)
    dialog = event(gm, "Buy missiles", **{"central 1/1": 6})
    assert "room for only 5 rounds" in dialog.message.text()
    gm.answer(**{"central 1/1": 2, "money": 70})
    gm.fill(costs(gm), "rearm")
    stories = [line.story for line in state(gm).histories[0].past[-2:]]
    assert stories == [f"Takes on {count} rounds of ammunition." for count in (2, 3)]
    assert state(gm).ledger[0].payment.amount == -70 and "rearm" not in costs(gm).inputs


def test_the_gms_vessel_has_no_costs_to_edit(docked):
    gm = docked()
    editor = page(gm).editor
    editor.apply(with_vessel(editor.campaign, 0, lambda each: each.with_keys({"side": "gm"})), "")
    assert list(costs(gm).inputs) == ["none"]


def type_the_bill(gm, text):
    dialog = gm.dialog(DraftDialog)
    dialog.activateWindow()
    gm.qtbot.waitUntil(dialog.isActiveWindow)
    bill = dialog.form.inputs["money"]
    bill.setFocus()
    bill.selectAll()
    for key in text:
        QTest.keyClicks(dialog.focusWidget(), key)
    assert bill.hasFocus() and bill.text() == text
    return dialog.form


def warnings_in(form):
    return form.inputs["risks"].text() if "risks" in form.inputs else ""


def test_a_repairs_sum_and_warnings_follow_the_typing_and_the_loan(docked):
    gm, _ = financed(docked, vessel={"damage": HURT}, balance=500_000)
    gm.click(page(gm).header.repair)
    form = type_the_bill(gm, "30000000")
    assert "pays Cr750,000" in form.inputs["to pay"].text() and "below zero" in warnings_in(form)
    gm.fill(form, "borrows")
    assert "below zero" not in warnings_in(form)
    said = form.inputs["payment"].text()
    gm.answer()
    assert f"Cr{int(monthly_payment(state(gm).loan_now(0).terms)):,} a month" in said


def test_a_refits_warnings_follow_the_typing(docked):
    gm = docked("B", balance=10**9)
    gm.session.add(DEARER)
    gm.session.show(page(gm).editor.document)
    form = event(gm, "Refit", choice=0, money="lots").form
    assert "below zero" not in warnings_in(form)
    assert "below zero" in warnings_in(type_the_bill(gm, "2000000000"))


def test_the_ledger_says_which_day_its_debt_is_for(docked):
    gm, _ = financed(docked)
    gm.section("Ledger")
    owed = f"Cr{int(state(gm).owed):,} in loans, with interest up to 4 Mar 2187."
    assert owed in all_text(page(gm))


def test_a_refit_does_not_start_on_a_design_that_is_merely_open(docked):
    gm = docked("B")
    gm.session.add(DEARER)
    gm.session.show(page(gm).editor.document)
    before = state(gm).campaign
    dialog = event(gm, "Refit")
    assert not dialog.go.isEnabled() and "money" not in dialog.form.inputs
    gm.fill(dialog.form, "choice", 0)
    assert dialog.go.isEnabled() and state(gm).campaign == before
