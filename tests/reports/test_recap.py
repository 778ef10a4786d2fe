import io

from pypdf import PdfReader

from shipyard.pausable_work import finish
from shipyard.reports.exports.exportable_documents import ExportedCampaign, ExportOptions
from shipyard.reports.exports.to_file import exporting
from shipyard.reports.recap import recap_of
from tests.campaign.making import Game
from tests.campaign.test_histories import MERCHANT, PLACES
from tests.maps.charting import traced
from tests.ports.trading import TradingGame, best


def two_evenings():
    game = Game(traced(PLACES, "AB"), traced(PLACES, "BC"), ship=MERCHANT, chart=PLACES)
    game.play(0)
    game.enter(kind="evening")
    game.play(1)
    game.enter(money=500, text="A wager", notes="It was rigged")
    return game


def pages(game, **options):
    pdf = finish(
        exporting([ExportedCampaign.of(game.state)], ".pdf", ExportOptions(recap=True, **options))
    )
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_it_is_of_the_last_evening_whether_or_not_that_has_ended():
    game = two_evenings()
    for _ in range(2):
        recap = recap_of(game.state)
        assert (
            recap.title.endswith("evening 2") and recap.period == "From 8 Mar 2187 to 13 Mar 2187."
        )
        assert [each.text[:12] for each in recap.lines] == [
            "Leaves B.",
            "Arrives at C",
            "A wager. Ear",
        ]
        assert (
            recap.standing[0] == ("The purse", "$10,410, up $450, after $50 of food.")
            and len(recap.plans) == 1
        )
        game.enter(kind="evening")


def test_the_players_page_has_no_notes():
    game = two_evenings()
    assert "rigged" in pages(game)[0] and "rigged" not in pages(game, players=True)[0]


def test_a_long_evening_is_still_one_page():
    game = two_evenings()
    for number in range(90):
        game.enter(text=f"Note {number} " + "goes on and on " * 9)
    (page,) = pages(game)
    assert "Note 89" in page and "The journal has the" in page and "How things stand" in page


def test_it_tells_waits_as_one_and_names_the_costs_that_have_no_line():
    game = Game(vessel={"monthly": {"wages": 700}})
    for days in (1, 7, 30):
        game.wait(days)
    recap = recap_of(game.state)
    assert [line.text for line in recap.lines] == ["The party waits 38 d."]
    assert recap.standing[0][1].startswith("$9,300, down $700, after $700 of monthly costs.")


def test_waits_with_something_between_them_are_told_apart():
    game = Game()
    game.wait(1)
    game.wait(2)
    game.enter(text="A rumour")
    game.wait(4)
    told = [line.text for line in recap_of(game.state).lines]
    assert told == ["The party waits 3 d.", "A rumour.", "The party waits 4 d."]


def test_a_ship_refuels_before_it_leaves():
    game = TradingGame()
    game.enter(set_fuel=3)
    game.trip(best)
    said = " ".join(line.text for line in recap_of(game.state).lines)
    assert said.index("Refuels at Anvil") < said.index("Leaves Anvil") < said.index("Arrives at")
