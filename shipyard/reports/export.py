"""Writing documents in the format that a file's extension names."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from shipyard.campaign.journal import Journal, Recap, journal_of
from shipyard.campaign.problems import all_missing
from shipyard.campaign.state import CampaignState
from shipyard.errors import InputError, RefusedError
from shipyard.files.disk import blaming, real, write_bytes
from shipyard.files.maps import chart_of, open_map
from shipyard.files.packs import PACK
from shipyard.files.ships import open_setting, open_ship
from shipyard.maps.chart import Chart
from shipyard.players.campaigns import mask_of, players_journal, players_recap
from shipyard.players.maps import players_map
from shipyard.players.ships import without_notes
from shipyard.players.voyages import players_copy
from shipyard.reports.blocks import Paper, Report
from shipyard.reports.brief import brief
from shipyard.reports.gcs import as_gcs
from shipyard.reports.handout import handout
from shipyard.reports.journal import journal_report
from shipyard.reports.markup import as_html
from shipyard.reports.pasted import ship_text
from shipyard.reports.recap import recap_of, recap_report
from shipyard.reports.spreadsheet import fleet_csv, ledger_csv, legs_csv
from shipyard.reports.stat_block import stat_block
from shipyard.reports.text import as_forum_code, as_markdown, as_text
from shipyard.reports.voyage_data import open_plan
from shipyard.ships.describe import DECADE, Scale
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.stored import FileType
from shipyard.travel.forecast import Forecast, forecasting
from shipyard.travel.plan import Plan
from shipyard.work import finish
from shipyard.workspace.campaigns import lacking_from, opened_in, packed, save_as, state_in
from shipyard.workspace.workspace import Workspace

if TYPE_CHECKING:
    from PySide6.QtCore import QSizeF

    from shipyard.reports.paper.pages import Book
    from shipyard.reports.paper.strips import Strip

FORMATS = {
    ".pdf": "PDF",
    ".txt": "Book-style text",
    ".md": "Markdown",
    ".bbcode": "Forum code",
    ".html": "Web page",
    ".csv": "Spreadsheet",
    ".gcs": "GCS or Foundry sheet",
    ".png": "Picture",
    ".svg": "Vector picture",
}
MOST_COPIES = 100


class Options(NamedTuple):
    scale: Scale = DECADE
    paper: Paper = Paper.A4
    players: bool = False
    play_sheet: bool = False
    copies: int | None = None  # of each ship, on a fight sheet
    recap: bool = False  # of a campaign's last evening, in place of its journal


class Trip(NamedTuple):
    plan: Plan
    chart: Chart | None = None


class Logbook(NamedTuple):
    """What is exported of a campaign. The players' version has no state to lead back to."""

    journal: Journal
    recap: Recap
    state: CampaignState | None = None

    @classmethod
    def of(cls, state: CampaignState) -> "Logbook":
        return cls(journal_of(state), recap_of(state), state)

    def for_players(self) -> "Logbook":
        """Raises RefusedError if it has no players' version."""
        if self.state is None:
            return self
        mask = mask_of(self.state)
        return Logbook(players_journal(self.journal, mask), players_recap(self.recap, mask))


Item = Design | Trip | Chart | Logbook | Setting


def name_of(item: Item) -> str:
    if isinstance(item, Logbook):
        return item.journal.name
    return item.plan.voyage.name if isinstance(item, Trip) else item.name


def kind_of(item: Item) -> FileType:
    if isinstance(item, Logbook):
        return FileType.CAMPAIGN
    return FileType.VOYAGE if isinstance(item, Trip) else item.file_type


def _as_shown(items: Sequence[Item], options: Options) -> Generator[None, None, Sequence[Item]]:
    """Every export and print starts here, so nothing further on can give a secret away."""
    if not options.players:
        return items
    shown: list[Item] = []
    for item in items:
        if isinstance(item, Trip):
            shown.append(Trip(*players_copy(*item)))
        elif isinstance(item, Logbook):
            shown.append(item.for_players())
        elif isinstance(item, Setting):
            shown.append(item)
        else:
            shown.append(players_map(item) if isinstance(item, Chart) else without_notes(item))
        yield
    return shown


def _report_of(item: Logbook | Setting, options: Options) -> Report:
    if isinstance(item, Setting):
        return handout(item)
    return recap_report(item.recap) if options.recap else journal_report(item.journal)


def _odds(trip: Trip, options: Options) -> Generator[None, None, Forecast | None]:
    return None if options.players else (yield from forecasting(trip.plan.journey))


