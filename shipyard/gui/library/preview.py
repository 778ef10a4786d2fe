"""One ship at a glance: its picture, figures, weapons and systems, and where its file is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QTextBrowser, QWidget

from shipyard.drawing.portrait.painting import paint_portrait
from shipyard.drawing.style import resized
from shipyard.errors import InputError
from shipyard.files.ships import open_ship
from shipyard.gui import theme
from shipyard.gui.library.table import saved_text
from shipyard.gui.session import Session
from shipyard.gui.widgets import OneLine, column
from shipyard.reports.comparison import WEAPON_TERMS, like_weapons
from shipyard.reports.stat_block import hull_line
from shipyard.reports.stat_line import stat_line
from shipyard.reports.terms import meaning_of
from shipyard.ships.describe import Scale, room_name
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import number, signed
from shipyard.workspace.library.listing import Listing, Trouble

LONGEST_DESCRIPTION = 1200


def _muted(text: str, meaning: str = "") -> str:
    title = f' title="{escape(meaning)}"' if meaning else ""
    return f'<span class="muted"{title}>{escape(text)}</span>'


def _paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text).replace(chr(10), "<br>")}</p>' if text else ""


def _stat_table(stats: Stats, scale: Scale, across: int) -> str:
    cells = [
        f'<td align="center">{_muted(cell.label, ". ".join(meaning_of(cell.key, scale)))}<br>'
        f"<nobr><b>{escape(cell.text)}</b></nobr></td>"
        for cell in stat_line(stats, scale)
    ]
    rows = ("".join(cells[n : n + across]) for n in range(0, len(cells), across))
    body = "".join(f"<tr>{each}</tr>" for each in rows)
    return f'<table class="stats" width="100%" cellspacing="0" cellpadding="3">{body}</table>'


def _weapons(stats: Stats, scale: Scale) -> str:
    if not stats.weapons:
        return _paragraph("It carries no weapons.", "muted")
    terms = [_muted(scale.d + t if t == "Dam" else t, text) for t, text in WEAPON_TERMS.items()]
    rows = ["<b>Weapons</b>"]
    for count, each in like_weapons([stats]):
        name = escape(f"{count}× {each.name}, {'fixed' if each.fixed else 'turret'}")
        figures = scale.damage(each.damage), each.range, number(each.rof), signed(each.s_acc)
        pairs = (f"{term}&nbsp;{escape(text)}" for term, text in zip(terms, figures, strict=True))
        rows.append(f"{name}<br>&nbsp;&nbsp;&nbsp;&nbsp;{' &nbsp; '.join(pairs)}")
    body = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return f'<table cellspacing="0" cellpadding="2">{body}</table>'


def _systems(stats: Stats) -> str:
    def tally(counts: Counter[str]) -> str:
        return ", ".join(name if n == 1 else f"{n}× {name}" for name, n in counts.items())

    lines: dict[str, str] = {}
    for section in SECTIONS:
        here = (part for at, part in stats.installed.items() if at.section == section)
        lines[section.capitalize()] = tally(Counter(part.system.name for part in here)) or "Empty"
    rooms, craft = Counter[str](), Counter[str]()
    kinds = {room.name: room for part in stats.parts for room, _ in part.rooms}
    for part in stats.parts:
        rooms.update({room.name: count for room, count in part.rooms})
        for stowed in part.slot.craft:
            craft[stowed.ship.name] += stowed.count
    lines["Rooms"] = ", ".join(
        room_name(kinds[name], n)
        if kinds[name].cargo_tons
        else f"{n:,} {room_name(kinds[name], n)}"
        for name, n in rooms.items()
    )
    lines["Craft"] = tally(craft)
    lines["Features"] = ", ".join(feature.name for feature in stats.frame.features)
    rows = "".join(
        f"<tr><td><nobr>{_muted(lead)}&nbsp;</nobr></td><td>{escape(text)}</td></tr>"
        for lead, text in lines.items()
        if text
    )
    head = '<tr><td colspan="2"><b>Systems</b></td></tr>'
    return f'<table cellspacing="0" cellpadding="2">{head}{rows}</table>'


def _described(design: Design, scale: Scale, reasons: Sequence[str], across: int) -> Iterator[str]:
    stats, text = evaluate(design), design.description
    yield _paragraph(f"Found by: {' · '.join(reasons)}" if reasons else "", "found")
    yield _paragraph(text[:LONGEST_DESCRIPTION] + ("…" if text[LONGEST_DESCRIPTION:] else ""))
    for stage in stats.stages():
        if stage.stage:
            yield f"<h4>Stage {stage.stage + 1}: {escape(stage.design.name)}</h4>"
        yield from (_stat_table(stage, scale, across), _weapons(stage, scale), _systems(stage))
        yield _paragraph(hull_line(stage, scale), "muted")
    yield _paragraph(f"A variant of {design.variant_of}." if design.variant_of else "", "muted")


def _trouble(listing: Listing) -> Iterator[str]:
    if listing.trouble == Trouble.MISSING:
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


class Preview(QFrame):
    def __init__(self, session: Session, buttons: QLayout) -> None:
        super().__init__()
        self.setObjectName("preview")
        self.session = session
        self.listing: Listing | None = None
        self._reasons: Sequence[str] = ()
        self._across = 6  # figures in a row
        self.portrait, self.name = _Portrait(session), OneLine()
        self.tags, self.place = OneLine("muted"), OneLine("muted")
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
        session.preferred.connect(self.restyle)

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

    def show_ship(self, listing: Listing, reasons: Sequence[str]) -> None:
        if listing is not self.listing:
            try:
                self.portrait.design = None if listing.trouble else open_ship(listing.path)
            except InputError as error:  # since it was listed
                self.portrait.design = None
                listing = replace(listing, trouble=Trouble.DAMAGED, error=str(error))
        elif reasons == self._reasons:
            return
        self.listing, self._reasons = listing, reasons
        self._write()

    def _write(self) -> None:
        if not (listing := self.listing):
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
        parts = [*_described(self.design, self.session.scale, self._reasons, self._across)]
        if listing.is_example:
            self.place.setText("An example that comes with Shipyard. It opens as a copy.")
        else:
            self.place.setText(f"{listing.path.name}, in {listing.path.parent}")
            parts.append(_paragraph(f"Saved {saved_text(listing)} as {listing.path}", "muted"))
        self.text.setHtml("".join(parts))
