"""This module opens, saves and packs a campaign as a whole, and makes vessels to add to it."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from shipyard.campaign.basic_edits import free_names
from shipyard.campaign.campaign import MOST_VESSELS, Campaign, Vessel
from shipyard.campaign.kept_hull import craft_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import today_of
from shipyard.dates import Date
from shipyard.errors import InputError, RefusedError
from shipyard.files.campaign_zips import pack_of
from shipyard.files.document_and_link_reading import check_file_type
from shipyard.files.safe_file_io import file_stem
from shipyard.ships.design import Design, StowedCraft
from shipyard.stored_document import FileType
from shipyard.units import first_few
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.workspace import Workspace


def open_campaign(workspace: Workspace, path: Path) -> Document[Campaign]:
    """Open a campaign file in a workspace. Raise InputError if it is no readable campaign."""
    check_file_type(path, FileType.CAMPAIGN)
    if FileType.of(path) == FileType.CAMPAIGN:
        document = workspace.load(path).holding(Campaign)
        if document:
            return document
    raise InputError(f"{path}: this is not a campaign; its name should end in .campaign")


def state_in(path: Path) -> tuple[CampaignState, list[str]]:
    """Read a campaign file, and return its state and a notice for each missing linked file.

    Raise InputError if the campaign itself cannot be read.
    """
    workspace = Workspace()
    return workspace.campaigns.state(open_campaign(workspace, path)), workspace.notices


class _Newcomers:
    """This class makes the vessels that join a campaign together, each followed by its craft."""

    def __init__(self, workspace: Workspace, campaign: Campaign) -> None:
        self.workspace = workspace
        self.campaign = campaign
        self.vessels: list[Vessel] = []

    def add(self, like: Vessel, count: int) -> None:
        if len(self.campaign.vessel) + len(self.vessels) + count > MOST_VESSELS:
            raise RefusedError(
                f"too many vessels, with the stowed craft; the limit is {MOST_VESSELS}"
            )
        design = self.workspace.whole(like.design, Design)
        taken = (each.name for each in self.vessels)
        for name in free_names(self.campaign, like.name, count, taken):
            vessel = like.edit(name=name, damage=design.damage if design else None)
            self.vessels.append(vessel)
            self.stow(craft_of(design) if design else (), vessel, like.joined)

    def stow(self, craft: Iterable[StowedCraft], carrier: Vessel, joined: Date | None) -> None:
        for each in craft:
            link = each.follows
            if not (link and link.document):
                link = self.workspace.stand_in(each.ship, None).link
            stowed = Vessel(name=each.ship.name or "Craft", design=link, aboard=carrier.identity)
            self.add(stowed.edit(side=carrier.side, joined=joined), each.count)


def new_vessels(
    workspace: Workspace, state: CampaignState, like: Vessel, how_many: int = 1
) -> list[Vessel]:
    """Make `how_many` numbered copies of a vessel, to be added to a campaign.

    Each starts with its design's damage, and is followed by the craft in its hangars.
    """
    newcomers = _Newcomers(workspace, state.campaign)
    newcomers.add(like.edit(joined=today_of(state) if state.today else None), how_many)
    return newcomers.vessels


def new_craft(
    workspace: Workspace, state: CampaignState, wanted: Mapping[int, Iterable[StowedCraft]]
) -> list[Vessel]:
    """Make vessels of the craft that some carriers lack, to be added to a campaign aboard them."""
    newcomers = _Newcomers(workspace, state.campaign)
    for index, craft in wanted.items():
        joined = today_of(state, index) if state.hours_of(index) else None
        newcomers.stow(craft, state.campaign.vessel[index], joined)
    return newcomers.vessels


def _names(
    documents: Iterable[AnyDocument], taken: Iterable[str]
) -> Iterator[tuple[AnyDocument, str]]:
    """Choose a file name for each document, differing from the others in more than letter case."""
    used = {name.casefold() for name in taken}
    for document in documents:
        stem = file_stem(document.path.stem if document.path else document.title) or document.kind
        name = f"{stem}{document.kind.suffix}"
        number = 1
        while name.casefold() in used:
            number += 1
            name = f"{stem} {number}{document.kind.suffix}"
        used.add(name.casefold())
        yield document, name


def paths_for_new_maps(
    workspace: Workspace, whole: AnyDocument, path: Path
) -> dict[AnyDocument, Path]:
    """Choose a path for each map in a campaign or a map that has no file, in a folder beside it.

    Designs need no path, because the campaign's file holds a copy of each.
    """
    folder = path.with_name(f"{path.stem} files")
    homeless = [
        each for each in workspace.gathered_by(whole) if each.kind == FileType.MAP and not each.path
    ]
    taken = (each.name for each in folder.glob("*"))
    return {document: folder / name for document, name in _names(homeless, taken)}


def save_as(workspace: Workspace, whole: AnyDocument, path: Path) -> None:
    """Save a campaign or a map to a path, after any maps in it that have no file.

    Raise OSError on failure.
    """
    for document, home in paths_for_new_maps(workspace, whole, path).items():
        home.parent.mkdir(exist_ok=True)
        workspace.save(document, home)
    workspace.save(whole, path, overwrite=True)


def missing_files(workspace: Workspace, campaign: AnyDocument) -> list[str]:
    """List the names of the files that a campaign or its maps link to and could not open."""
    documents = [campaign, *workspace.gathered_by(campaign)]
    names = []
    for document in documents:
        if document.kind != FileType.SHIP:  # which holds a copy of all that it follows
            names += [Path(link.file).name for link in document.links if link.file]
    return list(dict.fromkeys(names))


def left_out_text(workspace: Workspace, campaign: AnyDocument) -> str:
    """Name the classes and craft that a pack lacks, though it opens without them, or return ""."""
    ships = (each for each in workspace.gathered_by(campaign) if each.kind == FileType.SHIP)
    names = [Path(link.file).name for ship in ships for link in ship.links if link.file]
    if not names:
        return ""
    return (
        f"The pack lacks {first_few(list(dict.fromkeys(names)), 5)}, which could not be opened. "
        "Its ships use their stored copies instead."
    )


def packed(workspace: Workspace, campaign: AnyDocument) -> bytes:
    """Return a zip file of a campaign and all that it uses, unsaved edits included.

    Raise RefusedError if the result could not be unpacked again.
    """
    documents = [campaign, *workspace.gathered_by(campaign)]
    homes = {document: Path(name) for document, name in _names(documents, ())}
    files = {
        PurePosixPath(home): workspace.stored(document, home, homes)
        for document, home in homes.items()
    }
    for document in documents:
        if isinstance(document.value, Design) and document.value.house_rules:
            setting = document.value.house_rules
            whole = workspace.settings_store.settings.get(setting.id, setting)
            files[PurePosixPath(f"{file_stem(setting.id)}{FileType.SETTING.suffix}")] = whole
    return pack_of(files)
