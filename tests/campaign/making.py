"""A campaign whose documents are all in memory."""

import random

from shipyard.campaign import actions
from shipyard.campaign.campaign import Campaign, Entry
from shipyard.campaign.state import StateCalculator
from shipyard.travel.forecast import finish
from shipyard.travel.play import advanced, played_out
from shipyard.workspace.campaigns import CampaignStates
from shipyard.workspace.workspace import Workspace


class Game:
    """The first vessel is Marigold, which flies these voyages."""

    def __init__(self, *voyages, ship=None, entries=(), vessel=None, others=(), chart=None, **keys):
        self.workspace = Workspace()
        self.campaigns = CampaignStates(self.workspace)
        self.map = chart and self.workspace.add(chart)
        self.ship = ship and self.workspace.add(ship)
        on_map = (each.edit(map=self.map.link) if chart else each for each in voyages)
        self.voyages = [self.workspace.add(each) for each in on_map]
        first = {"name": "Marigold", "voyages": [each.link for each in self.voyages]}
        first |= {"design": self.ship.link} if ship else {}
        keys = {"start": "2187-03-04", "balance": 10_000, **keys}
        keys |= {"vessel": [first | (vessel or {}), *others], "entry": entries}
        self.document = self.workspace.add(Campaign.model_validate(keys))

    @property
    def campaign(self):
        return self.document.value

    @property
    def state(self):
        return self.campaigns.state(self.document)

    @property
    def afresh(self):
        return StateCalculator().state(self.campaign, self.state.find)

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
    def ledger(self):
        return [(line.payment.text, line.payment.amount) for line in self.state.ledger]

    def set(self, document, value):
        self.workspace.history.edit(document, value, "Edit")

    def change(self, number, change):
        """To a voyage as its vessel flies it."""
        trip = self.history.trips[number]
        self.set(self.voyages[number], trip.to_store(change(trip.plan.voyage, trip.plan.ship)))

    def play(self, number, seed=1):
        self.change(number, lambda voyage, ship: played_out(voyage, ship, random.Random(seed)))

    def roll(self, number, *faces):
        for face in faces:
            self.change(number, lambda voyage, ship, face=face: advanced(voyage, ship, face))

    def enter(self, index=0, **keys):
        name = self.campaign.vessel[index].name if index is not None else ""
        value = actions.recorded(self.state, index, Entry.model_validate({"vessel": name, **keys}))
        is_campaign = isinstance(value, Campaign)
        self.set(self.document if is_campaign else self.voyages[self.history.current], value)

    def next_voyage(self, index=0):
        self.voyages.append(self.workspace.add(actions.next_voyage(self.state, index)))
        self.set(self.document, actions.with_next_voyage(self.state, index, self.voyages[-1].link))
        return self.voyages[-1].value


def fuel_of(standing):
    return standing.rules[0].main(standing.state.tanks[0].fuel)
