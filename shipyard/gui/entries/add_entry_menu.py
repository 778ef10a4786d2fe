"""This module fills the menu from which the GM adds an entry."""

from functools import cache, partial

from PySide6.QtWidgets import QMenu, QWidget

from shipyard.campaign.entries_from_toml import KINDS
from shipyard.gui import theme
from shipyard.gui.entries.campaign_or_voyage_log import EntryTarget
from shipyard.gui.entries.fields_by_kind import EntryMenuItem, MenuGroup, menu_item_for
from shipyard.gui.entries.new_entry_dialog_base import EntryDialog
from shipyard.gui.widgets import action


@cache
def _menu_items() -> list[EntryMenuItem]:
    """Return the items of the menu for adding a campaign entry, in order.

    Kinds of entry that share a dialog share an item.
    """
    items = dict.fromkeys(menu_item_for(kind) for kind in KINDS.values())
    return sorted(filter(None, items), key=lambda item: (item.group, item.rank))


def ask_for(kind: type[EntryDialog], parent: QWidget, subject: EntryTarget) -> None:
    kind(parent, subject).ask(kind.verb)


def list_entries(menu: QMenu, parent: QWidget, subject: EntryTarget) -> None:
    """Fill the menu with every entry that can be made for this vessel or party just now."""
    menu.clear()
    for group in MenuGroup:
        for item in _menu_items():
            if item.group == group and item.dialog.suits(subject):
                ask = partial(ask_for, item.dialog, parent, subject)
                action(menu, f"{item.dialog.title}…", ask).setIcon(theme.icon(item.icon))
        menu.addSeparator()
