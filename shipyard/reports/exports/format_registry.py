"""This module holds the one table of export formats.

The Export dialog, the command line and `shipyard.export` all read it. To add a format, write its
writer in `writers.py` and give it a row in `FORMATS`.
"""

from shipyard.maps.map_model import Chart
from shipyard.reports.exports import deck_writers, port_writer, writers
from shipyard.reports.exports.accepted_documents import (
    any_but_maps,
    exactly_one,
    one_campaign_in_port,
    one_or_more,
    one_voyage_with_a_map,
    several_but_no_maps,
    ships_and_any_but_maps,
)
from shipyard.reports.exports.export_format import (
    ExportFormat,
    FileExtension,
    ScaleChoice,
    SheetKind,
)
from shipyard.reports.exports.exportable_documents import ExportedCampaign, ExportedVoyage
from shipyard.reports.exports.results_with_previews import (
    BitmapPreview,
    DeckFilesPreview,
    HtmlPreview,
    PagesPreview,
    TextPreview,
    VectorPreview,
)
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting

NO_MAPS = "a map is exported by itself, as a .pdf or a .png picture"
PDF = FileExtension(".pdf", "PDF", NO_MAPS)
TXT = FileExtension(".txt", "Book-style text", NO_MAPS)
MD = FileExtension(".md", "Markdown", NO_MAPS)
BBCODE = FileExtension(".bbcode", "Forum code", NO_MAPS)
HTML = FileExtension(".html", "Web page", NO_MAPS, aliases=(".htm",))
CSV = FileExtension(
    ".csv", "Spreadsheet", "a spreadsheet holds either ships or voyages, or one campaign"
)
GCS = FileExtension(".gcs", "GCS or Foundry sheet", "a .gcs sheet holds exactly one ship")
PNG = FileExtension(
    ".png", "Picture", "a picture is made from one ship, one map, or one voyage that has a map"
)
SVG = FileExtension(
    ".svg", "Vector picture", "an .svg picture is made from exactly one ship", hint="(a ship)"
)
UVTT = FileExtension(
    ".uvtt",
    "Universal VTT",
    aliases=(".dd2vtt", ".df2vtt"),
    hint="or dd2vtt is a ship's deck for a virtual tabletop",
)

