"""These dialogs start a new ship or map. Enter accepts the answers given last time."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QButtonGroup, QLayout, QRadioButton, QWidget

from shipyard.base_model import REFUSALS
from shipyard.drawing.style import resized
from shipyard.errors import InputError
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.inputs import LineEdit, scrolling
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, escape_ampersands, label, row, set_text_or_hide
from shipyard.maps.edits import blank_map
from shipyard.maps.map_model import Chart
from shipyard.ships.catalog_items_in_design import blank_ship
from shipyard.travel.enums import LegKind

V = TypeVar("V", bound=str)
MOST_ABOUT = 240  # letters of a setting's own description


class RadioAnswer(NamedTuple, Generic[V]):
    """This is one of a question's possible answers, with a line that explains it."""

    value: V
    title: str
    about: str


GROUNDS = [
    RadioAnswer(
        LegKind.HYPERSPACE, "Stars", "Worlds on hexes, with jumps between them in parsecs."
    ),
    RadioAnswer(LegKind.INTERPLANETARY, "One star system", "Planets and stations, measured in AU."),
    RadioAnswer(LegKind.LAND, "Ground", "Towns, roads and rough country, measured in kilometres."),
    RadioAnswer(LegKind.SEA, "Sea", "Ports, islands and storms, measured in kilometres."),
]


class RadioQuestion(QWidget, Generic[V]):
    """This widget asks one question, with a radio button for each answer."""

    def __init__(self, text: str, answers: Iterable[RadioAnswer[V]], usual: str) -> None:
        super().__init__()
        heading = label(text)
        group = QButtonGroup(self)
        heading.setFont(resized(self.font(), 1.2, bold=True))
        self.buttons: dict[V, QRadioButton] = {}
        self.answered = group.buttonToggled
        layout = column(heading, spacing=1)
        for answer in answers:
            radio = self.buttons[answer.value] = QRadioButton(escape_ampersands(answer.title))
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
    """This is the base of the dialogs that create a document, and shows why if that fails."""

    def __init__(self, parent: QWidget, session: Session, title: str, size: tuple[int, int]):
        width, height = size
        super().__init__(parent, title, width, height)
        self.session = session
        self.preferences = session.preferences

    def offer(self, body: QLayout, verb: str, *others: QWidget) -> None:
        body.setContentsMargins(6, 6, 6, 0)
        self.arrange(body, verb, self._start, *others)
        self.go.setDefault(True)
        self.go.setProperty("role", "primary")

    def _start(self) -> None:
        try:
            self.start()
        except (InputError, *REFUSALS) as error:
            set_text_or_hide(self.message, str(error))
        else:
            self.accept()

    def start(self) -> None:
        raise NotImplementedError


class NewShipDialog(NewDialog):
    """This dialog asks whether a new ship uses the core rules or one of the sets of house rules."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "New ship", (30, 13 + 3 * min(5, len(session.settings))))
        answers = [RadioAnswer("", "Core rules", "GURPS Spaceships as the book has it.")]
        for key, each in session.settings.items():
            about = " ".join(each.description.split())[:MOST_ABOUT] or "Your own house rules."
            answers.append(RadioAnswer(key, each.name[:60], about))
        usual = self.preferences.text(Preference.SETTING)
        self.setting = RadioQuestion("Which setting is it built for?", answers, usual)
        later = "You can change this later, with the tech level and the size."
        self.offer(
            column((scrolling(self.setting), 1), label(later, "muted", wrap=True)), "Start the ship"
        )
        self.setting.take_focus()

    def start(self) -> None:
        self.session.add(blank_ship(self.session.settings.get(self.setting.value)), pristine=True)
        self.preferences.put(Preference.SETTING, self.setting.value)


class NewMapDialog(NewDialog):
    """This dialog asks for a new map's name, and what kind of country it shows."""

    def __init__(self, parent: QWidget, session: Session, import_map: Callable[[], object]) -> None:
        super().__init__(parent, session, "New map", (30, 20))
        self.ground = RadioQuestion("What does it show?", GROUNDS, LegKind.HYPERSPACE)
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
