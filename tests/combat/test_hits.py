"""The rulings' worked examples, and the rules that they leave out."""

import random
from fractions import Fraction

import icepool
import pytest

from shipyard.base_model import REFUSALS
from shipyard.combat.armor_and_screens import Defenses, in_action
from shipyard.combat.attack_damage_stats import Aim, attack_in, attack_of, collision
from shipyard.combat.fight import (
    Fight,
    averted,
    fighter_for,
    guns_of,
    next_round,
    with_hit,
    with_joined,
    with_miss,
)
from shipyard.combat.hit_from_typed_rolls import hit_with_typed_rolls
from shipyard.combat.hit_text import story_of, working_of
from shipyard.combat.resolve_hit import HealthCheck, HitTarget, take_hit
from shipyard.dice import Roller, resolve
from shipyard.reports.hit_odds import shots_at
from shipyard.ships.design import Design
from shipyard.ships.design_edits import harmed, with_slot
from shipyard.ships.enums import CENTRAL, FRONT, REAR, SECTIONS, DamageRule, Harm
from shipyard.ships.slot_address import Address
from tests.travel.making import EXAMPLES, example, ship

PER_HIT = DamageRule.PER_HIT
MERCHANT, BASTION = example("merchant"), example("bastion-cruiser")
STOAT, SHRIKE = example("stoat-smuggler"), example("shrike-fighter")


def hit(target, section, damage, *rolls, **keys):
    """Every roll must be asked for, and no other."""
    left = list(rolls)
    attack = attack_in(damage) if isinstance(damage, str) else damage
    result = resolve(take_hit(HitTarget(target, section, **keys), attack), lambda roll: left.pop(0))
    assert not left
    return result


def systems(result):
    return dict(result.ship.damage.systems)


def ruled(design, **tables):
    setting = {"name": "House", "tables": tables}
    return Design.model_validate(
        {**dict(design), "setting": "house.setting", "house_rules": setting}
    )


def test_the_merchant_by_tenths():
    first = hit(MERCHANT, REAR, "31(2)", 5, 6, 6, 6)
    assert (first.penetration.lost, first.dhp_left) == (29, 41)
    assert systems(first) == {"rear 5": "disabled", "rear 6": "destroyed", "rear core": "disabled"}
    second = hit(first.ship, REAR, "8(2)", 2)
    assert (second.penetration.lost, second.ship.damage.dhp_lost, len(second.strikes)) == (6, 35, 1)


def test_the_merchant_by_hits():
    first = hit(MERCHANT, REAR, "31(2)", 5, rule=PER_HIT)
    assert systems(first) == {"rear 5": "disabled"}
    assert systems(hit(first.ship, REAR, "8(2)", rule=PER_HIT)) == systems(first)
    assert "by a roll for each hit" in " ".join(working_of(first))


def test_the_bastion_cruiser():
    first = hit(BASTION, CENTRAL, "2d×100(3)", 3, 1, 1, 3, 5)
    assert (first.penetration.past_screen, first.screen_wear, first.penetration.lost) == (
        200,
        30,
        125,
    )
    wanted = {"central 1": "destroyed", "central 3": "disabled", "central 5": "disabled"}
    assert systems(first) == wanted

    def second(target, roll):
        attack = attack_in("200(3)")
        return Roller([roll], random.Random(1)).play(take_hit(HitTarget(target, CENTRAL), attack))

    assert [second(first.ship, roll).penetration.lost for roll in (1, 2, 6)] == [200, 125, 125]
    stripped = ruled(first.ship, destroyed_armor_keeps_ddr=False)
    assert {second(stripped, roll).penetration.lost for roll in range(1, 7)} == {200}


def test_the_stoat_smuggler():
    launcher = next(g.weapon for g in guns_of(fighter_for(SHRIKE)) if g.weapon.dice == "6d×4")
    result = hit(STOAT, REAR, attack_of(launcher, Aim(Fraction(2))), 20, 6, 2, 12, rule=PER_HIT)
    assert (result.penetration.damage, result.penetration.lost, result.dhp_left) == (160, 155, -85)
    assert systems(result) == {"rear 6": "destroyed", "rear 2": "disabled"}
    assert [(check.target, check.fails) for check in result.checks] == [(13, False)]
    assert in_action(result.ship).hnd.value == -3
    burst = attack_of(launcher, Aim(Fraction(2), proximity=True))
    assert Defenses(in_action(STOAT), REAR, burst).penetration(20).lost == 150


