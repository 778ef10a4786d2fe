"""This module saves a setting (a set of house rules), and asks before it overwrites another."""

from PySide6.QtWidgets import QWidget

from shipyard.gui import prompts
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.setting import Setting
from shipyard.workspace.documents import ChangedOnDisk


def save_own_setting(
    parent: QWidget, session: Session, setting: Setting, replacing: str = ""
) -> bool:
    """Save a setting among the GM's own, and return whether it was saved.

    The GM is asked before another is overwritten, unless that one's id is `replacing`, which names
    the setting that the GM set out to edit.
    """
    if setting.id in built_in_settings():
        prompts.tell(parent, f"{setting.name} is built in. Give yours another name.")
        return False
    settings_store = session.workspace.settings_store
    path = settings_store.path_for(setting)
    clashes = path.exists() and setting.id != replacing and settings_store.own.get(path) != setting
    question = f"You already have a setting called {setting.name}. Replace it?"
    if path not in settings_store.own:
        question = f"{path.name} is there already, but was not read as this setting. Replace it?"
        question += " What it holds is kept under File > Earlier versions."
    if clashes and not prompts.confirm(parent, question, Reply.REPLACE):
        return False
    try:
        try:
            settings_store.save(setting, overwrite=clashes)
        except ChangedOnDisk as change:
            if not prompts.confirm(parent, str(change), Reply.REPLACE_THEIRS):
                return False
            settings_store.save(setting, overwrite=True)
    except OSError as error:
        prompts.tell(parent, f"{path} could not be saved: {error.strerror}.")
        return False
    session.preferences_changed.emit()
    return True
