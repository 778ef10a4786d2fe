"""This module has the dialog behind File > Earlier versions."""

from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QWidget

from shipyard.errors import InputError
from shipyard.files.earlier_versions import EarlierVersion, files_with_versions, versions_of
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.house_rules_saving import save_own_setting
from shipyard.gui.inputs import DropDown, text_list
from shipyard.gui.session import Session
from shipyard.gui.widgets import column, label, set_text_or_hide
from shipyard.ships.setting import Setting
from shipyard.stored_document import FileType
from shipyard.workspace.open_earlier_version import opened_as_copy, read_version

ABOUT = "Each save keeps the version that it replaces. Opening one changes no file."
NONE_YET = "This file has no earlier version yet."


def when(version: EarlierVersion) -> str:
    saved = datetime.fromtimestamp(version.saved).astimezone()
    return f"{saved:%A} {saved.day} {saved:%B %Y, %H:%M:%S}"


def open_version(parent: QWidget, session: Session, path: Path, version: EarlierVersion) -> None:
    """Open an earlier version of a file as a copy, or raise InputError if it cannot be read."""
    if FileType.of(path) == FileType.SETTING:
        setting = read_version(path, version).as_a(Setting)
        save_own_setting(parent, session, setting.edit(name=f"{setting.name[:900]} (earlier)"))
        return
    session.show(opened_as_copy(session.workspace, path, version))
    session.notice(f"This is a copy of {path.name} as it was saved on {when(version)}.")


class VersionsDialog(Dialog):
    """This dialog lists the versions that each save has kept of a file, and opens a copy of one."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Earlier versions", 32, 26)
        self.session = session
        self.versions: list[EarlierVersion] = []
        front = session.front.path if session.front else None
        paths = dict.fromkeys(filter(None, [front, *files_with_versions()]))
        self.file = DropDown(
            "The file", [(path, f"{path.name}, in {path.parent.name}") for path in paths]
        )
        self.list = text_list()
        self.none = label(role="muted", wrap=True)
        self.list.setAccessibleName("Its versions, the latest first")
        body = column(label(ABOUT, "muted", True), self.file, self.none, (self.list, 1), spacing=8)
        self.arrange(body, "Open a copy", self._open)
        self.go.setDefault(True)
        self.file.chosen.connect(self._list)
        self.list.itemDoubleClicked.connect(self._open)
        self._list()

    def _list(self) -> None:
        self.versions = versions_of(self.file.value) if self.file.choices else []
        self.list.clear()
        self.list.addItems(
            [f"{when(v)}  ({max(1, round(v.size / 1000)):,} kB)" for v in self.versions]
        )
        self.list.setCurrentRow(0)
        self.file.setVisible(bool(self.file.choices))
        set_text_or_hide(self.none, "" if self.versions else NONE_YET)
        self.go.setEnabled(bool(self.versions))

    def _open(self) -> None:
        try:
            open_version(self, self.session, self.file.value, self.versions[self.list.currentRow()])
        except InputError as error:
            set_text_or_hide(self.message, str(error))
        else:
            self.accept()
