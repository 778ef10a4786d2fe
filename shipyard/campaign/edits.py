"""Changes to a campaign's lists. Its entries keep their places among the voyages."""

from collections.abc import Callable, Iterable
from itertools import count

from shipyard.campaign.campaign import Campaign, CrewMember, Vessel
from shipyard.campaign.entries import Entry, Stow
from shipyard.combat.fight import Fighter
from shipyard.dates import Date
from shipyard.model import folded


def free_names(
    campaign: Campaign, name: str, how_many: int, taken: Iterable[str] = ()
) -> list[str]:
    """Several vessels of one name are numbered."""
    used = {folded(each) for each in (*campaign.indexes(), *taken)}
    if how_many == 1 and folded(name) not in used:
        return [name]
    numbered = (f"{name[:900]} {n}" for n in count(2 if folded(name) in used else 1))
    free = (each for each in numbered if folded(each) not in used)
    return [next(free) for _ in range(how_many)]


def with_vessel(campaign: Campaign, index: int, change: Callable[[Vessel], Vessel]) -> Campaign:
    """It keeps its identity, so nothing that mentions it has to follow a change of name."""
    vessels = list(campaign.vessel)
    vessels[index] = change(vessels[index]).edit(id=vessels[index].identity)
    return campaign.edit(vessel=vessels)


def without_vessel(campaign: Campaign, index: int) -> Campaign:
    """Takes its voyages and entries too, as if it had never joined."""
    gone = campaign.vessel[index].identity

    def others(fighters: Iterable[Fighter]) -> list[Fighter]:
        return [each.edit(vessel="") if each.vessel == gone else each for each in fighters]

    vessels = [each for each in campaign.vessel if each.identity != gone]
    entries = [each for each in campaign.entry if each.vessel != gone]
    return campaign.edit(
        vessel=[each.edit(aboard="") if each.aboard == gone else each for each in vessels],
        entry=[each for each in entries if not (isinstance(each, Stow) and each.aboard == gone)],
        voyage=[each for each in campaign.voyage if each.vessel != gone],
        fight=[each.edit(fighter=others(each.fighter)) for each in campaign.fight],
    )


def with_crew(vessel: Vessel, index: int, change: Callable[[CrewMember], CrewMember]) -> Vessel:
    """One member at a time is the navigator."""
    member = change(vessel.crew[index])
    crew = [each.edit(navigator=False) if member.navigator else each for each in vessel.crew]
    return vessel.edit(crew=[*crew[:index], member, *crew[index + 1 :]])


def without_voyage(campaign: Campaign, index: int, number: int) -> Campaign:
    """What was entered during it then happens in the port before it."""
    vessel = campaign.vessel[index].identity
    gone = [each for each in campaign.voyage if each.vessel == vessel][number]

    def moved(entry: Entry) -> Entry:
        if entry.vessel != vessel or entry.after is None or entry.after < number:
            return entry
        return entry.edit(after=entry.after - 1) if entry.after > number else entry.edit(line=0)

    return campaign.edit(
        voyage=[each for each in campaign.voyage if each is not gone],
        entry=list(map(moved, campaign.entry)),
    )


def with_entry(campaign: Campaign, index: int, entry: Entry | None) -> Campaign:
    """None removes it, and an index past the last adds it."""
    entries = campaign.entry
    return campaign.edit(
        entry=[*entries[:index], *([entry] if entry else []), *entries[index + 1 :]]
    )


def starting(campaign: Campaign, start: Date) -> Campaign:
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
