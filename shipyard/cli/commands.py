"""This module carries out each command.

Each imports what it needs, so `stats` starts without Qt or numpy.
"""

import json
import sys
from functools import partial
from typing import TYPE_CHECKING

from shipyard.cli.arguments import (
    CampaignArguments,
    DecksArguments,
    DesignArguments,
    ExportArguments,
    HitArguments,
    ImportArguments,
    PlanArguments,
    PortArguments,
    RouteArguments,
    StatsArguments,
    UnpackArguments,
    WindowArguments,
)
from shipyard.cli.exit_codes import BAD_INPUT, DONE, NO
from shipyard.cli.typed_argparse import Subcommand, expand_wildcards
from shipyard.errors import InputError, RefusedError
from shipyard.files.safe_file_io import blaming, real_path
from shipyard.ships.enums import Severity
from shipyard.stored_document import FileType

if TYPE_CHECKING:
    from shipyard.decks.plan import DeckPlan


def _print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def _stats(arguments: StatsArguments) -> int:
    from shipyard.files.read_settings import setting_warning
    from shipyard.files.read_ships import open_ship
    from shipyard.reports.ship_json import ship_data
    from shipyard.reports.stat_block import stat_block
    from shipyard.reports.text_output import as_text
    from shipyard.ships.system_descriptions import DisplayUnits

    design = open_ship(arguments.ship)
    if warning := setting_warning(design, arguments.ship.parent):
        print(f"{arguments.ship}: {warning}", file=sys.stderr)
    data = ship_data(design)
    if arguments.json:
        _print_json(data)
    else:
        scale = DisplayUnits(arguments.ordinary, arguments.metric)
        print(as_text(stat_block(design, scale, arguments.explain)), end="")
        if arguments.card:
            from shipyard.pausable_work import finish
            from shipyard.reports.question_card import card_report

            print("\n" + as_text(finish(card_report(design, scale=scale))), end="")
    is_illegal = any(problem["severity"] == Severity.ERROR for problem in data["problems"])
    return NO if is_illegal else DONE


def _plan_to_list(arguments: DecksArguments) -> "DeckPlan":
    from shipyard.decks.lay_out import deck_plan
    from shipyard.files.read_settings import setting_warning
    from shipyard.files.read_ships import open_ship
    from shipyard.players.deck_plans import players_deck_plan

    if arguments.vessel is not None:
        from shipyard.reports.exports.exported_ship import open_vessel

        vessel = open_vessel(arguments.ship, arguments.vessel)
        with blaming(arguments.ship):
            return vessel.deck_plan(arguments.players)
    if FileType.of(arguments.ship) == FileType.CAMPAIGN:
        raise InputError(f"{arguments.ship}: this is a campaign, not a ship; add --vessel NAME")
    design = open_ship(arguments.ship)
    if warning := setting_warning(design, arguments.ship.parent):
        print(f"{arguments.ship}: {warning}", file=sys.stderr)
    with blaming(arguments.ship):
        return players_deck_plan(design) if arguments.players else deck_plan(design)


def _decks(arguments: DecksArguments) -> int:
    from shipyard.reports.deck_listing import deck_plan_data, deck_plan_report
    from shipyard.reports.text_output import as_text

    plan = _plan_to_list(arguments)
    if arguments.json:
        _print_json(deck_plan_data(plan))
    else:
        print(as_text(deck_plan_report(plan)), end="")
    return DONE


def _plan(arguments: PlanArguments) -> int:
    import random

    from shipyard.reports.text_output import as_text
    from shipyard.reports.voyage_brief import brief
    from shipyard.reports.voyage_json import open_plan, voyage_data
    from shipyard.travel.plan import Plan
    from shipyard.travel.play import played_out
    from shipyard.travel.voyage_odds import forecast

    plan, notice = open_plan(arguments.voyage)
    if notice:
        print(notice, file=sys.stderr)
    if arguments.roll:
        plan = Plan(played_out(plan.voyage, plan.ship, random.Random(arguments.seed)), plan.ship)
    odds = forecast(plan.prepared)
    if arguments.json:
        _print_json(voyage_data(plan, odds))
    else:
        print(as_text(brief(plan, odds, explain=arguments.explain)), end="")
    if arguments.roll and plan.has_dice:  # bad luck is no fault of the plan
        return DONE
    return NO if plan.last and not odds.arrive else DONE


