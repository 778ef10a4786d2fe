"""This module shows two ships' chances of hurting each other."""

from fractions import Fraction

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from shipyard.drawing.style import faded, resized
from shipyard.gui import theme
from shipyard.gui.inputs import DropDown, RoomyRows
from shipyard.gui.widgets import column, label, row
from shipyard.reports.hit_odds import shots_at
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS
from shipyard.units import chance

VELOCITIES = [(Fraction(mps), f"{mps} mps") for mps in (1, 2, 5, 10, 20, 50, 100)]
KEY = (
    "Each cell is the exact chance that one hit penetrates, and then that it cripples. To "
    "penetrate is to cost 1 dHP, and to cripple is to leave none: both terms are Shipyard's. The "
    "ships are undamaged, and beams are within full-damage range."
)


class DuelTable(QWidget):
    """This table gives each weapon's chance to penetrate and to cripple the other ship."""

    def __init__(self, first: Design, second: Design) -> None:
        super().__init__()
        self.pairs = (first, second), (second, first)
        self.velocity = DropDown("Relative velocity", VELOCITIES)
        self.table = QTreeWidget()
        self.table.setAccessibleName("Chances to penetrate and to cripple")
        self.table.setHeaderLabels(["Weapon", "Damage", *(each.capitalize() for each in SECTIONS)])
        self.table.setRootIsDecorated(False)
        self.table.setItemDelegate(RoomyRows(self.table))
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setStretchLastSection(False)
        top = row(label("Guns and missiles strike at"), self.velocity, None)
        self.setLayout(column(top, self.table, label(KEY, "muted", wrap=True), margin=6))
        self.velocity.chosen.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        colors = theme.colors()
        self.table.clear()
        for attacker, target in self.pairs:
            head = QTreeWidgetItem(self.table, [f"{attacker.name} against {target.name}"])
            head.setFirstColumnSpanned(True)
            head.setFont(0, resized(self.font(), 1.1, bold=True))
            shots = list(shots_at(attacker, target, self.velocity.value))
            for shot in shots:
                cells = ["  /  ".join(chance(float(n)) for n in odds) for odds in shot.odds]
                item = QTreeWidgetItem(self.table, [f"{shot.weapon}    ", shot.damage, *cells])
                for place, odds in enumerate(shot.odds, 2):
                    tint = colors.error if odds.cripples else colors.warning
                    share = float(odds.cripples or odds.penetrates)
                    item.setBackground(place, faded(tint, 0.08 + 0.2 * share if share else 0))
            if not shots:
                unarmed = QTreeWidgetItem(self.table, ["It is unarmed."])
                unarmed.setForeground(0, QColor(colors.muted))
