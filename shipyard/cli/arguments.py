"""This module declares each command's arguments, with their types and their help."""

from pathlib import Path

from shipyard.cli.typed_argparse import (
    Argument,
    CommandArguments,
    defaulted,
    optional,
    optional_list,
    positional,
    positionals,
    repeatable,
    required,
    switch,
)


def _json() -> Argument[bool]:
    return switch("--json", "print JSON")


def _explain() -> Argument[bool]:
    return switch("--explain", "show each figure's working")


def _ordinary() -> Argument[bool]:
    return switch("--ordinary", "ordinary instead of decade scale")


def _card() -> Argument[bool]:
    return switch("--card", "add what players ask: costs, supplies, landings and trips")


def _metric() -> Argument[bool]:
    return switch("--metric", "metric units")


def _vessel() -> Argument[str | None]:
    return optional(str, "--vessel", metavar="NAME", help="of a campaign, as it is today")


def _figure(flag: str, help: str) -> Argument[str | None]:
    return optional(str, flag, metavar="N", help=help)


def _suffix_help() -> str:
    from shipyard.reports.exports.format_lookup import suffix_help

    return suffix_help()


class StatsArguments(CommandArguments):
    """`shipyard stats` takes a ship, and how to show its figures."""

    json = _json()
    explain = _explain()
    ordinary = _ordinary()
    metric = _metric()
    card = _card()
    ship = positional(Path)


class DecksArguments(CommandArguments):
    """`shipyard decks` takes a ship, and whether to list it as the players see it."""

    json = _json()
    players = switch("--players", "leave out secret rooms and the GM's notes")
    ship = positional(Path, help="or a campaign, with --vessel")
    vessel = _vessel()


class PlanArguments(CommandArguments):
    """`shipyard plan` takes a voyage, and whether to play it with dice."""

    json = _json()
    explain = _explain()
    roll = switch("--roll", "play the voyage with dice")
    voyage = positional(Path)
    seed = optional(int, "--seed", help="make --roll repeatable")


class CampaignArguments(CommandArguments):
    """`shipyard campaign` takes a campaign's file."""

    json = _json()
    campaign = positional(Path)


class PortArguments(CommandArguments):
    """`shipyard port` takes a campaign's file, and which port and vessel to look at."""

    json = _json()
    players = switch("--players", "leave out the GM's notes and all that is hidden")
    campaign = positional(Path)
    at = optional(str, "--at", metavar="PLACE", help="instead of the port that the vessel is at")
    vessel = optional(str, "--vessel", metavar="NAME", help="instead of the party's first")


class UnpackArguments(CommandArguments):
    """`shipyard unpack` takes a campaign's zip file, and where to unpack it."""

    pack = positional(Path)
    out = defaulted(Path, "-o", Path(), help="where to make that folder")


class ExportArguments(CommandArguments):
    """`shipyard export` takes the files to read, the file to write and the export's options."""

    ordinary = _ordinary()
    metric = _metric()
    players = switch("--players", "leave out the GM's notes, odds, hidden places and secret rooms")
    card = _card()
    recap = switch("--recap", "a campaign's last evening, on one page")
    port = switch("--port", "a campaign's port as it is today, on one page (PDF)")
    at = optional(str, "--at", metavar="PLACE", help="with --port, another than the vessel is at")
    play_sheet = switch("--play-sheet", "a sheet for a pencil instead of a stat block (PDF)")
    files = positionals(metavar="FILE", help="or a pattern, such as *.ship")
    out = required(Path, "-o", help=_suffix_help)
    vessel = _vessel()
    paper = defaulted(str.lower, "--paper", "a4", choices=("a4", "letter"))
    copies = optional(int, "--copies", metavar="N", help="a fight sheet of N numbered copies (PDF)")
    deck = optional(
        int, "--deck", metavar="N", help="one deck, counted from 1; a PDF is at one inch a yard"
    )
    decks = switch("--decks", "every deck: a PDF is one page with a key, and others a file each")
    miniatures = switch("--miniatures", "with --decks, each at one inch a yard (PDF)")
    with_decks = switch("--with-decks", "the deck plans after each stat block (PDF)")
    grid = optional(
        str.lower,
        "--grid",
        choices=("squares", "hexes", "none"),
        help="on a deck; squares, or none for a tabletop, unless given",
    )
    labels = optional(
        str.lower,
        "--labels",
        choices=("yes", "no"),
        help="rooms' names on a deck; yes, or no for a tabletop, unless given",
    )


class ImportArguments(CommandArguments):
    """`shipyard import` takes the text of a ship or map, a file to write, and any missing facts."""

    text = positional(Path, help="a text file, or - for standard input")
    out = required(Path, "-o", help="a .ship, or a .map")
    tl = optional(str, "--tl", help="for a design whose text does not say")
    sm = optional(str, "--sm", help="for a design whose text does not say")
    setting = optional(str, "--setting", help="for a design whose text does not say")
    columns = optional(
        str, "--columns", help="for a table of places, counted from 1: name=4,x=8,y=9"
    )
    radius = optional(float, "--radius", help="keep only the places this near to the origin")
    xml = optional(Path, "--xml", help="a sector's routes, borders and names, if not beside it")
    unit = optional(str, "--unit", help="what a map's numbers count, such as ly or '50 km'")
    ra_unit = optional(
        str.lower, "--ra-unit", choices=("hours", "degrees", "radians"), help="for a list of stars"
    )
    first_hex = optional(
        int, "--first-hex", choices=(0, 1), help="whether a list's hexes count from 0000 or 0101"
    )


