import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of, portrait_of_stage
from shipyard.drawing.portrait.palette import Livery, brightness, palette_for
from shipyard.drawing.portrait.portrait_painter import slot_under
from shipyard.drawing.portrait.shapes_and_pen import Depth, Tone
from shipyard.drawing.style import DARK, PAPER
from shipyard.reports.ship_image_export import portrait_token
from shipyard.ships.appearance import NAMED_COLORS, HullFamily
from shipyard.ships.enums import SECTIONS
from shipyard.ships.slot_address import Address
from tests.drawing.test_portrait import painted, undrawn, with_slot
from tests.strategies import CATALOG, designs, example, ship

pytestmark = pytest.mark.usefixtures("qapp")
every_family = pytest.mark.parametrize("family", HullFamily)
GUN = {"system": "battery_major", "weapons": [{"type": "laser"}]}
FIXED = {"system": "battery_medium", "weapons": [{"type": "laser", "count": 2, "mount": "fixed"}]}


def drawn_as(design, family):
    return design.edit(appearance={"family": family})


def warship(tl, engine="fusion_torch", **keys):
    return ship(front=[GUN] * 3, central=["habitat"], rear=[engine], tl=tl, **keys)


def area_of(portrait, address):
    area = QRectF()
    for shape in portrait.shapes_of(address):
        area = area.united(shape.path.boundingRect())
    return area


@pytest.mark.parametrize(
    ("keys", "family"),
    [
        ({"tl": 9, "rear": ["robot_leg", "robot_leg", "chemical_rocket"]}, "walker"),
        ({"tl": 7, "rear": ["ether_screw"], "front": [GUN] * 3}, "ether_ship"),
        ({"tl": 6, "central": ["gasbag"]}, "ether_ship"),
        ({"tl": 4, "rear": ["ether_sail"], "central": ["cargo_hold"] * 6}, "sailing_ship"),
        ({"tl": 2, "rear": ["ether_oars"]}, "sailing_ship"),
        ({"tl": 10, "rear": ["lightsail"]}, "truss"),
        ({"tl": 12, "rear": ["reactionless_super"], "front": ["habitat"] * 4}, "saucer"),
        ({"tl": 12, "rear": ["fusion_torch"], "front": ["habitat"] * 4}, "liner"),
        ({"tl": 12, "rear": ["reactionless_super"], "central": ["cargo_hold"] * 6}, "sphere"),
    ],
)
def test_left_alone_the_tl_and_the_drive_choose(keys, family):
    assert portrait_of(ship(**keys)).family == family


def test_warships_of_each_tl_have_their_own_hull():
    families = [portrait_of(warship(tl)).family for tl in (8, 9, 10, 12)]
    assert families == ["truss", "needle", "warship", "wedge"]
    assert portrait_of(warship(12, sm=14)).family == "sphere"


@every_family
def test_a_booster_carries_its_upper_stage_in_the_chosen_family(family):
    launcher = example("heron-launcher")
    tank = Address.read("central 2")

    def size(design, address):
        return area_of(portrait_of(design), address).size().toSize()

    staged = drawn_as(launcher, family)
    assert undrawn(staged) == []
    assert (size(staged, tank) == size(launcher, tank)) == (family != "truss")
    assert (painted(staged) == painted(launcher)) == (family == "rocket")


def test_each_family_looks_different_and_differs_with_the_tl():
    pictures = {
        bytes(painted(drawn_as(warship(tl), family)).constBits())
        for family in HullFamily
        for tl in (8, 12)
    }
    assert len(pictures) == 2 * len(HullFamily)


@every_family
def test_every_system_has_a_part_in_every_family(family):
    merchant = drawn_as(example("merchant"), family)
    assert [id for id in CATALOG.system if undrawn(with_slot(merchant, id))] == []


@settings(max_examples=60)
@given(designs(), st.sampled_from(HullFamily), st.integers(0, 8))
def test_any_design_is_drawn_whole_in_any_family_from_both_sides(design, family, look):
    design = drawn_as(design, family).edit(look=look)
    assert undrawn(design) == []
    for from_above in (False, True):
        bounds = portrait_of(design, from_above).bounds
        assert 100 < bounds.height() < 3000 and 400 < bounds.width() < 6000


@every_family
@pytest.mark.parametrize(
    "system",
    [
        "cargo_hold",
        "fuel_tank",
        "habitat",
        "stardrive",
        "open_space",
        "control_room",
        "lightsail",
        "ether_sail",
        "fusion_torch",
        "solar_panel",
        "armor_steel",
        GUN,
        FIXED,
    ],
    ids=str,
)
def test_a_crowded_section_stays_between_its_neighbors(family, system):
    for crowded in SECTIONS:
        slots = {name: [system] * (6 if name == crowded else 1) for name in SECTIONS}
        portrait = portrait_of(drawn_as(ship(**slots), family))
        places = []
        for name in SECTIONS:
            middles = (
                area_of(portrait, Address(name, n + 1)).center() for n in range(len(slots[name]))
            )
            places.append([at.y() if family == "station" else at.x() for at in middles])
        assert all(max(ahead) < min(behind) for ahead, behind in pairwise(places)), crowded


