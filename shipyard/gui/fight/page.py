"""This module lays out a fight's page: the ships, the next hit, the log and its voyage's fuel."""

from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy, QTextBrowser, QWidget

from shipyard.combat.fight import Fight, Fighter, fighter_for, next_round, with_joined
from shipyard.combat.hit_text import MARKS, RULE_NAMES
from shipyard.errors import InputError
from shipyard.files.read_ships import open_ship
from shipyard.gui import prompts, theme
from shipyard.gui.base_page import FocusArea, Page, Panes
from shipyard.gui.fight.attack_panel import AttackPanel
from shipyard.gui.fight.editing_state import FightEditor
from shipyard.gui.fight.ship_cards import FightBoard
from shipyard.gui.inputs import DropDown, scrolling
from shipyard.gui.voyage.play.map_and_plot import PlayPlot
from shipyard.gui.widgets import (
    action,
    button,
    column,
    escape_ampersands,
    label,
    menu_tool,
    row,
    tool,
    widget_with,
)
from shipyard.ships.design import Design
from shipyard.ships.enums import DamageRule
from shipyard.stored_document import FileType

LOG_SHOWN = 100  # of the newest lines
PLOT_LINES = 11  # the plot's height, in lines of text


def _usual_rule(fight: Fight) -> DamageRule:
    """Return a fight's default rule for how hits damage a ship's systems.

    It comes from the house rules under which the first ship was designed.
    """
    if not fight.fighter:
        return DamageRule.PER_TENTH
    return fight.fighter[0].ship.catalog.tables.system_damage


class FightPage(Page):
    """The FightPage is where a fight is played, by itself or as a section of a campaign's page."""

    def __init__(self, editor: FightEditor, tools: QWidget | None = None) -> None:
        """Build the page. A campaign passes `tools`, its own buttons for the top row."""
        super().__init__()
        self.editor = editor
        self.board = FightBoard(editor)
        self.attacking = AttackPanel(editor)
        self.round = label(role="heading")
        self.log = QTextBrowser(openLinks=False)
        self.next = button("Next round", partial(editor.attempt, next_round, "Next round"))
        self.next.setToolTip("Screens are whole again, and any explosion that is due happens")
        rules = [(rule, name[0].upper() + name[1:]) for rule, name in RULE_NAMES.items()]
        self.rule = DropDown[DamageRule]("The rule for damage to systems", rules)
        self.add, menu = menu_tool("plus", "Add a ship to the fight", "Add a ship")
        about_decks = "Open the deck plan of the ship that is aimed at"
        self.decks = tool("decks", about_decks, editor.open_deck_plan, "Target's decks")
        self.back = button("Back to the voyage", self._go_back)
        self.working = QCheckBox("Show the working")
        self.plot = PlayPlot(self.font())
        self.working.setChecked(True)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.plot.setFixedHeight(self.fontMetrics().height() * PLOT_LINES)
        self.log.setAccessibleName("Log, newest first")
        self.log.setPlaceholderText("Each hit is told here. Undo takes one back.")
        self.log.setTabChangesFocus(True)
        top = row(
            self.round,
            self.next,
            self.add,
            self.decks,
            None,
            label("Systems"),
            self.rule,
            self.back,
            spacing=10,
        )
        if tools:
            top.addWidget(tools)
        left = widget_with(column((scrolling(self.board), 1), self.plot))
        right = widget_with(column(self.attacking, (self.log, 1), self.working))
        panes = Panes(editor.session, "fight", [(left, 56, 3), (right, 27, 1)])
        self.setLayout(column(top, (panes, 1), margin=0 if tools else 6, spacing=6))
        menu.aboutToShow.connect(partial(self._list_ships, menu))
        self.rule.chosen.connect(self._use_rule)
        self.working.toggled.connect(self._show_log)
        editor.session.preferences_changed.connect(self._refresh)
        editor.changed.connect(self._refresh)
        self._refresh()

    def area(self, area: FocusArea) -> QWidget | None:
        return {FocusArea.MAIN: self.board, FocusArea.DETAILS: self.attacking.dice}.get(area)

    def _refresh(self) -> None:
        fight = self.editor.fight
        plan = self.editor.plan
        if fight.is_over:
            self.round.setText(f"Ended in round {fight.round:,}")
        else:
            self.round.setText(f"Round {fight.round:,}")
        for each in (self.next, self.add, self.rule):
            each.setEnabled(not fight.is_over)
        self.decks.setEnabled(bool(fight.fighter))
        self.attacking.setEnabled(bool(fight.fighter) and not fight.is_over)
        self.attacking.setVisible(not fight.is_over)
        self.rule.show_value(fight.rule or _usual_rule(fight))
        self.back.setVisible(self.editor.tie.voyage is not None)
        self.plot.setVisible(plan is not None)
        if plan:
            self.plot.show_plan(plan, None, None)
        self._show_log()

    def _show_log(self) -> None:
        records = self.editor.fight.log[-LOG_SHOWN:]
        shows_working = self.working.isChecked()
        muted = theme.colors().muted

        def small(text: str) -> str:
            return f"<small style='color:{muted}'>{escape(text)}</small>"

        paragraphs = []
        for record in reversed(records):
            lines = [f"<b>Round {record.round}.</b> {escape(record.text)}"]
            if shows_working:
                lines += map(small, record.working)
            paragraphs.append(f"<p>{'<br>'.join(lines)}</p>")
        if records and shows_working:
            paragraphs.append(f"<p>{small(MARKS)}</p>")
        self.log.setHtml("".join(paragraphs))

    def _use_rule(self, rule: DamageRule) -> None:
        self.editor.attempt(lambda fight: fight.edit(rule=rule), "Change the rule")

    def _go_back(self) -> None:
        if voyage := self.editor.tie.voyage:
            self.editor.session.show(voyage)

    def _join(self, fighter: Fighter) -> None:
        self.editor.attempt(partial(with_joined, fighter=fighter), "Add a ship")

    def _join_files(self, paths: Sequence[Path]) -> None:
        try:
            for path in paths:
                self._join(fighter_for(open_ship(path)))
        except InputError as error:
            self.editor.session.notice(str(error))

    def _choose_files(self) -> None:
        folder = self.editor.session.preferences.folder
        self._join_files(prompts.files_to_open(self, "Add a ship", folder, "Ships (*.ship)"))

    def _list_ships(self, menu: QMenu) -> None:
        menu.clear()
        editor = self.editor
        session = self.editor.session
        there = {(each.flies_the_voyage, each.vessel) for each in editor.fight.fighter}
        own = editor.own_fighters()
        absent = [each for each in own if (each.flies_the_voyage, each.vessel) not in there]
        open_ships = [fighter_for(each.value) for each in session.workspace.all(Design)]
        for fighters in (absent, open_ships):
            for fighter in fighters:
                action(menu, escape_ampersands(fighter.name[:60]), partial(self._join, fighter))
            menu.addSeparator()
        for path, name in session.files_to_offer(FileType.SHIP):
            action(menu, escape_ampersands(name), partial(self._join_files, [path]))
        menu.addSeparator()
        action(menu, "From a ship file…", self._choose_files)
