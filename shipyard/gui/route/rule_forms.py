"""A voyage's forms show the fields of its own rules, until the GM asks for the others."""

from collections.abc import Iterator

from PySide6.QtCore import SignalInstance

from shipyard.fields import FormField, button_field
from shipyard.gui.forms import FormPage
from shipyard.gui.route.editor import VoyageEditor
from shipyard.travel.leg import NAVIGATION_RULES
from shipyard.travel.navigation.rule import Navigation

NAVIGATION_CHOICES = [(None, "No roll"), *((r, r.title) for r in NAVIGATION_RULES.values())]


class RuleForm(FormPage):
    def __init__(self, editor: VoyageEditor, *signals: SignalInstance) -> None:
        super().__init__(editor.changed, *signals)
        self.editor, self.shows_all = editor, False

    @property
    def navigation_rules(self) -> list[type[Navigation]]:
        everything = list(NAVIGATION_RULES.values())
        return everything if self.shows_all else self.editor.voyage.navigation_rules

    def other_rules(self) -> Iterator[FormField]:
        text = "Only this voyage's rules" if self.shows_all else "Other rules…"
        yield button_field("others", text, self._switch)

    def _switch(self) -> None:
        self.shows_all = not self.shows_all
        self.refresh()