def _campaign(arguments: CampaignArguments) -> int:
    from shipyard.campaign.problems import all_missing
    from shipyard.reports.campaign_cli_output import campaign_data, campaign_report, stranding_of
    from shipyard.reports.text_output import as_text
    from shipyard.workspace.campaign_open_save import state_in

    state, notices = state_in(arguments.campaign)
    if arguments.json:
        _print_json(campaign_data(state))
    else:
        print(as_text(campaign_report(state)), end="")
    if notices:
        print(f"{arguments.campaign}: {' '.join(notices)}", file=sys.stderr)
    if all_missing(state):
        return BAD_INPUT
    return NO if any(map(stranding_of, state.histories)) else DONE


def _port(arguments: PortArguments) -> int:
    from shipyard.cli.port_command import print_port

    return print_port(arguments)


def _unpack(arguments: UnpackArguments) -> int:
    from shipyard.files.campaign_zips import unpack

    print(unpack(arguments.pack, arguments.out, lambda notice: print(notice, file=sys.stderr)))
    return DONE


def _export(arguments: ExportArguments) -> int:
    from shipyard.reports.deck_sheets import grid_named
    from shipyard.reports.exports.exportable_documents import ExportOptions
    from shipyard.reports.exports.to_file import export_files
    from shipyard.reports.report_model import Paper
    from shipyard.ships.system_descriptions import DisplayUnits

    options = ExportOptions(
        scale=DisplayUnits(arguments.ordinary, arguments.metric),
        paper=Paper(arguments.paper),
        players=arguments.players,
        play_sheet=arguments.play_sheet,
        copies=arguments.copies,
        recap=arguments.recap,
        port=arguments.port,
        at=arguments.at,
        card=arguments.card,
        with_decks=arguments.with_decks,
        deck=arguments.deck,
        all_decks=arguments.decks,
        miniatures=arguments.miniatures,
        grid=grid_named(arguments.grid),
        labels=None if arguments.labels is None else arguments.labels == "yes",
    )
    try:
        files = expand_wildcards(arguments.files)
        notice = export_files(
            files, arguments.out, options, partial(print, file=sys.stderr), arguments.vessel
        )
    except ImportError as error:
        from shipyard.gui.launch import missing_library

        raise missing_library(error) from None
    if notice:
        print(f"{arguments.out}: {notice}", file=sys.stderr)
    return DONE


def _import(arguments: ImportArguments) -> int:
    from shipyard.files.safe_file_io import read_bytes

    if str(arguments.text) == "-":
        source = "standard input"
        with blaming(source):
            data = sys.stdin.buffer.read()
    else:
        source = str(arguments.text)
        data = read_bytes(arguments.text)
    if real_path(arguments.text) == real_path(arguments.out):
        raise InputError(f"{arguments.out}: this is the file being read; choose another name")
    match arguments.out.suffix.lower():
        case ".map":
            return _import_map(arguments, data, source)
        case ".ship":
            return _import_ship(arguments, data, source)
    raise InputError(f"{arguments.out}: import writes a .ship or a .map; choose such a name")


def _import_map(arguments: ImportArguments, data: bytes, source: str) -> int:
    from shipyard.files.map_import.headings import typed_unit
    from shipyard.files.map_import.importer import (
        ImportChoices,
        imported_file,
        imported_map,
        is_xml,
        map_text,
    )
    from shipyard.files.map_import.positions import Measures
    from shipyard.files.map_import.sky_angles import AngleUnit
    from shipyard.workspace.campaign_open_save import save_as
    from shipyard.workspace.workspace import Workspace

    with blaming("--unit"):
        unit = typed_unit(arguments.unit)
    ra_unit = AngleUnit(arguments.ra_unit) if arguments.ra_unit else None
    measures = Measures(unit, ra_unit, arguments.first_hex)
    choices = ImportChoices(arguments.columns, arguments.radius, measures, arguments.xml)
    if is_xml(arguments.text):
        imported = imported_file(arguments.text, choices)
    else:
        path = None if str(arguments.text) == "-" else arguments.text
        with blaming(source):
            imported = imported_map(map_text(data), (path or arguments.out).stem, choices, path)
    with blaming(arguments.out):
        workspace = Workspace()
        document = workspace.add(workspace.with_inner_maps_added(imported.chart))
        save_as(workspace, document, arguments.out)
    print(imported.summary, *imported.doubts, sep="\n")
    return DONE


