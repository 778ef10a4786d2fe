"""These rows time turning to a port, with its offers and Where next, on two sizes of sector."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtTest import QTest

from benchmarks.event_loop import MOST_REPAINTS_IN_A_STALL, longest_stall, wait_while
from benchmarks.references import bare_window, curve_repaint
from benchmarks.timing import Measurement, forget, in_turn, timed
from shipyard.campaign.campaign import Campaign, Vessel
from shipyard.campaign.freezing_past_results import settled
from shipyard.campaign.running_costs import Financing, with_running_costs
from shipyard.files.map_import.world_profile import with_profile
from shipyard.files.read_ships import open_ship
from shipyard.gui.session import CampaignTab
from shipyard.gui.window import Window
from shipyard.maps.grid import hex_centre
from shipyard.maps.map_model import Chart, Place
from shipyard.paths import EXAMPLES
from shipyard.ports import trips
from shipyard.workspace.campaign_open_save import save_as
from shipyard.workspace.workspace import Workspace


def sector(worlds: int) -> Chart:
    """Return a sector with a world in every other hex, each with a profile as an import gives."""
    dice = random.Random(3)
    side = round((2 * worlds) ** 0.5)
    places = []
    for cell in dice.sample(range(side * side), worlds):
        x, y = hex_centre(*divmod(cell, side))
        digits = "".join(dice.choices("23456789", k=6))
        uwp = f"{dice.choice('AABBBCCCDEEX')}{digits}-9"
        places.append(with_profile(Place(name=f"World {cell}", x=x, y=y), uwp, "101"))
    return Chart(grid="hexes", count_hexes=True, fixed_jumps=True, place=places)


def written(path: Path, worlds: int) -> Path:
    """Write a new campaign whose financed jump-2 trader is at the good port nearest the middle."""
    workspace = Workspace()
    chart = workspace.add(sector(worlds))
    merchant = open_ship(EXAMPLES / "merchant.ship").standalone()
    systems = ["armor_steel", "engine_room", "reactionless_hot", "stardrive", "stardrive"]
    ship = workspace.add(
        merchant.edit(rear=merchant.rear.edit(systems=[*systems, "reactor_fusion"]))
    )
    middle = sum(complex(*place.point) for place in chart.value.place) / worlds
    ports = (place for place in chart.value.place if place.starport == "A")
    start = min(ports, key=lambda place: abs(complex(*place.point) - middle))
    vessel = Vessel(name="Trader", design=ship.link, place=start.name)
    document = workspace.add(Campaign(seed=1, balance=500_000, map=chart.link, vessel=[vessel]))
    state = workspace.campaigns.state(document)
    document.value = settled(state.after(with_running_costs(state, 0, Financing.FINANCED))).campaign
    save_as(workspace, document, path)
    return path


class _Visitor:
    """This opens a campaign afresh on its Overview, and then turns to its port."""

    def __init__(self, window: Window, path: Path) -> None:
        self.window = window
        self.path = path

    def open(self) -> None:
        self.window.file_commands.open([self.path])
        self.page = self.window.campaign_page.content
        self.page.turn_to(CampaignTab.OVERVIEW)
        QTest.qWait(500)
        trips.forget_trips()
        forget("shipyard.travel")

    def turn(self) -> None:
        self.page.turn_to(CampaignTab.PORT)

    def is_busy(self) -> bool:
        return self.page.port.content.editor.task.running

    def close(self) -> None:
        if len(self.page.port.content.editor.call.next) < 12:
            raise RuntimeError("The port should have its full list of trips.")
        workspace, campaign = self.window.session.workspace, self.window.session.front
        members = workspace.gathered_by(campaign)
        self.window.session.close(campaign)
        for each in (campaign, *members):
            del workspace.known[each.id]

    def seconds(self) -> float:
        self.open()
        seconds = timed(lambda: (self.turn(), wait_while(self.is_busy), self.window.repaint()))
        self.close()
        return seconds

    def stall(self) -> float:
        self.open()
        seconds = longest_stall(self.turn, self.is_busy)
        self.close()
        return seconds


def measurements(window: Window) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        for worlds, limit in ((500, 2), (5000, 4)):
            visitor = _Visitor(window, written(Path(folder, f"{worlds}.campaign"), worlds))
            label = f"A port with Where next, on a sector of {worlds:,} worlds; a bare window"
            yield Measurement(label, in_turn(visitor.seconds, bare_window, 7), limit)
            label = "The longest stall in that; repainting one pyqtgraph curve"
            stall = in_turn(visitor.stall, curve_repaint, 5)
            yield Measurement(label, stall, MOST_REPAINTS_IN_A_STALL)
