"""This module previews one of the library's ships: its picture, figures, systems and file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QTextBrowser, QWidget

from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import resized
from shipyard.errors import InputError
from shipyard.files.read_ships import open_ship
from shipyard.gui import theme
from shipyard.gui.library.table import saved_text
from shipyard.gui.session import Session
from shipyard.gui.widgets import OneLineLabel, column
from shipyard.reports.ship_comparison import WEAPON_TERMS, like_weapons
from shipyard.reports.stat_block import hull_line
from shipyard.reports.stat_glossary import meaning_of
from shipyard.reports.stat_line import stat_line
from shipyard.reports.variant_changes import changes_of
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS
from shipyard.ships.link_problems import link_problems
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.system_descriptions import DisplayUnits, room_name
from shipyard.units import first_few, number, signed
from shipyard.workspace.library.ship_summary import FileProblem, Listing

LONGEST_DESCRIPTION = 1200
MOST_NAMED = 8  # variants or changes


def _muted(text: str, meaning: str = "") -> str:
    title = f' title="{escape(meaning)}"' if meaning else ""
    return f'<span class="muted"{title}>{escape(text)}</span>'


def _paragraph(text: str, style: str = "") -> str:
    if not text:
        return ""
    html = escape(text).replace("\n", "<br>")
    return f'<p class="{style}">{html}</p>'


def _stat_table(stats: Stats, scale: DisplayUnits, across: int) -> str:
    cells = []
    for cell in stat_line(stats, scale):
        caption = _muted(cell.label, ". ".join(meaning_of(cell.term, scale)))
        cells.append(
            f'<td align="center">{caption}<br><nobr><b>{escape(cell.text)}</b></nobr></td>'
        )
    rows = ("".join(cells[start : start + across]) for start in range(0, len(cells), across))
    body = "".join(f"<tr>{each}</tr>" for each in rows)
    return f'<table class="stats" width="100%" cellspacing="0" cellpadding="3">{body}</table>'


def _weapons(stats: Stats, scale: DisplayUnits) -> str:
    if not stats.weapons:
        return _paragraph("It carries no weapons.", "muted")
    terms = []
    for term, meaning in WEAPON_TERMS.items():
        prefix = scale.d if term == "Dam" else ""
        terms.append(_muted(prefix + term, meaning))
    rows = ["<b>Weapons</b>"]
    for count, weapon in like_weapons([stats]):
        mount = "fixed" if weapon.fixed else "turret"
        name = escape(f"{count}× {weapon.name}, {mount}")
        figures = (
            scale.damage(weapon.damage),
            weapon.range,
            number(weapon.rof),
            signed(weapon.s_acc),
        )
        pairs = (f"{term}&nbsp;{escape(text)}" for term, text in zip(terms, figures, strict=True))
        rows.append(f"{name}<br>&nbsp;&nbsp;&nbsp;&nbsp;{' &nbsp; '.join(pairs)}")
    body = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return f'<table cellspacing="0" cellpadding="2">{body}</table>'


def _tally(counts: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{count}× {name}" for name, count in counts.items())


def _rooms(stats: Stats) -> str:
    kinds = {}
    counts = Counter[str]()
    for part in stats.parts:
        kinds.update({room.name: room for room, _ in part.rooms})
        counts.update({room.name: count for room, count in part.rooms})
    phrases = []
    for name, count in counts.items():
        phrase = room_name(kinds[name], count)
        if not kinds[name].cargo_tons:  # cargo space is named, but not counted
            phrase = f"{count:,} {phrase}"
        phrases.append(phrase)
    return ", ".join(phrases)


def _craft(stats: Stats) -> str:
    counts = Counter[str]()
    for part in stats.parts:
        for stowed in part.slot.craft:
            counts[stowed.ship.name] += stowed.count
    return _tally(counts)


def _systems(stats: Stats) -> str:
    lines: dict[str, str] = {}
    for section in SECTIONS:
        here = (part for address, part in stats.installed.items() if address.section == section)
        lines[section.capitalize()] = _tally(Counter(part.system.name for part in here)) or "Empty"
    lines["Rooms"] = _rooms(stats)
    lines["Craft"] = _craft(stats)
    lines["Features"] = ", ".join(feature.name for feature in stats.frame.features)
    rows = "".join(
        f"<tr><td><nobr>{_muted(lead)}&nbsp;</nobr></td><td>{escape(text)}</td></tr>"
        for lead, text in lines.items()
        if text
    )
    head = '<tr><td colspan="2"><b>Systems</b></td></tr>'
    return f'<table cellspacing="0" cellpadding="2">{head}{rows}</table>'


def _described(
    design: Design,
    scale: DisplayUnits,
    reasons: Sequence[str],
    variants: Sequence[str],
    across: int,
) -> Iterator[str]:
    """Yield the HTML that describes a ship, after the reasons for which a search found it."""
    if reasons:
        yield _paragraph(f"Found by: {' · '.join(reasons)}", "found")
    description = design.description
    if len(description) > LONGEST_DESCRIPTION:
        description = description[:LONGEST_DESCRIPTION] + "…"
    yield _paragraph(description)
    for stage in evaluate(design).stages():
        if stage.stage:
            yield f"<h4>Stage {stage.stage + 1}: {escape(stage.design.name)}</h4>"
        yield _stat_table(stage, scale, across)
        if not stage.stage:
            yield from _family(design, variants)
        yield _weapons(stage, scale)
        yield _systems(stage)
        yield _paragraph(hull_line(stage, scale), "muted")


def _family(design: Design, variants: Sequence[str]) -> Iterator[str]:
    """Yield the HTML that names a ship's class, its changes to that, and its own variants."""
    if design.based_on:
        changes = [each.text for each in changes_of(design)]
        listed = "".join(f"\n• {text}" for text in changes[:MOST_NAMED])
        if len(changes) > MOST_NAMED:
            listed += f"\n• {len(changes) - MOST_NAMED} more"
        yield _paragraph(f"A variant of {design.variant_of}.{listed}")
    elif design.variant_of:
        yield _paragraph(
            f"It was copied from {design.variant_of}, and does not follow it.", "muted"
        )
    if variants:
        yield _paragraph(f"Its variants: {first_few(variants, MOST_NAMED)}.")
    for problem in link_problems(design):
        yield _paragraph(problem, "error")


