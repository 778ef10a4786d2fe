from shipyard.campaign.journal_text import journal_of
from shipyard.campaign.running_costs import Financing
from shipyard.players.campaigns import mask_of, players_journal
from shipyard.reports.campaign_cli_output import campaign_data, campaign_report
from shipyard.reports.journal import journal_report
from tests.campaign.test_docking import with_place
from tests.campaign.test_running_costs import MONTH, running


def test_the_campaign_command_gives_the_loan_and_the_next_costs():
    game = running(Financing.FINANCED, "AB", currency="Cr")
    game.wait(30)
    data = campaign_data(game.state)
    (vessel,) = data["vessels"]
    assert vessel["loan"] == {
        "owed": game.state.owed,
        "interest": 0.06,
        "next_payment": MONTH.loan.value,
        "next_date": "2187-05-03",
    }
    assert sum(vessel["next_costs"].values()) == MONTH.total.value
    assert {"loan", "monthly", "docking"} <= {each["account"] for each in data["ledger"]}
    text = str(campaign_report(game.state))
    assert "paid off in 24 years and 11 months" in text and "$" not in text


def test_the_players_read_of_the_loan_and_not_of_a_hidden_port():
    game = running(Financing.FINANCED, "AB")
    game.play(0)
    game.set(game.map, with_place(1, name="Smugglers' Rest", hidden=True))
    text = str(journal_report(players_journal(journal_of(game.state), mask_of(game.state))))
    assert "still owes" in text and "Docking at" in text and "Smugglers" not in text