@every_family
@pytest.mark.parametrize("system", ["control_room", "reactor_fusion", "cargo_hold", "fuel_tank"])
def test_a_core_is_inside_the_hull_and_can_be_clicked(family, system):
    box = QRectF(0, 0, 1004, 1004)
    for section in SECTIONS:
        design = drawn_as(ship(), family).with_keys({section: {"core": system}})
        portrait = portrait_of(design)
        core = Address.read(f"{section} core")
        area = area_of(portrait, core)
        hull = [
            each for each in portrait.shapes if (each.depth, each.tone) == (Depth.HULL, Tone.HULL)
        ]
        assert any(shape.path.contains(area) for shape in hull)
        zoom = 1000 / max(portrait.bounds.width(), portrait.bounds.height())
        pixel = box.center() + (area.center() - portrait.bounds.center()) * zoom
        assert slot_under(pixel, box, design) == core


@every_family
def test_damage_and_a_lit_slot_show_in_every_family(family):
    design = drawn_as(example("merchant"), family)
    harmed = design.edit(damage={"systems": {"central 2": "destroyed"}})
    assert painted(harmed) != painted(design) != painted(design, lit=[Address.read("central 2")])


@every_family
def test_a_token_is_the_same_on_both_sides_with_its_nose_up(family):
    look = {"family": family, "trim_color": "red"}
    design = ship(front=["open_space"], central=[GUN], rear=["fusion_torch"], appearance=look)
    token = QImage.fromData(portrait_token(design))
    points = [(x, y) for x in range(4, 512, 8) for y in range(4, 1024, 8)]
    left = {(x, y) for x, y in points if token.pixelColor(x, y).alpha()}
    right = {(x, y) for x, y in points if token.pixelColor(1023 - x, y).alpha()}
    assert token.pixelColor(2, 2).alpha() == 0 and len(left & right) > 0.6 * len(left | right)
    leaves = [y for x, y in left | right if _is_leaf(token, x, y) or _is_leaf(token, 1023 - x, y)]
    assert leaves and max(leaves) < 512


def _is_leaf(image, x, y):
    color = image.pixelColor(x, y)
    return color.green() > color.red() + 50 and color.green() > color.blue() + 50


@pytest.mark.parametrize("colors", [PAPER, DARK])
@pytest.mark.parametrize("color", [*NAMED_COLORS.values(), "#000000", "#ffffff", "#0000ff"])
def test_any_colour_leaves_the_lines_windows_and_trim_readable(colors, color):
    palette = palette_for(colors.is_dark, Livery(color, color))
    hull = brightness(palette.fills[Tone.HULL].color())
    ground = brightness(QColor(colors.base))
    ink = brightness(palette.ink)
    assert abs(hull - ink) > 0.1
    assert max(abs(hull - ground), abs(ink - ground)) > 0.25
    assert abs(hull - brightness(palette.fills[Tone.GLASS].color())) > 0.2
    assert abs(hull - brightness(palette.fills[Tone.PAINT].color())) > 0.1


def test_a_trim_of_another_hue_is_painted_as_chosen():
    palette = palette_for(False, Livery("#a06c3e", "#d9622b"))
    assert palette.fills[Tone.PAINT].color().name() == "#d9622b"


def test_a_ships_own_look_wins_over_its_factions_key_by_key():
    league = {"family": "saucer", "hull_color": "navy", "trim_color": "#FC0"}
    rules = {"name": "Ours", "factions": {"The League": league}}
    plain = example("merchant").edit(setting="ours", house_rules=rules)
    member = plain.edit(faction="the league")
    own = portrait_of(member.edit(appearance={"trim_color": "#123456"}))
    assert (own.family, own.livery) == ("saucer", (NAMED_COLORS["navy"], "#123456"))
    assert portrait_of(drawn_as(member, "needle")).livery.trim == "#ffcc00"
    assert painted(plain.edit(faction="Gone")) == painted(plain) != painted(member)


