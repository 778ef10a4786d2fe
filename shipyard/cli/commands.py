"""The command line: arguments in, a call to the layers below, text or JSON out.

Each command imports what it needs, so that `stats` starts without Qt or numpy.
"""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from shipyard import __version__
from shipyard.errors import InputError
from shipyard.files.disk import blaming, real
from shipyard.ships.kinds import Severity

DONE, NO, BAD_INPUT = 0, 1, 2
Arguments = argparse.Namespace
FIGURES = {
    "cargo": "tons in holds",
    "hangar": "tons of hangar space",
    "berths": "people who can sleep aboard",
    "seats": "passenger seats",
    "accel": "acceleration in G",
    "delta-v": "delta-V in mps",
    "ftl": "FTL rating",
    "ddr": "dDR of every section",
    "weapons": "weapon batteries",
    "endurance": "days that the power plant must last",
    "budget": "the most that it may cost, such as 40M",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "shipyard",
        description="Design ships and plan voyages. Without a command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"Shipyard {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, *flags: str) -> Callable[..., object]:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=COMMANDS[name])
        for flag, _, text in (each.partition(": ") for each in flags):
            sub.add_argument(flag, action="store_true", help=text)
        return sub.add_argument

    as_json, explain = "--json: print JSON", "--explain: show each figure's working"
    scales = ("--ordinary: ordinary instead of decade scale", "--metric: metric units")
    add = command("stats", "print a ship's stat block", as_json, explain, *scales)
    add("ship", type=Path)

    rolls = "--roll: play the voyage with dice"
    add = command("plan", "print a voyage's legs, fuel, time and odds", as_json, explain, rolls)
    add("voyage", type=Path)
    add("--seed", type=int, help="make --roll repeatable")

    add = command("campaign", "print each vessel's state, and the ledger", as_json)
    add("campaign", type=Path)

    add = command("unpack", "unpack a campaign's zip file into a new folder")
    add("pack", type=Path)
    add("-o", dest="out", type=Path, default=Path(), help="where to make that folder")

    add = command(
        "export",
        "write the format that OUT's extension names",
        *scales,
        "--players: leave out the GM's notes, odds and hidden places",
        "--play-sheet: a sheet for a pencil instead of a stat block (PDF)",
    )
    add("files", type=Path, nargs="+", metavar="FILE")
    add(
        "-o",
        dest="out",
        type=Path,
        required=True,
        help="pdf, txt, md, html, bbcode, csv or gcs; a picture is svg (a ship) or png; "
        "zip packs a campaign",
    )
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    add("--copies", type=int, metavar="N", help="a fight sheet of N numbered copies (PDF)")

    add = command("import", "read a pasted design, a Traveller sector or a table of places")
    add("text", type=Path, help="a text file, or - for standard input")
    add("-o", dest="out", type=Path, required=True, help="a .ship, or a .map")
    for flag in ("--tl", "--sm", "--setting"):
        add(flag, help="for a design whose text does not say")
    add("--columns", help="for a table of places, counted from 1: name=4,x=8,y=9")
    add("--radius", type=float, help="keep only the places this near to the origin")

    add = command("route", "find the route with the fewest jumps", as_json)
    add("map", type=Path)
    add("--from", dest="start", required=True, metavar="A")
    add("--to", dest="end", required=True, metavar="B")
    add("--max-jump", metavar="N", help="the longest jump, in the map's units")
    add("--range", metavar="R", help="the distance on a full tank")
    add("--ship", type=Path, help="take fuel and time from this ship instead")
    add("--goal", choices=("jumps", "time", "fuel", "cost"), default="jumps")
    add("--via", action="append", default=[], metavar="PLACE")
    add("--avoid", action="append", default=[], metavar="NAME", help="a place, zone, amber or red")

    add = command("window", "find the cheapest transfer between two planets", as_json)
    add("--from", dest="start", required=True, metavar="A")
    add("--to", dest="end", required=True, metavar="B")
    add("--after", required=True, metavar="DATE", help="the first day on which it may leave")
    add("--before", required=True, metavar="DATE", help="the last such day")
    add("--max-days", metavar="N", help="the longest flight; 1.5 Hohmann transfers unless given")
    add("--map", type=Path, help="a system's map; the solar system unless given")

    add = command("hit", "apply one hit to a ship, or give the odds of some dice", as_json)
    add("ship", type=Path)
    add("--section", required=True, help="front, central or rear")
    add("--damage", required=True, metavar="N", help="such as 31, or 6dx2 for its odds")
    add("--divisor", metavar="D", help="the armor divisor, such as 2 or inf")
    add("--rolls", default="", metavar="5,6,…", help="the rolls for systems; the rest are rolled")
    add("--checks", default="", metavar="9,12,…", help="the rolls against HT; the rest are yours")
    add("--rule", choices=("per-tenth", "per-hit"), help="for systems; else the ship's setting's")
    add("--seed", type=int, help="make the rolls repeatable")
    add("-o", dest="out", type=Path, help="save the damaged ship here")

    add = command(
        "design",
        "design the cheapest ship with at least these figures",
        as_json,
        "--streamlined: a streamlined hull",
        "--air: able to fly in 1G",
        "--no-superscience: leave out superscience",
    )
    add("--tl", required=True)
    add("--sm", help="one size, or a range such as 6-9")
    for flag, text in FIGURES.items():
        add(f"--{flag}", metavar="N", help=text)
    add("--setting")
    add("--preset", help="freighter, scout, liner, fighter, warship or station")
    add("--surprise", type=int, metavar="SEED", help="a named ship of the preset's role")
    add("--drives", metavar="NAMES", help="the only drives allowed, with commas")
    add("--arms", metavar="NAMES", help="the only weapons allowed, with commas")
    add("--armor", "--armour", metavar="NAME", help="the one armor material")
    add("--volumes", type=int, nargs="+", choices=range(2, 9), metavar="N", help="supplements")
    add("--maximise", "--maximize", metavar="FIGURE", help="get the most of it within --budget")
    add("--voyage", type=Path, help="it must fly this voyage")
    add("--margin", metavar="PERCENT", help="fuel to spare on --voyage; 10 unless given")
    add("--name")
    add("-o", dest="out", type=Path, required=True)
    return parser