def _trouble(listing: Listing) -> Iterator[str]:
    """Yield the HTML that says why a listed ship's file is missing or cannot be read."""
    if listing.trouble == FileProblem.MISSING:
        yield _paragraph(f"The file is missing ({listing.error.lower()}).", "error")
        yield _paragraph(
            "It may have been moved or renamed, or be on a drive that is not plugged in. "
            "If it comes back, so does the ship."
        )
    else:
        yield _paragraph(
            f"The file cannot be read.\n{listing.error[:1].upper()}{listing.error[1:]}", "error"
        )
        yield _paragraph("As soon as the file can be read, the ship shows here again.")
    yield _paragraph(str(listing.path), "muted")
    yield _paragraph("Forget takes it off this list, and deletes nothing.", "muted")


class _Portrait(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.design: Design | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.design:
            with QPainter(self) as painter:
                box = QRectF(self.rect()).adjusted(4, 4, -4, -4)
                paint_portrait(painter, box, self.design, theme.colors(), self.session.scale)


class ShipPreview(QFrame):
    """This pane describes the ship selected in the library, above buttons that act on it."""

    def __init__(self, session: Session, buttons: QLayout) -> None:
        super().__init__()
        self.setObjectName("preview")
        self.session = session
        self.listing: Listing | None = None
        self._reasons: Sequence[str] = ()
        self._variants: list[str] = []
        self._across = 6  # figures in a row
        self.portrait = _Portrait(session)
        self.name = OneLineLabel()
        self.tags = OneLineLabel("muted")
        self.place = OneLineLabel("muted")
        self.name.setFont(resized(self.font(), 1.5, bold=True))
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("About the ship")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.document().setDocumentMargin(0)
        self.text.setViewportMargins(0, 0, 6, 0)
        title = column(self.name, self.tags, spacing=0)
        self.setLayout(
            column(title, self.portrait, (self.text, 1), self.place, buttons, margin=10, spacing=6)
        )
        self.restyle()
        session.preferences_changed.connect(self.restyle)

    @property
    def design(self) -> Design | None:
        return self.portrait.design

    def restyle(self) -> None:
        colors = theme.colors()
        self.setStyleSheet(
            f"QFrame#preview {{ background: {colors.base}; border: 1px solid {colors.line};"
            " border-radius: 6px }"
        )
        self.text.document().setDefaultStyleSheet(
            f".muted {{ color: {colors.muted} }} .found {{ color: {colors.accent} }}"
            f".error {{ color: {colors.error} }} .stats {{ background-color: {colors.card} }}"
            "p { margin-top: 0; margin-bottom: 6px } table { margin-top: 4px; margin-bottom: 4px }"
        )
        self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.portrait.setFixedHeight(round(min(self.width() * 0.5, self.height() * 0.26)))
        across = 6 if self.width() >= self.fontMetrics().height() * 27 else 4
        if across != self._across:
            self._across = across
            self._write()

    def show_ship(
        self, listing: Listing, reasons: Sequence[str], variants: Sequence[Listing]
    ) -> None:
        """Read and describe a listed ship, with the reasons for which a search found it."""
        names = [each.name for each in variants]
        if listing is self.listing and (reasons, names) == (self._reasons, self._variants):
            return
        if listing is not self.listing:
            self.portrait.design = None
            if not listing.trouble:
                try:
                    self.portrait.design = open_ship(listing.path)
                except InputError as error:  # it has been spoiled since it was listed
                    listing = replace(listing, trouble=FileProblem.DAMAGED, error=str(error))
        self.listing = listing
        self._reasons = reasons
        self._variants = names
        self._write()

    def _write(self) -> None:
        listing = self.listing
        if listing is None:
            return
        self.name.setText(" ".join(listing.name.split()))
        self.tags.setText(" · ".join(listing.tags))
        self.portrait.setVisible(bool(self.design))
        self.portrait.setAccessibleName(f"A picture of {listing.name}")
        self.portrait.update()
        self.place.setVisible(bool(self.design))
        if not self.design:
            self.text.setHtml("".join(_trouble(listing)))
            return
        scale = self.session.scale
        parts = [*_described(self.design, scale, self._reasons, self._variants, self._across)]
        if listing.is_example:
            self.place.setText("An example that comes with Shipyard. It opens as a copy.")
        else:
            self.place.setText(f"{listing.path.name}, in {listing.path.parent}")
            parts.append(_paragraph(f"Saved {saved_text(listing)} as {listing.path}", "muted"))
        self.text.setHtml("".join(parts))
