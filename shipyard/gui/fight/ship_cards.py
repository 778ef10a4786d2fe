"""This module shows the ships of a fight side by side, so that a click can aim at one."""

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
from shipyard.drawing.combat_ship_card import LINES_HIGH, LINES_WIDE, paint_fight_card, section_box
from shipyard.drawing.style import CENTRE, draw_text
from shipyard.gui import theme
from shipyard.gui.fight.editing_state import FightEditor
from shipyard.gui.widgets import action, escape_ampersands, popup
from shipyard.reports.fight_cards import fight_card_of
from shipyard.ships.enums import SECTIONS, HullSection

GAP = 6  # pixels
WIDEST = 34  # lines of text
_glance = lru_cache(maxsize=128)(fight_card_of)


class FightBoard(QWidget):
    """The FightBoard paints a card for each ship in a fight, and lets the GM aim at a section."""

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
        """Return the rectangle, in pixels, of the card for the ship with this index."""
        line = self.fontMetrics().height()
        row, column = divmod(index, self._across)
        width = min(line * WIDEST, self.width() / self._across)
        height = line * LINES_HIGH
        return QRectF(column * width, row * height, width - GAP, height - GAP)

    def _refresh(self) -> None:
        fighters = self.editor.fight.fighter
        rows = math.ceil(len(fighters) / self._across)
        self.setMinimumHeight(round(rows * self.fontMetrics().height() * LINES_HIGH))
        told = (f"{each.name}: {each.hull.text}. {each.alarm}" for each in map(_glance, fighters))
        self.setAccessibleDescription(" ".join(told))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self.editor
        colors = theme.colors()
        with QPainter(self) as painter:
            for index, fighter in enumerate(editor.fight.fighter):
                box = self.box(index)
                if box.intersects(QRectF(event.rect())):
                    aimed_at = editor.section if index == editor.target else None
                    paint_fight_card(painter, box, _glance(fighter), colors, aimed_at)
            if not editor.fight.fighter:
                draw_text(
                    painter,
                    QRectF(self.rect()),
                    "Press “Add a ship” to begin.",
                    colors.muted,
                    CENTRE,
                )

    def _index_at(self, at: QPointF) -> int | None:
        for index in range(len(self.editor.fight.fighter)):
            if self.box(index).contains(at):
                return index
        return None

    def _section_at(self, index: int, at: QPointF) -> HullSection | None:
        line = self.fontMetrics().height()
        for section in SECTIONS:
            if section_box(self.box(index), line, section).contains(at):
                return section
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        index = self._index_at(at)
        if index is not None:
            self.editor.aim_at(index, self._section_at(index, at) or self.editor.section)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editor = self.editor
        count = len(self.editor.fight.fighter) * len(SECTIONS)
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if count and event.key() in steps:
            place = editor.target * len(SECTIONS) + SECTIONS.index(editor.section)
            target, section = divmod((place + steps[event.key()]) % count, len(SECTIONS))
            editor.aim_at(target, SECTIONS[section])
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        editor = self.editor
        menu = popup(self)
        if not editor.fight.fighter:
            return
        index = editor.target
        fighter = editor.fight.fighter[editor.target]

        def offer(text: str, changed: Fighter | None, is_on: bool | None = None) -> None:
            change = partial(Fight.with_fighter, index=index, fighter=changed)
            choice = action(menu, escape_ampersands(text), partial(editor.attempt, change, text))
            choice.setCheckable(is_on is not None)
            choice.setChecked(bool(is_on))

        action(menu, "Deck plan", editor.open_deck_plan)
        if fighter.explodes_after is not None:
            avert = partial(editor.attempt, partial(averted, index=index), "Avert the explosion")
            action(menu, "Avert the explosion", avert)
        has_players = fighter.has_players
        offer(
            "Player characters are aboard", fighter.edit(has_players=not has_players), has_players
        )
        if fighter.ship.profiles:
            for profile in ("", *fighter.ship.profiles):
                is_on = profile == fighter.profile
                offer(f"Power: {profile or 'each in turn'}", fighter.edit(profile=profile), is_on)
        action(menu, "Open a copy, with its damage", partial(editor.session.add, fighter.ship))
        offer("Take it out of the fight", None)
        menu.popup(event.globalPos())
