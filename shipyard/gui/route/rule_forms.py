"""A voyage's forms show the fields of its own rules, until the GM asks for the others."""

from dataclasses import replace

from PySide6.QtCore import SignalInstance

from shipyard.fields import FormField
from shipyard.gui.forms import FormPage
from shipyard.gui.other_rules import OtherRules
from shipyard.gui.route.editor import VoyageEditor
from shipyard.travel.fuel.table import FUEL_RULES
from shipyard.travel.leg import NAVIGATION_RULES
from shipyard.travel.navigation.rule import Navigation

FUEL_CHOICES = [(None, "Starflight, as usual"), *((r, r.title) for r in FUEL_RULES.values())]
NAVIGATION_CHOICES = [(None, "No roll"), *((r, r.title) for r in NAVIGATION_RULES.values())]


class RuleForm(FormPage):
    def __init__(self, editor: VoyageEditor, *signals: SignalInstance) -> None:
        super().__init__(editor.changed, *signals)
        self.editor, self.other_rules = editor, OtherRules(self.refresh)

    @property
    def shows_all(self) -> bool:
        return self.other_rules.are_shown

    def unless_paid_for(self, field: FormField) -> FormField:
        """For a field that changes the fuel rule."""
        why = "What has been played was paid for under this rule. Change it on the next voyage"
        return replace(field, enabled=False, tip=why) if self.editor.voyage.is_paid_for else field

    @property
    def navigation_rules(self) -> list[type[Navigation]]:
        everything = list(NAVIGATION_RULES.values())
        return everything if self.shows_all else self.editor.voyage.navigation_rules
