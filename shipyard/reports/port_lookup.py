"""This module finds the port that a command asks about, and says why if there is none."""

from pathlib import Path

from shipyard.base_model import folded
from shipyard.campaign.listed_port import ListedPort, listed_port
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.port_call import PORTS_ARE_OFF
from shipyard.campaign.port_planned_trip import calling_with_plan
from shipyard.campaign.port_traders import rules_for_ports
from shipyard.campaign.port_visit import PortVisit, port_named, present_port
from shipyard.campaign.problems import all_missing
from shipyard.campaign.state import CampaignState
from shipyard.errors import InputError, RefusedError
from shipyard.files.line_of_key import with_line_of_key
from shipyard.files.safe_file_io import blaming, read_text
from shipyard.pausable_work import Work, finish
from shipyard.players.campaigns import mask_of
from shipyard.players.ports import known_port_named, players_port
from shipyard.units import first_few
from shipyard.workspace.campaign_open_save import state_in

TURNING_ON = "Turn them on in its Port tab, or put a line such as seed = 7 at the top of its file."
ADDING_A_MAP = 'Give it one with a line such as map = "sector.map".'
NO_MAP = f"This campaign has no map, so there is nowhere to go. {ADDING_A_MAP}"
NAMING_A_PORT = "Name a port with --at PLACE."


class NotInPortError(InputError):
    """A campaign is sound, but its ports are off or the vessel is not at one."""


def listing(state: CampaignState, visit: PortVisit, for_players: bool) -> Work[ListedPort]:
    if for_players:
        return (yield from players_port(state, visit))
    return listed_port(state, (yield from calling_with_plan(state, visit)))


def _vessel_named(state: CampaignState, name: str | None, for_players: bool) -> int:
    """Find a vessel by name, or else the party's first. The players know only their own."""
    vessels = state.campaign.vessel
    known = [n for n, vessel in enumerate(vessels) if vessel.is_partys or not for_players]
    if not known:
        raise RefusedError("the party has no vessel, so it is at no port; add a [[vessel]]")
    if name is None:
        return min(known, key=lambda n: (not vessels[n].is_partys, state.histories[n].now.is_gone))
    index = state.campaign.indexes().get(folded(name))
    if index is None or index not in known:
        names = first_few([vessels[n].name for n in known], 10)
        raise RefusedError(f"it has no vessel called '{name}'; it has {names}")
    return index


def _why_in_no_port(state: CampaignState, index: int) -> str:
    history = state.histories[index]
    name = history.vessel.name
    if history.now.is_gone:
        return f"{name} is no longer in the campaign. Name another with --vessel NAME."
    if state.histories[state.carrier_of(index)].is_under_way:
        return f"{name} is between places. {NAMING_A_PORT}"
    return f"{name} is at no named place. {NAMING_A_PORT}"


def _check_rules(state: CampaignState, path: Path) -> None:
    """Refuse port rules that cannot be used, with their line if they are the campaign's own."""
    try:
        rules_for_ports(state)
    except RefusedError as error:
        if not state.campaign.ports.rules:
            raise
        raise RefusedError(with_line_of_key(str(error), read_text(path))) from None


def open_visit(
    path: Path, at: str | None, vessel: str | None, for_players: bool
) -> tuple[CampaignState, PortVisit]:
    """Open a campaign's file for the port that is named, or else the one that a vessel is at.

    Raise InputError if there is none, or if a missing file would make its figures wrong.
    """
    state, notices = state_in(path)
    if state.campaign.seed is None:
        raise NotInPortError(f"{path}: {PORTS_ARE_OFF} {TURNING_ON}")
    with blaming(path):
        index = _vessel_named(state, vessel, for_players)
        if for_players:
            mask_of(state)  # which refuses if a map is missing
        link = map_of(state, index)
        if all_missing(state) or link.file:
            raise RefusedError(" ".join(notices))
        _check_rules(state, path)
        if at is not None:
            return state, (known_port_named if for_players else port_named)(state, index, at)
        if visit := present_port(state, index):
            return state, visit
        if state.chart(link) is None:
            raise RefusedError(NO_MAP)
    raise NotInPortError(f"{path}: {_why_in_no_port(state, index)}")


def open_port(
    path: Path, at: str | None, vessel: str | None, for_players: bool
) -> tuple[ListedPort, str]:
    """Return a port's listing from a campaign's file, with a notice if it is on no map."""
    state, visit = open_visit(path, at, vessel, for_players)
    with blaming(path):
        port = finish(listing(state, visit, for_players))
    if visit.chart:
        return port, ""
    if state.chart(map_of(state, visit.vessel)) is None:
        return port, NO_MAP
    return port, f"{port.name} is not on the map, so no trip can be planned from it."
