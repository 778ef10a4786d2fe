"""Taking a GM's picture into a document."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QWidget

from shipyard.gui import prompts


def ask_for_picture(parent: QWidget, longest_side: int) -> str | None:
    """As base64, scaled down to fit. Raises ValueError if the file is no picture."""
    paths = prompts.files_to_open(
        parent, "Choose a picture", Path.home(), "Pictures (*.png *.jpg *.jpeg *.webp *.bmp)"
    )
    if not paths:
        return None
    reader = QImageReader(str(paths[0]))
    reader.setAutoTransform(True)
    image = reader.read()
    if image.isNull():
        raise ValueError(f"{paths[0].name} could not be read ({reader.errorString().lower()})")
    if max(image.width(), image.height()) > longest_side:
        image = image.scaled(
            longest_side,
            longest_side,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
    buffer, (kind, quality) = QBuffer(), ("PNG", -1) if image.hasAlphaChannel() else ("JPEG", 90)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().toBase64().data()).decode()
