"""Campaign files."""

from pathlib import Path

from shipyard.campaign.campaign import MOST_ENTRIES, Campaign
from shipyard.files.documents import DocumentKind
from shipyard.files.ships import resolved_copy


def _resolved(campaign: Campaign, folder: Path) -> Campaign:
    vessels = [v.edit(design_copy=resolved_copy(v.design_copy, folder)) for v in campaign.vessel]
    entries = [
        each.edit(refit_copy=resolved_copy(each.refit_copy, folder)) if each.refit_copy else each
        for each in campaign.entry
    ]
    return campaign.edit(vessel=vessels, entry=entries)


CAMPAIGN = DocumentKind(Campaign, ("entry", MOST_ENTRIES), resolved=_resolved, gathers=True)
