"""This module shows the manual, which is read offline, and the About box."""

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QMessageBox, QTextBrowser, QWidget

from shipyard import __version__
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.inputs import text_list
from shipyard.gui.widgets import row
from shipyard.paths import MANUAL

PAGES = (
    "tour",
    "designing",
    "fleets",
    "design-it-for-me",
    "pasting",
    "pictures",
    "deck-plans",
    "library",
    "choosing-rules",
    "voyages",
    "rockets",
    "maps",
    "importing-maps",
    "planets",
    "playing",
    "campaigns",
    "ports",
    "running-costs",
    "crew",
    "encounters",
    "campaign-rules",
    "fights",
    "printing",
    "rulings",
    "supplements",
    "house-rules",
    "file-formats",
    "command-line",
)
PUBLISHERS_NOTICE = (
    "GURPS is a trademark of Steve Jackson Games, and its rules and art are copyrighted by Steve "
    "Jackson Games. All rights are reserved by Steve Jackson Games. This game aid is the original "
    "creation of the Shipyard contributors and is released for free distribution, and not for "
    "resale, under the permissions granted in the Steve Jackson Games Online Policy."
)


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        ratio = self.devicePixelRatioF()
        image = QImage(str(MANUAL / "images" / QUrl(name).fileName()))
        width = round(min(image.width(), self.fontMetrics().height() * 48) * ratio)
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


class ManualDialog(Dialog):
    """This dialog shows the manual's pages beside a list of their titles."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Shipyard manual", 68, 44)
        self.contents = text_list()
        self.browser = _Browser()
        self.contents.setAccessibleName("Contents")
        self.browser.setAccessibleName("Manual")
        self.contents.setFixedWidth(self.fontMetrics().height() * 13)
        files = [MANUAL / f"{page}.md" for page in PAGES]
        self.contents.addItems(
            [file.read_text("utf-8").partition("\n")[0].lstrip("# ") for file in files]
        )
        self.contents.currentRowChanged.connect(
            lambda index: self.browser.setSource(QUrl.fromLocalFile(files[index]))
        )
        self.arrange(row(self.contents, self.browser))
        self.contents.setCurrentRow(0)


def about(parent: QWidget) -> None:
    paragraphs = (
        f"Shipyard {__version__}",
        "A ship designer and voyage planner. It never uses the network. "
        "You need GURPS Spaceships to play.",
        PUBLISHERS_NOTICE,
        f"Shipyard's code is under the MIT licence. It uses Qt {qVersion()} and PySide6, copyright "
        "The Qt Company Ltd. and other contributors, under the GNU Lesser General Public License "
        "(LGPL), version 3. A bundle has every licence in its “licenses” folder.",
    )
    QMessageBox.about(parent, "About Shipyard", "\n\n".join(paragraphs))
