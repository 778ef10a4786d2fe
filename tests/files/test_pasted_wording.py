"""These tests check what one pasted line is read as, and what the GM is told about it."""

import re
from random import Random

import pytest

from shipyard.base_model import REFUSALS
from shipyard.files.pasted.coverage import PasteOutcome
from shipyard.files.pasted.design_parser import LONGEST_POST, read_pasted
from shipyard.files.pasted.markup_removal import cleaned, without_html
from shipyard.files.toml_writing import to_plain
from shipyard.reports.paste_report_and_text import compared_figures
from shipyard.ships.slot_address import Address
from tests.files.posts import Writer, random_design, remarks
from tests.files.test_pasted import SAMPLES
from tests.strategies import CASES

HEAD = "Tern (TL11^)\nSM+9 unstreamlined\n"
AMBER = (CASES / "pasted" / "false-differs.txt").read_text("utf-8")


def read(lines, **keys):
    return read_pasted(f"{HEAD}Front\n{lines}", **keys)


def first(pasted):
    return pasted.design.slot(Address.read("front 1"))


def filled(pasted):
    return {address.key: slot.system for address, slot in pasted.design.slots() if slot.system}


@pytest.mark.parametrize(
    ("words", "slot"),
    [
        ("Armor (dDR 15)", "armor_metallic_laminate"),
        ("Nanocomp armor", "armor_nanocomposite"),
        ("Advnced metallic laminate", "armor_advanced_metallic_laminate"),
        ("Reactionless engine (2G)", "reactionless_hot"),
        ("Reactionless engine ($3M)", "reactionless_standard"),
        ("Fusion torch (1G)", {"system": "fusion_torch", "options": ["high_thrust"]}),
        ("Steel armor ($1.2M)", {"system": "armor_steel", "options": ["hardened"]}),
        ("Fusion reactor (de-rated)", {"system": "reactor_fusion", "power_points": 1}),
    ],
)
def test_a_guess_is_shown_as_one_and_figures_choose_it(words, slot):
    pasted = read(f"[1] {words}")
    assert to_plain(first(pasted)) == slot
    assert {doubt.fate for doubt in pasted.doubts} == {PasteOutcome.GUESSED}
    assert not any("The text says" in remark for remark in remarks(pasted))


@pytest.mark.parametrize(
    ("words", "held"),
    [
        ("Habitat: cabins: 4, sickbay (3 beds)", {"cabin": 4, "sickbay": 3}),
        ("Habitat (4 cabins 2 bunkrooms 1 lab)", {"cabin": 4, "bunkroom": 2, "lab": 1}),
        ("Habitat (a lab, the rest cabins)", {"lab": 1}),
        ("Habitat (6 staterooms, 25 tons cargo)", {"cabin": 6, "steerage": 5}),
        ("Medium battery (three turrets: two lasers and a graser)", {"laser": 2, "graser": 1}),
        ("Secondary battery (4/10 mounts used) with laser turrets", {"laser": 4}),
        ("Secondary battery - lasers x4, missiles x2", {"laser": 4, "missile": 2}),
        ("Tertiary battery (twenty-four X-ray laser turrets)", {"xray_laser": 24}),
    ],
)
def test_rooms_and_weapons(words, held):
    pasted = read(f"[1] {words}")
    slot = first(pasted)
    assert (dict(slot.rooms) or {w.type: w.count for w in slot.weapons}) == held
    assert pasted.doubts == []


