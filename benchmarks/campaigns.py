"""These rows time opening a long campaign, saving it, and an action at the table."""

import gc
import itertools
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from benchmarks.event_loop import MOST_REPAINTS_IN_A_STALL, longest_stall
from benchmarks.references import bare_window, curve_repaint
from benchmarks.timing import Measurement, Pair, in_turn
from shipyard.campaign import vessel_actions
from shipyard.campaign.campaign import Campaign, CampaignVoyage, Vessel
from shipyard.campaign.entries import Buy, Entry, Job, Lot, Sale, Sell, SpendOrEarn, TakeJob
from shipyard.campaign.freezing_past_results import settled
from shipyard.campaign.next_voyage import next_voyage
from shipyard.campaign.state import CampaignState
from shipyard.dates import Date
from shipyard.files.maps import open_map
from shipyard.files.read_ships import open_ship
from shipyard.gui.window import Window
from shipyard.maps.route_to_legs import retraced
from shipyard.paths import EXAMPLES
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.play import advanced, flown_without_dice
from shipyard.travel.voyage import Waypoint
from shipyard.workspace.campaign_open_save import save_as
from shipyard.workspace.workspace import Workspace

VESSELS, VOYAGES, ENTRIES = 10, 200, 3000
PORTS = ("Anvil", "Dunmarrow", "Harrow", "Ixworth", "Kestrel Deep", "Marrowgate")


def _business(vessel: str, after: int, to: str, count: int) -> Iterator[Entry]:
    """Yield a job, and then purchases, sales and fees in turn."""
    where = {"vessel": vessel, "after": after}
    yield TakeJob(job=Job(to=to, tons=90, fee=95_000), **where)
    trades = (
        Buy(buy=Lot(name="Salt", tons=4, price=310), **where),
        Sell(sell=Sale(name="Salt", tons=4, price=350), **where),
        SpendOrEarn(text="Docking fees", money=-150, **where),
    )
    yield from itertools.islice(itertools.cycle(trades), count - 1)


