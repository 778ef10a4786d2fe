"""The selected slot's size, and the figures of a system that is the GM's own."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from shipyard.fields import Binding, FormField, button_field
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.ship.offers import can_be_enlarged, can_be_halved
from shipyard.ships import edits
from shipyard.ships.design import Slot
from shipyard.ships.kinds import Size
from shipyard.ships.one_off import OneOff
from shipyard.ships.parts import Part
from shipyard.ships.shapes import span_of

ONE_OFF_EFFECTS = {
    "power_points": "Makes Power Points",
    "power_needed": "Needs Power Points",
    "workspaces": "Workspaces",
    "hnd": "Adds to Hnd",
    "ht": "Adds to HT",
    "ddr": "Armor dDR",
    "screen_ddr": "Screen dDR",
    "accel_g": "Thrust without fuel, G",
    "ftl": "FTL rating",
    "cargo_tons": "Cargo, tons",
    "cabins": "Cabins",
}


def one_off_fields(form: Binding[Slot]) -> Iterator[FormField]:
    """Yield the fields for a system that the GM has made up: its name, cost and effects."""

    def changed(slot: Slot, change: Callable[[OneOff], OneOff]) -> Slot:
        return slot.edit(one_off=change(slot.one_off or OneOff()))

    own = Binding(form.model.one_off or OneOff(), form.does(changed), "one_off.")
    yield own.text(lambda system: system.name, "Its name", "such as Cloaking crystal")
    yield own.text(lambda system: system.cost, "Cost, $", "such as 2.5M").blank_at(0)
    yield own.text(lambda system: system.remark, "What it does", "for the stat block")
    yield from (
        own.text(attrgetter(key), text).blank_at(0) for key, text in ONE_OFF_EFFECTS.items()
    )


def size_buttons(editor: ShipEditor, part: Part | None) -> Iterator[FormField]:
    """Yield the buttons that divide the current slot, or make its system larger or not."""
    address = editor.current
    volumes = editor.session.volumes

    def resize(is_larger: bool) -> None:
        before = editor.design
        editor.replace_with(edits.enlarged(before, address, is_larger), [address], "It")

    if part and part.size == Size.LARGER:
        yield button_field("ordinary", "Make it an ordinary system", partial(resize, False))
    elif address.part is None and len(span_of(editor.design, address)) == 1:
        yield button_field("divide", "Divide into three smaller systems", editor.divide)
        if can_be_halved(part, volumes):
            halve = partial(editor.divide, Size.HALF)
            yield button_field("halve", "Divide into two half-size systems", halve)
        if part and can_be_enlarged(part, volumes):
            text = "Make it a larger system, in three slots"
            yield button_field("enlarge", text, partial(resize, True))