class RouteArguments(CommandArguments):
    """`shipyard route` takes a map, the two ends of a route and the limits on it."""

    json = _json()
    map = positional(Path)
    start = required(str, "--from", metavar="A")
    end = required(str, "--to", metavar="B")
    max_jump = optional(str, "--max-jump", metavar="N", help="the longest jump, in the map's units")
    range = optional(str, "--range", metavar="R", help="the distance on a full tank")
    ship = optional(Path, "--ship", help="take fuel and time from this ship instead")
    goal = defaulted(str, "--goal", "jumps", choices=("jumps", "time", "fuel", "cost"))
    via = repeatable("--via", metavar="PLACE")
    avoid = repeatable("--avoid", metavar="NAME", help="a place, zone, realm, amber or red")


class WindowArguments(CommandArguments):
    """`shipyard window` takes two planets, and the dates between which a ship may leave."""

    json = _json()
    start = required(str, "--from", metavar="A")
    end = required(str, "--to", metavar="B")
    after = required(str, "--after", metavar="DATE", help="the first day on which it may leave")
    before = required(str, "--before", metavar="DATE", help="the last such day")
    max_days = _figure("--max-days", "the longest flight; 1.5 Hohmann transfers unless given")
    map = optional(Path, "--map", help="a system's map; the solar system unless given")


class HitArguments(CommandArguments):
    """`shipyard hit` takes a ship, the attack on it and any dice that have been rolled."""

    json = _json()
    ship = positional(Path)
    section = required(str, "--section", help="front, central or rear")
    damage = required(str, "--damage", metavar="N", help="such as 31, or 6dx2 for its odds")
    divisor = optional(str, "--divisor", metavar="D", help="the armor divisor, such as 2 or inf")
    rolls = defaulted(
        str, "--rolls", "", metavar="5,6,…", help="the rolls for systems; the rest are rolled"
    )
    checks = defaulted(
        str, "--checks", "", metavar="9,12,…", help="the rolls against HT; the rest are yours"
    )
    rule = optional(
        str,
        "--rule",
        choices=("per-tenth", "per-hit"),
        help="for systems; else the ship's setting's",
    )
    seed = optional(int, "--seed", help="make the rolls repeatable")
    out = optional(Path, "-o", help="save the damaged ship here")


ROLES = (
    "freighter, liner, courier, shuttle, scout, miner, pirate, patrol, fighter, warship, carrier "
    "or station"
)


class DesignArguments(CommandArguments):
    """`shipyard design` takes the requirements that a new ship must meet."""

    json = _json()
    streamlined = switch("--streamlined", "a streamlined hull")
    air = switch("--air", "able to fly in 1G")
    no_superscience = switch("--no-superscience", "leave out superscience")
    superscience = switch("--superscience", "allow it to a preset at TL7 or TL8")
    tl = required(str, "--tl")
    sm = optional(str, "--sm", help="one size, or a range such as 6-9")
    cargo = _figure("--cargo", "tons in holds")
    hangar = _figure("--hangar", "tons of hangar space")
    berths = _figure("--berths", "people who can sleep aboard")
    seats = _figure("--seats", "passenger seats")
    accel = _figure("--accel", "acceleration in G")
    delta_v = _figure("--delta-v", "delta-V in mps")
    ftl = _figure("--ftl", "FTL rating")
    ddr = _figure("--ddr", "dDR of every section")
    weapons = _figure("--weapons", "weapon batteries")
    endurance = _figure("--endurance", "days that the power plant must last")
    budget = _figure("--budget", "the most that it may cost, such as 40M")
    setting = optional(str, "--setting")
    preset = optional(str, "--preset", metavar="ROLE", help=ROLES)
    surprise = optional(int, "--surprise", metavar="SEED", help="a named ship of the preset's role")
    drives = optional(str, "--drives", metavar="NAMES", help="the only drives allowed, with commas")
    arms = optional(str, "--arms", metavar="NAMES", help="the only weapons allowed, with commas")
    armor = optional(str, "--armor", "--armour", metavar="NAME", help="the one armor material")
    volumes = optional_list(int, "--volumes", choices=range(2, 9), metavar="N", help="supplements")
    maximise = optional(
        str, "--maximise", "--maximize", metavar="FIGURE", help="get the most of it within --budget"
    )
    voyage = optional(Path, "--voyage", help="it must fly this voyage")
    margin = optional(
        str, "--margin", metavar="PERCENT", help="fuel to spare on --voyage; 10 unless given"
    )
    name = optional(str, "--name")
    out = required(Path, "-o")
