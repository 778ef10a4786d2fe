"""What is done with a campaign as a whole: opening, adding vessels, saving and packing."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from shipyard.campaign.actions import today_of
from shipyard.campaign.campaign import MOST_VESSELS, Campaign, Vessel
from shipyard.campaign.edits import free_names
from shipyard.campaign.state import CampaignState
from shipyard.errors import InputError, RefusedError
from shipyard.files.disk import file_stem
from shipyard.files.packs import pack_of
from shipyard.ships.design import Design
from shipyard.stored import FileType
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.workspace import Workspace


def opened_in(workspace: Workspace, path: Path) -> Document[Campaign]:
    """Raises InputError."""
    is_one = FileType.of(path) == FileType.CAMPAIGN
    if document := workspace.load(path).holding(Campaign) if is_one else None:
        return document
    raise InputError(f"{path}: this is not a campaign; its name should end in .campaign")


def state_in(path: Path) -> tuple[CampaignState, list[str]]:
    """Gives a notice too for each file that could not be read. Raises InputError."""
    workspace = Workspace()
    return workspace.campaigns.state(opened_in(workspace, path)), workspace.notices


def joining(
    workspace: Workspace, state: CampaignState, like: Vessel, how_many: int = 1
) -> list[Vessel]:
    """So many numbered vessels, each with its design's damage and the craft in its hangars."""
    campaign, found = state.campaign, list[Vessel]()
    joined = today_of(state) if state.today else None

    def add(vessel: Vessel, count: int) -> None:
        if len(campaign.vessel) + len(found) + count > MOST_VESSELS:
            raise RefusedError(
                f"too many vessels, with the stowed craft; the limit is {MOST_VESSELS}"
            )
        document = workspace.target(vessel.design, Design)
        design = document.value if document else None
        for name in free_names(campaign, vessel.name, count, (each.name for each in found)):
            found.append(
                vessel.edit(name=name, joined=joined, damage=design.damage if design else None)
            )
            slots = design.all_slots() if design else ()
            for craft in (each for _, slot in slots for each in slot.craft):
                link = workspace.stand_in(craft.ship, None).link
                stowed = Vessel(name=craft.ship.name or "Craft", design=link, aboard=name)
                add(stowed.edit(side=vessel.side), craft.count)

    add(like, how_many)
    return found


def _names(
    documents: Iterable[AnyDocument], taken: Iterable[str]
) -> Iterator[tuple[AnyDocument, str]]:
    """A file's name for each, which differs from the others in more than its letter case."""
    used = {name.casefold() for name in taken}
    for document in documents:
        stem = file_stem(document.path.stem if document.path else document.title) or document.kind
        name, number = f"{stem}{document.kind.suffix}", 1
        while name.casefold() in used:
            number += 1
            name = f"{stem} {number}{document.kind.suffix}"
        used.add(name.casefold())
        yield document, name


def homes_for(workspace: Workspace, campaign: AnyDocument, path: Path) -> dict[AnyDocument, Path]:
    """For its maps that have no file: a folder beside its own. It holds a copy of each design."""
    folder = path.with_name(f"{path.stem} files")
    homeless = [
        each
        for each in workspace.gathered_by(campaign)
        if each.kind == FileType.MAP and not each.path
    ]
    taken = (each.name for each in folder.glob("*"))
    return {document: folder / name for document, name in _names(homeless, taken)}


def save_as(workspace: Workspace, campaign: AnyDocument, path: Path) -> None:
    """Raises OSError."""
    for document, home in homes_for(workspace, campaign, path).items():
        home.parent.mkdir(exist_ok=True)
        workspace.save(document, home)
    workspace.save(campaign, path, overwrite=True)


def lacking_from(workspace: Workspace, campaign: AnyDocument) -> list[str]:
    """Gives the names of the files that it, or one of its maps, names and could not open."""
    documents = [campaign, *workspace.gathered_by(campaign)]
    return list(dict.fromkeys(Path(x.file).name for d in documents for x in d.links if x.file))


def packed(workspace: Workspace, campaign: AnyDocument) -> bytes:
    """As the documents stand, saved or not. Raises RefusedError."""
    documents = [campaign, *workspace.gathered_by(campaign)]
    homes = {document: Path(name) for document, name in _names(documents, ())}
    files = {
        PurePosixPath(home): workspace.stored(document, home, homes)
        for document, home in homes.items()
    }
    designs = filter(None, (each.holding(Design) for each in documents))
    for setting in filter(None, (each.value.house_rules for each in designs)):
        whole = workspace.shelf.settings.get(setting.id, setting)
        files[PurePosixPath(f"{file_stem(setting.id)}{FileType.SETTING.suffix}")] = whole
    return pack_of(files)
