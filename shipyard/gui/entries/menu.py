"""The menu of what can be entered."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from shipyard.gui import theme
from shipyard.gui.entries import events, repairs, trading, yard
from shipyard.gui.entries.events import EntryDialog
from shipyard.gui.entries.subjects import Subject
from shipyard.gui.widgets import action

GROUPS: tuple[tuple[type[EntryDialog], ...], ...] = (
    (
        events.NoteDialog,
        events.MoneyDialog,
        events.FuelDialog,
        repairs.DamageDialog,
        events.WaitDialog,
    ),
    (trading.JobDialog, trading.EndJobDialog, trading.BuyDialog, trading.SellDialog),
    (yard.RefitDialog, yard.StowDialog, yard.RetireDialog),
    (events.CorrectionDialog,),
)


def ask_for(kind: type[EntryDialog], parent: QWidget, subject: Subject) -> None:
    kind(parent, subject).ask(kind.verb)


def list_entries(menu: QMenu, parent: QWidget, subject: Subject) -> None:
    menu.clear()
    for group in GROUPS:
        for kind in (each for each in group if each.suits(subject)):
            item = action(menu, f"{kind.title}…", partial(ask_for, kind, parent, subject))
            item.setIcon(theme.icon(kind.icon))
        menu.addSeparator()