@pytest.mark.parametrize(
    ("lines", "places"),
    [
        ("[1]-[3] Habitat", ["1", "2", "3"]),
        ("[1 & 3] Habitat", ["1", "3"]),
        ("[2 4 6] Habitat", ["2", "4", "6"]),
        ("[5-core] Habitat", ["5", "6", "core"]),
        ("[1] Habitat\n[2] ditto\n[C] Habitat", ["1", "2", "core"]),
        (
            "[1] Habitat\n\n[1] This figure leaves out the cat.\n[2] It has no hangar bay at all.",
            ["1"],
        ),
        ("Habitat, 4 cabins\nHabitat", ["1", "2"]),
        ("1 Habitat\n2 Habitat\n5 Habitat", ["1", "2", "5"]),
        ("1 Habitat\n2 Habitats\n3 Habitats", ["1", "2", "3", "4", "5", "6"]),
        ("[1] Smaller systems\n  - Habitat\n  - Habitat x2", ["1a", "1b", "1c"]),
    ],
)
def test_slots(lines, places):
    pasted = read(lines)
    assert filled(pasted) == {f"front {place}": "habitat" for place in places}
    assert pasted.doubts == []


@pytest.mark.parametrize(
    ("sentence", "features", "options"),
    [
        ("It lacks artificial gravity, but has spin gravity.", ("spin_gravity",), ()),
        ("It has no stealth, wings or spin gravity.", (), ()),
        ("Features:\n- [x] Stealth\n- [ ] Artificial gravity", ("stealth",), ()),
        ("| Stealth | ✅ |\n| Spin gravity | ❌ |\nWinged? —", ("stealth",), ()),
        ("The rear armor is hardened; the front armor is not.", (), ()),
        ("Features: spin, radiators", ("spin_gravity", "exposed_radiators"), ()),
        ("Hardened: yes", (), ("hardened",)),
        ("None of the armor is hardened.", (), ()),
        ("All armor is hardened except at the front.", (), ()),
    ],
)
def test_sentences_about_the_whole_ship(sentence, features, options):
    pasted = read(f"[1] Steel armor.\n{sentence}")
    assert (pasted.design.features, first(pasted).options) == (features, options)


@pytest.mark.parametrize(
    ("lines", "marked"),
    [
        ("[1] Cargo hold and fuel tank", "[1] Cargo hold and fuel tank"),
        ("[1] Medium battery (2 phasers)", "[1] Medium battery (2 phasers)"),
        ("[1] Fusion torch (overdriven)", "[1] Fusion torch (overdriven)"),
        ("[1] Habitat\n[7] **Habitat**.", "[7] **Habitat**."),
        ("[1] Habitat.\nThe rest is cargo.", "The rest is cargo."),
        ("Habitat\r\nGizmo\r\nHabitat", "Gizmo"),
        ("[1] Habitat.\nFeatures: cupholders", "Features: cupholders"),
        ("[1] Habitat.\nIt is fast. Bolt on a ramscoop.", "Bolt on a ramscoop."),
    ],
)
def test_what_is_not_understood_is_marked_and_kept(lines, marked):
    pasted, text = read(lines), f"{HEAD}Front\n{lines}"
    assert [text[slice(*d.span)] for d in pasted.doubts if d.fate == PasteOutcome.UNREAD] == [
        marked
    ]
    assert marked.replace("*", "") in pasted.design.notes


@pytest.mark.parametrize(
    "head",
    [
        "Hello!\nI call her the Mild Otter. She is TL10 and SM+8.",
        'A TL10 thousand-ton freighter, "Mild Otter", with room for 100 tons of mail.',
        "Evening All\n\n~~~text\n== MILD OTTER ==\nTL 10\nLoaded mass: 1000 t",
        "Good morning folks\nMild Otter\nTL10, 1 kiloton",
        "Mild Otter (TL10)\nIt carries an SM+5 boat on its SM+8 hull.",
    ],
)
def test_the_name_and_size_among_other_words(head):
    design = read_pasted(f"{head}\nFront\n[1] Habitat").design
    assert (design.name, design.tl, design.sm) == ("Mild Otter", 10, 8)


def test_a_figure_in_a_sentence_chooses_but_is_not_compared():
    pasted = read_pasted(
        f"{HEAD}Rear\n[1] Fusion torch.\nShe accelerates at 1G. Her boat costs $2M."
    )
    assert pasted.design.slot(Address.read("rear 1")).options == ("high_thrust",)
    assert pasted.stat_line == {}


