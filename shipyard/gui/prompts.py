"""This module asks the GM questions in message boxes and file dialogs, and waits for the reply."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


class Reply(StrEnum):
    """A Reply is the text of a button with which the GM can answer a question."""

    SAVE = "Save"
    SAVE_ALL = "Save all"
    ASK_FOR_EACH = "Ask for each"
    ELSEWHERE = "Save elsewhere…"
    MINE_ELSEWHERE = "Save mine elsewhere…"
    REPLACE = "Replace"
    REPLACE_THEIRS = "Replace theirs"
    TRY_AGAIN = "Try again"
    RESTORE = "Restore"
    NEXT_TIME = "Ask next time"
    OPEN_EARLIER = "Open a copy of that"
    TODAY = "It leaves today"
    MEANWHILE = "It left meanwhile"
    AMEND = "Amend it"
    WRITE_OFF = "Write it off"
    REMOVE = "Remove it"
    DISCARD = "Discard"
    CANCEL = "Cancel"


def _box(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("Shipyard")
    box.setIcon(icon)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def tell(parent: QWidget, text: str, details: str = "") -> None:
    """Show a warning, and wait until the GM dismisses it."""
    box = _box(parent, text, QMessageBox.Icon.Warning)
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()


def choose(parent: QWidget, text: str, choices: Sequence[Reply]) -> Reply:
    """Ask a question with a button for each choice, and return the one that the GM picks.

    The first choice is the default, and Esc picks the last.
    """
    box = _box(parent, text, QMessageBox.Icon.Question)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.ActionRole) for choice in choices]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    for choice, button in zip(choices, buttons, strict=True):
        if button is box.clickedButton():
            return choice
    return choices[-1]


def confirm(parent: QWidget, text: str, yes: Reply) -> bool:
    return choose(parent, text, [yes, Reply.CANCEL]) == yes


def files_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(folder), f"{kinds};;All files (*)")
    return [Path(name) for name in names]


def file_to_save(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """Ask where to save a file, and return the path, or None if the GM cancels.

    The suggestion's suffix is added to a name that lacks it.
    """
    name, _ = QFileDialog.getSaveFileName(
        parent, title, str(suggestion), f"{kind} (*{suggestion.suffix})"
    )
    if not name:
        return None
    if name.lower().endswith(suggestion.suffix):
        return Path(name)
    path = Path(name + suggestion.suffix)  # the file dialog has not asked about replacing this one
    if path.exists() and not confirm(parent, f"{path.name} exists. Replace it?", Reply.REPLACE):
        return None
    return path


def folder_to_use(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title)
    return Path(name) if name else None
