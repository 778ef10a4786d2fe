"""Writing documents in the format that a file's extension names."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from shipyard.errors import InputError
from shipyard.files.disk import blaming, real, write_bytes
from shipyard.files.maps import chart_of, open_map
from shipyard.files.ships import open_ship
from shipyard.maps.chart import Chart
from shipyard.maps.tracing import without_secrets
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
from shipyard.travel.forecast import finish, forecasting
from shipyard.travel.plan import Plan

if TYPE_CHECKING:
    from shipyard.reports.pages import Source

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

    def shown(self, options: Options) -> Plan:
        if options.players and self.chart:
            return Plan(without_secrets(self.plan.voyage, self.chart), self.plan.ship)
        return self.plan


Item = Design | Trip | Chart


def sources_of(items: Sequence[Item], options: Options) -> Generator[None, None, list["Source"]]:
    from shipyard.reports.illustrated import ship_pages, voyage_pages
    from shipyard.reports.play_sheet import play_sheet

    sources: list[Source] = []
    for item in items:
        if isinstance(item, Design):
            sources.append((play_sheet if options.play_sheet else ship_pages)(item, options.scale))
        elif isinstance(item, Trip):
            odds = yield from forecasting(item.plan.journey)
            sources.append(voyage_pages(item.shown(options), odds, item.chart, options.players))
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
    if options.players:
        items = [_without_notes(item) if isinstance(item, Design) else item for item in items]
    ships = [item for item in items if isinstance(item, Design)]
    trips = [item for item in items if isinstance(item, Trip)]
    if suffix not in FORMATS:
        raise ValueError(f"cannot write '{suffix}' files; use {', '.join(FORMATS)}")
    if not items:
        raise ValueError("there is nothing to export")
    if options.play_sheet and suffix != ".pdf":
        raise ValueError("a play sheet is a .pdf")
    if suffix == ".pdf":
        from shipyard.reports.pages import pdf_of

        return (yield from pdf_of((yield from sources_of(items, options)), options.paper))
    if suffix == ".png":
        from shipyard.reports.illustrated import map_picture

        chart = trips[0].chart if trips else items[0]
        if len(items) > 1 or not isinstance(chart, Chart):
            raise ValueError("a picture is made from one map, or one voyage that has a map")
        return map_picture(chart, trips[0].shown(options) if trips else None, options.players)
    if suffix == ".gcs":
        if len(items) > 1 or not ships:
            raise ValueError("a .gcs sheet holds exactly one ship")
        return as_gcs(ships[0], options.scale).encode()
    if suffix == ".csv":
        if len(items) not in (len(ships), len(trips)):
            raise ValueError("a spreadsheet holds either ships or voyages")
        plans = [trip.shown(options) for trip in trips]
        table = fleet_csv(ships) if ships else legs_csv(plans, options.players)
        return table.encode("utf-8-sig", "replace")  # the mark tells Excel the encoding
    return (yield from _in_words(items, suffix, options)).encode("utf-8", "replace")


def _in_words(items: Sequence[Item], suffix: str, options: Options) -> Generator[None, None, str]:
    forms = {".txt": as_text, ".md": as_markdown, ".bbcode": as_forum_code}
    reports, texts = list[Report](), list[str]()
    for item in items:
        if isinstance(item, Chart):
            raise ValueError("a map is exported as a .png picture")
        if isinstance(item, Trip):
            odds = yield from forecasting(item.plan.journey)
            reports.append(brief(item.shown(options), odds, options.players))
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