def test_a_pick_settles_an_entry():
    (doubt,) = read("[1-2] Gizmos (hardened)").doubts
    pasted = read("[1-2] Gizmos (hardened)", picks={doubt.entry: "armor_steel"})
    assert filled(pasted) == {"front 1": "armor_steel", "front 2": "armor_steel"}
    assert first(pasted).options == ("hardened",)


def test_the_stat_line_chooses_between_readings():
    text = AMBER.replace("Steel armor", "Armor").replace("Standard reactionless", "Reactionless")
    text = text.replace("| 5 |", "| 7 |").replace("$25.9M", "$26.8M")
    pasted = read_pasted(text)
    assert [filled(pasted)[f"{s} 1"] for s in ("front", "central", "rear")] == [
        "armor_light_alloy"
    ] * 3
    assert [row[3] for row in compared_figures(pasted, pasted.design).rows] == [""] * 11


def test_the_stat_line_places_counted_armor_and_shapes_the_hull():
    pasted = read_pasted("TL10 SM+8\n3 x Steel armor\n1 x Habitat\n1 x Fuel tank\ndDR: 6/3/0")
    assert pasted.design.streamlined
    assert compared_figures(pasted, pasted.design).rows == [["dDR", "6/3/0", "6/3/0", ""]]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("$25.9M", "$27M", "differs"),
        ("$25.9M", "$26M", "rounded"),
        ("$25.9M", "25.9 million", ""),
        ("$25.9M", "lots", "not read"),
        (".5G/c", "1G/c", "differs"),
        (".5G/c", "0.50 G", ""),
        ("24ASV", "24", ""),
        ("502.4 t", "502,4", ""),
        ("1k", "1 000 t", ""),
        ("24ASV", "20ASV", "differs"),
        ("| 5 |", "| 5/5/6 |", "differs"),
        ("-2/5", "+2/5", "differs"),
        ("FTL-1", "—", "differs"),
    ],
)
def test_only_a_figure_that_the_rules_do_not_give_differs(old, new, verdict):
    pasted = read_pasted(AMBER.replace(old, new))
    assert "".join(row[3] for row in compared_figures(pasted, pasted.design).rows) == verdict


def test_a_post_too_long_for_the_notes_is_refused():
    with pytest.raises(REFUSALS, match="100,000 characters"):
        read(f"[1] Habitat\n{'x' * LONGEST_POST}")


@pytest.mark.parametrize("seed", range(30))
def test_every_word_is_accounted_for(seed):
    dice = Random(seed)
    layout = dice.choice(
        ["marked", "bare", "prose", "side_by_side", "one_line_each", "parts_count"]
    )
    lines = Writer(dice, random_design(dice)).post(layout).split("\n")
    for _ in range(4):
        lines.insert(dice.randrange(len(lines)), dice.choice(dice.choice(SAMPLES).split("\n")))
    lines.insert(dice.randrange(len(lines)), "Zebras graze nearby.")
    text = "\n".join(lines)
    pasted, words = read_pasted(text, 10, 9), without_html(cleaned(text))
    covered = {place for piece in pasted.pieces for place in range(*piece.span)}
    letters = (words.origins[found.start()] for found in re.finditer(r"[^\W_]", words.text))
    assert [text[place : place + 20] for place in letters if place not in covered] == []
    assert "Zebras graze nearby" in pasted.design.notes


@pytest.mark.parametrize(
    ("systems", "cores"),
    [
        (["Fusion reactor"], {"rear core": "reactor_fusion"}),
        (["Control room"], {"front core": "control_room"}),
        (
            ["Fusion reactor", "Fuel tank"],
            {"rear core": "reactor_fusion", "central core": "fuel_tank"},
        ),
        (["Control room", "Habitat"], {"front core": "control_room", "central core": "habitat"}),
    ],
)
def test_a_core_with_no_section_is_forward_for_people_and_aft_for_machinery(systems, cores):
    pasted = read_pasted(HEAD + "".join(f"[core] {system}\n" for system in systems))
    assert filled(pasted) == cores
