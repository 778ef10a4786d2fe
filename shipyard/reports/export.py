"""Writing documents in the format that a file's extension names."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from shipyard.errors import InputError
from shipyard.files.disk import blaming, real, write_bytes
from shipyard.files.maps import chart_of, open_map
from shipyard.files.ships import open_ship
from shipyard.maps.chart import Chart
from shipyard.maps.players import players_copy
from shipyard.reports.blocks import Paper, Report
from shipyard.reports.brief import brief
from shipyard.reports.gcs import as_gcs
from shipyard.reports.markup import as_html
from shipyard.reports.pasted import ship_text
from shipyard.reports.spreadsheet import fleet_csv, legs_csv
from shipyard.reports.stat_block import stat_block
from shipyard.reports.text import as_forum_code, as_markdown, as_text
from shipyard.reports.voyage_data import open_plan
from shipyard.ships.address import Address
from shipyard.ships.describe import DECADE, Scale
from shipyard.ships.design import Design, Slot
from shipyard.ships.edits import with_slots
from shipyard.travel.forecast import Forecast, finish, forecasting
from shipyard.travel.plan import Plan

if TYPE_CHECKING:
    from shipyard.reports.paper.pages import Source

FORMATS = {
    ".pdf": "PDF",
    ".txt": "Book-style text",
    ".md": "Markdown",
    ".bbcode": "Forum code",
    ".html": "Web page",
    ".csv": "Spreadsheet",
    ".gcs": "GCS or Foundry sheet",
    ".png": "Picture",
}


class Options(NamedTuple):
    scale: Scale = DECADE
    paper: Paper = Paper.A4
    players: bool = False
    play_sheet: bool = False


class Trip(NamedTuple):
    plan: Plan
    chart: Chart | None = None


Item = Design | Trip | Chart


def _as_shown(items: Sequence[Item], options: Options) -> Sequence[Item]:
    """Every export and print starts here, so nothing further on can give a secret away."""

    def for_players(item: Item) -> Item:
        if isinstance(item, Trip):
            return Trip(*players_copy(*item))
        return item.for_players() if isinstance(item, Chart) else _without_notes(item)

    return list(map(for_players, items)) if options.players else items


def _odds(trip: Trip, options: Options) -> Generator[None, None, Forecast | None]:
    return None if options.players else (yield from forecasting(trip.plan.journey))


def sources_of(items: Sequence[Item], options: Options) -> Generator[None, None, list["Source"]]:
    from shipyard.reports.paper.illustrated import ship_pages, voyage_pages
    from shipyard.reports.paper.play_sheet import play_sheet

    sources: list[Source] = []
    for item in _as_shown(items, options):
        if isinstance(item, Design):
            sources.append((play_sheet if options.play_sheet else ship_pages)(item, options.scale))
        elif isinstance(item, Trip):
            sources.append(voyage_pages(item.plan, (yield from _odds(item, options)), item.chart))
        else:
            raise ValueError("a map is exported as a .png picture")
        yield
    return sources


def _without_notes(design: Design) -> Design:
    upper = design.upper_stage and _without_notes(design.upper_stage)

    def in_hangar(_: Address, slot: Slot) -> Slot:
        return slot.edit(craft=[each.edit(ship=_without_notes(each.ship)) for each in slot.craft])

    return with_slots(design.edit(notes="", upper_stage=upper), in_hangar)


def exporting(items: Sequence[Item], suffix: str, options: Options) -> Generator[None, None, bytes]:
    """Raises ValueError if the format cannot hold these documents."""
    suffix = {".htm": ".html"}.get(suffix.lower(), suffix.lower())
    if suffix not in FORMATS:
        raise ValueError(f"cannot write '{suffix}' files; use {', '.join(FORMATS)}")
    if not items:
        raise ValueError("there is nothing to export")
    if options.play_sheet and suffix != ".pdf":
        raise ValueError("a play sheet is a .pdf")
    if suffix == ".pdf":
        from shipyard.reports.paper.pages import pdf_of

        return (yield from pdf_of((yield from sources_of(items, options)), options.paper))
    items = _as_shown(items, options)
    ships = [item for item in items if isinstance(item, Design)]
    trips = [item for item in items if isinstance(item, Trip)]
    if suffix == ".png":
        from shipyard.reports.paper.illustrated import map_picture

        chart = trips[0].chart if trips else items[0]
        if len(items) > 1 or not isinstance(chart, Chart):
            raise ValueError("a picture is made from one map, or one voyage that has a map")
        return map_picture(chart, trips[0].plan if trips else None)
    if suffix == ".gcs":
        if len(items) > 1 or not ships:
            raise ValueError("a .gcs sheet holds exactly one ship")
        return as_gcs(ships[0], options.scale).encode()
    if suffix == ".csv":
        if len(items) not in (len(ships), len(trips)):
            raise ValueError("a spreadsheet holds either ships or voyages")
        table = fleet_csv(ships) if ships else legs_csv([trip.plan for trip in trips])
        return table.encode("utf-8-sig", "replace")  # the mark tells Excel the encoding
    return (yield from _in_words(items, suffix, options)).encode("utf-8", "replace")


def _in_words(items: Sequence[Item], suffix: str, options: Options) -> Generator[None, None, str]:
    forms = {".txt": as_text, ".md": as_markdown, ".bbcode": as_forum_code}
    reports, texts = list[Report](), list[str]()
    for item in items:
        if isinstance(item, Chart):
            raise ValueError("a map is exported as a .png picture")
        if isinstance(item, Trip):
            reports.append(brief(item.plan, (yield from _odds(item, options))))
        elif suffix in (".txt", ".md"):
            texts.append(ship_text(item, options.scale, suffix == ".md"))
            continue
        else:
            reports.append(stat_block(item, options.scale))
        if suffix in forms:
            texts.append(forms[suffix](reports[-1]))
        yield
    return "\n\n".join(texts) if texts else as_html(reports)


def item_in(path: Path) -> Item:
    suffix = path.suffix.lower()
    if suffix == ".voyage":
        plan = open_plan(path)[0]
        return Trip(plan, chart_of(plan.voyage, path))
    return open_map(path)[0] if suffix in (".map", ".sec") else open_ship(path)


def export_files(files: Sequence[Path], out: Path, options: Options) -> None:
    if any(real(file) == real(out) for file in files):
        raise InputError(f"{out}: this is one of the files being read; choose another name")
    items = [item_in(file) for file in files]
    with blaming(out):
        write_bytes(out, finish(exporting(items, out.suffix, options)))