def test_the_shrike_fighter():
    result = hit(SHRIKE, FRONT, "2d×5(2)", 4, 4, 6, 9, rule=PER_HIT)
    assert result.penetration.lost == 10
    assert systems(result) == {"front 4": "destroyed", "front 6": "disabled"}
    assert [(check.target, check.fails) for check in result.checks] == [(7, True)]
    assert story_of(result, "Shrike").endswith("It will explode at the end of its next turn.")
    assert result.defenses.odds() == (Fraction(35, 36), Fraction(26, 36))


@pytest.mark.parametrize("has_players", [False, True])
def test_a_critical_failure_explodes_at_once_unless_players_are_aboard(has_players):
    result = hit(SHRIKE, FRONT, "20", 4, 6, 17, rule=PER_HIT, has_players=has_players)
    assert (result.will_explode, result.ship.damage.wrecked) == (has_players, not has_players)
    assert result.dhp_left == (10 if has_players else -200)


@pytest.mark.parametrize(
    ("target", "roll", "fails", "is_critical"),
    [(2, 4, 0, 0), (20, 17, 1, 0), (15, 17, 1, 1), (20, 18, 1, 1), (5, 15, 1, 1), (5, 14, 1, 0)],
)
def test_rolls_against_health(target, roll, fails, is_critical):
    assert (HealthCheck(target, roll).fails, HealthCheck(target, roll).is_critical) == (
        fails,
        is_critical,
    )


def test_the_hull_is_checked_once_for_each_multiple_and_at_five_nothing_is_rolled():
    first = hit(MERCHANT, CENTRAL, "215", 2, 3, 9, 9, rule=PER_HIT)
    assert [check.times for check in first.checks] == [1, 2]
    assert hit(first.ship, CENTRAL, "65", 4, 5, 14, rule=PER_HIT).ship.damage.wrecked
    assert hit(MERCHANT, CENTRAL, "420").ship.damage.wrecked


def test_a_roll_moves_on_from_a_destroyed_slot_and_then_from_a_destroyed_section():
    gutted = harmed(MERCHANT, [Address(CENTRAL, n) for n in range(2, 7)], Harm.DESTROYED)
    assert hit(gutted, CENTRAL, "7", 4).strikes[0].slot == Address(CENTRAL, 1)
    gutted = harmed(gutted, [Address(CENTRAL, 1)], Harm.DESTROYED)
    assert hit(gutted, CENTRAL, "7", 4).strikes[0].slot == Address(REAR, 4)


def test_a_spinal_battery_is_hit_whole_and_a_disabled_battery_keeps_half_its_weapons():
    def working(design):
        return [gun.working for gun in guns_of(fighter_for(design))]

    assert sorted(working(BASTION)) == [1, 10, 30]
    spinal = hit(BASTION, REAR, "31(∞)", 2)
    assert sorted(working(spinal.ship)) == [0, 10, 30] and len(systems(spinal)) == 3
    assert sorted(working(hit(BASTION, CENTRAL, "31(∞)", 2).ship)) == [1, 10, 15]


def test_ice_wears_and_corrosion_eats_the_outer_layer_first():
    icy = ship([], front=["armor_ice", "armor_steel"], sm=10)
    assert dict(hit(icy, FRONT, "12").ship.damage.worn) == {"front 1": 1}
    plated = ship([], front=["armor_steel", "armor_steel"], sm=10)
    eaten = hit(plated, FRONT, "25 cor").ship
    assert dict(eaten.damage.worn) == {"front 1": 5}
    assert in_action(eaten).ddr[0].value == in_action(plated).ddr[0].value - 5


