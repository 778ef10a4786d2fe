"""All that the players' screen is given. Nothing in it leads back to the GM's documents."""

from typing import NamedTuple

from shipyard.campaign.actions import map_of, point_on
from shipyard.campaign.journal import journal_of
from shipyard.campaign.state import CampaignState
from shipyard.maps.chart import Chart, Point
from shipyard.players.campaigns import for_players, mask_of
from shipyard.players.in_play import for_the_table
from shipyard.players.maps import players_map
from shipyard.players.ships import without_notes
from shipyard.players.voyages import players_copy
from shipyard.reports.gauges import Gauge, gauges_of
from shipyard.reports.play_card import Card, News, Turn, card_of, elapsed, news_of, whereabouts
from shipyard.reports.vessels import condition_text, summary_of
from shipyard.ships.design import Design
from shipyard.travel.plan import Plan

LOG_SHOWN = 200


class Screen(NamedTuple):
    name: str = ""
    ship: Design | None = None
    where: str = ""
    date: str = ""
    gauges: tuple[Gauge, ...] = ()
    condition: str = ""
    cargo: str = ""
    log: tuple[tuple[str, str], ...] = ()  # the latest first, each with its date
    chart: Chart | None = None
    point: Point | None = None  # where the vessel is on that map
    plan: Plan | None = None  # of the voyage in hand, as far as the players know it
    card: Card | None = None
    news: News = News()


def _in_play(screen: Screen, plan: Plan, chart: Chart | None) -> Screen:
    voyage = plan.voyage
    ahead = voyage.leg[voyage.played :]
    if ahead and ahead[0].secret and not voyage.rolls:  # the GM has yet to spring it
        plan = players_copy(plan, chart).plan
    seen = for_the_table(plan, chart)
    card = card_of(plan, seen)._replace(roll=None)
    return screen._replace(
        chart=chart and players_map(chart),
        plan=seen,
        card=None if card.turn == Turn.NO_LEGS else card,
        news=news_of(plan, seen),
        gauges=tuple(gauges_of(seen)),
    )


def voyage_screen(plan: Plan, chart: Chart | None) -> Screen:
    """For a voyage that is in no campaign. Raises ValueError if it has no players' copy."""
    screen = _in_play(Screen(), plan, chart)
    seen = screen.plan
    assert seen
    craft = seen.rules[0].craft
    ship = craft.stats.whole if craft.stats else None
    return screen._replace(
        name=craft.name,
        ship=ship,
        where=" ".join(whereabouts(seen)),
        date=f"{elapsed(seen)} out" if seen.voyage.log else "",
        condition=condition_text(ship, seen.journey.now.conditions),
        log=tuple(("", e.text) for e in reversed(seen.voyage.log[-LOG_SHOWN:])),
    )


def campaign_screen(state: CampaignState, index: int) -> Screen:
    """Raises ValueError if it has no players' copy."""
    mask, now = mask_of(state), summary_of(state, index)
    log = for_players(journal_of(state), mask).log[-LOG_SHOWN:]
    several = len({line.vessel for line in log}) > 1
    link = map_of(state, index)
    chart, point = state.chart(link), point_on(state, state.position_now(index), link)
    screen = Screen(
        mask(now.name),
        now.ship and without_notes(now.ship),
        mask(now.where),
        now.date,
        now.gauges,
        now.condition,
        now.cargo,
        tuple(
            (
                line.date.short,
                f"{line.vessel}: {line.text}" if several and line.vessel else line.text,
            )
            for line in reversed(log)
        ),
        chart and players_map(chart),
        point,
    )
    trip = state.histories[index].trip
    if trip is None or trip.start.stranded:
        return screen
    in_play = _in_play(screen, trip.plan, state.chart(trip.stored.map))
    return in_play if in_play.chart else in_play._replace(chart=screen.chart)
