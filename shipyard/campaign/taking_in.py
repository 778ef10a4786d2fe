"""Making one campaign of a file that has just been read, and of the files that it names."""

from collections.abc import Generator, Sequence

from shipyard.campaign.building import Find, found
from shipyard.campaign.campaign import NO_FILE, Campaign, CampaignVoyage
from shipyard.campaign.entries import NO_SHIP, ShipChange
from shipyard.campaign.fights import open_fight
from shipyard.campaign.settling import settled
from shipyard.campaign.state import CampaignState
from shipyard.combat.fight import Fight, Fighter
from shipyard.errors import RefusedError
from shipyard.model import folded
from shipyard.ships.design import Design
from shipyard.stored import FileType, Link
from shipyard.travel.play import is_fighting
from shipyard.travel.replay import Played, with_beginning
from shipyard.travel.voyage import Voyage


def for_a_vessel(voyage: Voyage, find: Find, has_design: bool) -> Voyage:
    """One that has been played keeps the ship that flew it, and has no other campaign's results."""
    voyage = with_beginning(voyage, found(voyage.ship, Design, find))
    voyage = voyage.edit(log=[each.edit(result=None) for each in voyage.log], outset=None)
    return voyage.edit(ship=NO_SHIP) if has_design else voyage


def _with_voyages(campaign: Campaign, find: Find) -> Campaign:
    """A file that cannot be opened keeps its place."""
    indexes, voyages = campaign.indexes(), list(campaign.voyage)
    for vessel in campaign.vessel:
        voyages += (CampaignVoyage(vessel=vessel.identity, file=link) for link in vessel.voyages)
    for number, each in enumerate(voyages):
        if voyage := found(each.file, Voyage, find):
            has_design = campaign.vessel[indexes[folded(each.vessel)]].design != NO_SHIP
            voyages[number] = each.edit(file=NO_FILE, voyage=for_a_vessel(voyage, find, has_design))
    if tuple(voyages) == campaign.voyage:
        return campaign
    return campaign.edit(vessel=[v.edit(voyages=()) for v in campaign.vessel], voyage=voyages)


def _check_whole(state: CampaignState) -> None:
    """A file that has been cut short may still be good TOML, but has lost its last voyages."""
    for number, entry in enumerate(state.campaign.entry, 1):
        if entry.on and entry.vessel and entry.after:
            index = state.index_of(entry.vessel)
            if entry.after > len(state.voyages[index]):
                name = state.campaign.vessel[index].name
                raise RefusedError(
                    f"the file is damaged or cut short: entry {number:,} follows voyage "
                    f"{entry.after:,} of {name}, which is not in it"
                )


def _reopened(state: CampaignState) -> CampaignState:
    """An entry that has been typed into the past, or a voyage that is back, is an amendment."""
    campaign, since, amended = state.campaign, dict[int, int](), dict[int, Played]()
    for index, voyages in enumerate(state.voyages):
        if back := [n for n, each in enumerate(voyages) if each.voyage.log and not each.left]:
            since[index] = back[0] + 1
    for entry in campaign.entry:
        is_placed = entry.after is not None or entry.date is None
        if isinstance(entry, ShipChange) and entry.vessel and entry.on is None and is_placed:
            index = state.index_of(entry.vessel)
            since[index] = min(entry.after or 0, since.get(index, entry.after or 0))
    for index, stage in since.items():
        later = (each for each in state.voyages[index][stage:] if each.left and each.voyage.log)
        amended |= {each.id: Played.whole(each.voyage) for each in later}
    entries = list(campaign.entry)
    for number, entry in enumerate(entries):
        first = since.get(state.index_of(entry.vessel)) if entry.result and entry.vessel else None
        if entry.result and first is not None and (entry.after or 0) >= first:
            entries[number] = entry.edit(result=entry.result.edit(fuel=None))
    return state.after(campaign.edit(entry=entries), amended) if since else state


def with_fight(state: CampaignState, fight: Fight) -> Campaign:
    """Its hits are in the log already. It has ended, unless its voyage is still in it."""
    campaign, indexes = state.campaign, state.campaign.indexes()
    if any((each.name, each.log) == (fight.name, fight.log) for each in campaign.fight):
        return campaign
    goes_on = False

    def bound(fighter: Fighter) -> Fighter:
        nonlocal goes_on
        name = fighter.name if fighter.flies_the_voyage else fighter.vessel
        if (index := indexes.get(folded(name))) is None:
            return fighter.edit(flies_the_voyage=False, vessel="")
        trip = state.histories[index].trip
        goes_on |= bool(fighter.flies_the_voyage and trip and is_fighting(trip.plan.voyage))
        return fighter.edit(flies_the_voyage=False, vessel=campaign.vessel[index].identity)

    fight = fight.edit(fighter=list(map(bound, fight.fighter)))
    fight = fight.edit(voyage=Link(FileType.VOYAGE), campaign=Link(FileType.CAMPAIGN))
    is_over = not goes_on or open_fight(campaign) is not None
    return campaign.edit(fight=[*campaign.fight, fight.edit(is_over=is_over)])


def taking_in(
    campaign: Campaign, find: Find, fights: Sequence[Fight] = ()
) -> Generator[None, None, CampaignState]:
    """Gives it whole and settled. Raises RefusedError."""
    state = CampaignState(_with_voyages(campaign, find), find)
    _check_whole(state)
    state = _reopened(state)
    yield from state.working()
    state = settled(state)
    yield
    for fight in fights:
        state = state.after(with_fight(state, fight))
    yield from state.working()
    for index in range(len(state.histories)):
        state.manifest(index)
        yield
    _ = state.records  # the first page needs these and the purse, and each is a step of its own
    yield
    _ = state.balance_now
    yield
    return state
