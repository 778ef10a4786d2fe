"""What a new ship, voyage or map is asked. Enter accepts the answers given last time."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QButtonGroup, QLayout, QRadioButton, QWidget

from shipyard.drawing.style import resized
from shipyard.errors import InputError
from shipyard.gui.dialog import Dialog
from shipyard.gui.inputs import Chooser, LineEdit, scrolling
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, label, row, say, unmarked
from shipyard.maps.chart import Chart
from shipyard.maps.edits import blank_map
from shipyard.ships.references import blank_ship
from shipyard.stored import FileType, Link
from shipyard.travel.fuel.parsecs import Parsecs
from shipyard.travel.fuel.table import FUEL_RULES
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import NAVIGATION_RULES
from shipyard.travel.navigation.fixed_jump import FixedJump
from shipyard.travel.voyage import new_voyage
from shipyard.workspace.documents import AnyDocument, Document

V = TypeVar("V", bound=str)
MOST_ABOUT = 240  # letters of a setting's own description


class Answer(NamedTuple, Generic[V]):
    value: V
    title: str
    about: str


GROUNDS = [
    Answer(LegKind.HYPERSPACE, "Stars", "Worlds on hexes, with jumps between them in parsecs."),
    Answer(LegKind.INTERPLANETARY, "One star system", "Planets and stations, measured in AU."),
    Answer(LegKind.LAND, "Ground", "Towns, roads and rough country, measured in kilometres."),
    Answer(LegKind.SEA, "Sea", "Ports, islands and storms, measured in kilometres."),
]


class Question(QWidget, Generic[V]):
    def __init__(self, text: str, answers: Iterable[Answer[V]], usual: str) -> None:
        super().__init__()
        heading, group = label(text), QButtonGroup(self)
        heading.setFont(resized(self.font(), 1.2, bold=True))
        self.buttons: dict[V, QRadioButton] = {}
        layout = column(heading, spacing=1)
        for answer in answers:
            radio = self.buttons[answer.value] = QRadioButton(unmarked(answer.title))
            radio.setAccessibleDescription(answer.about)
            radio.setChecked(answer.value == usual or len(self.buttons) == 1)
            group.addButton(radio)
            about = row(label(answer.about, "muted", wrap=True))
            about.setContentsMargins(self.fontMetrics().height() * 4 // 3, 0, 0, 0)
            layout.addSpacing(self.fontMetrics().height() // 2)
            layout.addWidget(radio)
            layout.addLayout(about)
        layout.addStretch()
        self.setLayout(layout)

    @property
    def value(self) -> V:
        return next(value for value, radio in self.buttons.items() if radio.isChecked())

    def take_focus(self) -> None:
        self.buttons[self.value].setFocus()


class NewDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, title: str, size: tuple[int, int]):
        super().__init__(parent, title, *size)
        self.session, self.preferences = session, session.preferences

    def offer(self, body: QLayout, verb: str, *others: QWidget) -> None:
        body.setContentsMargins(6, 6, 6, 0)
        self.arrange(body, verb, self._start, *others)
        self.go.setDefault(True)
        self.go.setProperty("role", "primary")

    def _start(self) -> None:
        try:
            self.start()
        except (InputError, ValueError) as error:
            say(self.message, str(error))
        else:
            self.accept()

    def start(self) -> None:
        raise NotImplementedError


class NewShipDialog(NewDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "New ship", (30, 13 + 3 * min(5, len(session.settings))))
        answers = [Answer("", "Core rules", "GURPS Spaceships as the book has it.")]
        for key, each in session.settings.items():
            about = " ".join(each.description.split())[:MOST_ABOUT] or "Your own house rules."
            answers.append(Answer(key, each.name[:60], about))
        usual = self.preferences.text(Preference.SETTING)
        self.setting = Question("Which setting is it built for?", answers, usual)
        later = "You can change this later, with the tech level and the size."
        self.offer(
            column((scrolling(self.setting), 1), label(later, "muted", wrap=True)), "Start the ship"
        )
        self.setting.take_focus()

    def start(self) -> None:
        self.session.add(blank_ship(self.session.settings.get(self.setting.value)), pristine=True)
        self.preferences.put(Preference.SETTING, self.setting.value)


class NewVoyageDialog(NewDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "New voyage", (46, 31))
        usual = "Delta-V for a rocket with no stardrive, and Starflight for any other."
        fuels = [Answer(rule.key, rule.title, rule.about) for rule in FUEL_RULES.values()]
        self.fuel = Question(
            "How is fuel counted?",
            [Answer("", "To suit the ship", usual), *fuels],
            self.preferences.text(Preference.FUEL_RULE),
        )
        rolls = [Answer(rule.key, rule.title, rule.about) for rule in NAVIGATION_RULES.values()]
        self.navigation = Question(
            "Does the navigator roll?",
            [Answer("", "No roll", "The ship's own speed decides how long a leg takes."), *rolls],
            self.preferences.text(Preference.NAVIGATION),
        )
        ships = [*session.on_offer(FileType.SHIP), (None, "No ship: I will type its figures")]
        self.ship = Chooser[AnyDocument | Path | None]("The ship that flies it", ships)
        maps = [(None, "No map"), *session.on_offer(FileType.MAP)]
        self.map = Chooser[AnyDocument | Path | None]("Its map", maps)
        if session.front and session.front.kind == FileType.MAP:
            self.map.show_value(session.front)
        flown, drawn = (
            row(label(text), (chooser, 1))
            for text, chooser in (("Flown by", self.ship), ("On the map", self.map))
        )
        left = column(flown, (self.fuel, 1), spacing=14)
        right = column(drawn, (self.navigation, 1), spacing=14)
        self.offer(row((left, 1), (right, 1), spacing=24), "Start the voyage")
        self.setTabOrder(self.ship, self.map)
        self.ship.setFocus()
        self.map.chosen.connect(self._offer_its_rules)
        self._offer_its_rules()

    def _offer_its_rules(self) -> None:
        chosen = self.map.value
        chart = chosen.holding(Chart) if isinstance(chosen, Document) else None
        if chart and chart.value.fixed_jumps:
            self.fuel.buttons[Parsecs.key].setChecked(True)
            self.navigation.buttons[FixedJump.key].setChecked(True)

    def _link(self, chosen: AnyDocument | Path | None, kind: FileType) -> Link:
        document = self.session.workspace.load(chosen) if isinstance(chosen, Path) else chosen
        return document.link if document else Link(kind)

    def start(self) -> None:
        """It opens under the page in front if that shows all of it, and else on its own."""
        session = self.session
        try:
            ship = self._link(self.ship.value, FileType.SHIP)
            chart = self._link(self.map.value, FileType.MAP)
        finally:
            session.catch_up()
        voyage = new_voyage().edit(
            ship=ship, map=chart, navigation=NAVIGATION_RULES.get(self.navigation.value)
        )
        voyage = voyage.edit(fuel=voyage.fuel.edit(rule=FUEL_RULES.get(self.fuel.value)))
        document = session.workspace.add(voyage, pristine=True)
        if self.map.value in (None, session.front):
            session.show_voyage(document)
        else:
            session.show(document)
        self.preferences.put(Preference.FUEL_RULE, self.fuel.value)
        self.preferences.put(Preference.NAVIGATION, self.navigation.value)


class NewMapDialog(NewDialog):
    def __init__(self, parent: QWidget, session: Session, import_map: Callable[[], object]) -> None:
        super().__init__(parent, session, "New map", (30, 20))
        self.ground = Question("What does it show?", GROUNDS, LegKind.HYPERSPACE)
        self.name = LineEdit(maxLength=1000, placeholderText=Chart().name)
        self.name.setAccessibleName("The map's name")

        def import_instead() -> None:
            self.reject()
            import_map()

        body = column(row(label("Name"), (self.name, 1)), (self.ground, 1), spacing=12)
        self.offer(body, "Start the map", button("Import one instead…", import_instead))
        self.name.setFocus()

    def start(self) -> None:
        chart = blank_map(self.ground.value)
        self.session.add(chart.edit(name=self.name.text().strip() or chart.name), pristine=True)