def written(
    path: Path, vessels: int = VESSELS, voyages: int = VOYAGES, entries: int = ENTRIES
) -> Path:
    """Write a campaign in which each voyage has a job, two hops and a refuelling.

    All but each vessel's last are flown.
    """
    workspace, dice = Workspace(), random.Random(5)
    chart = workspace.add(open_map(EXAMPLES / "ember-reach.map")[0])
    chart.value = chart.value.edit(inner={})
    ship = workspace.add(open_ship(EXAMPLES / "stoat-smuggler.ship"))
    trader = Vessel(name="Trader", design=ship.link, place="Anvil")
    trader = trader.with_keys({"monthly": {"mortgage": 40_000, "wages": 20_000}})
    document = workspace.add(
        Campaign(start=Date.read("2187-03-04"), map=chart.link, vessel=(trader,))
    )
    first = next_voyage(workspace.campaigns.state(document), 0)
    fleet, flown, made = list[Vessel](), list[CampaignVoyage](), list[Entry]()
    for number in range(vessels):
        fleet.append(trader.edit(name=f"Trader {number}"))
        here = "Anvil"
        for count in range(voyages // vessels):
            via, to = dice.sample([port for port in PORTS if port != here], 2)
            stops = [Waypoint(id=n, place=p, x=0, y=0) for n, p in enumerate((here, via, to), 1)]
            voyage = retraced(first, chart.value, [*stops[:2], stops[2].edit(refuel=True)])
            if count + 1 < voyages // vessels:
                voyage = flown_without_dice(voyage, ship.value)
            else:
                voyage = voyage.edit(leg=[voyage.leg[0].edit(verse=Verse()), *voyage.leg[1:]])
            flown.append(CampaignVoyage(vessel=fleet[-1].name, voyage=voyage.edit(ship="")))
            made += _business(fleet[-1].name, count, here := to, entries // voyages)
    document.value = document.value.edit(vessel=fleet, voyage=flown, entry=made)
    document.value = settled(workspace.campaigns.state(document)).campaign
    save_as(workspace, document, path)
    return path


def _painted(window: Window, act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    QApplication.processEvents()
    window.repaint()
    return time.perf_counter() - began


def _close(window: Window) -> None:
    workspace, campaign = window.session.workspace, window.session.front
    members = workspace.gathered_by(campaign)
    window.session.close(campaign)
    for each in (campaign, *members):
        del workspace.known[each.id]
    gc.collect()


def _opening(window: Window, path: Path) -> float:
    """Time the opening until the page is painted, with nothing of the campaign known beforehand."""
    seconds = _painted(window, lambda: window.file_commands.open([path]))
    _close(window)
    return seconds


def _stall(window: Window, path: Path) -> float:
    seconds = longest_stall(lambda: window.file_commands.open([path]))
    _close(window)
    return seconds


def _at_the_table(window: Window, path: Path) -> tuple[float, float]:
    """Time the slowest of four kinds of action, and a save, each at its median of five."""
    window.file_commands.open([path])
    editor = window.campaign_page.content.editor

    def trade() -> None:
        entry = Buy(vessel="Any", buy=Lot(name="Salt", tons=1, price=5))
        editor.apply(vessel_actions.recorded(editor.state, 0, entry), "Buy cargo")

    def roll() -> None:
        window.session.edit(voyage := window.session.voyage, _rolled(voyage.value, editor), "Play")

    rounds, saves = [], []
    for _ in range(5):
        deeds = (trade, roll, lambda: editor.wait(1), window.session.undo)
        rounds.append([_painted(window, deed) for deed in deeds])
        saves.append(_painted(window, window.file_commands.save_shown))
    _close(window)
    return max(sorted(times)[2] for times in zip(*rounds, strict=True)), sorted(saves)[2]


def _rolled(voyage: Any, editor: Any) -> Any:
    """Make the voyage's first roll again, with another face."""
    face = 1 + (voyage.rolls == (1,))
    return advanced(voyage.edit(rolls=()), editor.history.trip.plan.ship, face)


def _rolling(path: Path) -> Pair:
    """Time working one roll out, against working the campaign out from its start."""
    workspace = Workspace()
    state = workspace.campaigns.state(workspace.load(path))

    def timed(state: CampaignState) -> float:
        began = time.perf_counter()
        len(state.histories)
        return time.perf_counter() - began

    def roll() -> float:
        nonlocal state
        before = state.histories[0]
        plan = before.trip.plan
        voyage = advanced(plan.voyage.edit(rolls=()), plan.ship, 1 + (plan.voyage.rolls == (1,)))
        state = state.after(vessel_actions.with_voyage(state, 0, before.current, voyage))
        seconds = timed(state)
        trips = zip(before.trips, state.histories[0].trips, strict=True)
        if [old is not new for old, new in trips] != [False] * before.current + [True]:
            raise RuntimeError("A roll in the last voyage should redo that one, and no other.")
        return seconds

    return in_turn(roll, lambda: timed(CampaignState(state.campaign, state.find)), 11)


def _measurements(window: Window, folder: Path) -> Iterator[Measurement]:
    usual = written(folder / "usual.campaign")
    opening = in_turn(lambda: _opening(window, usual), bare_window, 7)
    yield Measurement(
        "Opening a campaign of 10 vessels, 200 voyages and 3,000 entries; a bare window", opening, 8
    )
    yield Measurement(
        "The longest stall in opening it; repainting one pyqtgraph curve",
        in_turn(lambda: _stall(window, usual), curve_repaint, 5),
        MOST_REPAINTS_IN_A_STALL,
    )
    action, save = _at_the_table(window, usual)
    yield Measurement("Saving it; a bare window", Pair(save, opening.reference), 4)
    yield Measurement("An action at its table; a bare window", Pair(action, opening.reference), 1)
    long = written(folder / "long.campaign", VESSELS * 10, VOYAGES * 10, ENTRIES * 10)
    yield Measurement(
        "Opening one with ten times the vessels, voyages and entries; that one",
        in_turn(lambda: _opening(window, long), lambda: _opening(window, usual), 3),
        12,
    )
    long_action, long_save = _at_the_table(window, long)
    yield Measurement("Saving the larger; the smaller", Pair(long_save, save), 12)
    yield Measurement("An action in the larger; in the smaller", Pair(long_action, action), 12)
    alone = written(folder / "alone.campaign", vessels=1, entries=VOYAGES)
    yield Measurement(
        "A roll in a vessel's 200th voyage; working out all 200", _rolling(alone), 0.2
    )


def measurements(window: Window) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        yield from _measurements(window, Path(folder))
