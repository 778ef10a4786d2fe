"""This module upgrades the parsed data of a file or a recovery copy to today's file format.

It works on the TOML tables as they were typed, before any model has checked them. So a key may have
any spelling, and whatever is malformed is left for the reader to refuse.
"""

from collections.abc import Callable, Mapping

from shipyard.base_model import REFUSALS, folded, slug
from shipyard.errors import RefusedError
from shipyard.stored_document import FORMAT, FileType
from shipyard.units import exact

Keys = Mapping[str, object]


def _key(table: Keys, name: str) -> str:
    """Return a TOML table's own spelling of a key, which may differ in case or punctuation.

    Return `name` itself if the table has no such key.
    """
    for key in table:
        if slug(key) == name:
            return key
    return name


def _has(table: Keys, name: str) -> bool:
    return _key(table, name) in table


def _value(table: Keys, name: str, default: object = "") -> object:
    return table.get(_key(table, name), default)


def _word(table: Keys, name: str) -> str:
    return slug(str(_value(table, name)))


def _table(table: Keys, name: str) -> Keys:
    found = _value(table, name)
    return found if isinstance(found, Mapping) else {}


def _tables(table: Keys, name: str) -> list[Keys]:
    """Return the list of TOML tables under a key, or [] if it is missing or malformed."""
    found = _value(table, name)
    if isinstance(found, list) and all(isinstance(item, Mapping) for item in found):
        return found
    return []


def _with(table: Keys, name: str, value: object) -> Keys:
    return {**table, _key(table, name): value}


def _with_own_sm4(setting: Keys) -> Keys:
    """Upgrade house rules from file format 1, flagging any that define their own SM+4 hull size.

    That size was not built in then, so rules that give a mass for it must have added it themselves.
    """
    sizes = {slug(size) for size in _table(_table(setting, "hull"), "tons")}
    if sizes & {"4", "sm4", "sm_4"} and not _has(setting, "own_sm4"):
        return _with(setting, "own_sm4", True)
    return setting


