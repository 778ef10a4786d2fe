"""This module fills the menu from which the GM rolls an encounter, or opens the tables."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign import encounter_actions
from shipyard.campaign.encounter_records import Encounter, EncounterDecision
from shipyard.campaign.encounter_tables import rules_in, with_rolling
from shipyard.combat.roles_and_purposes import ShipRole
from shipyard.gui import theme
from shipyard.gui.encounters.encounter_dialog import EncounterDialog
from shipyard.gui.encounters.tables_dialog import EncounterTablesDialog
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.widgets import action, escape_ampersands
from shipyard.reports.players_screen import party_vessel

MOST_EARLIER = 12
MOST_TABLES_LISTED = 30


def roll_encounter(subject: CampaignTarget, role: ShipRole | None = None, table: str = "") -> None:
    """Roll an encounter for the party's vessel where it now is, or bring on a ship of some role."""
    index = party_vessel(subject.state, subject.vessel)
    if index is None:
        subject.session.notice_for_now("Add a vessel for the party first.")
        return
    try:
        rolled = encounter_actions.rolled_now(subject.state, index, role, table)
        subject.apply(rolled, "Roll an encounter")
    except REFUSALS as error:
        subject.session.notice_for_now(f"Not rolled: {explain(error, placed=False).rstrip('.')}.")


def open_encounter(parent: QWidget, subject: CampaignTarget, number: int) -> None:
    EncounterDialog(parent.window(), subject, number).open()


def _kept(subject: CampaignTarget) -> list[tuple[int, Encounter]]:
    listed = enumerate(subject.state.campaign.encounter)
    return [(number, each) for number, each in listed if each.decision == EncounterDecision.KEPT]


def list_encounter_acts(menu: QMenu, parent: QWidget, subject: CampaignTarget) -> None:
    """Add the GM's commands to a menu, without any secret that the players might then read."""
    roll = action(menu, "Roll an encounter now", partial(roll_encounter, subject))
    roll.setIcon(theme.icon("dices"))
    pirate = action(menu, "Meet a pirate", partial(roll_encounter, subject, ShipRole.PIRATE))
    pirate.setIcon(theme.icon("swords"))
    others = menu.addMenu("Meet another ship")
    for role in ShipRole:
        if role != ShipRole.PIRATE:
            action(others, role.capitalize(), partial(roll_encounter, subject, role))
    if subject.session.faces_players:
        for number, _ in _kept(subject)[-1:]:
            last = partial(open_encounter, parent, subject, number)
            action(menu, "The last encounter, with the screen turned away", last)
        return
    try:
        _list_tables(menu, parent, subject)
    except REFUSALS as error:
        subject.session.notice_for_now(f"The setting's tables cannot be used: {error}.")
    campaign = subject.state.campaign
    is_rolled = campaign.encounters.rolled
    switch = partial(subject.apply, with_rolling(campaign, not is_rolled), "Switch encounters")
    rolling = action(menu, "Roll for encounters in play", switch)
    rolling.setCheckable(True)
    rolling.setChecked(is_rolled)


def _list_tables(menu: QMenu, parent: QWidget, subject: CampaignTarget) -> None:
    state = subject.state
    rules = rules_in(state)
    tables = menu.addMenu("Roll on a table")
    for key in list(rules.table)[-MOST_TABLES_LISTED:]:
        name = escape_ampersands(rules.name_of(key)[:60])
        action(tables, name, partial(roll_encounter, subject, None, key))
    kept = _kept(subject)
    earlier = menu.addMenu("Earlier encounters")
    earlier.setEnabled(bool(kept))
    for number, each in reversed(kept[-MOST_EARLIER:]):
        text = escape_ampersands(f"{state.date(each.hours).text}: {each.result.title[:60]}")
        action(earlier, text, partial(open_encounter, parent, subject, number))
    menu.addSeparator()
    action(
        menu, "Encounter tables…", lambda: EncounterTablesDialog(parent.window(), subject).open()
    )
