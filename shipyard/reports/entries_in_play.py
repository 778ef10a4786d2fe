"""This module words the campaign's entries that Play shows among the lines of a voyage's log."""

from shipyard.campaign.entries import Note, SpendOrEarn
from shipyard.campaign.journal_text import text_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE, LineSource, LogLine
from shipyard.players.campaigns import mask_of


def _is_met_on_arrival(line: LogLine, number: int, arrived: float) -> bool:
    is_met = isinstance(line.entry, Note | SpendOrEarn) and bool(line.entry.encounter)
    return is_met and line.stage == number + 1 and line.hours <= arrived + MINUTE


def entries_in_play(
    state: CampaignState, index: int, number: int, tells_all: bool
) -> dict[int, list[str]]:
    """Word a voyage's encounters, notes and trades, by how many lines of its log precede them.

    They have no GM's note or secret name, unless `tells_all` is set.
    """
    trip = state.histories[index].stages[number].trip
    found: dict[int, list[str]] = {}
    if trip is None:
        return found
    for line in state.manifest(index).lines:
        if line.origin != LineSource.ENTRY or line.is_planned:
            continue
        if line.voyage == number:
            after = line.line
        elif _is_met_on_arrival(line, number, trip.now.hours):
            after = len(trip.plan.voyage.log)
        else:
            continue
        text = text_of(state, line)
        if tells_all and line.notes:
            text = f"{text} GM's note: {line.notes}".strip()
        if text:
            found.setdefault(after, []).append(f"{state.date(line.hours).short}: {text}")
    if tells_all or not found:
        return found
    mask = mask_of(state)
    return {after: [mask(text) for text in texts] for after, texts in found.items()}
