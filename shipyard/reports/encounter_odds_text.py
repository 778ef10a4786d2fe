"""This module words a voyage's chances of encounters, which are for the GM alone."""

from typing import NamedTuple

from shipyard.base_model import REFUSALS, explain, words
from shipyard.campaign.encounter_rolls import encounter_odds
from shipyard.campaign.encounter_tables import unknown_tables
from shipyard.campaign.state import CampaignState
from shipyard.reports.report_model import Block, Paragraph
from shipyard.travel.gm_logged_events import sentences
from shipyard.units import chance, first_few

MOST_KINDS = 40
MOST_NAMED = 3
AS_PLANNED = "If it flies as planned. The usual tables and chances are Shipyard's own."


class EncounterOutlook(NamedTuple):
    """This is a heading, the likeliest kinds of encounter with their chances, and a remark."""

    title: str = ""
    kinds: tuple[tuple[str, str], ...] = ()
    remark: str = ""


def encounter_outlook(state: CampaignState, index: int, number: int) -> EncounterOutlook:
    """Say what one of a vessel's voyages may meet on the legs ahead, or why that is not known."""
    try:
        odds = encounter_odds(state, index, number)
    except REFUSALS as error:
        return EncounterOutlook(remark=f"The encounter tables cannot be used: {explain(error)}.")
    if not (odds and odds.by_kind):
        return EncounterOutlook()
    likeliest = sorted(odds.by_kind.items(), key=lambda pair: -pair[1])[:MOST_KINDS]
    remark = AS_PLANNED
    if lacking := unknown_tables(state, state.chart(state.voyages[index][number].voyage.map)):
        named = first_few([words(key) for key in lacking], MOST_NAMED)
        remark += (
            f" The map names a table that this campaign lacks ({named}), so the usual is used."
        )
    kinds = tuple((kind, chance(share)) for kind, share in likeliest)
    return EncounterOutlook(f"Chance of an encounter: {chance(odds.anything)}", kinds, remark)


def encounter_blocks(state: CampaignState, index: int, number: int) -> list[Block]:
    """Return a paragraph of a voyage's chances for the GM's reports, if it has any to give."""
    outlook = encounter_outlook(state, index, number)
    kinds = ", ".join(f"{kind} {share}" for kind, share in outlook.kinds)
    text = sentences(outlook.title, kinds, outlook.remark)
    name = state.voyages[index][number].voyage.name
    return [Paragraph(text, f"Encounters on {name}")] if text else []
