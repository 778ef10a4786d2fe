"""Bringing a table of an older format up to date, for files and recovery copies alike."""

from collections.abc import Callable, Mapping

from shipyard.errors import RefusedError
from shipyard.model import REFUSALS, slug
from shipyard.stored import FORMAT, FileType
from shipyard.units import exact

Keys = Mapping[str, object]


def _key(table: Keys, name: str) -> str:
    """Gives the key as this table spells it."""
    return next((key for key in table if slug(key) == name), name)


def _table(table: Keys, name: str) -> Keys:
    found = table.get(_key(table, name))
    return found if isinstance(found, Mapping) else {}


def _with_own_sm4(setting: Keys) -> Keys:
    """Format 1 had no SM+4, so a setting that gave it a mass made that size up."""
    sizes = {slug(size) for size in _table(_table(setting, "hull"), "tons")}
    is_said = _key(setting, "own_sm4") in setting
    return {**setting, "own_sm4": True} if sizes & {"4", "sm4", "sm_4"} and not is_said else setting


def _with_own_sm4_in_copies(value: object) -> object:
    if isinstance(value, list):
        return [_with_own_sm4_in_copies(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    table = {key: _with_own_sm4_in_copies(item) for key, item in value.items()}
    if setting := _table(table, "house_rules"):
        table[_key(table, "house_rules")] = _with_own_sm4(setting)
    return table


def _from_1(file_type: FileType, table: Keys) -> Keys:
    if file_type == FileType.SETTING:
        return _with_own_sm4(table)
    changed = _with_own_sm4_in_copies(table)
    assert isinstance(changed, Mapping)
    return changed


def _tables(table: Keys, name: str) -> list[Keys]:
    """Gives nothing for a list that is malformed, so that the reader can say what is wrong."""
    found = table.get(_key(table, name))
    is_sound = isinstance(found, list) and all(isinstance(item, Mapping) for item in found)
    return found if isinstance(found, list) and is_sound else []


def _word(table: Keys, name: str) -> str:
    return slug(str(table.get(_key(table, name), "")))


def _keeping_its_orbit(leg: Keys) -> Keys:
    """In format 2, a flight on an orbit with no time typed took the cheapest."""
    is_cheapest = _word(leg, "way") == "orbit" and not (_word(leg, "hours") or _word(leg, "pace"))
    return {**leg, "pace": "thriftiest"} if is_cheapest else leg


def _keeping_its_price(leg: Keys) -> Keys:
    """In format 2, a place's price was for rocket fuel too. It now stands as though typed."""
    trace = _table(leg, "trace")
    gave = {key: text for key, text in _table(trace, "gave").items() if slug(key) != "price"}
    if len(gave) == len(_table(trace, "gave")):
        return leg
    return {**leg, _key(leg, "trace"): {**trace, _key(trace, "gave"): gave}}


def _on_one_tank(vehicle: Keys) -> Keys:
    """In format 2, a rocket under the rule of parsecs spent no delta-V."""
    is_said = _key(vehicle, "delta_v") in vehicle
    return (
        {**vehicle, "delta_v": False}
        if _word(vehicle, "rule") == "parsecs" and not is_said
        else vehicle
    )


def _from_2(file_type: FileType, table: Keys) -> Keys:
    if file_type != FileType.VOYAGE or not (legs := _tables(table, "leg")):
        return table
    log = _tables(table, "log")
    played = sum(_word(entry, "done") != "false" for entry in log)
    burns = any(
        _word(tank, "unit") == "mps" for entry in log for tank in _tables(entry, "tanks")[:1]
    )
    legs = [_keeping_its_price(leg) if burns and n < played else leg for n, leg in enumerate(legs)]
    changed = {**table, _key(table, "leg"): list(map(_keeping_its_orbit, legs))}
    if log and (fuel := _table(table, "fuel")):
        changed[_key(table, "fuel")] = _on_one_tank(fuel)
    return changed


# By the format that each step reads. A step also sees to the copies that a table holds.
STEPS: dict[int, Callable[[FileType, Keys], Keys]] = {1: _from_1, 2: _from_2}


def migrated(file_type: FileType, table: Keys) -> Keys:
    """Raises RefusedError."""
    key = next((key for key in table if slug(key) == "format"), None)
    if key is None:
        raise RefusedError(
            f"format: this key is required; put 'format = {FORMAT}' on the first line"
        )
    try:
        version = exact(table[key])
    except REFUSALS as error:
        raise RefusedError(f"format: {error}") from None
    if version < 1 or version.denominator != 1:
        raise RefusedError("format: should be a whole number from 1")
    if version > FORMAT:
        raise RefusedError(
            f"format: a newer Shipyard saved this file (format {version}), and this one reads "
            f"up to format {FORMAT}. Update Shipyard to open it."
        )
    for older in range(int(version), FORMAT):
        table = STEPS[older](file_type, table)
    return {**table, key: FORMAT}
