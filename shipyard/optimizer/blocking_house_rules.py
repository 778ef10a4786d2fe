"""This module finds the house rules that keep a ship from being designed, when any do."""

from shipyard.optimizer.hull_search import searching
from shipyard.optimizer.requirements import Requirements
from shipyard.pausable_work import Work
from shipyard.ships.add_and_list_house_rules import changes_of
from shipyard.ships.setting import Setting

MOST_RULES_TRIED = 30  # each takes a search


def _unrestricted(setting: Setting) -> Setting:
    """Return a setting with its figures and entries, but none of the rules that forbid or force."""
    free = Setting()
    return setting.edit(
        superscience=free.superscience,
        banned=free.banned,
        at_most=free.at_most,
        min_sm=free.min_sm,
        max_sm=free.max_sm,
        min_tl=free.min_tl,
        always=free.always,
        must_have=free.must_have,
        limits=free.limits,
        only=free.only,
    )


def _is_possible(wanted: Requirements, setting: Setting) -> Work[bool]:
    if wanted.pinned:
        wanted = wanted.edit(pinned=wanted.pinned.edit(house_rules=setting))
    _, found = yield from searching(wanted.edit(setting=setting), True)
    return found is not None


def blaming_house_rules(wanted: Requirements) -> Work[str]:
    """Quote the house rules without which an impossible ship could be built, or return "".

    Each rule is dropped in turn, and stays dropped if the ship is still impossible.
    """
    setting = wanted.pinned.house_rules if wanted.pinned else wanted.setting
    if setting is None:
        return ""
    free = _unrestricted(setting)
    if free == setting or not (yield from _is_possible(wanted, free)):
        return ""
    harmless = {rule.sentence for rule in changes_of(free)}
    suspects = [rule.sentence for rule in changes_of(setting) if rule.sentence not in harmless]
    if len(suspects) > MOST_RULES_TRIED:
        return f"The bans and limits of {setting.name} prevent it."
    blamed = []
    for sentence in suspects:
        fewer = next(r.removed() for r in changes_of(setting) if r.sentence == sentence)
        if (yield from _is_possible(wanted, fewer)):
            blamed.append(f"“{sentence}”")
        else:
            setting = fewer
    if not blamed:
        return ""
    return f"The house rules of {setting.name} prevent it: {' '.join(blamed)}"
