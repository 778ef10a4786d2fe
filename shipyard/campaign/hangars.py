"""What becomes of stowed craft when their carrier is sold or destroyed, or loses a hangar."""

from collections.abc import Callable, Sequence

from shipyard.campaign.history import VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LogLine, Origin


def _stowed_since(history: VesselHistory) -> float:
    """Gives when a craft that is now in a hangar went into it."""
    since = history.first.hours
    for earlier, line in zip([None, *history.past], history.past, strict=False):
        position = earlier.position if earlier else history.first.position
        since = line.hours if line.position != position else since
    return since


def lost_craft(
    histories: Sequence[VesselHistory], index_of: Callable[[str], int]
) -> dict[int, LogLine]:
    """Gives the last line of each that is lost. One that the GM has taken out since is kept."""
    stowed: dict[int, list[int]] = {}
    for index, history in enumerate(histories):
        if history.now.position.aboard and not history.now.is_gone:
            stowed.setdefault(index_of(history.now.position.aboard), []).append(index)
    lost: dict[int, LogLine] = {}

    def lose(index: int, cause: LogLine, story: str) -> None:
        history = histories[index]
        state = history.now._replace(hours=max(cause.hours, history.now.hours), has_retired=True)
        line = LogLine(state, Origin.CONSEQUENCE, story, stage=history.current, is_news=True)
        lost[index] = line._replace(entry_index=cause.entry_index)  # so that it follows its cause
        for inner in (each for each in stowed.get(index, ()) if each not in lost):
            lose(inner, cause, f"Goes with {history.vessel.name}.")

    for carrier, craft in stowed.items():
        history, is_gone, written = histories[carrier], False, -1
        for line in history.past:
            written = max(written, line.entry_index)
            goes, is_gone = line.state.is_gone and not is_gone, line.state.is_gone
            share = line.result.craft_lost if line.result else 0
            if not ((goes and history.now.is_gone) or share):
                continue
            aboard = [n for n in craft if _stowed_since(histories[n]) <= line.hours + MINUTE]
            aboard, name = [n for n in aboard if n not in lost], history.vessel.name
            story = f"Goes with {name}." if goes else f"Is destroyed in a hangar of {name}."
            for index in aboard if goes else aboard[::-1][: int(share * len(aboard) + 0.5)]:
                lose(index, line._replace(entry_index=written), story)
    return lost