def _print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def _stats(arguments: Arguments) -> int:
    from shipyard.files.ships import open_ship
    from shipyard.reports.ship_data import ship_data
    from shipyard.reports.stat_block import stat_block
    from shipyard.reports.text import as_text
    from shipyard.ships.describe import Scale

    design = open_ship(arguments.ship)
    data = ship_data(design)
    if arguments.json:
        _print_json(data)
    else:
        scale = Scale(arguments.ordinary, arguments.metric)
        print(as_text(stat_block(design, scale, arguments.explain)), end="")
    return (
        NO if any(problem["severity"] == Severity.ERROR for problem in data["problems"]) else DONE
    )


def _plan(arguments: Arguments) -> int:
    import random

    from shipyard.reports.brief import brief
    from shipyard.reports.text import as_text
    from shipyard.reports.voyage_data import open_plan, voyage_data
    from shipyard.travel.forecast import forecast
    from shipyard.travel.plan import Plan
    from shipyard.travel.play import played_out

    plan, notice = open_plan(arguments.voyage)
    if notice:
        print(notice, file=sys.stderr)
    if arguments.roll:
        plan = Plan(played_out(plan.voyage, plan.ship, random.Random(arguments.seed)), plan.ship)
    odds = forecast(plan.journey)
    if arguments.json:
        _print_json(voyage_data(plan, odds))
    else:
        print(as_text(brief(plan, odds, explain=arguments.explain)), end="")
    by_dice = arguments.roll and plan.has_dice
    return NO if plan.last and not odds.arrive and not by_dice else DONE


def _campaign(arguments: Arguments) -> int:
    from shipyard.campaign.problems import missing_from
    from shipyard.reports.campaign_data import campaign_data, campaign_report
    from shipyard.reports.text import as_text
    from shipyard.workspace.campaigns import reckoning_in

    reckoning, notices = reckoning_in(arguments.campaign)
    if arguments.json:
        _print_json(campaign_data(reckoning))
    else:
        print(as_text(campaign_report(reckoning)), end="")
    if notices:
        print(f"{arguments.campaign}:", *notices, file=sys.stderr)
    if any(text for career in reckoning.careers for text in missing_from(career)):
        return BAD_INPUT
    return NO if any(career.end.stranded for career in reckoning.careers) else DONE


def _unpack(arguments: Arguments) -> int:
    from shipyard.files.packs import unpack

    print(unpack(arguments.pack, arguments.out))
    return DONE


def _export(arguments: Arguments) -> int:
    from shipyard.reports.blocks import Paper
    from shipyard.reports.export import Options, export_files
    from shipyard.ships.describe import Scale

    scale = Scale(arguments.ordinary, arguments.metric)
    options = Options(
        scale, Paper(arguments.paper), arguments.players, arguments.play_sheet, arguments.copies
    )
    try:
        export_files(arguments.files, arguments.out, options)
    except ImportError as error:
        from shipyard.gui.launch import missing_library

        raise missing_library(error) from None
    return DONE