def test_organic_armor_is_halved_against_burning():
    grown = in_action(ship([], front=["armor_organic"], sm=10))
    lost = [
        Defenses(grown, FRONT, attack_in(f"50 {t}")).penetration(0).lost for t in ("cr", "burn")
    ]
    assert lost == [50 - grown.ddr[0].value, 50 - grown.ddr[0].value // 2]


def test_a_collision_goes_by_the_lesser_ship():
    assert collision(Fraction(20), Fraction(1, 2)).damage(21) == 21 * 3 * 20 // 2


@pytest.mark.parametrize(
    ("target", "section", "damage", "dice", "stopped"),
    [
        (MERCHANT, FRONT, "3d+2", 3 @ icepool.d6 + 2, 5),
        (MERCHANT, REAR, "6dx4(2)", (6 @ icepool.d6) * 4, 2),
        (SHRIKE, FRONT, "4d(5)", 4 @ icepool.d6, 3),
        (BASTION, CENTRAL, "2dx100(3)", (2 @ icepool.d6) * 100, 175),
        (BASTION, FRONT, "6dx30", (6 @ icepool.d6) * 30, 600),
    ],
)
def test_the_odds_agree_with_icepool(target, section, damage, dice, stopped):
    stats = in_action(target)
    wanted = (dice.probability(">=", stopped + lost) for lost in (1, int(stats.dst_hp.value)))
    assert Defenses(stats, section, attack_in(damage)).odds() == tuple(wanted)


def test_the_odds_count_the_hole_in_destroyed_armor():
    holed = in_action(harmed(MERCHANT, [Address(FRONT, 1)], Harm.DESTROYED))
    lost = icepool.map(lambda dice, slot: dice - (0 if slot == 1 else 5), icepool.d6, icepool.d6)
    assert Defenses(holed, FRONT, attack_in("1d")).odds().penetrates == lost.probability(">", 0)


def test_the_odds_are_the_share_of_all_rolls_with_which_a_hit_penetrates():
    holed = harmed(MERCHANT, [Address(FRONT, 1)], Harm.DESTROYED)
    rolls = [(damage, slot) for damage in range(1, 7) for slot in range(1, 7)]
    attack = attack_in("1d")
    hits = [Roller(each).play(take_hit(HitTarget(holed, FRONT), attack)) for each in rolls]
    penetrating = sum(each.penetration.lost > 0 for each in hits)
    assert hits[0].defenses.odds().penetrates == Fraction(penetrating, 36) == Fraction(11, 36)


def test_a_check_with_no_typed_roll_is_left_to_the_gm():
    target = HitTarget(SHRIKE, FRONT, PER_HIT)
    left = hit_with_typed_rolls(target, attack_in("20"), [4, 6], [], seed=1)
    assert "Roll 3d against 7, or the" in story_of(left, "It") and not left.will_explode
    assert hit_with_typed_rolls(target, attack_in("20"), [4, 6], [9], seed=1).will_explode


def test_every_weapon_has_odds_against_every_section():
    (laser,) = shots_at(STOAT, SHRIKE, Fraction(1))
    assert (laser.damage, laser.odds[0]) == ("2d×5(2)", (Fraction(35, 36), Fraction(26, 36)))


@pytest.mark.parametrize("name", EXAMPLES)
def test_seeded_hits_only_ever_make_a_ship_worse(name):
    generator, order = random.Random(name), [None, Harm.DISABLED, Harm.DESTROYED]
    target = example(name)
    for _ in range(8):
        size = max(1, int(in_action(target).dst_hp.value) // 20)
        attack = attack_in(f"3dx{size}({generator.choice('125∞')}) {generator.choice(['cor', ''])}")
        aim = HitTarget(target, generator.choice(SECTIONS), generator.choice(list(DamageRule)))
        result = Roller([], generator).play(take_hit(aim, attack))
        before, after = target.damage, result.ship.damage
        assert after.dhp_lost >= before.dhp_lost + result.penetration.lost
        for key, harm in before.systems.items():
            assert order.index(after.systems[key]) >= order.index(harm)
        assert story_of(result, "It").startswith("It is hit") and working_of(result)
        target = result.ship


@pytest.mark.parametrize("typed", ["2d×5(2) burn", "2D6 x 5 (2) Burning", "burn, 2d*5(2)"])
def test_a_damage_is_read_as_people_write_it(typed):
    attack = attack_in(typed)
    assert (str(attack), attack.types) == ("2d×5(2)", {"burn"})


@pytest.mark.parametrize("typed", ["", "lots", "3d8", "2 3", "0d", "3dx0", "3d(", "-4", "2.5"])
def test_an_unreadable_damage_gets_an_example(typed):
    with pytest.raises(REFUSALS, match="write it as 31, 3d"):
        attack_in(typed)


@pytest.mark.parametrize("typed", ["1000000d", "1,000,000d6", "6dx" + "9" * 15])
def test_an_absurd_damage_is_refused(typed):
    with pytest.raises(REFUSALS, match="the limit is"):
        attack_in(typed)


def fight_of(*ships, **keys):
    fight = Fight(**keys)
    for each in ships:
        fight = with_joined(fight, fighter_for(each))
    return fight


def test_a_screen_wears_within_a_round_and_is_whole_in_the_next():
    fight = Roller().play(with_hit(fight_of(BASTION), 0, FRONT, attack_in("250")))
    fight = Roller().play(with_hit(fight, 0, FRONT, attack_in("290")))
    assert [record.text.split("its ")[1] for record in fight.log] == [
        "screen stops it all.",
        "armor stops it all.",
    ]
    assert (fight.fighter[0].screen_lost, next_round(fight).fighter[0].screen_lost) == (54, 0)


def test_a_ship_explodes_at_the_end_of_its_next_turn_unless_that_is_averted():
    fight = fight_of(SHRIKE, rule=PER_HIT)
    fight = next_round(Roller([4, 6, 9]).play(with_hit(fight, 0, FRONT, attack_in("20"))))
    assert not fight.fighter[0].ship.damage.wrecked
    assert next_round(fight).log[-1].text == "Shrike fighter explodes. Docked craft take 6d×20."
    assert not next_round(averted(fight, 0)).fighter[0].ship.damage.wrecked


def test_missiles_are_counted_until_none_is_left():
    fight = fight_of(SHRIKE, SHRIKE)
    assert fight.fighter[1].name == "Shrike fighter 2"

    def launcher():
        return next(gun for gun in guns_of(fight.fighter[0]) if gun.shots_left is not None)

    fight = with_miss(fight, 0, launcher(), launcher().shots_left - 1)
    with pytest.raises(REFUSALS, match="has 1 shot left"):
        with_miss(fight, 0, launcher(), 2)


@pytest.mark.parametrize(
    ("launcher", "tl", "least"),
    [
        ("missile", 8, Fraction(1, 3)),
        ("missile", 9, 1),
        ("super_missile", 11, 50),
        ("warp_missile", 11, 180_000),
    ],
)
def test_a_missile_never_strikes_under_its_least_velocity(launcher, tl, least):
    battery = {"system": "battery_major", "weapons": [{"type": launcher}]}
    (weapon,) = in_action(ship([battery, "reactor_fission"], tl=tl)).weapons
    assert attack_of(weapon, Aim()).factors == (("mps", least),)
    with pytest.raises(REFUSALS, match="mps or more"):
        attack_of(weapon, Aim(Fraction(least) / 2))


def test_antimatter_explodes_ten_times_as_hard():
    def blast(reactor):
        fight = fight_of(ship([], front=[reactor], sm=8, tl=11), rule=PER_HIT)
        fight = Roller([1, 16]).play(with_hit(fight, 0, FRONT, attack_in("7")))
        return next_round(next_round(fight)).log[-1].text

    assert blast("reactor_antimatter").endswith("explodes. Docked craft take 6d×700.")
    assert "explodes" not in blast("reactor_fusion")


def test_a_surge_needs_over_a_third_of_the_dhp_and_radiation_is_ten_rads_a_point():
    def last_line(damage, *rolls):
        return working_of(hit(MERCHANT, CENTRAL, damage, *rolls, rule=PER_HIT))[-1]

    assert last_line("24 sur", 2).startswith("Surge: ")
    assert last_line("23 sur", 2).startswith("Systems, ")
    assert last_line("6 rad").startswith("Radiation: 60 rads ")


def test_a_hit_calls_a_slot_by_its_own_name_too():
    hold = Address.read("central 2")
    named = with_slot(MERCHANT, hold, MERCHANT.slot(hold).edit(name="Wine\ncellar"))
    result = hit(named, CENTRAL, "10", 2)
    assert "Central [2] Cargo Hold “Wine cellar” is disabled." in story_of(result, "It")
    assert "“Wine cellar” disabled" in " ".join(working_of(result))
