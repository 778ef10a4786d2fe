"""This module finds the stowed craft that are lost with their carrier or with a hangar."""

from collections.abc import Callable, Sequence

from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LineSource, LogLine


def _stowed_since(history: VesselHistory) -> float:
    """Return the hour at which a craft that is now in a hangar went into it."""
    since = history.first.hours
    position = history.first.position
    for line in history.past:
        if line.position != position:
            since = line.hours
        position = line.position
    return since


def lost_craft(
    histories: Sequence[VesselHistory], index_of: Callable[[str], int]
) -> dict[int, LogLine]:
    """Return the last line of each stowed craft that is lost, by the craft's index.

    A craft is lost when its carrier is sold or destroyed, or when its hangar is destroyed. One
    that the GM has taken out of the hangar since is kept.
    """
    stowed: dict[int, list[int]] = {}
    for index, history in enumerate(histories):
        if history.now.position.aboard and not history.now.is_gone:
            stowed.setdefault(index_of(history.now.position.aboard), []).append(index)
    lost: dict[int, LogLine] = {}

    def lose(index: int, cause: LogLine, story: str) -> None:
        history = histories[index]
        state = history.now._replace(hours=max(cause.hours, history.now.hours), has_retired=True)
        line = LogLine(state, LineSource.CONSEQUENCE, story, stage=history.current, is_news=True)
        lost[index] = line._replace(entry_index=cause.entry_index)  # so that it follows its cause
        for inner in stowed.get(index, ()):
            if inner not in lost:
                lose(inner, cause, f"Goes with {history.vessel.name}.")

    for carrier, craft in stowed.items():
        history = histories[carrier]
        name = history.vessel.name
        was_gone = False
        last_entry = -1
        for line in history.past:
            last_entry = max(last_entry, line.entry_index)
            goes = line.state.is_gone and not was_gone
            was_gone = line.state.is_gone
            share = line.result.craft_lost if line.result else 0
            if not ((goes and history.now.is_gone) or share):
                continue
            aboard = [
                index
                for index in craft
                if index not in lost and _stowed_since(histories[index]) <= line.hours + MINUTE
            ]
            if goes:
                victims = aboard
                story = f"Goes with {name}."
            else:
                how_many = int(share * len(aboard) + 0.5)
                victims = aboard[::-1][:how_many]  # the last to join the campaign go first
                story = f"Is destroyed in a hangar of {name}."
            for index in victims:
                lose(index, line._replace(entry_index=last_entry), story)
    return lost
