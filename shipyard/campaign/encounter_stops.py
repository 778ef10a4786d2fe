"""This module stops play where an encounter comes up, however the legs were played.

It looks at what an edit has played, and takes back whatever lies beyond the first encounter.
"""

import math
from fractions import Fraction

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.encounter_records import Encounter
from shipyard.campaign.encounter_rolls import MOST_DAYS, rolls_to_make
from shipyard.campaign.encounter_tables import TableFinder, is_daily, rolls_encounters, rules_in
from shipyard.campaign.routes_from_maps import map_route_digest
from shipyard.campaign.state import CampaignState
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage
from shipyard.encounters.results import EncounterResult
from shipyard.encounters.rolls import EncounterRoll, RollSpan, RollThatHit, thrown
from shipyard.errors import RefusedError
from shipyard.ships.design import Design
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.travel.leg import certain_weather
from shipyard.travel.leg_edits import split, with_changed
from shipyard.travel.play import advanced, roll_undone
from shipyard.travel.voyage import Voyage

CUTS = 100  # a leg is cut at a whole hundredth
MOST_IN_A_WAIT = 5
UNDECIDED = "play has stopped for the GM. Press Look, at the foot of the window"


def suited(result: EncounterResult, among: LegKind) -> EncounterResult:
    """Return a result as an encounter stores it. No spaceship is met on the ground or at sea."""
    return result.edit(weight=1, ship=None if among in SURFACE else result.ship)


def _encounter(hit: RollThatHit, vessel: str, hours: float) -> Encounter:
    return Encounter(
        key=hit.key,
        vessel=vessel,
        hours=round(hours, 2),
        table=hit.uses.table,
        among=hit.uses.among,
        result=suited(hit.result, hit.uses.among),
    )


def _rewound(voyage: Voyage, lines: int) -> Voyage:
    while len(voyage.log) > lines:
        voyage = roll_undone(voyage.edit(rolls=())).edit(began=voyage.began)
    return voyage.edit(rolls=())


def _ends_alike(one: Voyage, other: Voyage) -> bool:
    """Say whether two logs of a voyage come to the same time, fuel and mishaps."""

    def figures(voyage: Voyage) -> list[float]:
        tanks = [*voyage.log[-1].tanks, *(tank.delta_v for tank in voyage.log[-1].tanks)]
        hours = sum(entry.hours or 0 for entry in voyage.log)
        return [hours, *(float(tank.fuel) for tank in tanks if tank)]

    def troubles(voyage: Voyage) -> list[object]:
        events = [entry.event for entry in voyage.log if entry.event]
        return [events, voyage.log[-1].conditions, voyage.log[-1].fate]

    pairs = zip(figures(one), figures(other), strict=False)
    is_close = all(math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-3) for a, b in pairs)
    return is_close and troubles(one) == troubles(other)


def _stopped(voyage: Voyage, ship: Design | None, hit: RollThatHit) -> tuple[Voyage, float]:
    """Return a voyage played only as far as an encounter, with the share of its leg that is flown.

    The leg keeps the dice that it had. If it would end otherwise in two parts, it is left whole,
    so an encounter that is dropped changes nothing.
    """
    line = [number for number, entry in enumerate(voyage.log) if entry.done][hit.leg]
    entry = voyage.log[line]
    # An event that follows the leg, such as damage from a mishap, is part of it.
    later = (number for number, each in enumerate(voyage.log) if number > line and not each.event)
    whole = _rewound(voyage, next(later, len(voyage.log)))
    # A leg that was cut here before, and has been taken back, is not cut a second time.
    goes_on = any(leg.continues for leg in voyage.leg[hit.leg + 1 : hit.leg + 2])
    is_at_a_cut = goes_on and (1 - hit.share) * voyage.leg[hit.leg].part <= 1 / CUTS
    if hit.share >= 1 or is_at_a_cut:
        return whole, 1
    before = _rewound(whole, line)
    share = Fraction(min(max(math.ceil(hit.share * CUTS), 1), CUTS - 1), CUTS)
    flown = voyage.leg[hit.leg].part / before.leg[hit.leg].part  # less than all, after a mishap
    cut = split(before, hit.leg, share * min(flown, Fraction(1)))
    if entry.weather and len(cut.leg[hit.leg].weather) > 1:  # it has been rolled for both parts
        weather = certain_weather(entry.weather)
        cut = with_changed(cut, [hit.leg + 1], lambda leg: leg.edit(weather=weather))
    played = advanced(cut.edit(rolls=entry.rolls), ship)
    if played.played != hit.leg + 1 or len(played.leg) != len(cut.leg):
        return whole, 1
    # The rest takes the dice that are left, after any that each part of a leg has to roll.
    for used in range(len(played.log[line].rolls), -1, -1):
        stopped = played.edit(rolls=entry.rolls[used:])
        rest = advanced(stopped, ship)
        if len(rest.log) > len(played.log) and _ends_alike(rest, whole):
            return stopped, float(share)
    return whole, 1


