"""This module works out a voyage's time and fuel at each pace, from fastest to thriftiest.

The work is done in the background.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject

from shipyard.base_model import words
from shipyard.form_fields import FormField, remark
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.travel.enums import Pace
from shipyard.travel.pace_comparison import PacePrice, pricing_paces
from shipyard.travel.plan import Plan

SETTLE_MS = 60  # the edit is painted first
ABOUT_PACE = (
    "A rocket trades time against fuel. Fastest spends all that it can spare, Steady about a "
    "tenth of full tanks, and Thriftiest the least. These are Shipyard's conventions"
)


class PacePrices:
    """This object works out the time and fuel of flying at each pace, from fastest to thriftiest.

    It does so in the background, and refreshes a form when the numbers are ready.
    """

    def __init__(self, parent: QObject, refresh: Callable[[], object]) -> None:
        self.task = BackgroundTask(parent)
        self._refresh = refresh
        self._asked: tuple[Plan, int | None] | None = None
        self._prices: dict[Pace, PacePrice] = {}

    def _priced(self, prices: dict[Pace, PacePrice]) -> None:
        self._prices = prices
        self._refresh()

    def field(self, plan: Plan, leg: int | None) -> FormField:
        """Return a read-only form field that compares travel time and fuel at each pace.

        A pace is how a rocket trades time against fuel, from fastest to thriftiest. The numbers are
        for one leg, or for the whole voyage if `leg` is None.
        """
        if self._asked != (plan, leg):
            self._asked = (plan, leg)
            self._prices = {}
            self.task.start(pricing_paces(plan, leg), self._priced, SETTLE_MS)
        texts = {pace: price.text(plan.voyage.currency) for pace, price in self._prices.items()}
        return remark("paces", "\n".join(f"{words(p)}: {texts.get(p, '…')}" for p in Pace))
