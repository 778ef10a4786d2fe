"""Packing a campaign into one file, and opening such a file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from shipyard.files.disk import write_bytes
from shipyard.files.packs import PACK, unpack
from shipyard.files.ships import settings_in
from shipyard.gui import prompts
from shipyard.gui.session import Session
from shipyard.gui.settings import keep_setting
from shipyard.gui.widgets import finish_typing
from shipyard.workspace.campaigns import packed
from shipyard.workspace.documents import AnyDocument


def pack(parent: QWidget, session: Session, campaign: AnyDocument) -> None:
    finish_typing()
    usual = session.preferences.suggestion(campaign.title, PACK)
    if not (path := prompts.file_to_save(parent, "Pack the campaign", usual, "Zip file")):
        return
    try:
        write_bytes(path, packed(session.workspace, campaign))
    except ValueError as error:
        prompts.tell(parent, f"{campaign.title} could not be packed, since {error}.")
    except OSError as error:
        prompts.tell(parent, f"{path} could not be written: {error.strerror}.")
    else:
        lost = [Path(link.file).name for link in campaign.value.links if link.file]
        lacking = f" It lacks {', '.join(lost[:5])}, which could not be opened." if lost else ""
        session.notice(f"{path.name} holds the whole campaign, with your secrets.{lacking}")


def unpacked(parent: QWidget, session: Session, source: Path) -> Path | None:
    """The campaign's file, or None if the GM cancels. Raises InputError."""
    folder = prompts.folder_to_use(parent, f"Where to make a folder for {source.stem}")
    if folder is None:
        return None
    path = unpack(source, folder)
    for setting in settings_in(path.parent)[0].values():
        if session.settings.get(setting.id) != setting:
            keep_setting(parent, session, setting)
    session.notice(f"The campaign has been unpacked into {path.parent}.")
    return path
