"""Every entry in every hull, and what holds for any design."""

import pytest
from hypothesis import given, settings

from shipyard.files.read_ships import open_ship
from shipyard.reports.stat_block import stat_block
from shipyard.reports.text_output import as_text
from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import new_slot
from shipyard.ships.slot_address import addresses
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import details, headline
from tests.strategies import CATALOG, EXAMPLE_SHIPS, designs, ship

TLS = range(7, 13)


def packed(slots, tl, sm, **keys):
    """Eighteen to a hull, since a misplaced system still gives its figures."""
    for start in range(0, len(slots), 18):
        front, central, rear = ({"systems": slots[n : n + 6]} for n in range(start, start + 18, 6))
        yield Design(tl=tl, sm=sm, front=front, central=central, rear=rear, **keys)


def adds_up(figure):
    return figure is None or sum(step.amount for step in figure.steps) == figure.value


def check(design):
    stats = evaluate(design)
    assert all(map(adds_up, stats.figures.values()))
    assert stats.cost.value >= 0
    assert not [p for p in problems_of(stats) if "unknown" in p.text or "cannot have" in p.text]
    for part in stats.parts:
        assert "None" not in " ".join([headline(part), *details(part)])
    return stats


@pytest.mark.parametrize("sm", CATALOG.sizes)
def test_every_system_at_every_tl(sm):
    for tl in TLS:
        systems = [s for s in CATALOG.system.values() if sm in s.cost and s.tl <= tl]
        hulls = packed([new_slot(s, CATALOG, tl) for s in systems], tl, sm)
        parts = [part for design in hulls for part in check(design).installed.values()]
        assert [part.system for part in parts if part.exists] == systems
        assert all(part.accel_g > 0 for part in parts if part.engine)


def fittings(tl, sm):
    def exists(entry):
        return entry.tl <= tl

    systems = [s for s in CATALOG.system.values() if sm in s.cost]
    for option in filter(exists, CATALOG.option.values()):
        suited = [s for s in systems if option.suits(s)]
        yield from (Slot(system=s.id, options=[option.id]) for s in suited[:1])
        suited = [w for w in CATALOG.weapon.values() if option.suits(w)]
        weapons = [{"type": w.id, "options": [option.id]} for w in suited[-1:]]
        yield from (Slot(system="battery_major", weapons=[w]) for w in weapons)
    yield from (Slot(system="fuel_tank", fuel=f.id) for f in filter(exists, CATALOG.fuel.values()))
    rooms = {room.id: 1 for room in filter(exists, CATALOG.room.values())}
    yield Slot(system="habitat", rooms=rooms)
    weapons = [{"type": w.id} for w in filter(exists, CATALOG.weapon.values())]
    weapons += [{"type": "missile", "warhead": w} for w in CATALOG.warhead]
    yield Slot(system="battery_major", weapons=weapons)


@pytest.mark.parametrize("sm", CATALOG.sizes)
def test_every_fitting_and_feature_at_every_tl(sm):
    for tl in TLS:
        features = [f.id for f in CATALOG.feature.values() if f.tl <= tl and f.exists_at(sm)]
        first, *others = packed(list(fittings(tl, sm)), tl, sm)
        assert len(check(first.edit(features=features)).frame.features) == len(features)
        assert all(w.size > 0 for design in others for w in check(design).weapons)


def test_every_system_as_a_smaller_one():
    slots = [Slot(smaller=[new_slot(s, CATALOG, 12)]) for s in CATALOG.system.values()]
    for sm in (5, 10):
        assert sum(len(check(design).installed) for design in packed(slots, 12, sm)) == len(slots)


@pytest.mark.parametrize("path", EXAMPLE_SHIPS, ids=lambda path: path.stem)
def test_examples_are_legal(path):
    assert [p for p in problems_of(evaluate(open_ship(path))) if p.severity != "note"] == []


def test_an_empty_hull_has_twenty_empty_slots():
    slots = {p.slot for p in problems_of(evaluate(ship())) if p.slot}
    assert len(slots) == 20
    assert slots < set(addresses())


@settings(max_examples=25)
@given(designs())
def test_every_figure_is_the_sum_of_its_working(design):
    for stage in evaluate(design).stages():
        air = [stage.air.mph, stage.air.hnd, stage.air.sr] if stage.air else []
        drives = [each for drive in stage.drives for each in (drive.accel_g, drive.delta_v_mps)]
        costs = [part.cost for part in stage.parts]
        assert all(map(adds_up, [*stage.figures.values(), *air, *drives, *costs]))
    assert "Total" in as_text(stat_block(design, explain=True))
