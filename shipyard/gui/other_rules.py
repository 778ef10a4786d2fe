"""The button with which a form shows the fields of the games that the GM is not playing."""

from collections.abc import Callable

from shipyard.fields import FormField, button_field


class OtherRules:
    def __init__(self, refresh: Callable[[], object]) -> None:
        self.are_shown, self._refresh = False, refresh

    def field(self) -> FormField:
        text = "Only this game's rules" if self.are_shown else "Other rules…"
        return button_field("others", text, self._switch)

    def _switch(self) -> None:
        self.are_shown = not self.are_shown
        self._refresh()
