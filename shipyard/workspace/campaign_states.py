"""The state of each open campaign, which is kept until one of the documents changes."""

import operator
from collections.abc import Generator, Mapping
from pathlib import Path
from weakref import WeakKeyDictionary

from shipyard.campaign.building import Find
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.state import CampaignState
from shipyard.campaign.taking_in import taking_in
from shipyard.files.fights import fights_of
from shipyard.stored import Stored
from shipyard.workspace.atlases import Atlases
from shipyard.workspace.documents import AnyDocument, Document


class CampaignStates:
    def __init__(self, known: Mapping[str, AnyDocument], atlases: Atlases) -> None:
        self._known, self._atlases = known, atlases
        self._kept = WeakKeyDictionary[AnyDocument, tuple[list[Stored], CampaignState]]()
        self._just_read: tuple[list[Stored], CampaignState] | None = None

    def _finder(self) -> Find:
        """Gives the documents as they are now, whatever becomes of them."""
        whole = {key: self._atlases.value(each) for key, each in self._known.items()}
        return lambda link: whole.get(link.document)

    def state(self, document: Document[Campaign]) -> CampaignState:
        values = [each.value for each in self._known.values() if each is not document]
        if self._just_read and self._just_read[1].campaign is document.value:
            self._kept[document], self._just_read = self._just_read, None
        seen, state = self._kept.get(document) or ([], None)
        is_same = len(seen) == len(values) and all(map(operator.is_, seen, values))
        if state and is_same and state.campaign is document.value:
            return state
        state = CampaignState(document.value, self._finder(), state.memory if state else None)
        self._kept[document] = values, state
        return state

    def forget(self, document: AnyDocument) -> None:
        """Undo may bring a closed campaign back, and its state is then worked out again."""
        self._kept.pop(document, None)

    def expect(self, document: Document[Campaign], edited: CampaignState) -> None:
        """Keeps the state of an edit that is about to be made, so as not to work it out again."""
        if edited.find is self.state(document).find:
            self._kept[document] = self._kept[document][0], edited

    def taking_in(self, campaign: Campaign, path: Path | None) -> Generator[None, None, Campaign]:
        """Release 1.1 gave no vessel an id, and kept a campaign's fights in files beside it."""
        is_older = path is not None and any(not vessel.id for vessel in campaign.vessel)
        fights = fights_of(path) if path and is_older else []
        values = [each.value for each in self._known.values()]
        state = yield from taking_in(campaign, self._finder(), fights)
        self._just_read = values, state
        return state.campaign
