"""This module says which deck plan is on the players' screen, and looks up what they see of it."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from shipyard.campaign.campaign import Campaign
from shipyard.maps.map_model import Chart
from shipyard.players.campaigns import mask_of
from shipyard.players.name_masking import Mask
from shipyard.players.voyages import title_mask
from shipyard.reports.players_decks import DeckView, SeenDecks, seen_decks
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument
from shipyard.workspace.ship_references import ShipReference
from shipyard.workspace.workspace import Workspace


def mask_for(workspace: Workspace, documents: Iterable[AnyDocument | None]) -> Mask:
    """Make a function that hides the secret names of any campaigns and voyages among these.

    Raise RefusedError if a missing map leaves it unclear what is secret.
    """
    masks = []
    for document in filter(None, dict.fromkeys(documents)):
        if campaign := document.holding(Campaign):
            masks.append(mask_of(workspace.campaigns.state(campaign)))
        elif voyage := document.holding(Voyage):
            masks.append(title_mask(voyage.value, workspace.whole(voyage.value.map, Chart)))
    return lambda text: reduce(lambda masked, mask: mask(masked), masks, text)


class DeckPlanOnShow(NamedTuple):
    """This is a ship whose plans the GM has put on the players' screen, and how much of them."""

    reference: ShipReference
    view: DeckView = DeckView()

    def seen(self, workspace: Workspace, subject: AnyDocument | None) -> SeenDecks:
        """Return what the players see, on a screen that is following a campaign or a voyage.

        Raise RefusedError to say why they can see nothing.
        """
        mask = mask_for(workspace, [self.reference.document, subject])
        return seen_decks(self.reference.ship(workspace), self.view, mask)
