"""This module asks the GM for an image file, and shrinks and encodes it for a document."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QWidget

from shipyard.errors import RefusedError
from shipyard.gui import prompts

MEGAPIXEL = 1_000_000
MOST_PIXELS = 64 * MEGAPIXEL  # Qt holds no image over 256 MB
MOST_JPEG_PIXELS = 250 * MEGAPIXEL  # a JPEG can be shrunk as it is read
JPEG_QUALITY = 90


def _keep_within_limit(reader: QImageReader, name: str, longest_side: int) -> None:
    """Refuse a picture with too many pixels, and have a large JPEG shrunk as it is read.

    Only the file's header is read, so that a refusal is quick.
    """
    size = reader.size()
    is_jpeg = reader.format() == b"jpeg"
    limit = MOST_JPEG_PIXELS if is_jpeg else MOST_PIXELS
    if reader.imageFormat() in (QImage.Format.Format_RGBA64, QImage.Format.Format_RGBX64):
        limit //= 2
    if size.width() * size.height() > limit:
        raise RefusedError(
            f"{name} is {size.width():,} × {size.height():,} pixels, and the limit for such a "
            f"picture is {limit // MEGAPIXEL} megapixels. Scale it down to {longest_side:,} "
            "pixels on its longer side, which is all that Shipyard keeps."
        )
    if is_jpeg and max(size.width(), size.height()) > longest_side:
        fit = Qt.AspectRatioMode.KeepAspectRatio
        reader.setScaledSize(size.scaled(longest_side, longest_side, fit).expandedTo(QSize(1, 1)))


def ask_for_picture(parent: QWidget, longest_side: int) -> str | None:
    """Ask for an image file, and return it as base64, scaled down to fit `longest_side`.

    Return None if the GM cancels. Raise RefusedError if the file is no picture, or is too large.
    """
    paths = prompts.files_to_open(
        parent, "Choose a picture", Path.home(), "Pictures (*.png *.jpg *.jpeg *.webp *.bmp)"
    )
    if not paths:
        return None
    reader = QImageReader(str(paths[0]))
    reader.setAutoTransform(True)
    _keep_within_limit(reader, paths[0].name, longest_side)
    image = reader.read()
    if image.isNull():
        raise RefusedError(f"{paths[0].name} could not be read ({reader.errorString().lower()})")
    if max(image.width(), image.height()) > longest_side:
        image = image.scaled(
            longest_side,
            longest_side,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
    return _as_base64(image)


def _as_base64(image: QImage) -> str:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if image.hasAlphaChannel():
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    else:
        image.save(buffer, "JPEG", JPEG_QUALITY)  # type: ignore[call-overload]
    return bytes(buffer.data().toBase64().data()).decode()
