"""This module has the "Other rules…" button, which reveals a form's fields for other games."""

from collections.abc import Callable

from shipyard.fields import FormField, button_field


class OtherRulesToggle:
    """This switch shows or hides a form's fields for the games that the GM is not playing."""

    def __init__(self, refresh: Callable[[], object]) -> None:
        self.are_shown = False
        self._refresh = refresh

    def field(self) -> FormField:
        text = "Only this game's rules" if self.are_shown else "Other rules…"
        return button_field("others", text, self._switch)

    def _switch(self) -> None:
        self.are_shown = not self.are_shown
        self._refresh()
