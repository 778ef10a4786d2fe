"""This module has the Fight section of a campaign's page."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from shipyard.base_model import Model, Text
from shipyard.campaign import fight_actions
from shipyard.campaign.encounter_records import MetShip
from shipyard.campaign.state import CampaignState
from shipyard.combat.fight import Fight, Fighter
from shipyard.combat.roles_and_purposes import ShipRole
from shipyard.drawing.style import CENTRE
from shipyard.form_fields import FormBinding, FormField, check_field, remark, text_field
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.gui.fight.editing_state import FightEditor
from shipyard.gui.fight.page import FightPage
from shipyard.gui.inputs import DropDown
from shipyard.gui.session import CampaignTab
from shipyard.gui.start_fight import start_fight
from shipyard.gui.widgets import Panel, button, column, label, row, widget_with
from shipyard.travel.plan import Plan
from shipyard.travel.play import is_fighting
from shipyard.units import ZERO, Amount
from shipyard.workspace.ship_references import fighter_reference


def _plan_under_way(state: CampaignState, fight: Fight) -> Plan | None:
    """Return the voyage plan of the first campaign vessel in this fight that is under way."""
    for index in fight_actions.vessels_in(state, fight):
        history = state.histories[index]
        if history.is_under_way and history.trip:
            return history.trip.plan
    return None


class CampaignFightEditor(FightEditor):
    """This editor follows the campaign's open fight, or an earlier one that the GM is reading."""

    def __init__(self, campaign: CampaignEditor) -> None:
        self.campaign = campaign
        self.number: int | None = None
        super().__init__(campaign.session)
        campaign.changed.connect(self.refresh)
        self.refresh()

    def follow(self) -> None:
        """Ignore the notification that the user has switched to another open document.

        A standalone fight's editor would switch too, but a fight within a campaign is kept up to
        date by the campaign's editor.
        """

    def refresh(self) -> None:
        state, chosen = self.campaign.state, self.campaign.view.fight
        is_there = chosen is not None and chosen < len(state.campaign.fight)
        self.number = chosen if is_there else fight_actions.open_fight(state.campaign)
        stored = Fight() if self.number is None else state.campaign.fight[self.number]
        fight = fight_actions.as_it_stands(state, stored)
        plan = None if fight.is_over else _plan_under_way(state, fight)
        if (fight, plan) != (self.fight, self.plan):
            self.take(fight, plan)

    def own_fighters(self) -> list[Fighter]:
        state = self.campaign.state
        offered = (fight_actions.fighter_for_vessel(state, n) for n in range(len(state.histories)))
        return list(filter(None, offered))

    def open_deck_plan(self) -> None:
        if self.number is not None and self.fight.fighter:
            document, fighter = self.campaign.document, self.fight.fighter[self.target]
            reference = fighter_reference(self.session.workspace, document, fighter, self.number)
            self.session.deck_plan_wanted.emit(reference, document)

    def apply(self, fight: Fight, text: str) -> None:
        if self.number is not None:
            self.campaign.apply(
                fight_actions.with_step(self.campaign.state, self.number, fight), text
            )


class FightEndAnswers(Model):
    """This is what the GM types as a fight ends: the fuel burnt, and a line for the log."""

    fuel: Amount | None = None
    text: Text = ""
    keeps: frozenset[int] = frozenset()  # the encounters whose ships become vessels


class EndFightDialog(DraftDialog[FightEndAnswers]):
    """This dialog ends the campaign's fight, and asks what fuel it has used."""

    def __init__(self, parent: QWidget, editor: CampaignFightEditor) -> None:
        super().__init__(parent, "End the fight", FightEndAnswers(), 30)
        self.editor = editor

    def _ships_to_keep(self) -> dict[int, MetShip]:
        from shipyard.campaign.encounter_actions import ships_to_keep

        assert self.editor.number is not None
        return ships_to_keep(self.editor.campaign.campaign, self.editor.number)

    def _keep(self, encounter: int, is_kept: bool) -> None:
        keeps = self.draft.keeps | {encounter} if is_kept else self.draft.keeps - {encounter}
        self.change(lambda ending: ending.edit(keeps=keeps))

    def fields(self, form: FormBinding[FightEndAnswers]) -> Iterator[FormField]:
        state = self.editor.campaign.state
        yield form.text(lambda ending: ending.text, "For the log", "such as The pirate breaks off")
        for index in fight_actions.vessels_in(state, self.editor.fight)[:1]:
            history = state.histories[index]
            rules, trip = history.now.rules, history.trip
            rule = rules.tanks[rules.sublight(0)]
            usual = "none"
            voyage = trip.plan.voyage if trip else None
            if voyage and is_fighting(voyage) and (typed := voyage.leg[voyage.played].fuel):
                usual = rule.amount(typed)
            if rule.unit and not rule.rolls_dice:
                caption = f"{history.vessel.name[:14]} burnt, {rule.typed_unit}"
                yield form.text(
                    lambda ending: ending.fuel, caption, usual, "The fuel that the fight has used"
                )
        for number, ship in self._ships_to_keep().items():
            keep = partial(self._keep, number)
            offer = f"Keep {ship.name[:40]} as a vessel of yours"
            use = "It keeps its damage and cargo, and the party may meet it again"
            yield check_field(f"keep {number}", offer, number in self.draft.keeps, keep, use)
        yield remark("about", "The fight then belongs to the past, and takes no more hits.")

    def finish(self) -> None:
        campaign, number = self.editor.campaign, self.editor.number
        assert number is not None
        state, fuel = campaign.state, self.draft.fuel or ZERO
        for encounter, ship in self._ships_to_keep().items():
            if encounter in self.draft.keeps:
                from shipyard.campaign.encounter_actions import with_ship_as_vessel

                link = campaign.session.workspace.stand_in(ship.design, None).link
                state = state.after(with_ship_as_vessel(state, encounter, link))
        ended = fight_actions.ended(state, number, fuel, self.draft.text.strip())
        campaign.apply(ended, "End the fight")
        if self.draft.keeps:
            campaign.session.catch_up()
        history = campaign.history
        section = CampaignTab.VOYAGE if history and history.is_under_way else CampaignTab.OVERVIEW
        campaign.session.campaign_tab_wanted.emit(section)