def _import(arguments: Arguments) -> int:
    from shipyard.files.disk import read_bytes
    from shipyard.files.saving import save

    piped = str(arguments.text) == "-"
    source = "standard input" if piped else arguments.text
    with blaming(source):
        data = sys.stdin.buffer.read() if piped else read_bytes(arguments.text)
    _refuse_to_replace(arguments.text, arguments.out)
    if arguments.out.suffix.lower() not in (".ship", ".map"):
        raise InputError(f"{arguments.out}: import writes a .ship or a .map; choose such a name")
    if arguments.out.suffix.lower() == ".map":
        from shipyard.files.maps import imported_map, map_text

        with blaming(source):
            chart, skipped = imported_map(
                map_text(data), arguments.text.stem, arguments.columns, arguments.radius
            )
        with blaming(arguments.out):
            save(chart, arguments.out)
        print(f"{len(chart.place):,} places.", *skipped, sep="\n")
        return DONE

    from shipyard.files.pasted.design import read_pasted
    from shipyard.reports.pasted import pasted_report
    from shipyard.reports.text import as_text
    from shipyard.ships.checks import problems_of
    from shipyard.ships.statistics import evaluate

    with blaming(source):
        text = data.decode("utf-8-sig")
        pasted = read_pasted(text, arguments.tl, arguments.sm, arguments.setting)
        if pasted.design is None:
            flags = " and ".join(f"--{key.lower()}" for key in pasted.missing)
            raise ValueError(f"the text gives no {' or '.join(pasted.missing)}; add {flags}")
    with blaming(arguments.out):
        save(pasted.design, arguments.out)
    print(as_text(pasted_report(pasted, pasted.design)), end="")
    return (
        NO
        if any(p.severity == Severity.ERROR for p in problems_of(evaluate(pasted.design)))
        else DONE
    )


def _refuse_to_replace(source: Path, out: Path) -> None:
    if real(source) == real(out):
        raise InputError(f"{out}: this is the file being read; choose another name")


def _route(arguments: Arguments) -> int:
    from shipyard.files.maps import open_map
    from shipyard.files.ships import open_ship
    from shipyard.maps.costing import RangeCosting, VoyageCosting
    from shipyard.maps.graph import TooWide
    from shipyard.maps.request import Goal, Request
    from shipyard.maps.routing import routing
    from shipyard.travel.forecast import finish
    from shipyard.travel.voyage import Voyage

    chart, skipped = open_map(arguments.map)
    for message in skipped:
        print(f"{arguments.map}: {message}", file=sys.stderr)
    ship = arguments.ship and open_ship(arguments.ship)
    with blaming(arguments.map):
        longest = chart.length_of(arguments.max_jump, "--max-jump")
        reach = chart.length_of(arguments.range, "--range")
        stops = [arguments.start, *arguments.via, arguments.end]
        request = Request.named(chart, stops, arguments.avoid, Goal(arguments.goal), longest)
        costing = VoyageCosting(chart, Voyage(), ship) if ship else RangeCosting(chart, reach)
        try:
            route = finish(routing(costing, request))
        except TooWide as error:
            raise ValueError(error.advising("--max-jump")) from None
    if arguments.json:
        stops = [point.place for point in route.waypoints if point.refuel]
        _print_json({"path": route.names or None, "refuel": stops, "gap": route.gap or None})
    else:
        print(route.summary)
    return DONE if route.waypoints else NO


def _window(arguments: Arguments) -> int:
    from shipyard.dates import Date
    from shipyard.files.maps import open_map
    from shipyard.maps.windows import crossing_between
    from shipyard.paths import SOLAR_SYSTEM
    from shipyard.reports.transfer import transfer_data, transfer_text
    from shipyard.travel.transfers import window_between
    from shipyard.units import exact

    chart = open_map(arguments.map or SOLAR_SYSTEM)[0]
    with blaming(arguments.map or "shipyard window"):
        crossing = crossing_between(chart, arguments.start, arguments.end)
    with blaming("--after"):
        after = Date.read(arguments.after)
    with blaming("--before"):
        before = Date.read(arguments.before)
    with blaming("--max-days"):
        longest = None if arguments.max_days is None else float(exact(arguments.max_days))
    with blaming("shipyard window"):
        best = window_between(crossing, after, before, longest).cheapest()
    if longest and best.days > longest:
        print(f"No transfer is that quick: this one takes {best.days:.3g} days.", file=sys.stderr)
    if arguments.json:
        _print_json(transfer_data(best, after.calendar))
    else:
        print(transfer_text(best, after.calendar))
    return NO if longest and best.days > longest else DONE


