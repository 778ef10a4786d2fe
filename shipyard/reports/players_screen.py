"""This module gathers what the players' screen shows.

The result holds no reference to the GM's documents, so no secret can be reached through it.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from shipyard.campaign.journal_text import journal_line
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE
from shipyard.maps.map_model import Chart, Point
from shipyard.players.campaigns import mask_of, ships_shown
from shipyard.players.fights import SeenFight, players_fight
from shipyard.players.maps import players_map
from shipyard.players.name_masking import Mask
from shipyard.players.ships import players_ship
from shipyard.players.voyage_progress import players_plan_in_play
from shipyard.players.voyages import players_copy
from shipyard.reports.campaign_status_bar import (
    CampaignStatus,
    campaign_status,
    deadline_text,
    masked_status,
)
from shipyard.reports.current_leg_card import (
    PlayCard,
    PlayNews,
    PlayPhase,
    card_of,
    elapsed,
    hides_the_going,
    news_of,
    whereabouts,
)
from shipyard.reports.fuel_gauges import Gauge, gauges_of
from shipyard.reports.vessel_summary import condition_text, summary_of
from shipyard.ships.design import Design
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage

LOG_SHOWN = 200
JOBS_SHOWN = 3


class PlayersScreenContent(NamedTuple):
    """This holds everything that the players' screen shows, with the GM's secrets taken out."""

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
    card: PlayCard | None = None
    news: PlayNews = PlayNews()
    # Only a campaign has these.
    strip: CampaignStatus | None = None
    jobs: tuple[str, ...] = ()
    others: tuple[tuple[Point, str], ...] = ()  # the GM's vessels that are shown
    fight: SeenFight | None = None


def _in_play(screen: PlayersScreenContent, plan: Plan, chart: Chart | None) -> PlayersScreenContent:
    """Return the players' screen with the voyage being played added, without the GM's secrets."""
    voyage = plan.voyage
    ahead = voyage.leg[voyage.played :]
    if ahead and ahead[0].secret and not voyage.rolls:  # the GM has yet to spring it
        plan = players_copy(plan, chart).plan
    seen = players_plan_in_play(plan, chart)
    known = plan
    if voyage.skill_rolls and not voyage.rolls and hides_the_going(plan, seen):
        known = players_copy(plan, chart).plan  # even the need for a roll would hint at a zone
    card = card_of(known, seen)._replace(roll=None)
    return screen._replace(
        chart=chart and players_map(chart),
        plan=seen,
        card=None if card.turn == PlayPhase.NO_LEGS else card,
        news=news_of(plan, seen),
        gauges=tuple(gauges_of(seen)),
    )


def voyage_screen(plan: Plan, chart: Chart | None) -> PlayersScreenContent:
    """Return what the players see of a voyage that is in no campaign.

    Raise RefusedError if the voyage has no players' copy.
    """
    screen = _in_play(PlayersScreenContent(), plan, chart)
    seen = screen.plan
    assert seen
    craft = seen.rules[0].craft
    ship = craft.stats.whole if craft.stats else None
    return screen._replace(
        name=craft.name,
        ship=ship,
        where=" ".join(whereabouts(seen)),
        date=f"{elapsed(seen)} out" if seen.voyage.log else "",
        condition=condition_text(ship, seen.prepared.now.conditions),
        log=tuple(("", entry.text) for entry in reversed(seen.voyage.log[-LOG_SHOWN:])),
    )


def party_vessel(state: CampaignState, index: int | None) -> int | None:
    """Return the index of the party's vessel to show the players, or None if they have none.

    That is `index` if it is the party's, or else their first. A vessel that has left the campaign
    is chosen only if all of theirs have.
    """
    party = [number for number, each in enumerate(state.histories) if each.vessel.is_partys]
    serving = [number for number in party if not state.histories[number].now.has_retired] or party
    if index in serving:
        return index
    return serving[0] if serving else None


def _log(state: CampaignState, mask: Mask) -> Iterator[tuple[str, str]]:
    """Yield the date and text of the latest campaign log entries that the players may see.

    The newest comes first, and only as many are formatted as the players' screen shows.
    """
    records = (each for each in reversed(state.all_lines) if not each.line.is_planned)
    lines = (journal_line(state, each) for each in records)
    shown = list(islice((each for each in lines if each.text and not each.is_gms), LOG_SHOWN))
    are_several = len({line.vessel for line in shown} - {""}) > 1
    for line in shown:
        text = line.text
        if are_several and line.vessel and not line.ends_evening:
            text = f"{line.vessel}: {text}"
        yield line.date.short, mask(text)


def _is_still_the_gms(voyage: Voyage, mask: Mask) -> bool:
    """Say whether a voyage is bound for a hidden place and has not yet started.

    Until it starts, its route is kept from the players, since it would show where the place is.
    """
    ahead = (point.place for point in voyage.waypoint[1:])
    return not (voyage.log or voyage.rolls) and any(mask(name) != name for name in ahead)


def _news_of_arrival(state: CampaignState, index: int, mask: Mask) -> PlayNews:
    """Return the roll that ended a vessel's last voyage, until anything more happens to it."""
    history = state.histories[index]
    trip = history.stages[history.current - 1].trip if history.current else None
    if trip is None or history.past[-1].voyage != history.current - 1:
        return PlayNews()
    if state.today > trip.now.hours + MINUTE:
        return PlayNews()
    seen = players_plan_in_play(trip.plan, state.chart(trip.stored.voyage.map))
    news = news_of(trip.plan, seen)
    return news._replace(story=mask(news.story)) if news.face else PlayNews()


def campaign_screen(state: CampaignState, vessel: int | None) -> PlayersScreenContent:
    """Return what the players' screen shows of a campaign.

    It shows one of the party's vessels, even if `vessel` is a non-player ship. Raise RefusedError
    if a missing map leaves it unclear what is secret.
    """
    mask = mask_of(state)
    index = party_vessel(state, vessel)
    link = map_of(state, index)
    chart = state.chart(link)
    screen = PlayersScreenContent(
        strip=masked_status(campaign_status(state, index), mask),
        log=tuple(_log(state, mask)),
        chart=chart and players_map(chart),
        others=tuple(ships_shown(state, link, mask)),
        fight=players_fight(state, mask),
    )
    if index is None:
        return screen
    now = summary_of(state, index)
    trip = state.histories[index].trip
    jobs = state.manifest(index).open_jobs[:JOBS_SHOWN]
    is_sold = state.histories[index].now.has_retired
    screen = screen._replace(
        name=mask(now.name),
        ship=now.ship and players_ship(now.ship),
        where=mask(now.where),
        date=now.date,
        gauges=tuple(each._replace(name=mask(each.name)) for each in now.gauges),
        condition=now.condition,
        cargo=now.cargo,
        jobs=tuple(mask(deadline_text(state, index, each)) for each in jobs),
        point=None if is_sold else state.places.point_on(state.position_now(index), link),
    )
    if trip is None or trip.start.stranded or _is_still_the_gms(trip.plan.voyage, mask):
        return screen._replace(news=_news_of_arrival(state, index, mask))
    in_play = _in_play(screen, trip.plan, state.chart(trip.stored.voyage.map))
    if in_play.news == PlayNews():
        in_play = in_play._replace(news=_news_of_arrival(state, index, mask))
    return in_play if in_play.chart else in_play._replace(chart=screen.chart)