class NamesDialog(DraftDialog[Fight]):
    """This dialog asks for the names under which the players see the other ships."""

    def __init__(self, parent: QWidget, editor: CampaignFightEditor) -> None:
        super().__init__(parent, "Names for the players", editor.fight, 30)
        self.editor = editor

    def fields(self, form: FormBinding[Fight]) -> Iterator[FormField]:
        party = {each.identity for each in self.editor.campaign.campaign.vessel if each.is_partys}
        for number, fighter in enumerate(self.draft.fighter):
            if fighter.vessel not in party:
                yield self._name(form, number, fighter)
        yield remark("about", "The players see each name, how hurt the ship looks, and no figures.")

    def _name(self, form: FormBinding[Fight], number: int, fighter: Fighter) -> FormField:
        def named(fight: Fight, typed: str | None) -> Fight:
            return fight.with_fighter(number, fight.fighter[number].edit(shown_as=typed or ""))

        edit = form.does(named)
        return text_field(f"ship {number}", fighter.name, fighter.shown_as, edit, "Unknown ship")

    def finish(self) -> None:
        self.editor.apply(self.draft, "Name the ships")


class FightSection(Panel):
    """This section shows the fight that is going on, or offers to start one."""

    def __init__(self, campaign: CampaignEditor) -> None:
        self.campaign = campaign
        self.editor = CampaignFightEditor(campaign)
        super().__init__(campaign.changed)
        self.end = button("End the fight…", lambda: EndFightDialog(self, self.editor).ask("End it"))
        self.names = button(
            "Names for the players…", lambda: NamesDialog(self, self.editor).ask("Show them")
        )
        self.close_earlier = button("Back", lambda: self._choose(None))
        self.encounter = button("Its encounter…", self._open_encounter)
        self.encounter.setToolTip("Read what the other ship wants, or keep it as a vessel of yours")
        tools = row(self.encounter, self.names, self.end, self.close_earlier)
        self.page = FightPage(self.editor, widget_with(tools))
        self.pirate = button("Meet a pirate", self._meet_pirate)
        self.start = button("Start a fight", lambda: start_fight(campaign.session))
        self.start.setProperty("role", "primary")
        self.earlier = DropDown[int | None]("The fights that have ended")
        self.earlier.chosen.connect(self._choose)
        self.about = label("No fight is going on.", "muted")
        self.about.setAlignment(CENTRE)
        self.idle = widget_with(
            column(
                None,
                self.about,
                row(None, self.start, self.pirate, self.earlier, None),
                None,
                spacing=10,
            )
        )
        self.stack = QStackedWidget()
        for each in (self.idle, self.page):
            self.stack.addWidget(each)
        self.setLayout(column(self.stack))

    def _meet_pirate(self) -> None:
        from shipyard.gui.encounters.encounter_menu import roll_encounter

        roll_encounter(self.campaign.subject, ShipRole.PIRATE)

    def _encounters(self) -> list[int]:
        """Return the numbers of the encounters that led to the fight in view."""
        listed = enumerate(self.campaign.campaign.encounter)
        return [number for number, each in listed if each.ship and each.fight == self.editor.number]

    def _open_encounter(self) -> None:
        from shipyard.gui.encounters.encounter_menu import open_encounter

        open_encounter(self, self.campaign.subject, self._encounters()[-1])

    def _choose(self, number: int | None) -> None:
        self.campaign.view.fight = number
        self.campaign.changed.emit()

    def refresh(self) -> None:
        self.editor.refresh()
        fought = list(enumerate(self.campaign.campaign.fight))
        is_over = self.editor.fight.is_over
        self.stack.setCurrentWidget(self.idle if self.editor.number is None else self.page)
        latest_first = [(number, fight.name) for number, fight in reversed(fought)]
        self.earlier.offer([(None, "Read an earlier fight"), *latest_first])
        self.earlier.show_value(None)
        self.earlier.setVisible(bool(fought))
        self.pirate.setVisible(self.campaign.campaign.seed is not None)
        self.encounter.setVisible(bool(self._encounters()))
        self.end.setVisible(not is_over)
        self.names.setVisible(not is_over)
        self.close_earlier.setVisible(is_over)
