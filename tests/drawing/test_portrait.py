import base64
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.portrait.scale_bar import Yardstick
from shipyard.drawing.portrait.shapes_and_pen import Tone
from shipyard.drawing.style import DARK, PAPER, png_of
from shipyard.reports.ship_image_export import portrait_svg, portrait_token
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import DECADE, DisplayUnits
from tests.fleets import random_ship
from tests.strategies import CATALOG, designs, example, ship

pytestmark = pytest.mark.usefixtures("qapp")
HULLS = {
    "merchant": "truss",
    "shrike-fighter": "winged",
    "halcyon-liner": "liner",
    "heron-launcher": "rocket",
    "lantern-station": "station",
    "bastion-cruiser": "wedge",
    "exodus-ark": "ark",
    "sandpiper-scout": "lifting_body",
}


def painted(design, margin=0, colors=PAPER, **options):
    image = QImage(400 + 2 * margin, 200 + 2 * margin, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint_portrait(painter, QRectF(margin, margin, 400, 200), design, colors, **options)
    return image


def undrawn(design):
    portrait = portrait_of(design)
    slots = (address for stage in evaluate(design).stages() for address in stage.installed)
    return [str(address) for address in slots if not portrait.shapes_of(address)]


def with_slot(design, slot):
    return design.edit(central={"systems": [slot, *design.central.systems[1:]]})


@pytest.mark.parametrize(("name", "hull"), HULLS.items())
def test_each_kind_of_ship_gets_its_own_hull(name, hull):
    assert portrait_of(example(name)).family == hull


def test_a_hull_is_no_station_while_there_is_room_for_an_engine():
    def hull(count):
        return portrait_of(ship(rear=["cargo_hold"] * count)).family

    assert (hull(5), hull(6)) == ("truss", "station")


@pytest.mark.parametrize("name", HULLS)
def test_every_system_has_a_part_on_every_hull(name):
    missing = [id for id in CATALOG.system if undrawn(with_slot(example(name), id))]
    assert missing == []


@settings(max_examples=60)
@given(designs())
def test_any_design_is_drawn_whole_and_inside_its_box(design):
    assert undrawn(design) == []
    image = painted(design, margin=20, scale=DECADE)
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        painter.fillRect(19, 19, 402, 202, QColor("black"))
    assert not any(image.constBits())


def test_thirty_ships_look_thirty_ways():
    assert len({bytes(painted(random_ship(seed)).constBits()) for seed in range(30)}) == 30


def test_a_house_ruled_system_is_drawn_by_its_figures():
    def tones(**figures):
        entry = {"copy_of": "reconfigurable", "cost": 1000, **figures}
        rules = {"format": 2, "name": "Ours", "system": {"widget": entry}}
        design = with_slot(example("merchant").edit(setting="", house_rules=rules), "widget")
        return {shape.tone for shape in portrait_of(design).shapes_of(Address.read("central 1"))}

    assert Tone.TANK in tones(fuel_tons=40)
    assert Tone.GLASS in tones(cabins=4)
    assert Tone.PANEL in tones(power_points=1, exposed=True)
    assert Tone.PLATE in tones()


@pytest.mark.parametrize("battery", ["battery_medium", "battery_secondary", "battery_tertiary"])
def test_each_weapon_fitted_shows(battery):
    def picture(count):
        slot = {"system": battery, "weapons": [{"type": "laser", "count": count}]}
        return portrait_svg(with_slot(example("bastion-cruiser"), slot), DECADE)

    mounts = CATALOG.system[battery].mounts
    assert len({picture(count) for count in range(1, mounts + 1)}) == mounts


def test_the_picture_follows_the_look_and_not_the_name_or_the_process(tmp_path):
    merchant = example("merchant")
    assert painted(merchant) == painted(merchant.edit(name="Marigold", notes="Rusty"))
    assert all(painted(merchant.edit(look=n)) != painted(merchant.edit(look=n + 1)) for n in (0, 1))
    script = (
        "import sys; from shipyard.reports.ship_image_export import *;"
        "from tests.strategies import *;"
        "sys.stdout.buffer.write(portrait_token(example('merchant')))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    other = subprocess.run([sys.executable, "-c", script], capture_output=True, env=environment)
    assert QImage.fromData(other.stdout) == QImage.fromData(portrait_token(merchant))


@pytest.mark.parametrize("colors", [PAPER, DARK])
def test_damage_and_a_lit_slot_show(colors):
    def harmed(harm):
        return example("merchant").edit(damage={"systems": {"central 2": harm}})

    pictures = [
        painted(example("merchant"), colors=colors),
        *(painted(harmed(harm), colors=colors) for harm in ("disabled", "destroyed")),
        *(
            painted(example("merchant"), colors=colors, lit=[Address.read(slot)])
            for slot in ("central 2", "central 3")
        ),
    ]
    assert len({bytes(picture.constBits()) for picture in pictures}) == len(pictures)


@pytest.mark.parametrize(
    ("name", "thing", "yards", "metres"),
    [
        ("shrike-fighter", "a person", 15, 1.8),
        ("merchant", "a bus", 50, 12),
        ("exodus-ark", "a jumbo jet", 700, 70.5),
    ],
)
def test_the_familiar_object_is_to_scale_and_clear_of_the_ship(name, thing, yards, metres):
    portrait = portrait_of(example(name))
    stick = Yardstick.beside(portrait)
    box = stick.shape.boundingRect()
    share = max(box.width(), box.height()) / portrait.length
    assert (stick.name, share) == (thing, pytest.approx(metres / (yards * 0.9144), rel=1e-3))
    assert not any(shape.path.intersects(box) for shape in portrait.shapes)


def test_the_svg_is_vectors_with_its_name_as_text():
    design = example("merchant").edit(name="<b>A & B</b>\x1b")
    root = ElementTree.fromstring(portrait_svg(design, DisplayUnits(metric=True)))
    tags = [element.tag.partition("}")[2] for element in root.iter()]
    assert tags.count("path") > 50 and "image" not in tags
    assert {"<b>A & B</b>", "a bus", "10 m"} <= {text.strip() for text in root.itertext()}


def test_the_token_is_transparent_around_the_ship():
    token = QImage.fromData(portrait_token(example("stoat-smuggler")))
    assert (token.pixelColor(5, 5).alpha(), token.pixelColor(512, 540).alpha()) == (0, 255)


def test_the_gms_own_picture_takes_its_place():
    own = QImage(40, 20, QImage.Format.Format_RGB32)
    own.fill(QColor("magenta"))
    design = example("merchant").edit(picture=base64.b64encode(png_of(own)).decode())
    assert painted(design).pixelColor(200, 100) == QColor("magenta")
    assert painted(design.edit(picture="no picture")) == painted(example("merchant"))
