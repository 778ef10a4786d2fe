"""This module caches the state of each open campaign until one of the documents changes."""

import operator
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import Refit
from shipyard.campaign.file_loading import assembling
from shipyard.campaign.refits import as_variant
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_builder import FindDocument
from shipyard.files.fights import fights_of
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.stored_document import StoredDocument
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.join_nested_maps import AtlasCache


class _Cached(NamedTuple):
    others: list[StoredDocument]  # the values of the other documents when the state was worked out
    state: CampaignState


class CampaignStateCache:
    """This class works out each open campaign's state, and reuses it while nothing changes."""

    def __init__(self, known: Mapping[str, AnyDocument], atlases: AtlasCache) -> None:
        self._known = known
        self._atlases = atlases
        self._kept = WeakKeyDictionary[AnyDocument, _Cached]()
        self._just_read: _Cached | None = None

    def _finder(self) -> FindDocument:
        """Return a function that looks up the contents of the document that a link points to.

        It works from a snapshot, so later edits do not affect what it finds.
        """
        whole = {key: self._atlases.value(each) for key, each in self._known.items()}
        return lambda link: whole.get(link.document)

    def state(self, document: Document[Campaign]) -> CampaignState:
        values = [each.value for each in self._known.values() if each is not document]
        if self._just_read and self._just_read.state.campaign is document.value:
            self._kept[document] = self._just_read
            self._just_read = None
        cache = None
        if cached := self._kept.get(document):
            others = cached.others
            is_same = len(others) == len(values) and all(map(operator.is_, others, values))
            if is_same and cached.state.campaign is document.value:
                return cached.state
            cache = cached.state.cache
        state = CampaignState(document.value, self._finder(), cache)
        self._kept[document] = _Cached(values, state)
        return state

    def forget(self, document: AnyDocument) -> None:
        """Drop a closed campaign's cached state.

        If Undo brings the campaign back, its state is worked out again.
        """
        self._kept.pop(document, None)

    def expect(self, document: Document[Campaign], edited: CampaignState) -> None:
        """Cache the campaign state that an edit is about to produce, to save computing it again."""
        if edited.find is self.state(document).find:
            self._kept[document] = _Cached(self._kept[document].others, edited)

    def _tie_to_its_class(self, refit: Refit) -> None:
        """Make a refit's design a variant again, if it was read from the campaign's own copy."""
        document = self._known.get(refit.refit.document)
        ship_class = refit.refit_class_copy
        if document is None or document.path or ship_class is None:
            return
        ship = document.value.as_a(Design)
        if ship.variant_of == ship_class.name and not (ship.based_on or document.modified):
            variant = as_variant(ship, refit.refit_class, ship_class)
            document.value = document.saved = document.in_other_file = variant

    def taking_in(self, campaign: Campaign, path: Path | None) -> Work[Campaign]:
        """Return a campaign with the voyages and fights from its separate files copied into it.

        Release 1.1 kept fights in files beside the campaign. Those are looked for only if a vessel
        has no id, which marks a campaign from that release.
        """
        for entry in campaign.entry:
            if type(entry) is Refit:
                self._tie_to_its_class(entry)
        fights = []
        if path and any(not vessel.id for vessel in campaign.vessel):
            fights = fights_of(path)
        values = [each.value for each in self._known.values()]
        state = yield from assembling(campaign, self._finder(), fights)
        self._just_read = _Cached(values, state)
        return state.campaign
