"""A fight's page: the ships, the next hit, the log, and its voyage's fuel."""

from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy, QTextBrowser, QWidget

from shipyard.combat.fight import Fighter, fighter_for, next_round, with_joined
from shipyard.combat.telling import MARKS, RULE_NAMES
from shipyard.errors import InputError
from shipyard.files.ships import open_ship
from shipyard.gui import prompts, theme
from shipyard.gui.fight.attacking import Attacking
from shipyard.gui.fight.board import Board
from shipyard.gui.fight.editor import FightEditor
from shipyard.gui.inputs import Chooser, scrolling
from shipyard.gui.page import Area, Page, Panes
from shipyard.gui.voyage.play.pictures import TablePlot
from shipyard.gui.widgets import action, button, column, holding, label, menu_tool, row, unmarked
from shipyard.ships.design import Design
from shipyard.ships.kinds import DamageRule
from shipyard.stored import FileType

LOG_SHOWN, PLOT_LINES = 100, 11


class FightPage(Page):
    def __init__(self, editor: FightEditor, tools: QWidget | None = None) -> None:
        """A campaign's page gives it tools of its own."""
        super().__init__()
        self.editor, self.board, self.attacking = editor, Board(editor), Attacking(editor)
        self.round, self.log = label(role="heading"), QTextBrowser(openLinks=False)
        self.next = button("Next round", partial(editor.attempt, next_round, "Next round"))
        self.next.setToolTip("Screens are whole again, and any explosion that is due happens")
        rules = [(rule, name[0].upper() + name[1:]) for rule, name in RULE_NAMES.items()]
        self.rule = Chooser[DamageRule]("The rule for damage to systems", rules)
        self.add, menu = menu_tool("plus", "Add a ship to the fight", "Add a ship")
        self.back = button("Back to the voyage", self._go_back)
        self.working, self.plot = QCheckBox("Show the working"), TablePlot(self.font())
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
            None,
            label("Systems"),
            self.rule,
            self.back,
            *filter(None, [tools]),
            spacing=10,
        )
        left = holding(column((scrolling(self.board), 1), self.plot))
        right = holding(column(self.attacking, (self.log, 1), self.working))
        panes = Panes(editor.session, "fight", [(left, 56, 3), (right, 27, 1)])
        self.setLayout(column(top, (panes, 1), margin=0 if tools else 6, spacing=6))
        menu.aboutToShow.connect(partial(self._list_ships, menu))
        self.rule.chosen.connect(self._use_rule)
        self.working.toggled.connect(self._tell)
        editor.session.preferred.connect(self._refresh)
        editor.changed.connect(self._refresh)
        self._refresh()

    def area(self, area: Area) -> QWidget | None:
        return {Area.MAIN: self.board, Area.DETAILS: self.attacking.dice}.get(area)

    def _refresh(self) -> None:
        fight, plan = self.editor.fight, self.editor.plan
        self.round.setText(
            f"Ended in round {fight.round:,}" if fight.is_over else f"Round {fight.round:,}"
        )
        for each in (self.next, self.add, self.rule, self.attacking):
            each.setEnabled(not fight.is_over)
        self.attacking.setVisible(not fight.is_over)
        usual = (each.ship.catalog.tables.system_damage for each in fight.fighter)
        self.rule.show_value(fight.rule or next(usual, DamageRule.PER_TENTH))
        self.back.setVisible(self.editor.tie.voyage is not None)
        self.plot.setVisible(plan is not None)
        if plan:
            self.plot.show_plan(plan, None, None)
        self._tell()

    def _tell(self) -> None:
        records, muted = self.editor.fight.log[-LOG_SHOWN:], theme.colors().muted
        paragraphs = []
        for record in reversed(records):
            working = record.working if self.working.isChecked() else ()
            lines = "".join(
                f"<br><small style='color:{muted}'>{escape(each)}</small>" for each in working
            )
            paragraphs.append(f"<p><b>Round {record.round}.</b> {escape(record.text)}{lines}</p>")
        if records and self.working.isChecked():
            paragraphs.append(f"<p><small style='color:{muted}'>{escape(MARKS)}</small></p>")
        self.log.setHtml("".join(paragraphs))

    def _use_rule(self, rule: DamageRule) -> None:
        self.editor.attempt(lambda fight: fight.edit(rule=rule), "Change the rule")

    def _go_back(self) -> None:
        if voyage := self.editor.tie.voyage:
            self.editor.session.show(voyage)

    def _join(self, fighter: Fighter) -> None:
        self.editor.attempt(partial(with_joined, fighter=fighter), "Add a ship")

    def _join_file(self, path: Path | None) -> None:
        session = self.editor.session
        folder, kinds = session.preferences.folder, "Ships (*.ship)"
        try:
            for each in (
                [path] if path else prompts.files_to_open(self, "Add a ship", folder, kinds)
            ):
                self._join(fighter_for(open_ship(each)))
        except InputError as error:
            session.notice(str(error))

    def _list_ships(self, menu: QMenu) -> None:
        menu.clear()
        editor, session = self.editor, self.editor.session
        there = {(each.flies_the_voyage, each.vessel) for each in editor.fight.fighter}
        own = [f for f in editor.own_fighters() if (f.flies_the_voyage, f.vessel) not in there]
        for fighters in (own, [fighter_for(each.value) for each in session.workspace.all(Design)]):
            for fighter in fighters:
                action(menu, unmarked(fighter.name[:60]), partial(self._join, fighter))
            menu.addSeparator()
        for path, name in session.files_to_offer(FileType.SHIP):
            action(menu, unmarked(name), partial(self._join_file, path))
        menu.addSeparator()
        action(menu, "From a ship file…", partial(self._join_file, None))
