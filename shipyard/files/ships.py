"""Ship and setting files."""

from functools import lru_cache
from pathlib import Path

from shipyard.errors import InputError, RefusedError
from shipyard.files.documents import DocumentKind
from shipyard.model import slug, unknown
from shipyard.paths import user_folder
from shipyard.ships.catalog import built_in_settings, catalog_of
from shipyard.ships.design import Design
from shipyard.ships.references import embedded, with_ids, with_own_rules_only
from shipyard.ships.setting import Setting


def settings_folder() -> Path:
    return user_folder() / "settings"


def _checked(setting: Setting, folder: Path) -> Setting:
    catalog_of(setting)
    return setting


def settings_in(folder: Path) -> tuple[dict[Path, Setting], list[str]]:
    """The settings that can be read, and a message for each that cannot."""
    found, failures = {}, []
    for path in sorted(folder.glob("*.setting")):
        try:
            found[path] = open_setting(path)
        except InputError as error:
            failures.append(str(error))
    return found, failures


def find_setting(name: str, folder: Path | None = None) -> Setting | None:
    """A built-in one, one of the GM's own or one in `folder`. Raises RefusedError."""
    if not name or slug(name) in built_in_settings():
        return built_in_settings().get(slug(name))
    folders = [settings_folder(), *([folder] if folder else [])]
    shelves = [settings_in(each) for each in folders]
    known = {setting.id: setting for found, _ in shelves for setting in found.values()}
    if slug(name) not in known:
        unread = [failure for _, failures in shelves for failure in failures]
        message = unknown("setting", name, [*built_in_settings(), *known])
        if same_name := [failure for failure in unread if f"{slug(name)}_setting" in slug(failure)]:
            raise RefusedError(f"its setting has a mistake: {same_name[0]}")
        raise RefusedError(
            f"{message} (a setting could not be read: {unread[0]})" if unread else message
        )
    return known[slug(name)]


def resolved(design: Design, folder: Path | None = None) -> Design:
    """With its setting found and its names turned into ids. Raises RefusedError."""
    if not design.house_rules and design.setting not in ("", *built_in_settings()):
        design = design.edit(house_rules=find_setting(design.setting, folder))
    return with_ids(design)


def resolved_copy(design: Design | None, folder: Path) -> Design | None:
    """Of a design that another kind of file holds. A campaign's voyages hold the same few."""
    if design and (design.house_rules or design.setting in ("", *built_in_settings())):
        return _with_ids_once(design)
    return design and resolved(design, folder)


_with_ids_once = lru_cache(maxsize=64)(with_ids)

SETTING = DocumentKind(Setting, resolved=_checked)
SHIP = DocumentKind(Design, resolved=resolved, trimmed=with_own_rules_only, copied=embedded)
open_setting, open_ship = SETTING.read, SHIP.read
