"""These widgets show a voyage's current leg, the die roll that it needs, and the last result."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from shipyard.dice import RollPurpose
from shipyard.drawing.style import CENTRE, LEFT, RIGHT, draw_icon, draw_text, faded, resized
from shipyard.gui import theme
from shipyard.gui.inputs import LineEdit, scrolling
from shipyard.gui.voyage.play.font_scaling import Plate, play_button, prose, sized
from shipyard.gui.widgets import OneLineLabel, column, label, row, set_text_or_hide, widget_with
from shipyard.reports.current_leg_card import PlayCard, PlayNews, PlayPhase
from shipyard.reports.roll_explanations import FaceRange, RollMeaning
from shipyard.travel.enums import LegKind
from shipyard.units import chance

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
WAYS_OUT = {
    PlayPhase.ARRIVED: "Play it again",
    PlayPhase.STRANDED: "Help comes with fuel…",
    PlayPhase.BROKEN_DOWN: "Make repairs…",
    PlayPhase.BLOCKED: "Change this leg under Plan",
}
EMBLEMS = {
    PlayPhase.NO_LEGS: "route",
    PlayPhase.ARRIVED: "check",
    PlayPhase.STRANDED: "circle-x",
    PlayPhase.BROKEN_DOWN: "wrench",
    PlayPhase.BLOCKED: "triangle-alert",
}
LEG_EMBLEMS = {
    LegKind.LAND: "route",
    LegKind.SEA: "sailboat",
    LegKind.AIR: "plane",
    LegKind.HYPERSPACE: "sparkles",
    LegKind.LAUNCH: "arrow-up",
    LegKind.LANDING: "arrow-down",
    LegKind.COMBAT: "swords",
    LegKind.STOP: "map-pin",
}
TYPED = {RollPurpose.CARD: "or type the card", RollPurpose.WEATHER: "or type the weather"}
ONE_COLUMN = 4  # results


def _shade(result: RollMeaning) -> str:
    colors = theme.colors()
    if result.good is None:
        return colors.accent
    return colors.good if result.good else colors.error


def _emblem_of(card: PlayCard) -> str:
    if card.turn in EMBLEMS:
        return EMBLEMS[card.turn]
    if card.roll:
        return "dices"
    return LEG_EMBLEMS.get(card.kind, "rocket")


def _invitation_to_type(card: PlayCard) -> str:
    if card.roll is None:
        return ""
    if card.roll.purpose in TYPED:
        return TYPED[card.roll.purpose]
    if card.roll.die.aces_on or card.roll.purpose == RollPurpose.SKILL:
        return "or type the total"
    return "or type the die"


class RollResultsView(QWidget):
    """This widget lists the possible outcomes of a die roll, with a bar for each one's chance."""

    def __init__(self) -> None:
        super().__init__()
        self.bands: Sequence[FaceRange] = ()
        self.setAccessibleName("What the roll can bring")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_bands(self, bands: Sequence[FaceRange]) -> None:
        self.bands = bands
        lines = (f"{each.faces} {each.result.text}, {chance(each.chance)}" for each in bands)
        self.setAccessibleDescription(". ".join(lines))
        self.setVisible(bool(bands))
        self.updateGeometry()
        self.update()

    def _grid(self) -> tuple[int, int]:
        """Return how many columns and rows are needed to list a die roll's possible results."""
        columns = 1 if len(self.bands) <= ONE_COLUMN else 2
        return columns, math.ceil(len(self.bands) / columns)

    def sizeHint(self) -> QSize:
        _, rows = self._grid()
        return QSize(0, round(rows * self.fontMetrics().height() * 1.3))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        metrics = self.fontMetrics()
        columns, rows = self._grid()
        gap = metrics.height() * 0.4
        width = (self.width() + gap) / columns
        height = self.height() / (rows or 1)
        share = max((metrics.horizontalAdvance(chance(b.chance)) for b in self.bands), default=0)
        with QPainter(self) as painter:
            for index, band in enumerate(self.bands):
                across, down = divmod(index, rows)
                box = QRectF(across * width, down * height, width - gap, height - 2)
                painter.fillRect(box, faded(colors.muted, 0.07))
                bar = box.adjusted(0, 0, -box.width() * (1 - band.chance), 0)
                painter.fillRect(bar, faded(_shade(band.result), 0.2))
                box.adjust(gap, 0, -gap, 0)
                beside = self.bands[across * rows :][:rows]
                faces = max(metrics.horizontalAdvance(each.faces) for each in beside)
                words = box.adjusted(faces + gap * 1.5 if faces else 0, 0, -share, 0)
                draw_text(painter, box, band.faces, colors.text, LEFT)
                draw_text(painter, words, band.result.text, colors.text, LEFT)
                draw_text(painter, box, chance(band.chance), colors.muted, RIGHT)


class Badge(QWidget):
    """A badge is a coloured square that shows the face that was rolled, or an icon."""

    def __init__(self) -> None:
        super().__init__()
        self.face = ""
        self.icon = ""
        self.result = RollMeaning("")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_as(self, face: str, icon: str, result: RollMeaning) -> None:
        self.face = face
        self.icon = icon
        self.result = result
        self.setAccessibleName(f"Rolled {face}" if face else "")
        self.update()

    def sizeHint(self) -> QSize:
        side = round(self.fontMetrics().height() * 1.5)
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        shade = _shade(self.result)
        ink = theme.colors().base
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(shade))
            painter.drawRoundedRect(box, box.width() / 5, box.width() / 5)
            if self.face:
                wide = self.fontMetrics().horizontalAdvance(self.face)
                painter.setFont(resized(self.font(), min(1, box.width() * 0.8 / wide), True))
                draw_text(painter, box, self.face, ink, CENTRE)
            else:
                inset = box.width() / 5
                draw_icon(painter, self.icon, ink, box.adjusted(inset, inset, -inset, -inset))


