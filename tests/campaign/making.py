"""A campaign whose documents are all in memory."""

import random

from shipyard.campaign import vessel_actions
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import SetDate, Wait
from shipyard.campaign.entries_from_toml import entries_in
from shipyard.campaign.fight_actions import after_edit
from shipyard.campaign.next_voyage import next_voyage, with_next_voyage
from shipyard.campaign.state import CampaignState
from shipyard.pausable_work import finish
from shipyard.travel.play import advanced, played_out
from shipyard.workspace.workspace import Workspace


class Game:
    """The first vessel is Marigold, which flies these voyages."""

    def __init__(self, *voyages, ship=None, entries=(), vessel=None, others=(), chart=None, **keys):
        self.workspace = Workspace()
        self.map = chart and self.workspace.add(chart)
        self.ship = ship and self.workspace.add(ship)
        on_map = (each.edit(map=self.map.link) if chart else each for each in voyages)
        first = {"name": "Marigold", "voyages": [self.workspace.add(v).link for v in on_map]}
        first |= {"design": self.ship.link} if ship else {}
        others = [{"design": self.ship.link, **each} if ship else each for each in others]
        keys = {"start": "2187-03-04", "balance": 10_000, **keys}
        keys |= {"vessel": [first | (vessel or {}), *others], "entry": entries}
        keys |= {"map": self.map.link} if chart else {}
        whole = finish(self.workspace.campaigns.taking_in(Campaign.model_validate(keys), None))
        self.workspace.open = [each for each in self.workspace.open if each.kind != "voyage"]
        self.document = self.workspace.add(whole)

    @property
    def campaign(self):
        return self.document.value

    @property
    def state(self):
        return self.workspace.campaigns.state(self.document)

    @property
    def afresh(self):
        return CampaignState(self.campaign, self.state.find)

    @property
    def history(self):
        return self.state.histories[0]

    @property
    def plans(self):
        return [trip.plan for trip in self.history.trips]

    @property
    def outlook(self):
        return finish(self.state.outlook(0))

    @property
    def fuel(self):
        return fuel_of(self.history.now)

    @property
    def today(self):
        return self.state.date(self.state.today).iso

    @property
    def ledger(self):
        return [(each.payment.text, each.payment.amount) for each in self.state.ledger]

    def set(self, document, value):
        self.workspace.history.edit(document, value, "Edit")

    def apply(self, edited):
        """Takes a campaign, or the state that an amendment gives."""
        edited = self.state.after(edited) if isinstance(edited, Campaign) else edited
        self.set(self.document, after_edit(self.state, edited).campaign)

    def change(self, number, change, index=0):
        """Changes a voyage as its vessel flies it."""
        plan = self.state.histories[index].trips[number].plan
        self.apply(
            vessel_actions.with_voyage(self.state, index, number, change(plan.voyage, plan.ship))
        )

    def play(self, number, seed=1, index=0):
        self.change(number, lambda trip, ship: played_out(trip, ship, random.Random(seed)), index)

    def roll(self, number, *faces):
        for face in faces:
            self.change(number, lambda voyage, ship, face=face: advanced(voyage, ship, face))

    def enter(self, index=0, **keys):
        name = self.campaign.vessel[index].name if index is not None else ""
        for entry in entries_in({"vessel": name, **keys}):
            if isinstance(entry, SetDate):
                self.apply(vessel_actions.with_date_set(self.state, index, entry.to))
            else:
                self.apply(vessel_actions.recorded(self.state, index, entry))

    def wait(self, days, index=0):
        self.apply(vessel_actions.waited(self.state, index, Wait(hours=days * 24)))

    def next_voyage(self, index=0, change=lambda voyage: voyage):
        voyage = change(next_voyage(self.state, index))
        self.apply(with_next_voyage(self.state, index, voyage))
        return voyage

    def record(self, words):
        """Gives the first line of the log that says so."""
        said = (each for each in self.state.all_lines if words in each.line.story + each.line.text)
        return next(said)


def fuel_of(vessel):
    return vessel.rules[0].main(vessel.state.tanks[0].fuel)
