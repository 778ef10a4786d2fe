"""This module finds the encounter table that applies somewhere in a campaign, and edits its own."""

from itertools import count
from typing import NamedTuple

from shipyard.base_model import folded, slug
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.campaign_setting import setting_of
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
from shipyard.encounters.encounter_rules import EncounterRules, encounter_rules
from shipyard.encounters.rolls import TableInUse
from shipyard.encounters.tables import EncounterTable
from shipyard.errors import RefusedError
from shipyard.maps.map_model import (
    AS_USUAL,
    NO_TABLE,
    Chart,
    EncounterChoice,
    Place,
    RolledEach,
    TravelAlert,
)
from shipyard.ports.port_rules import PortGrade
from shipyard.ports.worlds import port_grade
from shipyard.travel.enums import LegKind


class Whereabouts(NamedTuple):
    """These are the map and the place that a position is at, as far as either is known."""

    chart: Chart | None = None
    place: Place | None = None

    @property
    def alert(self) -> TravelAlert:
        return self.place.alert if self.place else TravelAlert.NONE


def rolls_encounters(campaign: Campaign) -> bool:
    return campaign.seed is not None and campaign.encounters.rolled


def rules_in(state: CampaignState) -> EncounterRules:
    """Return a campaign's encounter rules, or refuse if its setting's cannot be used."""
    setting = setting_of(state)
    return encounter_rules(setting.encounters if setting else None, state.campaign.encounters.table)


class TableFinder:
    """A TableFinder turns the choices on a campaign's maps into tables and chances."""

    def __init__(self, state: CampaignState, atlas: Chart | None) -> None:
        self.rules = rules_in(state)
        self.seed = state.campaign.seed or 0
        self.charts = dict(atlas.maps()) if atlas else {}
        self._places = state.places

    def whereabouts(self, position: Position) -> Whereabouts:
        chart = self.charts.get(tuple(map(self._places.name_of, position.within)))
        if chart is None or not position.place:
            return Whereabouts(chart)
        name = self._places.name_of(position.place, position.place_id)
        return Whereabouts(chart, next((each for each in chart.place if each.name == name), None))

    def in_use(
        self,
        choice: EncounterChoice,
        each: RolledEach,
        kind: LegKind,
        alert: TravelAlert = TravelAlert.NONE,
        is_in_port: bool = False,
    ) -> TableInUse:
        """Fill in what a choice leaves out. A table that the campaign lacks is the usual one."""
        rules = self.rules
        table = choice.table if choice.table in rules.table else rules.usual_table(kind, is_in_port)
        if choice.table == NO_TABLE:
            return TableInUse(table, 0.0, kind)
        if choice.chance is not None:
            return TableInUse(table, float(choice.chance / 100), kind)
        chance = rules.usual_chance(each) * rules.livelier.get(alert, 1)
        return TableInUse(table, min(1.0, float(chance)), kind)

    def at_place(self, where: Whereabouts, kind: LegKind) -> TableInUse:
        """Return the table of a place: its own, or its map's for arrivals, or else the usual."""
        chart, place = where
        choice = place.encounters if place else AS_USUAL
        if choice == AS_USUAL and chart:
            own = chart.encounters
            if own.each == RolledEach.ARRIVAL or own.table == NO_TABLE:
                choice = own
        has_port = place is None or port_grade(place, self.seed) != PortGrade.X
        each = RolledEach.DAY if is_daily(place) else RolledEach.ARRIVAL
        return self.in_use(choice, each, chart.kind if chart else kind, where.alert, has_port)


def is_daily(place: Place | None) -> bool:
    return place is not None and place.encounters.each == RolledEach.DAY


def unknown_tables(state: CampaignState, atlas: Chart | None) -> list[str]:
    """Return the tables that a map names and the campaign lacks."""
    named = set()
    for _, chart in atlas.maps() if atlas else ():
        named.add(chart.encounters.table)
        named.update(place.encounters.table for place in chart.place)
        named.update(zone.encounters.table for zone in chart.zone)
    return sorted(named - {"", NO_TABLE, *rules_in(state).table})


def with_rolling(campaign: Campaign, is_rolled: bool) -> Campaign:
    return campaign.edit(encounters=campaign.encounters.edit(rolled=is_rolled))


def with_own_table(state: CampaignState, key: str, table: EncounterTable | None) -> Campaign:
    """Replace one of the GM's tables, or remove it for None, or add one if `key` is empty.

    A table keeps its key when it is renamed, so the maps that name it still find it.
    """
    campaign = state.campaign
    rules = rules_in(state)
    if table:
        if not table.name.strip():
            raise RefusedError("give the table a name")
        if folded(table.name) in (folded(rules.name_of(k)) for k in rules.table if k != key):
            raise RefusedError(f"there is already a table named {table.name}. Choose another name")
    if table and not key:
        stem = slug(table.name)[:150] or "table"
        keys = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        key = next(each for each in keys if each not in (NO_TABLE, *rules.table))
    own = campaign.encounters.table.put(key, table)
    edited = campaign.edit(encounters=campaign.encounters.edit(table=own))
    rules_in(state.after(edited))
    return edited
