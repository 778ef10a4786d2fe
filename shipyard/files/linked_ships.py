"""This module reads a ship's file together with those of the class and craft that it follows."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from shipyard.base_model import REFUSALS, explain, slug
from shipyard.errors import InputError, RefusedError
from shipyard.files.migrations import Keys, migrated
from shipyard.files.read_settings import find_setting, resolved, resolved_copy, settings_folder
from shipyard.files.safe_file_io import blaming, linked_path, read_text, real_path
from shipyard.files.toml_reading import check_depth, parse
from shipyard.files.variant_tables import VariantKeys, variant_from
from shipyard.ships.design import Design
from shipyard.ships.followed_designs import copy_to_stow, up_to_date, with_rules_of_stages
from shipyard.ships.merge_house_rules import merged_rules, with_gaps_filled
from shipyard.ships.setting import Setting
from shipyard.ships.variants import HOUSE_RULES, SETTING, UPPER_STAGE
from shipyard.stored_document import FileType, Link

LONGEST_CHAIN = 20  # files, each following the next
COPIES = ("class_copy", "house_rules_copy", HOUSE_RULES, "ship", "ship_copy")


class _CircleOfFiles(Exception):
    """This passes back through the files of a circle, to the one at which it begins."""

    def __init__(self, files: list[Path]) -> None:
        names = ", which follows ".join(each.name for each in [*files[1:], files[0]])
        super().__init__(f"{files[0].name} follows {names}, and a ship cannot follow itself")
        self.start = files[0]


def _setting_or_none(name: str, folder: Path) -> Setting | None:
    with suppress(*REFUSALS):
        return find_setting(name, folder)
    return None


def _is_unlike(copy: Design, design: Design) -> bool:
    """Say whether a file now has another ship: one with another name, and mostly rebuilt."""
    if copy.name == design.name:
        return False
    pairs = zip(copy.whole_slots, design.whole_slots, strict=True)
    alike = [one.system == other.system for one, other in pairs if one.system or other.system]
    return sum(alike) < len(alike) / 2


def _absolute(link: Link, source: Path) -> Link:
    return replace(link, file=link.file and str(linked_path(source, link.file)))


class ShipReader:
    """A ShipReader reads ships that may follow one another, and reads each file only once.

    The links of the ships that it returns hold whole paths.
    """

    def __init__(
        self, instead: Mapping[Path, Design] | None = None, chosen: Path | None = None
    ) -> None:
        """Begin with nothing read. `instead` has designs to take in place of some files.

        The `chosen` file is followed however unlike a ship's copy of it that is.
        """
        self._chosen = chosen
        self._read: dict[Path, Design | str] = dict(instead or {})  # or why it cannot be read
        self._chain: list[Path] = []
        self._setting = cache(_setting_or_none)
        self._real: Callable[[str], Path] = cache(lambda name: real_path(Path(name)))

    @property
    def followed_files(self) -> list[Path]:
        """These are the files that the ships read so far have followed, or have tried to."""
        return list(self._read)

    def files_behind(self, design: Design) -> set[Path]:
        """Return the files that a ship follows, directly or not, whether or not they exist."""
        found: set[Path] = set()
        waiting = list(design.links)
        while waiting:
            file = waiting.pop().file
            if file and (path := self._real(file)) not in found:
                found.add(path)
                if isinstance(target := self._read.get(path), Design):
                    waiting += target.links
        return found

    def read(self, path: Path) -> Design:
        """Read a ship, up to date with all that it follows. Raise InputError if it is unusable."""
        with blaming(path):
            return self.from_text(read_text(path), path)

    def from_text(self, text: str, path: Path) -> Design:
        return self.followed(self.as_stored(text, path), path)

    def as_stored(self, text: str, path: Path) -> Design:
        """Read a ship from its file's copies, and look at other files only where it has none."""
        return self.from_table(parse(text), path)

    def from_table(self, table: Keys, path: Path) -> Design:
        check_depth(table)
        with_copies = self._with_craft_copies(migrated(FileType.SHIP, table), path)
        assert isinstance(with_copies, Mapping)
        design = self._design(with_copies, path, partial(self._resolved, folder=path.parent))
        return design.with_links(partial(_absolute, source=self._real(str(path))))

    def followed(self, design: Design, path: Path) -> Design:
        """Bring the ship of some file up to date with the files that it follows."""
        return up_to_date(
            design, partial(self._find, source=path), partial(self._setting, folder=path.parent)
        )

    def _resolved(self, design: Design, folder: Path) -> Design:
        return resolved(with_rules_of_stages(design), folder)

    def _find(self, link: Link, source: Path) -> Design | None:
        if not link.file:
            return None
        source = self._real(str(source))
        path = self._real(str(linked_path(source, link.file)))
        self._chain.append(source)
        try:
            found = self._read.get(path) or self._linked(path)
        except _CircleOfFiles as circle:
            if circle.start != self._chain[-1]:
                raise
            found = str(circle)
        finally:
            self._chain.pop()
        if isinstance(found, str):
            raise RefusedError(found)
        if link.copy and path != self._chosen and _is_unlike(link.copy.as_a(Design), found):
            raise RefusedError(f"{path} now holds another ship, {found.name}")
        return found

    def _linked(self, path: Path) -> Design | str:
        if path in self._chain:
            raise _CircleOfFiles(self._chain[self._chain.index(path) :])
        if len(self._chain) > LONGEST_CHAIN:
            return f"at most {LONGEST_CHAIN} ships can each follow the next"
        if FileType.of(path) != FileType.SHIP:
            return f"{path}: this is not a ship"
        try:
            self._read[path] = self.read(path)
        except InputError as error:
            self._read[path] = str(error)
        return self._read[path]

    def _needed(self, key: str, name: str, source: Path) -> Design:
        """Read a design of which a ship's file has no copy."""
        try:
            design = self._find(Link(FileType.SHIP, name), source)
        except REFUSALS as error:
            raise RefusedError(f"{key}: {explain(error)}") from None
        if design is None:
            raise RefusedError(f"{key}: should name a ship's file")
        return design

    def _with_craft_copies(self, value: object, source: Path, key: str = "") -> object:
        """Give a copy of its design to each stowed craft that only names a file."""
        if isinstance(value, str | int):
            return value
        if isinstance(value, list):
            return [self._with_craft_copies(each, source, key) for each in value]
        if not isinstance(value, Mapping) or key in COPIES:
            return value
        keys = {slug(name): each for name, each in value.items()}
        if key == "craft" and isinstance(keys.get("ship"), str) and "ship_copy" not in keys:
            return {**value, "ship_copy": copy_to_stow(self._needed(key, keys["ship"], source))}
        return {
            name: self._with_craft_copies(each, source, slug(name)) for name, each in value.items()
        }

    def _stage(self, value: object, source: Path) -> object:
        if value == "":
            return None
        if isinstance(value, str):
            value = {"based_on": value}
        if not isinstance(value, Mapping):
            return value
        try:  # the stack's catalog is the one that must have its systems
            return self._design(value, source, lambda stage: stage)
        except REFUSALS as error:
            raise RefusedError(f"{UPPER_STAGE} {explain(error)}") from None

    def _design(self, table: Keys, source: Path, resolve: Callable[[Design], Design]) -> Design:
        table = {
            key: self._stage(value, source) if slug(key) == UPPER_STAGE else value
            for key, value in table.items()
        }
        keys = {slug(key): value for key, value in table.items()}
        if "based_on" in keys:
            return self._variant(keys, source, resolve)
        if "changes" in keys:
            raise RefusedError('changes: name the class first, as in based_on = "heron.ship"')
        return resolve(Design.model_validate(table))

    def _variant(self, table: Keys, source: Path, resolve: Callable[[Design], Design]) -> Design:
        special = VariantKeys.model_fields
        keys = VariantKeys.model_validate({key: table[key] for key in special if key in table})
        given = {key: value for key, value in table.items() if key not in special}
        if copy := resolved_copy(keys.class_copy, source.parent):
            return variant_from(keys, given, copy, resolve)
        ship_class = self._needed("based_on", keys.based_on.file, source)
        whole = None
        if ship_class.house_rules and not given.keys() & {SETTING, HOUSE_RULES}:
            whole = self._setting(ship_class.setting, source.parent)
        if not (whole and ship_class.house_rules):
            return variant_from(keys, given, ship_class, resolve)

        # The class's file has only the rules that the class uses, and the variant may use more.
        def with_its_rules(ship: Design) -> Design:
            ship = resolve(ship)
            return ship.edit(house_rules=merged_rules(ship_class, ship, whole))

        keys = keys.edit(house_rules_copy=with_gaps_filled(ship_class.house_rules, whole))
        return variant_from(keys, given, ship_class, with_its_rules)


def files_wanted_by(path: Path) -> list[Path]:
    """List the files that a ship follows, as far as that is known even if it cannot be read."""
    reader = ShipReader()
    with suppress(InputError):
        reader.read(path)
    return reader.followed_files


class _ReaderOfNoFiles(ShipReader):
    """This reads a ship that did not come from a file, and so has no other files beside it."""

    def _needed(self, key: str, name: str, source: Path) -> Design:
        raise RefusedError(
            f"it follows {name[:100]}, and has no copy of that. Open its file instead"
        )


def ship_from_copies(table: Keys) -> Design:
    """Read the pasted text of a ship's file as a ship of its own."""
    return _ReaderOfNoFiles().from_table(table, settings_folder() / "pasted").standalone()