def book_of(items: Sequence[Item], options: Options) -> Generator[None, None, "Book"]:
    """The pages that a PDF, a printer and the preview all paint."""
    from shipyard.drawing.style import ready_to_paint
    from shipyard.reports.paper.pages import Chapter, binding, text_size

    _check(items, ".pdf", options)
    ready_to_paint()
    items = yield from _as_shown(items, options)
    size, chapters = text_size(options.paper), []
    yield
    for item in items:
        if isinstance(item, Design):
            about = f"TL{item.tl}, SM+{item.sm}"
            about += f": {', '.join(item.tags)}" if item.tags else ""
            pages = yield from _ship_pages(item, options, size)
            chapters.append(Chapter(item.name, pages, about))
        elif isinstance(item, Trip):
            from shipyard.reports.paper.brief_page import brief_pages

            pages = brief_pages(item.plan, (yield from _odds(item, options)), item.chart, size)
            chapters.append(Chapter(name_of(item), pages, "Voyage"))
        elif isinstance(item, Logbook) and options.recap:
            from shipyard.reports.paper.recap_page import recap_pages

            chapters.append(Chapter(name_of(item), recap_pages(item.recap, size), "Recap"))
        elif isinstance(item, Logbook | Setting):
            from shipyard.reports.paper.report_page import report_pages

            pages = yield from report_pages(_report_of(item, options), size)
            chapters.append(Chapter(name_of(item), pages, kind_of(item).capitalize()))
        else:
            raise RefusedError("a map is exported as a .png picture")
        yield
    ships = [item for item in items if isinstance(item, Design)]
    if len(items) == 1:
        return (yield from binding(chapters[0].title, chapters, options.paper))
    if options.play_sheet or options.copies or not ships:
        return (yield from binding("Sheets" if ships else "Voyages", chapters, options.paper))
    return (yield from binding("Fleet book", chapters, options.paper, on_cover=ships))


def _ship_pages(
    design: Design, options: Options, size: "QSizeF"
) -> Generator[None, None, list[list["Strip"]]]:
    from shipyard.reports.paper.fight_sheet import fight_pages
    from shipyard.reports.paper.play_sheet import play_pages
    from shipyard.reports.paper.stat_page import stat_pages

    yield  # the first ship has had to load these
    if options.copies:
        return fight_pages(design, options.copies, options.scale, size)
    if options.play_sheet:
        return play_pages(design, options.scale, size)
    return (yield from stat_pages(design, options.scale, size))


def _check(items: Sequence[Item], suffix: str, options: Options) -> None:
    if suffix not in FORMATS:
        raise RefusedError(f"cannot write '{suffix}' files; use {', '.join(FORMATS)}")
    if not items:
        raise RefusedError("there is nothing to export")
    if options.play_sheet and suffix != ".pdf":
        raise RefusedError("a play sheet is a .pdf")
    if options.recap and (suffix == ".csv" or not all(isinstance(i, Logbook) for i in items)):
        raise RefusedError("a recap is of a campaign, as a .pdf or in words")
    if options.copies is None:
        return
    if suffix != ".pdf" or not any(isinstance(item, Design) for item in items):
        raise RefusedError("a fight sheet is a .pdf of a ship")
    if options.play_sheet:
        raise RefusedError("choose either a play sheet or a fight sheet of several copies")
    if not 1 <= options.copies <= MOST_COPIES:
        raise RefusedError(f"a fight sheet holds from 1 to {MOST_COPIES} copies")


def _picture(items: Sequence[Item], suffix: str, scale: Scale) -> bytes:
    item = items[0]
    if len(items) == 1 and isinstance(item, Design):
        from shipyard.reports.ship_picture import portrait_svg, portrait_token

        return portrait_svg(item, scale) if suffix == ".svg" else portrait_token(item)
    if suffix == ".svg":
        raise RefusedError("an .svg picture is made from exactly one ship")
    from shipyard.reports.paper.map_art import map_picture

    chart = item.chart if isinstance(item, Trip) else item
    if len(items) > 1 or not isinstance(chart, Chart):
        raise RefusedError("a picture is made from one ship, one map, or one voyage that has a map")
    return map_picture(chart, item.plan if isinstance(item, Trip) else None)