class LastRoll(Plate):
    """This panel shows the outcome of the last die roll, or of the last leg played."""

    def __init__(self) -> None:
        super().__init__()
        self.badge = sized(Badge(), 1.8, True)
        self.result = prose(1.3, bold=True)
        self.story = prose()
        words = on_plate(widget_with(column(None, self.result, self.story, None, spacing=0)))
        self.setLayout(row(self.badge, (words, 1), margin=8, spacing=12))

    def show_news(self, news: PlayNews) -> None:
        icon = "triangle-alert" if news.result.good is False else "check"
        self.badge.show_as(news.face, "info" if news == PlayNews() else icon, news.result)
        set_text_or_hide(self.result, news.result.text)
        opening = "" if news.result.text else "What happens is told here. Enter or Space plays on."
        set_text_or_hide(self.story, news.story or opening)


def on_plate(widget: QWidget) -> QWidget:
    """Return a scroll area around a widget, with the same background as the panel behind it."""
    area = scrolling(widget)
    area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    area.setBackgroundRole(theme.Role.Base)
    widget.setBackgroundRole(theme.Role.Base)
    return area


class DieBox(LineEdit):
    """The GM types the result of a die roll in this text box while playing a voyage.

    It leaves Enter to its parent widget, and Space too while it is empty, so that either key
    advances the voyage.
    """

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER or (event.key() == Qt.Key.Key_Space and not self.text()):
            event.ignore()
        else:
            super().keyPressEvent(event)


class CardView(Plate):
    """This large card shows the leg of a voyage being played, and takes the die roll for it."""

    played = Signal()
    taken_back = Signal()
    way_out = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.card = PlayCard(PlayPhase.NO_LEGS, "")
        self.title = sized(OneLineLabel(), 1.9, True)
        self.place = sized(label(role="muted"), 1.3)
        self.about = sized(OneLineLabel("muted"))
        self.notes = prose(role="warning")
        self.subject = prose(1.4)
        self.takes = prose(2.3, bold=True)
        self.why = prose(role="muted")
        self.results = sized(RollResultsView())
        self.ending = prose(1.35)
        self.emblem = sized(Badge(), 3.6)
        self.go = play_button("Roll", self.played.emit, "Enter or Space", 1.6)
        self.go.setAutoDefault(False)  # Enter comes to the card, which ignores a held key
        self.go.setProperty("role", "primary")
        self.prompt = sized(label())
        self.face = sized(DieBox(), 1.6)
        self.face.setAccessibleName("What the players rolled")
        self.face.setAlignment(CENTRE)
        self.error = prose(role="error")
        self.out = play_button("", self.way_out.emit, times=1.15)
        self.back = play_button("Take back", self.taken_back.emit, "Take back the last roll or leg")
        self.back.setIcon(theme.icon("undo-2"))
        words = column(None, self.subject, self.takes, self.why, self.ending, None, spacing=2)
        told = row(self.emblem, (words, 1), spacing=18)
        self.body = on_plate(
            widget_with(column(None, told, self.results, self.notes, None, spacing=6))
        )
        # The way out is not where Roll was, so that one click too many does nothing.
        controls = row(self.go, self.prompt, self.face, None, self.out, self.back, spacing=10)
        head = column(row((self.title, 1), self.place), self.about, spacing=0)
        self.setLayout(column(head, (self.body, 1), self.error, controls, margin=14, spacing=6))
        self.setAccessibleName("The leg in hand")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def edge(self) -> str:
        colors = theme.colors()
        turn = self.card.turn
        if turn == PlayPhase.ARRIVED:
            return colors.good
        return colors.error if turn in WAYS_OUT else ""

    def show_card(self, card: PlayCard, notes: str, can_take_back: bool) -> None:
        self.card = card
        stakes = card.stakes
        roll = card.roll
        self.title.setText(card.title)
        self.place.setText(card.place)
        self.about.setText(card.about)
        said = {self.subject: card.subject, self.takes: stakes.takes, self.why: "", self.ending: ""}
        said[self.why if card.call else self.ending] = stakes.why
        for widget, text in (said | {self.notes: notes, self.error: ""}).items():
            set_text_or_hide(widget, text)
        self.setAccessibleDescription(". ".join(filter(None, [card.title, *said.values()])))
        self.results.show_bands(stakes.bands)
        went_well = card.turn == PlayPhase.ARRIVED if card.turn in WAYS_OUT else None
        self.emblem.show_as("", _emblem_of(card), RollMeaning("", went_well))
        self.emblem.setVisible(not stakes.bands)
        for button, text in ((self.go, card.call), (self.out, WAYS_OUT.get(card.turn, ""))):
            button.setText(text)
            button.setVisible(bool(text))
        set_text_or_hide(self.prompt, _invitation_to_type(card))
        self.face.setText("")  # `clear` can be undone, so the box would take Ctrl+Z for itself
        self.face.setVisible(roll is not None)
        self.back.setEnabled(can_take_back)
        self.fit()
        self.update()

    def fit(self) -> None:
        line = self.go.fontMetrics().height()
        roll = self.card.roll
        self.go.setMinimumSize(line * 6, round(line * 1.7))
        self.face.setFixedSize(line * (4 if roll and roll.die.labels else 3), round(line * 1.5))

    def take_focus(self) -> None:
        """Focus the box for typing a die roll if one is needed, or else the button to go on.

        Once the voyage has ended this widget itself takes the focus, so that an extra Enter does
        nothing.
        """
        if self.card.roll:
            self.face.setFocus()
        elif self.card.call:
            self.go.setFocus()
        else:
            self.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*ENTER, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif self.card.call and not event.isAutoRepeat():
            self.played.emit()
