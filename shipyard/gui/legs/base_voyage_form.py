"""This module has the base class of a voyage's forms, which hide unused rules' fields."""

from dataclasses import replace

from PySide6.QtCore import SignalInstance

from shipyard.form_fields import FormField
from shipyard.gui.form_widgets import FormPanel, OtherRulesToggle
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.travel.fuel.registry import FUEL_RULES
from shipyard.travel.leg import NAVIGATION_RULES
from shipyard.travel.navigation.rule import NavigationRule

FUEL_CHOICES = [(None, "Starflight, as usual"), *((r, r.title) for r in FUEL_RULES.values())]
NAVIGATION_CHOICES = [(None, "No roll"), *((r, r.title) for r in NAVIGATION_RULES.values())]


class RuleForm(FormPanel):
    """This is the base of a voyage's forms, which hide the fields for rules that are not in use."""

    def __init__(self, editor: VoyageEditor, *signals: SignalInstance) -> None:
        super().__init__(editor.changed, *signals)
        self.editor = editor
        self.other_rules = OtherRulesToggle(self.refresh)

    @property
    def shows_all(self) -> bool:
        return self.other_rules.are_shown

    def unless_paid_for(self, field: FormField) -> FormField:
        """Return a field for a voyage's fuel rule, disabled if it is too late to change the rule.

        It is too late once the voyage is over, or has had a refuelling or a fuel event in play,
        since another rule would rewrite what was paid.
        """
        if not self.editor.voyage.is_paid_for:
            return field
        why = "What has been played was paid for under this rule. Change it on the next voyage"
        return replace(field, enabled=False, tip=why)

    @property
    def navigation_rules(self) -> list[type[NavigationRule]]:
        if self.shows_all:
            return list(NAVIGATION_RULES.values())
        return self.editor.voyage.navigation_rules