# The dialog lists the rows that accept its documents, in this order. The command line takes the
# row that also has the file's suffix and the kind of sheet that was asked for.
FORMATS = (
    ExportFormat(
        PDF,
        "Stat block",
        "The picture, tables and figures, with boxes for damage.",
        accepts=exactly_one(Design),
        writer=writers.book_of_one,
        preview=PagesPreview,
        scales=ScaleChoice.BOTH,
        takes_card=True,
        takes_decks=True,
    ),
    ExportFormat(
        PDF,
        "Fleet book",
        "A cover, the contents, and every ship's stat block.",
        accepts=several_but_no_maps,
        writer=writers.book,
        preview=PagesPreview,
        scales=ScaleChoice.BOTH,
        takes_card=True,
        takes_decks=True,
    ),
    ExportFormat(
        PDF,
        "Play sheet",
        "For a pencil: damage, shots, power, fuel and crew.",
        accepts=ships_and_any_but_maps,
        writer=writers.book,
        preview=PagesPreview,
        sheet=SheetKind.PLAY,
        scales=ScaleChoice.BOTH,
    ),
    ExportFormat(
        PDF,
        "Fight sheet",
        "Numbered copies of a ship, each with its own boxes.",
        accepts=ships_and_any_but_maps,
        writer=writers.book,
        preview=PagesPreview,
        sheet=SheetKind.FIGHT,
        scales=ScaleChoice.BOTH,
    ),
    ExportFormat(
        PDF,
        "Voyage brief",
        "The verdict and the map, then the fuel, legs and odds.",
        accepts=exactly_one(ExportedVoyage),
        writer=writers.book_of_one,
        preview=PagesPreview,
    ),
    ExportFormat(
        PDF,
        "Journal",
        "The log, day by day, and then the ledger.",
        accepts=exactly_one(ExportedCampaign),
        writer=writers.book_of_one,
        preview=PagesPreview,
    ),
    ExportFormat(
        PDF,
        "Recap",
        "The last evening on one page: the route, the log and how things stand.",
        accepts=one_or_more(ExportedCampaign),
        writer=writers.book,
        preview=PagesPreview,
        sheet=SheetKind.RECAP,
    ),
    ExportFormat(
        PDF,
        "Port sheet",
        "The port's work, its market and where to go next, on one page.",
        accepts=one_campaign_in_port,
        writer=port_writer.port_sheet,
        preview=PagesPreview,
        sheet=SheetKind.PORT,
    ),
    ExportFormat(
        PDF,
        "Handout",
        "Each house rule, beside what the book says.",
        accepts=exactly_one(Setting),
        writer=writers.book_of_one,
        preview=PagesPreview,
    ),
    ExportFormat(
        PDF,
        "Map",
        "The whole map on white paper, and then a page for each subsector of a sector.",
        accepts=exactly_one(Chart),
        writer=writers.map_book,
        preview=PagesPreview,
    ),
    ExportFormat(
        SVG,
        "Picture",
        "The ship as a drawing that stays sharp at any size.",
        accepts=exactly_one(Design),
        writer=writers.ship_drawing,
        preview=VectorPreview,
        scales=ScaleChoice.METRIC,
    ),
    ExportFormat(
        PNG,
        "Token",
        "The ship from above, nose up, on a clear background, for a virtual tabletop.",
        accepts=exactly_one(Design),
        writer=writers.ship_token,
        preview=BitmapPreview,
    ),
    ExportFormat(
        PNG,
        "Map picture",
        "The whole map as a picture.",
        accepts=exactly_one(Chart),
        writer=writers.plain_map,
        preview=BitmapPreview,
    ),
    ExportFormat(
        PNG,
        "Map picture",
        "The map, with the voyage's route on it.",
        accepts=one_voyage_with_a_map,
        writer=writers.route_map,
        preview=BitmapPreview,
    ),
    ExportFormat(
        TXT,
        "Book-style text",
        "Plain text, for a message or a note.",
        accepts=any_but_maps,
        writer=writers.plain_text,
        preview=TextPreview,
        scales=ScaleChoice.BOTH,
        also_writes_recap=True,
        takes_card=True,
    ),
    ExportFormat(
        MD,
        "Markdown",
        "For a wiki, a chat or a notebook.",
        accepts=any_but_maps,
        writer=writers.markdown_text,
        preview=TextPreview,
        scales=ScaleChoice.BOTH,
        also_writes_recap=True,
        takes_card=True,
    ),
    ExportFormat(
        BBCODE,
        "Forum code",
        "BBCode, for a forum post.",
        accepts=any_but_maps,
        writer=writers.forum_code,
        preview=TextPreview,
        scales=ScaleChoice.BOTH,
        also_writes_recap=True,
        takes_card=True,
    ),
    ExportFormat(
        HTML,
        "Web page",
        "One file that any browser opens.",
        accepts=any_but_maps,
        writer=writers.web_page,
        preview=HtmlPreview,
        scales=ScaleChoice.BOTH,
        also_writes_recap=True,
        takes_card=True,
    ),
    ExportFormat(
        CSV,
        "Spreadsheet",
        "A row of figures for each ship.",
        accepts=one_or_more(Design),
        writer=writers.ship_rows,
        preview=TextPreview,
    ),
    ExportFormat(
        CSV,
        "Spreadsheet",
        "A row for each leg.",
        accepts=one_or_more(ExportedVoyage),
        writer=writers.leg_rows,
        preview=TextPreview,
    ),
    ExportFormat(
        CSV,
        "Ledger as a spreadsheet",
        "A row for each payment, with the balance after it.",
        accepts=exactly_one(ExportedCampaign),
        writer=writers.ledger_rows,
        preview=TextPreview,
    ),
    ExportFormat(
        GCS,
        "GCS or Foundry sheet",
        "A sheet for GCS, or for Foundry VTT's GURPS system.",
        accepts=exactly_one(Design),
        writer=writers.gcs_sheet,
        preview=TextPreview,
        scales=ScaleChoice.BOTH,
    ),
    ExportFormat(
        PDF,
        "Deck plans",
        "All the decks at one scale, with a numbered key.",
        accepts=exactly_one(Design),
        writer=deck_writers.all_decks,
        preview=PagesPreview,
        sheet=SheetKind.DECK_PLANS,
    ),
    ExportFormat(
        PDF,
        "Deck for miniatures",
        "One inch to the yard, on tiles to cut out and join.",
        accepts=exactly_one(Design),
        writer=deck_writers.miniatures,
        preview=PagesPreview,
        sheet=SheetKind.DECK,
    ),
    ExportFormat(
        UVTT,
        "Deck for a tabletop",
        "Walls, doors and lights for a virtual tabletop, with a PNG beside it.",
        accepts=exactly_one(Design),
        writer=deck_writers.tabletop,
        preview=DeckFilesPreview,
        sheet=SheetKind.DECK,
    ),
    ExportFormat(
        PNG,
        "Deck picture",
        "A deck as an image, for a handout or any tabletop.",
        accepts=exactly_one(Design),
        writer=deck_writers.picture,
        preview=DeckFilesPreview,
        sheet=SheetKind.DECK,
    ),
    ExportFormat(
        SVG,
        "Deck drawing",
        "A deck on a clear background, which stays sharp at any size.",
        accepts=exactly_one(Design),
        writer=deck_writers.drawing,
        preview=DeckFilesPreview,
        sheet=SheetKind.DECK,
    ),
)
