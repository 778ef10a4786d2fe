"""These commands pack a campaign into one zip file, and open such a file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.file_loading import with_fight
from shipyard.combat.fight import Fight
from shipyard.files.campaign_zips import PACK, unpack
from shipyard.files.read_settings import settings_in
from shipyard.files.safe_file_io import write_bytes
from shipyard.gui import prompts
from shipyard.gui.house_rules_saving import save_own_setting
from shipyard.gui.session import CampaignTab, Session
from shipyard.gui.widgets import finish_typing
from shipyard.units import first_few
from shipyard.workspace.campaign_open_save import left_out_text, missing_files, packed
from shipyard.workspace.documents import AnyDocument


def pack(parent: QWidget, session: Session, campaign: AnyDocument) -> None:
    finish_typing()
    usual = session.preferences.suggestion(campaign.title, PACK)
    if not (path := prompts.file_to_save(parent, "Pack the campaign", usual, "Zip file")):
        return
    try:
        write_bytes(path, packed(session.workspace, campaign))
    except REFUSALS as error:
        prompts.tell(parent, f"{campaign.title} could not be packed, since {error}.")
    except OSError as error:
        prompts.tell(parent, f"{path} could not be written: {error.strerror}.")
    else:
        lost = missing_files(session.workspace, campaign)
        left_out = left_out_text(session.workspace, campaign)
        what = "the campaign" if lost or left_out else "the whole campaign"
        text = f"{path.name} holds {what}, with your secrets."
        if lost:
            text += f" It lacks {first_few(lost, 5)}, which could not be opened."
        session.notice(f"{text} {left_out}".strip())


def unpacked(parent: QWidget, session: Session, source: Path) -> Path | None:
    """Unpack a zip file into a folder that the GM chooses, and return the campaign's file.

    It returns None if the GM cancels, and raises InputError for a bad file.
    """
    folder = prompts.folder_to_use(parent, f"Where to make a folder for {source.stem}")
    if folder is None:
        return None
    notices: list[str] = []
    path = unpack(source, folder, notices.append)
    for setting in settings_in(path.parent)[0].values():
        if session.settings.get(setting.id) != setting:
            save_own_setting(parent, session, setting)
    text = " ".join([f"The campaign has been unpacked into {path.parent}.", *notices])
    session.workspace.notices.append(text)  # it shows over the campaign, once that is open
    return path


def take_in_fight(session: Session, opened: AnyDocument, named: AnyDocument) -> None:
    """Copy a fight saved by Shipyard 1.1 into the campaign that it names, and show it there."""
    fight, campaign = opened.value.as_a(Fight), named.holding(Campaign)
    assert campaign
    state = session.state_of(campaign)
    session.show(campaign)
    session.edit_campaign(campaign, state.after(with_fight(state, fight)), "Take in a fight")
    alike = [n for n, each in enumerate(campaign.value.fight) if each.log == fight.log]
    session.view_of(campaign).fight = alike[-1]
    session.campaign_tab_wanted.emit(CampaignTab.FIGHT)