def _hit(arguments: Arguments) -> int:
    import random

    from shipyard.combat.attack import attack_in, divisor_in
    from shipyard.combat.defenses import Defenses, in_action
    from shipyard.combat.hit import Stake, Target, take_hit
    from shipyard.combat.telling import story_of, working_of
    from shipyard.combat.throwing import by_stake, totals_in
    from shipyard.files.saving import save
    from shipyard.files.ships import open_ship
    from shipyard.reports.duel import hit_data, odds_data, odds_text
    from shipyard.ships.kinds import DamageRule, section_named

    ship = open_ship(arguments.ship)
    with blaming("--section"):
        section = section_named(arguments.section)
    with blaming("--damage"):
        attack = attack_in(arguments.damage)
    with blaming("--divisor"):
        attack = (
            attack._replace(divisor=divisor_in(arguments.divisor)) if arguments.divisor else attack
        )
    with blaming("--rolls"):
        totals = {Stake.SYSTEM: totals_in(arguments.rolls, 1)}
    with blaming("--checks"):
        totals[Stake.HEALTH] = totals_in(arguments.checks, 3)
    if attack.dice:
        if arguments.out:
            raise InputError("-o: dice give odds and change no ship; type what they rolled")
        odds = Defenses(in_action(ship), section, attack).odds()
        print(json.dumps(odds_data(odds), indent=2) if arguments.json else odds_text(odds))
        return DONE
    rule = DamageRule(arguments.rule.replace("-", "_")) if arguments.rule else None
    hit = take_hit(
        Target(ship, section, rule), attack, by_stake(totals, random.Random(arguments.seed))
    )
    if arguments.out:
        with blaming(arguments.out):
            save(hit.ship, arguments.out)
    if arguments.json:
        _print_json(hit_data(hit))
    else:
        print(story_of(hit, ship.name), *working_of(hit), sep="\n")
    return DONE


def _design(arguments: Arguments) -> int:
    from shipyard.files.saving import save
    from shipyard.files.ships import find_setting
    from shipyard.files.voyages import open_voyage
    from shipyard.model import slug
    from shipyard.optimizer.requirements import requirements_from
    from shipyard.optimizer.search import design_ships
    from shipyard.optimizer.surprise import surprising
    from shipyard.reports.ship_data import ship_data
    from shipyard.reports.stat_block import stat_block
    from shipyard.reports.text import as_text
    from shipyard.travel.forecast import finish

    keys = (*FIGURES, "tl", "sm", "preset", "maximise", "margin", "name", "streamlined", "air")
    keys += ("drives", "arms", "armor", "volumes")
    given = {key: getattr(arguments, key.replace("-", "_")) for key in keys}
    given = {
        key.replace("-", "_"): value for key, value in given.items() if value not in (None, False)
    }
    with blaming("shipyard design"):
        given["setting"] = find_setting(arguments.setting or "")
        opened = arguments.voyage and open_voyage(arguments.voyage)
        given["voyage"] = opened and opened.voyage.edit(ship_copy=opened.ship)
        wanted = requirements_from({**given, "superscience": not arguments.no_superscience})
        if arguments.surprise is not None and not arguments.preset:
            raise ValueError("--surprise needs a --preset, such as freighter")
    if arguments.surprise is None:
        answer = design_ships(wanted, alternatives=0)
    else:
        answer = finish(surprising(wanted, slug(arguments.preset), arguments.surprise))
    if not answer.designs:
        print(json.dumps({"conflict": answer.conflict}) if arguments.json else answer.conflict)
        return NO
    best = answer.designs[0].edit(name=arguments.name or answer.designs[0].name)
    if answer.caveat:
        print(answer.caveat, file=sys.stderr)
    with blaming(arguments.out):
        save(best, arguments.out)
    print(json.dumps(ship_data(best), indent=2) if arguments.json else as_text(stat_block(best)))
    return DONE


COMMANDS: dict[str, Callable[[Arguments], int]] = {
    "stats": _stats,
    "plan": _plan,
    "campaign": _campaign,
    "unpack": _unpack,
    "export": _export,
    "import": _import,
    "route": _route,
    "window": _window,
    "hit": _hit,
    "design": _design,
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if not words or (
            words[0] not in COMMANDS and ("." in words[0][1:] or Path(words[0]).is_file())
        ):
            from shipyard.gui.launch import launch

            return launch([Path(word) for word in words])
        arguments = _parser().parse_args(words)
        return int(arguments.run(arguments))
    except InputError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # as in `shipyard plan ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
