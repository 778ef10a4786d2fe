"""Odds, warnings and costs, and other ships on the same route."""

from collections.abc import Iterator
from functools import partial

from shipyard.fields import Control, FormField, check_field, heading, remark
from shipyard.gui.forms import FormPage
from shipyard.gui.route.editor import VoyageEditor
from shipyard.reports.brief import odds_sentence, risks_of
from shipyard.reports.verdict import warnings
from shipyard.ships.design import Design
from shipyard.travel.costs import costs, food_needed
from shipyard.units import chance, counted, money, number
from shipyard.workspace.documents import Document

MOST_RISKS = 40


class OddsPage(FormPage):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor.changed, editor.worked_out, editor.session.listed)
        self.editor = editor

    def fields(self) -> Iterator[FormField]:
        editor = self.editor
        plan, odds = editor.plan, editor.odds
        waiting = "Working out the odds…" if plan.has_dice else "No dice lie ahead."
        yield remark("odds", odds_sentence(odds) if odds else waiting, Control.PLAIN)
        risks = sorted(risks_of(plan, odds), key=lambda risk: -risk[1])[:MOST_RISKS] if odds else []
        yield remark("risks", "\n".join(f"{chance(p)}  {text}" for text, p in risks))
        yield remark("warnings", "\n".join(warnings(plan)), Control.WARNING)
        total, stats = costs(plan), plan.rules[0].craft.stats
        yield heading(f"Cost: {money(total.value)}", "cost")
        yield remark(
            "costs",
            "\n".join(f"{money(step.amount)}  {step.label}" for step in total.steps[:MOST_RISKS]),
        )
        if stats and stats.occupancy.berths.value and (tons := food_needed(plan)):
            yield remark(
                "food",
                f"The food takes {counted(tons, 'ton')} of a Load of {number(stats.load.value)}.",
            )
        yield heading("Overlay on the plot")
        for document in editor.session.workspace.all(Design):
            if document.link != plan.voyage.ship:
                yield self._overlay(f"ship:{document.id}", document.title, document)
        for each in plan.rules[0].engines[:10]:
            yield self._overlay(f"engine:{each}", f"A Class {each // 5} engine", each)
        yield remark("advice", "Open another ship to lay its curve over this one.")

    def _overlay(self, key: str, text: str, overlay: Document[Design] | int) -> FormField:
        editor = self.editor
        return check_field(key, text, overlay in editor.overlays, partial(editor.overlay, overlay))
