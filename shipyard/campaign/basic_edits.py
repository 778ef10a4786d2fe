"""This module edits a campaign's vessels, crew, voyages, entries and start date.

Each entry stays in its order among the voyages.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from shipyard.base_model import folded
from shipyard.campaign.campaign import Campaign, Vessel
from shipyard.campaign.crew import CrewMember
from shipyard.campaign.entries import Entry, Stow
from shipyard.combat.fight import Fighter
from shipyard.dates import Date


def free_names(
    campaign: Campaign, name: str, how_many: int, taken: Iterable[str] = ()
) -> list[str]:
    """Return unused names for new vessels, numbering them if there are several or one is taken."""
    used = {folded(each) for each in (*campaign.indexes(), *taken)}
    if how_many == 1 and folded(name) not in used:
        return [name]
    first = 2 if folded(name) in used else 1
    numbered = (f"{name[:900]} {number}" for number in count(first))
    free = (each for each in numbered if folded(each) not in used)
    return [next(free) for _ in range(how_many)]


def with_vessel(campaign: Campaign, index: int, change: Callable[[Vessel], Vessel]) -> Campaign:
    """Apply a change to one vessel.

    The vessel keeps its identity, so nothing that mentions it has to follow a change of name.
    """
    vessels = list(campaign.vessel)
    vessels[index] = change(vessels[index]).edit(id=vessels[index].identity)
    return campaign.edit(vessel=vessels)


def without_vessel(campaign: Campaign, index: int) -> Campaign:
    """Remove a vessel with its voyages and entries, as if it had never joined the campaign."""
    gone = campaign.vessel[index].identity

    def unloaded(vessel: Vessel) -> Vessel:
        return vessel.edit(aboard="") if vessel.aboard == gone else vessel

    def unbound(fighter: Fighter) -> Fighter:
        return fighter.edit(vessel="") if fighter.vessel == gone else fighter

    def mentions_it(entry: Entry) -> bool:
        return entry.vessel == gone or (isinstance(entry, Stow) and entry.aboard == gone)

    return campaign.edit(
        vessel=[unloaded(each) for each in campaign.vessel if each.identity != gone],
        entry=[each for each in campaign.entry if not mentions_it(each)],
        voyage=[each for each in campaign.voyage if each.vessel != gone],
        fight=[each.edit(fighter=list(map(unbound, each.fighter))) for each in campaign.fight],
    )


def with_crew(vessel: Vessel, index: int, change: Callable[[CrewMember], CrewMember]) -> Vessel:
    """Apply a change to one member of a crew. A new navigator takes over from the old one."""
    member = change(vessel.crew[index])
    crew = list(vessel.crew)
    if member.navigator:
        crew = [each.edit(navigator=False) for each in crew]
    crew[index] = member
    return vessel.edit(crew=crew)


def without_voyage(campaign: Campaign, index: int, number: int) -> Campaign:
    """Return the campaign without one of a vessel's voyages.

    Entries made during that voyage move to the stay in port before it.
    """
    vessel = campaign.vessel[index].identity
    gone = [each for each in campaign.voyage if each.vessel == vessel][number]

    def moved(entry: Entry) -> Entry:
        if entry.vessel != vessel or entry.after is None or entry.after < number:
            return entry
        if entry.after == number:
            return entry.edit(line=0)
        return entry.edit(after=entry.after - 1)

    return campaign.edit(
        voyage=[each for each in campaign.voyage if each is not gone],
        entry=list(map(moved, campaign.entry)),
    )


def with_entry(campaign: Campaign, index: int, entry: Entry | None) -> Campaign:
    """Return the campaign with the log entry at an index replaced by `entry`.

    An `entry` of None removes the old one, and an index past the end appends the new one.
    """
    before = campaign.entry[:index]
    after = campaign.entry[index + 1 :]
    if entry is None:
        return campaign.edit(entry=[*before, *after])
    return campaign.edit(entry=[*before, entry, *after])


def with_start_date(campaign: Campaign, start: Date) -> Campaign:
    """Give the campaign a new start date, and move every other date with it into its calendar."""

    def move(date: Date) -> Date:
        return start.plus(date.since(campaign.start)).to_the_minute

    def moved(date: Date | None) -> Date | None:
        return move(date) if date else None

    def entry_moved(entry: Entry) -> Entry:
        return entry.with_own_dates(move).edit(on=moved(entry.on), date=moved(entry.date))

    return campaign.edit(
        start=start,
        today=moved(campaign.today),
        vessel=[vessel.edit(joined=moved(vessel.joined)) for vessel in campaign.vessel],
        voyage=[each.edit(left=moved(each.left)) for each in campaign.voyage],
        entry=list(map(entry_moved, campaign.entry)),
    )


def with_vessels_added(campaign: Campaign, vessels: Sequence[Vessel]) -> Campaign:
    return campaign.edit(vessel=[*campaign.vessel, *vessels]) if vessels else campaign
