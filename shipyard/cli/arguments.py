"""The commands' arguments and their help."""

import argparse
import glob
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from shipyard import __version__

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


def expanded(words: Iterable[str]) -> list[Path]:
    """With `*` and `?` filled in, which the shells of Windows leave to the program."""
    paths: list[Path] = []
    for word in words:
        is_pattern = ("*" in word or "?" in word) and not os.path.lexists(word)
        # Brackets are common in names, and are no pattern on Windows.
        found = glob.glob(word.replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        paths += map(Path, sorted(found) or [word])
    return paths


def parser_of_commands() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "shipyard",
        description="Design ships and plan voyages. Without a command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"Shipyard {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *flags: str) -> Callable[..., object]:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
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
        "--recap: a campaign's last evening, on one page",
        "--play-sheet: a sheet for a pencil instead of a stat block (PDF)",
    )
    add("files", nargs="+", metavar="FILE", help="or a pattern, such as *.ship")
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