def exporting(items: Sequence[Item], suffix: str, options: Options) -> Generator[None, None, bytes]:
    """Raises RefusedError if the format cannot hold these documents."""
    suffix = {".htm": ".html"}.get(suffix.lower(), suffix.lower())
    _check(items, suffix, options)
    if suffix == ".pdf":
        from shipyard.reports.paper.pages import pdf_of

        return (yield from pdf_of((yield from book_of(items, options))))
    items = yield from _as_shown(items, options)
    ships = [item for item in items if isinstance(item, Design)]
    trips = [item for item in items if isinstance(item, Trip)]
    if suffix in (".png", ".svg"):
        return _picture(items, suffix, options.scale)
    if suffix == ".gcs":
        if len(items) > 1 or not ships:
            raise RefusedError("a .gcs sheet holds exactly one ship")
        return as_gcs(ships[0], options.scale).encode()
    if suffix == ".csv" and len(items) == 1 and isinstance(items[0], Logbook):
        return ledger_csv(items[0].journal).encode("utf-8-sig", "replace")
    if suffix == ".csv":
        if len(items) not in (len(ships), len(trips)):
            raise RefusedError("a spreadsheet holds either ships or voyages, or one campaign")
        table = (yield from fleet_csv(ships)) if ships else legs_csv([trip.plan for trip in trips])
        return table.encode("utf-8-sig", "replace")  # the mark tells Excel the encoding
    return (yield from _in_words(items, suffix, options)).encode("utf-8", "replace")


def _in_words(items: Sequence[Item], suffix: str, options: Options) -> Generator[None, None, str]:
    forms = {".txt": as_text, ".md": as_markdown, ".bbcode": as_forum_code}
    reports, texts = list[Report](), list[str]()
    for item in items:
        if isinstance(item, Chart):
            raise RefusedError("a map is exported as a .png picture")
        if isinstance(item, Trip):
            reports.append(brief(item.plan, (yield from _odds(item, options))))
        elif isinstance(item, Logbook | Setting):
            reports.append(_report_of(item, options))
        elif suffix in (".txt", ".md"):
            texts.append(ship_text(item, options.scale, suffix == ".md"))
            yield
            continue
        else:
            reports.append(stat_block(item, options.scale))
        if suffix in forms:
            texts.append(forms[suffix](reports[-1]))
        yield
    return "\n\n".join(texts) if texts else as_html(reports)


def item_in(path: Path) -> Item:
    suffix = path.suffix.lower()
    if suffix == FileType.CAMPAIGN.suffix:
        state, notices = state_in(path)
        if all_missing(state):
            raise InputError(f"{path}: {' '.join(notices)}")
        return Logbook.of(state)
    if suffix == FileType.SETTING.suffix:
        return open_setting(path)
    if suffix == FileType.FIGHT.suffix:
        raise InputError(f"{path}: a fight is not exported; its voyage's log tells it")
    if suffix == ".voyage":
        plan = open_plan(path)[0]
        return Trip(plan, chart_of(plan.voyage, path))
    return open_map(path)[0] if suffix in (".map", ".sec") else open_ship(path)


def _write_campaign(files: Sequence[Path], out: Path, options: Options) -> None:
    """Writes it whole: as Save As does, or as a pack."""
    suffix = out.suffix.lower()
    if len(files) != 1 or FileType.of(files[0]) != FileType.CAMPAIGN:
        raise RefusedError(f"a {suffix} holds exactly one campaign")
    if options.players:
        what = "pack" if suffix == PACK else "campaign's file"
        raise RefusedError(f"a {what} holds all of the GM's secrets, and has no players' version")
    workspace = Workspace()
    workspace.shelf.load()
    campaign = opened_in(workspace, files[0])
    if all_missing(workspace.campaigns.state(campaign)):
        raise InputError(f"{files[0]}: {' '.join(workspace.notices)}")
    if suffix == PACK:
        if lacking := lacking_from(workspace, campaign):
            raise InputError(f"{files[0]}: {lacking[0]} cannot be opened, so it cannot be packed")
        write_bytes(out, packed(workspace, campaign))
    else:
        save_as(workspace, campaign, out)


def export_files(files: Sequence[Path], out: Path, options: Options) -> None:
    if any(real(file) == real(out) for file in files):
        raise InputError(f"{out}: this is one of the files being read; choose another name")
    if out.suffix.lower() in (PACK, FileType.CAMPAIGN.suffix):
        with blaming(out):
            _write_campaign(files, out, options)
        return
    items = [item_in(file) for file in files]
    with blaming(out):
        write_bytes(out, finish(exporting(items, out.suffix, options)))