def _import_ship(arguments: ImportArguments, data: bytes, source: str) -> int:
    from shipyard.files.pasted.data_formats import text_in_ship_file
    from shipyard.files.pasted.design_parser import read_pasted
    from shipyard.files.save_any_document import save
    from shipyard.reports.paste_report_and_text import pasted_report
    from shipyard.reports.text_output import as_text
    from shipyard.ships.checks import problems_of
    from shipyard.ships.statistics import evaluate

    with blaming(source):
        text = text_in_ship_file(data)
        pasted = read_pasted(text, arguments.tl, arguments.sm, arguments.setting)
        if pasted.design is None:
            flags = " and ".join(f"--{key.lower()}" for key in pasted.missing)
            raise RefusedError(f"the text gives no {' or '.join(pasted.missing)}; add {flags}")
    with blaming(arguments.out):
        save(pasted.design, arguments.out)
    print(as_text(pasted_report(pasted, pasted.design)), end="")
    problems = problems_of(evaluate(pasted.design))
    is_illegal = any(problem.severity == Severity.ERROR for problem in problems)
    return NO if is_illegal else DONE


def _route(arguments: RouteArguments) -> int:
    from shipyard.files.maps import open_map
    from shipyard.files.read_ships import open_ship
    from shipyard.maps.route_finder import routing
    from shipyard.maps.route_graph import SearchTooWide
    from shipyard.maps.route_request import RouteGoal, RouteRequest
    from shipyard.maps.travel_costs import RangeCosting, VoyageCosting
    from shipyard.pausable_work import finish
    from shipyard.travel.voyage import Voyage

    chart, skipped = open_map(arguments.map)
    for message in skipped:
        print(f"{arguments.map}: {message}", file=sys.stderr)
    ship = open_ship(arguments.ship) if arguments.ship else None
    with blaming(arguments.map):
        longest = chart.length_of(arguments.max_jump, "--max-jump")
        reach = chart.length_of(arguments.range, "--range")
        stops = [arguments.start, *arguments.via, arguments.end]
        request = RouteRequest.named(
            chart, stops, arguments.avoid, RouteGoal(arguments.goal), longest
        )
        costing = VoyageCosting(chart, Voyage(), ship) if ship else RangeCosting(chart, reach)
        try:
            route = finish(routing(costing, request))
        except SearchTooWide as error:
            raise RefusedError(error.advising("--max-jump")) from None
    if arguments.json:
        refuel = [point.place for point in route.waypoints if point.refuel]
        _print_json({"path": route.names or None, "refuel": refuel, "gap": route.gap or None})
    else:
        print(route.summary)
    return DONE if route.waypoints else NO


def _window(arguments: WindowArguments) -> int:
    from shipyard.dates import Date
    from shipyard.files.maps import open_map
    from shipyard.maps.apply_launch_window import crossing_between
    from shipyard.paths import SOLAR_SYSTEM
    from shipyard.reports.planet_transfer import transfer_data, transfer_text
    from shipyard.travel.transfer_orbits import window_between
    from shipyard.units import exact

    chart, _ = open_map(arguments.map or SOLAR_SYSTEM)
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
    is_too_slow = longest and best.days > longest
    if is_too_slow:
        print(f"No transfer is that quick: this one takes {best.days:.3g} days.", file=sys.stderr)
    if arguments.json:
        _print_json(transfer_data(best, after.calendar))
    else:
        print(transfer_text(best, after.calendar))
    return NO if is_too_slow else DONE


def _hit(arguments: HitArguments) -> int:
    from shipyard.combat.armor_and_screens import Defenses, in_action
    from shipyard.combat.attack_damage_stats import attack_in, divisor_in
    from shipyard.combat.hit_from_typed_rolls import hit_with_typed_rolls, totals_in
    from shipyard.combat.hit_text import story_of, working_of
    from shipyard.combat.resolve_hit import HitTarget
    from shipyard.files.read_ships import open_ship
    from shipyard.files.save_any_document import save
    from shipyard.reports.hit_odds import hit_data, odds_data, odds_text
    from shipyard.ships.enums import DamageRule, section_named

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
        slots = totals_in(arguments.rolls, 1)
    with blaming("--checks"):
        checks = totals_in(arguments.checks, 3)
    if attack.dice:
        if arguments.out:
            raise InputError("-o: dice give odds and change no ship; type what they rolled")
        odds = Defenses(in_action(ship), section, attack).odds()
        print(json.dumps(odds_data(odds), indent=2) if arguments.json else odds_text(odds))
        return DONE
    rule = DamageRule(arguments.rule.replace("-", "_")) if arguments.rule else None
    hit = hit_with_typed_rolls(
        HitTarget(ship, section, rule), attack, slots, checks, arguments.seed
    )
    if arguments.out:
        with blaming(arguments.out):
            save(hit.ship, arguments.out)
    if arguments.json:
        _print_json(hit_data(hit))
    else:
        print(story_of(hit, ship.name), *working_of(hit), sep="\n")
    return DONE