def test_drawing_a_truss_loads_no_other_family():
    script = (
        "import sys; from shipyard.drawing.portrait.portrait_painter import portrait_of;"
        "from tests.strategies import example; portrait_of(example('merchant'));"
        "print(*(name.split('.')[-1] for name in sys.modules if '.portrait.' in name))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    others = {"ark", "ether_ship", "needle_and_wedge", "sailing_ship", "saucer_and_sphere"}
    others |= {"station", "streamlined_hulls", "walker", "warship_and_liner"}
    assert "open_frame_hull" in loaded
    assert not loaded & {*others, "masts_and_sails", "fittings_from_above"}


@pytest.mark.parametrize("family", ["truss", "saucer"])
def test_every_system_can_be_drawn_from_above(family):
    merchant = drawn_as(example("merchant"), family)
    assert all(portrait_of(with_slot(merchant, id), True).shapes for id in CATALOG.system)


@pytest.mark.parametrize("family", [None, *HullFamily])
def test_an_upper_stage_looks_the_same_by_itself_as_on_its_booster(family):
    launcher = drawn_as(example("heron-launcher"), family)
    whole, alone = portrait_of(launcher), portrait_of_stage(launcher, 1)

    def parts(portrait):
        drawn = (shape for shape in portrait.shapes if not shape.is_exhaust)
        return Counter((shape.slot, shape.tone, shape.path.elementCount()) for shape in drawn)

    assert alone.livery == whole.livery and alone.yards < whole.yards
    assert parts(alone) < parts(whole)


@pytest.mark.parametrize("family", ["truss", "wedge", "winged", "saucer", "sphere", "liner"])
@pytest.mark.parametrize("system", ["external_clamp", "fusion_torch", "solar_panel"])
def test_a_token_shows_a_fitting_as_often_as_the_side_view_does(family, system):
    design = ship(central=[system], rear=["fusion_torch"])
    slot = Address.read("central 1")
    token = portrait_of(drawn_as(design, family), from_above=True)
    assert len(token.shapes_of(slot)) == len(portrait_of(design).shapes_of(slot)) > 0


@every_family
@pytest.mark.parametrize("from_above", [False, True])
def test_exposed_radiators_show_wherever_the_reactor_is(family, from_above):
    def hot_area(design):
        shapes = portrait_of(design, from_above).shapes
        boxes = [shape.path.boundingRect() for shape in shapes if shape.tone == Tone.HEAT]
        return sum(box.width() * box.height() for box in boxes)

    plain = drawn_as(example("merchant"), family).edit(tl=11)
    assert hot_area(plain.edit(features=["exposed_radiators"])) > hot_area(plain) + 5000


@pytest.mark.parametrize("family", [each for each in HullFamily if each != "ark"])
@pytest.mark.parametrize("from_above", [False, True])
def test_spin_gravity_adds_a_ring(family, from_above):
    def count(design):
        return len(portrait_of(design, from_above).shapes)

    plain = drawn_as(example("merchant"), family).edit(features=[])
    assert count(plain.edit(features=["spin_gravity"])) >= count(plain) + 8


@pytest.mark.parametrize("tl", [10, 12])
def test_neighboring_looks_differ_in_outline_and_trim_and_edits_keep_a_look(tl):
    def look_of(design):
        portrait = portrait_of(design)
        hull = next(
            each for each in portrait.shapes if (each.depth, each.tone) == (Depth.HULL, Tone.HULL)
        )
        corners = (hull.path.elementAt(n).x for n in range(hull.path.elementCount()))
        return tuple(corners), portrait.livery.trim

    outlines, trims = zip(*(look_of(warship(tl, look=n)) for n in range(7)), strict=True)
    assert len(set(outlines)) == len(set(trims)) == 7
    edited = with_slot(warship(tl), "cargo_hold").edit(name="Toll", tags=["pirate"])
    assert look_of(edited) == look_of(warship(tl))


def test_a_stealth_hull_is_dark_unless_the_gm_paints_it():
    stealthy = warship(10, features=["stealth"])
    dark, plain = (QColor(portrait_of(each).livery.hull) for each in (stealthy, warship(10)))
    assert brightness(dark) < 0.3 < brightness(plain)
    assert portrait_of(stealthy.edit(appearance={"hull_color": "#fff"})).livery.hull == "#ffffff"


def test_a_small_rocket_with_the_thrust_to_land_stands_on_legs():
    def stands(design):
        portrait = portrait_of(design)
        cabin, engine = (area_of(portrait, Address.read(at)) for at in ("front 1", "rear 1"))
        feet = [box for box in portrait.boxes if box.top() > engine.bottom()]
        return cabin.bottom() < engine.top() and len(feet) >= 2

    def craft(engine, sm=5):
        return ship(front=["passenger_seating"], central=["fuel_tank"], rear=[engine], tl=8, sm=sm)

    lander = craft("chemical_rocket")
    assert stands(lander) and stands(lander.edit(damage={"systems": {"rear 1": "destroyed"}}))
    assert not stands(craft("ion_drive")) and not stands(craft("chemical_rocket", sm=9))
    assert not stands(drawn_as(lander.edit(front={"systems": [GUN] * 3}), "truss"))
    for id in CATALOG.system:
        design = drawn_as(lander.edit(front={"systems": [id]}), "truss")
        assert undrawn(design) == [] and portrait_of(design, from_above=True).shapes
