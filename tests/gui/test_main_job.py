from pypdf import PdfReader

import shipyard
from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES

SYSTEMS = [
    *["steel", "hab", "hab", "cargo", "cargo", "cargo", "control"],
    *["cargo"] * 6,
    None,  # the central core stays empty
    *["steel", "cargo", "engine r", "hangar", "hot", "stardrive", "fusion rea"],
]


def test_first_launch_shows_the_merchant_and_a_plotted_voyage(gm):
    assert gm.shown["cost"] == "$28.8M"
    assert gm.verdict.startswith("Arrives in")
    assert len(set(gm.curve)) > 5
    assert not any(document.modified for document in gm.session.workspace.open)
    least = gm.window.minimumSizeHint()
    assert least.width() <= 1366 and least.height() <= 700


def test_build_the_merchant_plan_a_voyage_save_both_and_print(gm, answers, tmp_path):
    gm.new("ship", "Stellar Winds")
    for name in SYSTEMS:
        if name:
            gm.install(name)
        else:
            gm.keys("Right", *["Up"] * 6)
    gm.fill(gm.details("Ship"), "feature:artificial_gravity")
    gm.click(gm.ship_page.header.name)
    gm.keys("Ctrl+A")
    gm.type("Merchant")
    gm.keys("Return")
    assert gm.ship_editor.design == open_ship(EXAMPLES / "merchant.ship").edit(
        description="", tags=()
    )
    assert [gm.shown[key] for key in ("move", "load", "occ", "cost", "rules")] == [
        "2G/c",
        "532.4",
        "24ASV",
        "$28.8M",
        "Legal",
    ]

    gm.new("voyage")
    gm.add_leg("Hyperspace", distance="18 coordinates")
    gm.add_leg("Air", distance="1,000km", terrain="moderate", weather="severe")
    gm.add_leg("Stop to refuel")
    assert gm.curve == [10, 7.12, 7.12, 5.12, 5.12, 10]
    gm.turn_to("Merchant (2)")
    gm.install("tank", "central 1")
    assert gm.curve == [20, 17.12, 17.12, 15.12, 15.12, 20]
    gm.keys("Ctrl+Z")
    assert gm.curve[1] == 7.12

    answers.paths = [tmp_path / name for name in ("m.ship", "run.voyage", "m.pdf")]
    gm.keys("Ctrl+S")
    gm.click(gm.exporting().go)
    assert shipyard.stats(tmp_path / "m.ship")["cost"] == 28_800_000
    assert [leg["fuel_left"] for leg in shipyard.plan(tmp_path / "run.voyage")["legs"]] == [
        7.12,
        5.12,
        10,
    ]
    assert 'ship = "m.ship"' in (tmp_path / "run.voyage").read_text()
    text = " ".join(PdfReader(tmp_path / "m.pdf").pages[0].extract_text().split())
    for expected in ("Merchant", "[2-3]", "[5!]", "[core]", "532.4", "24ASV", "$28.8M"):
        assert expected in text