def _typed_requirements(arguments: DesignArguments) -> dict[str, object]:
    """Return the ship requirements given to `shipyard design`.

    Those not given are left out, so that a preset can fill them.
    """
    requirements = {
        "cargo": arguments.cargo,
        "hangar": arguments.hangar,
        "berths": arguments.berths,
        "seats": arguments.seats,
        "accel": arguments.accel,
        "delta_v": arguments.delta_v,
        "ftl": arguments.ftl,
        "ddr": arguments.ddr,
        "weapons": arguments.weapons,
        "endurance": arguments.endurance,
        "budget": arguments.budget,
        "tl": arguments.tl,
        "sm": arguments.sm,
        "preset": arguments.preset,
        "maximise": arguments.maximise,
        "margin": arguments.margin,
        "name": arguments.name,
        "streamlined": arguments.streamlined,
        "air": arguments.air,
        "drives": arguments.drives,
        "arms": arguments.arms,
        "armor": arguments.armor,
        "volumes": arguments.volumes,
    }
    return {key: value for key, value in requirements.items() if value not in (None, False)}


def _design(arguments: DesignArguments) -> int:
    from shipyard.base_model import slug
    from shipyard.files.read_settings import find_setting
    from shipyard.files.save_any_document import save
    from shipyard.files.voyages import open_voyage
    from shipyard.optimizer.best_designs import design_ships
    from shipyard.optimizer.design_summary import about_role, craft_carried, price_and_fill
    from shipyard.optimizer.random_ship import designing_at_random
    from shipyard.optimizer.requirements import requirements_from
    from shipyard.pausable_work import finish
    from shipyard.reports.ship_json import ship_data
    from shipyard.reports.stat_block import stat_block
    from shipyard.reports.text_output import as_text
    from shipyard.ships.statistics import evaluate

    given = _typed_requirements(arguments)
    with blaming("shipyard design"):
        given["setting"] = find_setting(arguments.setting or "")
        given["voyage"] = None
        if arguments.voyage:
            opened = open_voyage(arguments.voyage)
            given["voyage"] = opened.voyage.edit(ship_copy=opened.ship)
        if arguments.superscience and arguments.no_superscience:
            raise RefusedError("give --superscience or --no-superscience, not both")
        if arguments.superscience or arguments.no_superscience:
            given["superscience"] = arguments.superscience
        wanted = requirements_from(given)
    if arguments.surprise is None:
        # With its spare slots filled, an alternative may be a role's cheapest, as in the window.
        answer = design_ships(wanted) if wanted.doctrine else design_ships(wanted, alternatives=0)
    elif arguments.preset:
        answer = finish(designing_at_random(wanted, slug(arguments.preset), arguments.surprise))
    else:
        raise InputError("shipyard design: --surprise needs a --preset, such as freighter")
    if not answer.designs:
        print(json.dumps({"conflict": answer.conflict}) if arguments.json else answer.conflict)
        return NO
    best = answer.designs[0].edit(name=arguments.name or answer.designs[0].name)
    if answer.caveat:
        print(answer.caveat, file=sys.stderr)
    with blaming(arguments.out):
        save(best, arguments.out)
    if arguments.json:
        _print_json(ship_data(best))
    else:
        print(as_text(stat_block(best)))
        stats = evaluate(best)
        if wanted.role and not answer.caveat:
            print(about_role(wanted))
        print(". ".join(filter(None, (price_and_fill(stats), craft_carried(stats)))) + ".")
    return DONE


COMMANDS = {
    "stats": Subcommand("print a ship's stat block", StatsArguments, _stats),
    "decks": Subcommand("list a ship's decks and rooms", DecksArguments, _decks),
    "plan": Subcommand("print a voyage's legs, fuel, time and odds", PlanArguments, _plan),
    "campaign": Subcommand(
        "print each vessel's state, and the ledger", CampaignArguments, _campaign
    ),
    "port": Subcommand(
        "print a port's work, its market and where to go next", PortArguments, _port
    ),
    "unpack": Subcommand(
        "unpack a campaign's zip file into a new folder", UnpackArguments, _unpack
    ),
    "export": Subcommand("write the format that OUT's extension names", ExportArguments, _export),
    "import": Subcommand(
        "read a pasted design, a Traveller sector or a table of places", ImportArguments, _import
    ),
    "route": Subcommand("find the route with the fewest jumps", RouteArguments, _route),
    "window": Subcommand(
        "find the cheapest transfer between two planets", WindowArguments, _window
    ),
    "hit": Subcommand("apply one hit to a ship, or give the odds of some dice", HitArguments, _hit),
    "design": Subcommand(
        "design the cheapest ship with at least these figures", DesignArguments, _design
    ),
}
