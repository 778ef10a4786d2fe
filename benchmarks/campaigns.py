"""The speed of opening a long campaign, and of a roll at the end of one."""

import gc
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import Measurement, in_turn
from shipyard.campaign import actions
from shipyard.campaign.campaign import Campaign, Entry, Job, Vessel
from shipyard.dates import Date
from shipyard.files.maps import open_map
from shipyard.files.ships import open_ship
from shipyard.maps.tracing import retraced
from shipyard.paths import EXAMPLES
from shipyard.travel.edits import with_changed
from shipyard.travel.navigation.verse import Verse
from shipyard.travel.play import advanced
from shipyard.travel.voyage import Waypoint
from shipyard.workspace.campaigns import CampaignStates, homes_for
from shipyard.workspace.workspace import Workspace

VESSELS = 10
PORTS = ("Anvil", "Dunmarrow", "Harrow", "Ixworth", "Kestrel Deep", "Marrowgate")


def written(path: Path, voyages: int) -> Path:
    """Each voyage has a job, two hops and a refuelling. All but each vessel's last are flown."""
    workspace, dice = Workspace(), random.Random(5)
    campaigns = CampaignStates(workspace)
    chart = workspace.add(open_map(EXAMPLES / "ember-reach.map")[0])
    ship = workspace.add(open_ship(EXAMPLES / "stoat-smuggler.ship"))
    vessels, entries = list[Vessel](), list[Entry]()
    for number in range(VESSELS):
        vessel = Vessel(name=f"Trader {number}", design=ship.link, place="Anvil")
        vessel = vessel.with_keys({"monthly": {"mortgage": 40_000, "wages": 20_000}})
        alone = workspace.add(Campaign(map=chart.link, vessel=(vessel,)))
        for count in range(voyages // VESSELS):
            voyage = actions.next_voyage(campaigns.state(alone), 0)
            via, to = dice.sample([p for p in PORTS if p != voyage.waypoint[0].place], 2)
            stops = (
                Waypoint(id=2, place=via, x=0, y=0),
                Waypoint(id=3, place=to, x=0, y=0, refuel=True),
            )
            document = workspace.add(retraced(voyage, chart.value, [*voyage.waypoint, *stops]))
            vessel = vessel.edit(voyages=[*vessel.voyages, document.link])
            alone.value = alone.value.edit(vessel=[vessel])
            entries.append(
                Entry(vessel=vessel.name, after=count, job=Job(to=to, tons=90, fee=95_000))
            )
            trip = campaigns.state(alone).history(0).trip
            if count + 1 < voyages // VESSELS:
                document.value = actions.marked_as_flown(trip)
            else:
                document.value = with_changed(
                    document.value, [0], lambda leg: leg.edit(verse=Verse())
                )
        vessels.append(vessel)
    whole = Campaign(start=Date.read("2187-03-04"), map=chart.link, vessel=vessels, entry=entries)
    campaign = workspace.add(whole)
    for document, home in homes_for(workspace, campaign, path).items():
        home.parent.mkdir(exist_ok=True)
        workspace.open = []  # or each save would look through them all
        workspace.save(document, home)
    workspace.save(campaign, path)
    return path


def _opening(window: Any, path: Path) -> float:
    """Until its page is painted. Nothing of it is known beforehand."""
    from PySide6.QtWidgets import QApplication

    began = time.perf_counter()
    window.file_commands.open([path])
    QApplication.processEvents()
    window.repaint()
    seconds = time.perf_counter() - began
    workspace, campaign = window.session.workspace, window.session.front
    members = workspace.gathered_by(campaign)
    window.session.close(campaign)
    for each in (campaign, *members):
        del workspace.known[each.id]
    gc.collect()
    return seconds


def _rolling(path: Path) -> tuple[float, float]:
    """Against working the same vessel out from its first voyage."""
    workspace = Workspace()
    campaign, campaigns = workspace.load(path), CampaignStates(workspace)

    def reckoned(books: CampaignStates) -> float:
        began = time.perf_counter()
        books.state(campaign).history(0)
        return time.perf_counter() - began

    def roll() -> float:
        before = campaigns.state(campaign).history(0)
        document, plan = workspace.known[before.vessel.voyages[-1].document], before.trip.plan
        unrolled = plan.voyage.edit(rolls=())
        face = 1 + (plan.voyage.rolls == (1,))
        document.value = before.trip.to_store(advanced(unrolled, plan.ship, face))
        seconds, after = reckoned(campaigns), campaigns.state(campaign).history(0)
        redone = [old is not new for old, new in zip(before.trips, after.trips, strict=True)]
        if redone != [False] * (len(redone) - 1) + [True]:
            raise RuntimeError("A roll in the last voyage should redo that one, and no other.")
        return seconds

    return in_turn(roll, lambda: reckoned(CampaignStates(workspace)), 11)


def measurements(window: Any, folder: Path, launch: Callable[[], float]) -> Iterator[Measurement]:
    short, long = (written(folder / f"{count}.campaign", count) for count in (200, 2000))
    opening = in_turn(lambda: _opening(window, short), launch, 7)
    yield "Opening a campaign of 10 vessels and 200 voyages; launch", *opening, 2
    growth = in_turn(lambda: _opening(window, long), lambda: _opening(window, short), 3)
    yield "Opening one of 2,000 voyages; of 200", *growth, 12
    yield "A roll in a vessel's 200th voyage; working out all 200", *_rolling(long), 0.2
