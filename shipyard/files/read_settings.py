"""This module reads the .setting files that hold house rules, and finds a ship's own."""

from functools import lru_cache
from pathlib import Path

from shipyard.base_model import slug, unknown
from shipyard.errors import InputError, RefusedError
from shipyard.files.document_and_link_reading import DocumentKind
from shipyard.files.toml_reading import parse, validated
from shipyard.paths import user_folder
from shipyard.pausable_work import Work
from shipyard.ships.catalog import built_in_settings, catalog_of
from shipyard.ships.catalog_items_in_design import has_outdated_rules, with_ids
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting


class DamagedSettingError(RefusedError):
    """The setting that was asked for has a file, which cannot be read."""


def settings_folder() -> Path:
    return user_folder() / "settings"


def _checked(setting: Setting, folder: Path) -> Setting:
    catalog_of(setting)
    return setting


def _reading(text: str) -> Work[Setting]:
    """Read a setting's text, and refuse port rules or encounter tables that cannot be used."""
    setting = validated(Setting, parse(text))
    yield
    try:
        # Few settings have either, so reading the others loads none of this.
        if setting.ports:
            from shipyard.ports.port_rules import port_rules

            port_rules(setting.ports)
        if setting.encounters:
            from shipyard.encounters.encounter_rules import encounter_rules

            encounter_rules(setting.encounters)
    except RefusedError as error:
        from shipyard.files.line_of_key import with_line_of_key

        raise RefusedError(with_line_of_key(str(error), text)) from None
    return setting


def settings_in(folder: Path) -> tuple[dict[Path, Setting], list[str]]:
    """Read the house-rules (.setting) files in a folder, and return them by path.

    Also return a message for each file that cannot be read.
    """
    found = {}
    failures = []
    for path in sorted(folder.glob("*.setting")):
        try:
            found[path] = open_setting(path)
        except InputError as error:
            failures.append(str(error))
    return found, failures


def find_setting(name: str, folder: Path | None = None) -> Setting | None:
    """Find a set of house rules by name among the built-in ones, the GM's and those in `folder`.

    Return None for an empty name. Raise RefusedError if none has the name.
    """
    setting_id = slug(name)
    if not name or setting_id in built_in_settings():
        return built_in_settings().get(setting_id)
    known: dict[str, Setting] = {}
    unread: list[str] = []
    for searched in filter(None, (settings_folder(), folder)):
        found, failures = settings_in(searched)
        known |= {setting.id: setting for setting in found.values()}
        unread += failures
    if setting_id in known:
        return known[setting_id]
    for failure in unread:
        if f"{setting_id}_setting" in slug(failure):
            raise DamagedSettingError(f"its setting has a mistake: {failure}")
    message = unknown("setting", name, [*built_in_settings(), *known])
    if unread:
        message += f" (a setting could not be read: {unread[0]})"
    raise RefusedError(message)


def setting_warning(design: Design, folder: Path) -> str:
    """Say in one line that a ship's setting has changed or is damaged, or return "".

    The GM's own setting counts, as in the window, and otherwise one in `folder`. Nothing is said
    of a setting that is in neither place, as on a friend's machine.
    """
    if not design.house_rules:
        return ""
    for beside in (None, folder):
        try:
            latest = find_setting(design.setting, beside)
        except DamagedSettingError as error:
            return " ".join(f"these figures use the ship's copy of the rules; {error}".split())
        except RefusedError:
            continue
        if latest and has_outdated_rules(design, latest):
            changed = f"{latest.name} has changed since this ship was saved, and these are its old"
            return " ".join(f"{changed} figures. Open it in the window to update it.".split())
        break
    return ""


def _lacks_its_setting(design: Design) -> bool:
    return not design.house_rules and design.setting not in ("", *built_in_settings())


def resolved(design: Design, folder: Path | None = None) -> Design:
    """Return a design with its house rules looked up by name and its catalog names turned into ids.

    Raise RefusedError if either is unknown.
    """
    if _lacks_its_setting(design):
        design = design.edit(house_rules=find_setting(design.setting, folder))
    return with_ids(design)


def resolved_copy(design: Design | None, folder: Path) -> Design | None:
    """Look up the house rules and catalog ids of a ship design that is embedded in another file.

    Return the completed design. Results are cached, because a campaign's voyages hold the same few
    designs.
    """
    if design is None:
        return None
    if _lacks_its_setting(design):
        return resolved(design, folder)
    return _with_ids_once(design)


_with_ids_once = lru_cache(maxsize=64)(with_ids)

SETTING = DocumentKind(Setting, resolved=_checked, in_steps=_reading)
open_setting = SETTING.read