def _after_legs(state: CampaignState, index: int, trip: VesselVoyage, played: int) -> CampaignState:
    """Stop a voyage at the first encounter after its first `played` legs, if there is one."""
    campaign, voyage, stored = state.campaign, trip.plan.voyage, trip.stored
    is_waiting = any(
        each.is_waiting and each.vessel == stored.vessel for each in campaign.encounter
    )
    if is_waiting and any(leg.moves for leg in voyage.leg[played : voyage.played]):
        raise RefusedError(UNDECIDED)
    rules = rules_in(state)
    rolled = (thrown(roll, campaign.seed or 0, rules) for roll in rolls_to_make(state, trip))
    hits = [hit for hit in rolled if hit and played <= hit.leg < voyage.played]
    if not hits:
        return state
    hits.sort(key=lambda hit: (hit.leg, hit.share))
    first = hits[0]
    stopped, share = _stopped(voyage, trip.plan.ship, first)
    stopped = stopped.edit(starting_state=None, began=stored.voyage.began)
    stored = stored.edit(
        voyage=stopped, map_gave=map_route_digest(stopped, state.chart(voyage.map))
    )
    voyages = [stored if each.id == stored.id else each for each in campaign.voyage]
    state = state.after(campaign.edit(voyage=voyages))
    hours = state.histories[index].now.hours
    met = [
        _encounter(hit, stored.vessel, hours).edit(voyage=stored.id, legs=stopped.played)
        for hit in hits
        if hit is first or (hit.leg == first.leg and hit.share <= share)
    ]
    return state.after(state.campaign.edit(encounter=[*campaign.encounter, *met]))


def _after_stay(before: CampaignState, state: CampaignState, index: int) -> list[Encounter]:
    """Roll for each day that has begun while a vessel lay at a place with a daily table."""
    history = state.histories[index]
    vessel, position = history.vessel.identity, history.now.position
    if history.is_under_way or history.now.is_gone or position.aboard:
        return []
    was = next((each for each in before.histories if each.vessel.identity == vessel), None)
    if was is None or was.is_under_way or was.current != history.current:
        return []
    finder = TableFinder(state, state.chart(position.chart) or state.chart(state.campaign.map))
    where = finder.whereabouts(position)
    if not is_daily(where.place):
        return []
    spans = [RollSpan(0, 1, 1, 1, finder.at_place(where, LegKind.HYPERSPACE))]
    made = {encounter.key for encounter in state.campaign.encounter}
    met = []
    for day in range(int(before.today // 24) + 1, int(state.today // 24) + 1)[:MOST_DAYS]:
        hit = thrown(EncounterRoll(f"{vessel} day {day}", spans), finder.seed, finder.rules)
        if hit and hit.key not in made:
            met.append(_encounter(hit, vessel, day * 24))
    return met[:MOST_IN_A_WAIT]


def _without_lapsed(campaign: Campaign) -> Campaign:
    """Forget a removed vessel's encounters, and any undecided one whose leg has been taken back."""
    vessels = {vessel.identity for vessel in campaign.vessel}

    def stands(encounter: Encounter) -> bool:
        if encounter.is_waiting and encounter.voyage:
            voyages = (each for each in campaign.voyage if each.id == encounter.voyage)
            return any(each.voyage.played >= encounter.legs for each in voyages)
        return encounter.vessel in vessels

    standing = list(filter(stands, campaign.encounter))
    if len(standing) == len(campaign.encounter):
        return campaign
    return campaign.edit(encounter=standing)


def with_encounters(before: CampaignState, edited: CampaignState) -> CampaignState:
    """Return an edited campaign with the encounters that the edit has brought about.

    An amendment brings none. Playing on past one that is undecided raises RefusedError.
    """
    campaign = _without_lapsed(edited.campaign)
    if campaign is not edited.campaign:
        edited = edited.after(campaign, edited.amended)
    if edited.amended or not rolls_encounters(campaign):
        return edited
    earlier = {each.id: each.voyage for each in before.campaign.voyage}
    for stored in campaign.voyage:
        was = earlier.get(stored.id)
        if was is None or was is stored.voyage or stored.voyage.played <= was.played:
            continue
        index = edited.index_of(stored.vessel)
        trips = edited.histories[index].trips
        trip = next((each for each in trips if each and each.stored.id == stored.id), None)
        if trip and edited.is_partys(index):
            edited = _after_legs(edited, index, trip, was.played)
    if edited.today // 24 > before.today // 24:
        party = filter(edited.is_partys, range(len(campaign.vessel)))
        if met := [each for index in party for each in _after_stay(before, edited, index)]:
            return edited.after(edited.campaign.edit(encounter=[*edited.campaign.encounter, *met]))
    return edited
