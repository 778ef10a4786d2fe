"""The ships of a fight, side by side. A click aims at one's section."""

import math
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from shipyard.combat.fight import Fight, Fighter, averted
from shipyard.drawing.fighter import LINES_HIGH, LINES_WIDE, paint_fighter, section_box
from shipyard.drawing.style import CENTRE, draw_text
from shipyard.gui import theme
from shipyard.gui.fight.editor import FightEditor
from shipyard.gui.widgets import action, popup, unmarked
from shipyard.reports.fighters import glance_at
from shipyard.ships.kinds import SECTIONS

GAP, WIDEST = 6, 34  # pixels, and lines of text
_glance = lru_cache(maxsize=128)(glance_at)


class Board(QWidget):
    def __init__(self, editor: FightEditor) -> None:
        super().__init__()
        self.editor = editor
        self.setAccessibleName("The ships in the fight")
        self.setToolTip("Click a section to aim at it. Right-click a ship for more.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(self.fontMetrics().height() * LINES_WIDE)
        editor.changed.connect(self._refresh)
        editor.aimed.connect(self.update)

    @property
    def _across(self) -> int:
        fit = self.width() // (self.fontMetrics().height() * LINES_WIDE)
        return max(1, min(fit, len(self.editor.fight.fighter)))

    def box(self, index: int) -> QRectF:
        line, (row, column) = self.fontMetrics().height(), divmod(index, self._across)
        width, height = min(line * WIDEST, self.width() / self._across), line * LINES_HIGH
        return QRectF(column * width, row * height, width - GAP, height - GAP)

    def _refresh(self) -> None:
        fighters = self.editor.fight.fighter
        rows = math.ceil(len(fighters) / self._across)
        self.setMinimumHeight(round(rows * self.fontMetrics().height() * LINES_HIGH))
        told = (f"{g.name}: {g.hull.text}. {g.alarm}" for g in map(_glance, fighters))
        self.setAccessibleDescription(" ".join(told))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, colors = self.editor, theme.colors()
        with QPainter(self) as painter:
            for index, fighter in enumerate(editor.fight.fighter):
                if (box := self.box(index)).intersects(QRectF(event.rect())):
                    aimed_at = editor.section if index == editor.target else None
                    paint_fighter(painter, box, _glance(fighter), colors, aimed_at)
            if not editor.fight.fighter:
                draw_text(
                    painter,
                    QRectF(self.rect()),
                    "Press “Add a ship” to begin.",
                    colors.muted,
                    CENTRE,
                )

    def _index_at(self, at: QPointF) -> int | None:
        indexes = range(len(self.editor.fight.fighter))
        return next((index for index in indexes if self.box(index).contains(at)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, line = event.position(), self.fontMetrics().height()
        if (index := self._index_at(at)) is not None:
            under = (s for s in SECTIONS if section_box(self.box(index), line, s).contains(at))
            self.editor.aim_at(index, next(under, self.editor.section))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editor, count = self.editor, len(self.editor.fight.fighter) * len(SECTIONS)
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if count and event.key() in steps:
            place = editor.target * len(SECTIONS) + SECTIONS.index(editor.section)
            target, section = divmod((place + steps[event.key()]) % count, len(SECTIONS))
            editor.aim_at(target, SECTIONS[section])
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        editor, menu = self.editor, popup(self)
        if not editor.fight.fighter:
            return
        index, fighter = editor.target, editor.fight.fighter[editor.target]

        def becomes(text: str, changed: Fighter | None, is_on: bool | None = None) -> None:
            change = partial(Fight.with_fighter, index=index, fighter=changed)
            choice = action(menu, unmarked(text), partial(editor.attempt, change, text))
            choice.setCheckable(is_on is not None)
            choice.setChecked(bool(is_on))

        if fighter.explodes_after is not None:
            avert = partial(editor.attempt, partial(averted, index=index), "Avert the explosion")
            action(menu, "Avert the explosion", avert)
        has_players = fighter.has_players
        becomes(
            "Player characters are aboard", fighter.edit(has_players=not has_players), has_players
        )
        for profile in ("", *fighter.ship.profiles) if fighter.ship.profiles else ():
            is_on = profile == fighter.profile
            becomes(f"Power: {profile or 'each in turn'}", fighter.edit(profile=profile), is_on)
        action(menu, "Open a copy, with its damage", partial(editor.session.add, fighter.ship))
        becomes("Take it out of the fight", None)
        menu.popup(event.globalPos())
