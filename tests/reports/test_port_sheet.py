"""The port sheet and `shipyard port` say what the GM's page does."""

from PySide6.QtCore import QSizeF

from shipyard.campaign.listed_port import listed_port
from shipyard.pausable_work import finish
from shipyard.reports.paper import port_sheet
from shipyard.reports.port_report import port_data, port_report
from tests.ports.trading import TradingGame


def test_late_jobs_are_named_and_the_insured_sum_is_given(qapp, monkeypatch):
    game = TradingGame(vessel={"damage": {"dhp_lost": 7}})
    game.enter(job={"name": "Relics", "to": "Dunmarrow", "by": "2187-03-05"})
    port = listed_port(game.state, game.call())
    yard = port_data(port)["yard"]
    assert yard["to_pay"] == round(yard["price"] / 40)
    printed = []
    lines = port_sheet.lines

    def noting(text, *arguments, **keys):
        printed.append(text)
        return lines(text, *arguments, **keys)

    monkeypatch.setattr(port_sheet, "lines", noting)
    finish(port_sheet.port_pages(port, QSizeF(520, 770)))
    for said in (repr(printed), repr(port_report(port))):
        assert "Relics, by any trip but to Dunmarrow" in said
        assert f"the party pays ${yard['to_pay']:,}" in said
