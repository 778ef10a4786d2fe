"""Changes to a campaign. Its entries keep their places among the voyages."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from shipyard.campaign.campaign import Campaign, CrewMember, Entry, Vessel
from shipyard.dates import Date
from shipyard.model import folded
from shipyard.stored import Link


def free_names(
    campaign: Campaign, name: str, how_many: int, taken: Iterable[str] = ()
) -> list[str]:
    """Several vessels of one name are numbered."""
    used = {folded(each) for each in (*(vessel.name for vessel in campaign.vessel), *taken)}
    if how_many == 1 and folded(name) not in used:
        return [name]
    numbered = (f"{name[:900]} {n}" for n in count(2 if folded(name) in used else 1))
    free = (each for each in numbered if folded(each) not in used)
    return [next(free) for _ in range(how_many)]


def with_vessel(campaign: Campaign, index: int, change: Callable[[Vessel], Vessel]) -> Campaign:
    """Whatever names it follows a change of name."""
    vessels, entries = list(campaign.vessel), campaign.entry
    old, vessels[index] = vessels[index].name, change(vessels[index])

    def renamed(name: str) -> str:
        return vessels[index].name if name and folded(name) == folded(old) else name

    if vessels[index].name != old:
        entries = tuple(e.edit(vessel=renamed(e.vessel), aboard=renamed(e.aboard)) for e in entries)
        vessels = [each.edit(aboard=renamed(each.aboard)) for each in vessels]
    return campaign.edit(vessel=vessels, entry=entries)


def without_vessel(campaign: Campaign, index: int) -> Campaign:
    """With its entries, as if it had never joined."""
    name = folded(campaign.vessel[index].name)
    others = [each for each in campaign.vessel if folded(each.name) != name]
    entries = [each for each in campaign.entry if folded(each.vessel) != name]
    return campaign.edit(
        vessel=[each.edit(aboard="") if folded(each.aboard) == name else each for each in others],
        entry=[each.edit(aboard="") if folded(each.aboard) == name else each for each in entries],
    )


def with_crew(vessel: Vessel, index: int, change: Callable[[CrewMember], CrewMember]) -> Vessel:
    """One member at a time is the navigator."""
    member = change(vessel.crew[index])
    crew = [each.edit(navigator=False) if member.navigator else each for each in vessel.crew]
    return vessel.edit(crew=[*crew[:index], member, *crew[index + 1 :]])


def with_voyages(campaign: Campaign, index: int, voyages: Sequence[Link]) -> Campaign:
    return with_vessel(campaign, index, lambda vessel: vessel.edit(voyages=voyages))


def without_voyage(campaign: Campaign, index: int, number: int) -> Campaign:
    """What was entered during it then happens in the port before it."""
    vessel = campaign.vessel[index]

    def moved(entry: Entry) -> Entry:
        if folded(entry.vessel) != folded(vessel.name) or (entry.after or 0) < number:
            return entry
        if entry.after is not None and entry.after > number:
            return entry.edit(after=entry.after - 1)
        return entry.edit(line=0)

    voyages = [*vessel.voyages[:number], *vessel.voyages[number + 1 :]]
    return with_voyages(campaign, index, voyages).edit(entry=list(map(moved, campaign.entry)))


def with_entry(campaign: Campaign, index: int, entry: Entry | None) -> Campaign:
    """None removes it, and an index past the last adds it."""
    entries = campaign.entry
    return campaign.edit(
        entry=[*entries[:index], *([entry] if entry else []), *entries[index + 1 :]]
    )


def starting(campaign: Campaign, start: Date) -> Campaign:
    """Every date moves with the start, into its calendar."""

    def moved(date: Date | None) -> Date | None:
        return date and start.plus(date.since(campaign.start)).to_the_minute

    def entry_moved(entry: Entry) -> Entry:
        job = entry.job and entry.job.edit(by=moved(entry.job.by))
        return entry.edit(date=moved(entry.date), job=job)

    return campaign.edit(
        start=start,
        today=moved(campaign.today),
        vessel=[vessel.edit(joined=moved(vessel.joined)) for vessel in campaign.vessel],
        entry=list(map(entry_moved, campaign.entry)),
    )
