"""The open campaigns: their reckonings, and the documents that they gather."""

import operator
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shipyard.campaign.actions import today_of
from shipyard.campaign.campaign import MOST_VESSELS, Campaign, Vessel
from shipyard.campaign.edits import free_names
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.odds import forecast_of
from shipyard.campaign.state import CampaignState, StateCalculator
from shipyard.campaign.voyages import VesselVoyage
from shipyard.errors import InputError
from shipyard.files.disk import file_stem
from shipyard.files.packs import pack_of
from shipyard.players.voyages import players_copy
from shipyard.ships.design import Design
from shipyard.stored import FileType, Link, Stored
from shipyard.travel.forecast import Forecast
from shipyard.travel.outset import Outset
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.workspace import Workspace, is_example


class VoyageInCampaign(NamedTuple):
    """A voyage's place in a campaign."""

    campaign: Document[Campaign]
    state: CampaignState
    vessel: int
    number: int

    @property
    def history(self) -> VesselHistory:
        return self.state.history(self.vessel)

    @property
    def trip(self) -> VesselVoyage:
        trip = self.history.stages[self.number].trip
        assert trip
        return trip

    @property
    def has_dice(self) -> bool:
        """Before it ends, in this voyage or in the plans that lead to it."""
        return any(each and each.plan.has_dice for each in self.history.trips[: self.number + 1])

    def forecasting(self) -> Generator[None, None, Forecast]:
        return forecast_of(self.history.stages[: self.number + 1])

    @property
    def not_yet(self) -> str:
        """Why it cannot be played, if it cannot."""
        if why := self.trip.start.stranded:
            return f"This voyage waits, because {why}."
        if self.number > self.history.current and self.history.trip:
            return (
                f"{self.history.vessel.name} has to finish {self.history.trip.stored.name} first."
            )
        return ""

    def players_outset(self) -> Outset:
        """As the players would plan the voyages before this one. Raises ValueError."""
        state, seen = self.state, dict[Link, Stored]()
        for link, trip in zip(
            self.history.vessel.voyages, self.history.trips[: self.number], strict=False
        ):
            if trip and not trip.plan.voyage.is_over:
                copy = players_copy(trip.plan, state.chart(trip.stored.map)).plan.voyage
                seen[link] = copy.edit(outset=None)
        if seen:
            find = state.find
            state = StateCalculator().state(state.campaign, lambda k: seen.get(k) or find(k))
        outset = self._replace(state=state).trip.plan.voyage.outset
        assert outset
        return outset

    @property
    def voyage(self) -> Voyage:
        """As the vessel flies it."""
        voyage = self.trip.plan.voyage
        assert voyage.outset
        return voyage.edit(outset=replace(voyage.outset, for_players=self.players_outset))


class CampaignStates:
    """Keeps each campaign's state until one of the documents changes."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._kept = WeakKeyDictionary[
            AnyDocument, tuple[StateCalculator, list[Stored], CampaignState]
        ]()

    def state(self, document: Document[Campaign]) -> CampaignState:
        values = {key: each.value for key, each in self.workspace.known.items()}
        reckoner, seen, state = self._kept.get(document) or (StateCalculator(), [], None)
        if (
            not state
            or len(seen) != len(values)
            or any(map(operator.is_not, seen, values.values()))
        ):
            whole = {
                key: self.workspace.atlases.value(d) for key, d in self.workspace.known.items()
            }
            state = reckoner.state(document.value, lambda link: whole.get(link.document))
            self._kept[document] = reckoner, list(values.values()), state
        return state

    def in_campaign(
        self, voyage: AnyDocument, campaigns: Iterable[AnyDocument]
    ) -> VoyageInCampaign | None:
        """In the first of those campaigns to list it."""
        link = voyage.link
        for document in filter(None, (each.holding(Campaign) for each in campaigns)):
            for index, vessel in enumerate(document.value.vessel):
                if link in vessel.voyages:
                    state = self.state(document)
                    return VoyageInCampaign(document, state, index, vessel.voyages.index(link))
        return None


def state_in(path: Path) -> tuple[CampaignState, list[str]]:
    """With a notice for each file that could not be read. Raises InputError."""
    workspace = Workspace()
    document = (
        workspace.load(path).holding(Campaign) if FileType.of(path) == FileType.CAMPAIGN else None
    )
    if document is None:
        raise InputError(f"{path}: this is not a campaign; its name should end in .campaign")
    return CampaignStates(workspace).state(document), workspace.notices


def joining(
    workspace: Workspace, state: CampaignState, like: Vessel, how_many: int = 1
) -> list[Vessel]:
    """So many numbered vessels, each with its design's damage and the craft in its hangars."""
    campaign, found = state.campaign, list[Vessel]()
    joined = today_of(state) if state.today else None

    def add(vessel: Vessel, count: int) -> None:
        if len(campaign.vessel) + len(found) + count > MOST_VESSELS:
            raise ValueError(
                f"too many vessels, with the stowed craft; the limit is {MOST_VESSELS}"
            )
        document = workspace.target(vessel.design, Design)
        design = document.value if document else None
        for name in free_names(campaign, vessel.name, count, (each.name for each in found)):
            found.append(
                vessel.edit(name=name, joined=joined, damage=design.damage if design else None)
            )
            slots = design.all_slots() if design else ()
            for craft in (each for _, slot in slots for each in slot.craft):
                link = workspace.stand_in(craft.ship, None).link
                add(Vessel(name=craft.ship.name or "Craft", design=link, aboard=name), craft.count)

    add(like, how_many)
    return found


def _names(
    documents: Iterable[AnyDocument], taken: Iterable[str]
) -> Iterator[tuple[AnyDocument, str]]:
    """A file's name for each, which differs from the others in more than its letter case."""
    used = {name.casefold() for name in taken}
    for document in documents:
        stem = file_stem(document.path.stem if document.path else document.title) or document.kind
        name, number = f"{stem}{document.kind.suffix}", 1
        while name.casefold() in used:
            number += 1
            name = f"{stem} {number}{document.kind.suffix}"
        used.add(name.casefold())
        yield document, name


def homes_for(workspace: Workspace, campaign: AnyDocument, path: Path) -> dict[AnyDocument, Path]:
    """For those of its documents that have no file: a folder beside the campaign's.

    A stored copy that stands in for a missing file gets none, unless it has been edited.
    """
    folder = path.with_name(f"{path.stem} files")
    homeless = [
        each
        for each in workspace.gathered_by(campaign)
        if not each.path and (each.modified or not each.origin or is_example(each.origin))
    ]
    taken = (each.name for each in folder.glob("*"))
    return {document: folder / name for document, name in _names(homeless, taken)}


def packed(workspace: Workspace, campaign: AnyDocument) -> bytes:
    """As the documents stand, saved or not. Raises ValueError."""
    documents = [campaign, *workspace.gathered_by(campaign)]
    homes = {document: Path(name) for document, name in _names(documents, ())}
    files = {
        PurePosixPath(home): workspace.stored(document, home, homes)
        for document, home in homes.items()
    }
    designs = filter(None, (each.holding(Design) for each in documents))
    for setting in filter(None, (each.value.house_rules for each in designs)):
        whole = workspace.shelf.settings.get(setting.id, setting)
        files[PurePosixPath(f"{file_stem(setting.id)}{FileType.SETTING.suffix}")] = whole
    return pack_of(files)
