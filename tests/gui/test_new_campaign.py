"""A new campaign is ready to trade, with nothing typed."""

from shipyard.campaign.running_costs import Financing, financing_of
from shipyard.gui.entries.form_dialog_base import DraftDialog
from tests.gui.port_calls import in_port, press, ready, state_of
from tests.ports.trading import ember_reach

HEADINGS = "Hex\tName\tUWP\tRemarks\tZone\tPBG\n"
WORLDS = [
    ("0101", "Lonely", "A867977-C"),
    ("0908", "Rock", "X000000-0"),
    ("0909", "Field", "E565544-7"),
    ("0910", "Hub", "A867977-C"),
    ("0911", "Mill", "B565744-9"),
    ("1010", "Farm", "C565644-8"),
]


def test_a_campaign_on_an_imported_sector_is_under_way_in_a_few_clicks(gm, answers, tmp_path):
    rows = "".join(f"{where}\t{name}\t{uwp}\t\t\t101\n" for where, name, uwp in WORLDS)
    answers.paths = [tmp_path / "Reach.tab"]
    answers.paths[0].write_text(HEADINGS + rows)
    gm.menu("New campaign…")
    form = gm.dialog(DraftDialog).form
    gm.fill(form, "import")
    assert form.fields["game"].value == "traveller" and form.fields["place"].hint == "Hub"
    assert " a month: loan " in form.fields["monthly"].value
    gm.answer()
    port, state = ready(gm), state_of(gm)
    assert port.isVisible() and port.name.text() == "Hub" and state.campaign.seed
    assert financing_of(state, 0) == Financing.FINANCED and state.balance_now > state.next_payday[1]
    strip = gm.window.campaign_page.content.header.strip.strip
    assert strip.gauges[0].reading.endswith(" pc")
    gm.click(press(gm, port.where_next.go).where_next.play)
    assert gm.voyage_page.play.content.isVisible()


def test_the_gm_chooses_the_game_the_financing_and_the_purse(gm):
    gm.session.add(ember_reach())
    gm.menu("New campaign…")
    dialog = gm.answer(game="usage_die", financing="patron", balance=0, place="Nowhere")
    assert "Nowhere" in dialog.message.text()
    gm.answer(place="Cinder")
    state = state_of(gm)
    assert (state.campaign.game, state.balance_now) == ("usage_die", 0)
    assert financing_of(state, 0) == Financing.PATRON and ready(gm).name.text() == "Cinder"


def test_a_design_that_cannot_travel_on_the_map_is_pointed_out(gm):
    gm.session.add(ember_reach())
    gm.menu("New campaign…")
    form = gm.dialog(DraftDialog).form
    assert "grounded" not in form.fields
    gm.fill(
        form, "design", next(n for n, name in form.fields["design"].choices if "Petrel" in name)
    )
    assert "cannot travel" in form.fields["grounded"].value
    gm.dialog(DraftDialog).reject()


def test_an_added_vessel_is_financed_only_if_it_is_the_partys_and_ports_are_on(gm):
    in_port(gm)
    gm.menu("Add a vessel…")
    gm.answer(vessel="Second", financing="owned")
    gm.menu("Add a vessel…")
    gm.answer(vessel="Pirate", side="gm")
    state = state_of(gm)
    assert financing_of(state, state.index_of("Second")) == Financing.OWNED
    assert financing_of(state, state.index_of("Pirate")) is None
    in_port(gm, seed=None)
    gm.menu("Add a vessel…")
    assert "financing" not in gm.dialog(DraftDialog).form.fields
    gm.answer(vessel="Second")
    assert financing_of(state_of(gm), state_of(gm).index_of("Second")) is None