def _with_own_sm4_in_copies(value: object) -> object:
    """Upgrade every set of house rules nested in a format 1 file, marking any that defines SM+4."""
    if isinstance(value, list):
        return [_with_own_sm4_in_copies(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    table = {key: _with_own_sm4_in_copies(item) for key, item in value.items()}
    if setting := _table(table, "house_rules"):
        return _with(table, "house_rules", _with_own_sm4(setting))
    return table


def _from_format_1(file_type: FileType, table: Keys) -> Keys:
    if file_type == FileType.SETTING:
        return _with_own_sm4(table)
    changed = _with_own_sm4_in_copies(table)
    assert isinstance(changed, Mapping)
    return changed


def _keeping_its_orbit(leg: Keys) -> Keys:
    """Upgrade a voyage leg from file format 2 so that it flies the same transfer orbit as before.

    An orbital leg with no stated travel time is set to take the cheapest orbit, which was the
    default then.
    """
    if _word(leg, "way") == "orbit" and not _word(leg, "hours") and not _word(leg, "pace"):
        return _with(leg, "pace", "thriftiest")
    return leg


def _keeping_its_price(leg: Keys) -> Keys:
    """Upgrade a voyage leg from file format 2 so that its fuel costs the same as before.

    A fuel price that came from the map is treated as one the GM typed, since format 2 charged that
    price for rocket fuel too.
    """
    trace = _table(leg, "trace")
    gave = _table(trace, "gave")
    all_but_the_price = {key: text for key, text in gave.items() if slug(key) != "price"}
    if len(all_but_the_price) == len(gave):
        return leg
    return _with(leg, "trace", _with(trace, "gave", all_but_the_price))


def _on_one_tank(vehicle: Keys) -> Keys:
    """Upgrade a voyage from file format 2 so that its fuel results stay the same.

    If the ship's fuel is counted in parsecs of range, turn off the separate tracking of rocket
    delta-V, because that format did not track both.
    """
    if _word(vehicle, "rule") == "parsecs" and not _has(vehicle, "delta_v"):
        return _with(vehicle, "delta_v", False)
    return vehicle


def _ends_its_leg(attempt: Keys) -> bool:
    return _word(attempt, "done") != "false"


def _spends_delta_v(log: list[Keys]) -> bool:
    """Say whether a saved voyage's log ever measures the ship's fuel as delta-V, in mps."""
    ships_tanks = (tank for attempt in log for tank in _tables(attempt, "tanks")[:1])
    return any(_word(tank, "unit") == "mps" for tank in ships_tanks)


def _craft_number(voyage: Keys, leg: Keys) -> int:
    """Return which carried craft flies a voyage's leg, counting from 1, or 0 for the ship."""
    name = folded(str(_value(leg, "craft")))
    for number, craft in enumerate(_tables(voyage, "craft"), 1):
        if name and name == folded(str(_value(craft, "name"))):
            return number
    return 0


def _with_roll_owed(attempt: Keys, leg: Keys, craft: int) -> Keys:
    """Upgrade an old log entry for a combat to record that its fuel use has yet to be rolled for.

    This applies where fuel is tracked by dice rolls, and the roll for a combat waits until the next
    warp leg. File format 1 did not record the pending roll.
    """
    is_unrolled = _word(leg, "kind") == "combat" and not _value(attempt, "rolls")
    tanks = list(_tables(attempt, "tanks"))
    if not is_unrolled or _has(leg, "fuel") or craft >= len(tanks):
        return attempt
    tank = tanks[craft]
    if _word(tank, "unit") != "die" or not _value(tank, "fuel") or _has(tank, "owed"):
        return attempt
    tanks[craft] = _with(tank, "owed", _value(leg, "rounds", 0))
    return _with(attempt, "tanks", tanks)


def _with_rolls_owed(voyage: Keys) -> Keys:
    """Upgrade an old voyage's log to record which past combats still need a dice roll for fuel use.

    File format 1 did not record this. Format 2 files need the upgrade too, since release 1.1 saved
    older logs unchanged as format 2.
    """
    legs, log = iter(_tables(voyage, "leg")), []
    for attempt in _tables(voyage, "log"):
        if _ends_its_leg(attempt) and (leg := next(legs, None)):
            attempt = _with_roll_owed(attempt, leg, _craft_number(voyage, leg))
        log.append(attempt)
    return _with(voyage, "log", log)


def _from_format_2(file_type: FileType, table: Keys) -> Keys:
    legs, log = _tables(table, "leg"), _tables(table, "log")
    if file_type != FileType.VOYAGE or not legs:
        return table
    if _spends_delta_v(log):
        played = sum(_ends_its_leg(attempt) for attempt in log)
        legs = [_keeping_its_price(leg) for leg in legs[:played]] + legs[played:]
    table = _with(table, "leg", [_keeping_its_orbit(leg) for leg in legs])
    if not log:
        return table
    if fuel := _table(table, "fuel"):
        table = _with(table, "fuel", _on_one_tank(fuel))
    return _with_rolls_owed(table)


# Each step is listed under the format that it reads. It also sees to the copies that a table holds.
STEPS: dict[int, Callable[[FileType, Keys], Keys]] = {1: _from_format_1, 2: _from_format_2}


def _format_of(table: Keys) -> int:
    if not _has(table, "format"):
        raise RefusedError(
            f"format: this key is required; put 'format = {FORMAT}' on the first line"
        )
    try:
        version = exact(_value(table, "format"))
    except REFUSALS as error:
        raise RefusedError(f"format: {error}") from None
    if version < 1 or version.denominator != 1:
        raise RefusedError("format: should be a whole number from 1")
    if version > FORMAT:
        raise RefusedError(
            f"format: a newer Shipyard saved this file (format {version}), and this one reads "
            f"up to format {FORMAT}. Update Shipyard to open it."
        )
    return int(version)


def migrated(file_type: FileType, table: Keys) -> Keys:
    """Return a file's parsed data upgraded to today's file format.

    Refuse it if its format number is missing, or is newer than this program's.
    """
    for older in range(_format_of(table), FORMAT):
        table = STEPS[older](file_type, table)
    return _with(table, "format", FORMAT)
