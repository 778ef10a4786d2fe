import random
from fractions import Fraction

import pytest

from shipyard.base_model import REFUSALS
from shipyard.combat.attack_from_choices import RAM, TYPED, AttackChoices, NextAttack
from shipyard.combat.fight import guns_of
from shipyard.dice import Roller
from shipyard.ships.enums import REAR
from tests.combat.test_hits import MERCHANT, SHRIKE, STOAT, fight_of
from tests.travel.making import ship

LASER, LAUNCHER = "front 3/1", "front 4/1"  # the Shrike's, with 15 missiles
DUEL = fight_of(STOAT, SHRIKE)


def at_first_ship(fight, **choices):
    return NextAttack(fight, 0, REAR, AttackChoices(**choices))


def after_hit(planned):
    return Roller((), random.Random(1)).play(planned.hit())


def missiles(fight):
    return list(guns_of(fight.fighter[1]))[-1].shots_left


def test_a_hit_and_a_miss_both_spend_missiles_down_to_the_last():
    fight = at_first_ship(DUEL, weapon=LAUNCHER, fired=14).miss()
    assert missiles(fight) == 1
    assert missiles(at_first_ship(fight, weapon=LAUNCHER, fired=0).miss()) == 0
    fight = after_hit(at_first_ship(fight, weapon=LAUNCHER))
    assert missiles(fight) == 0
    with pytest.raises(REFUSALS, match="has 0 shots left"):
        at_first_ship(fight, weapon=LAUNCHER).hit()


def test_a_beam_spends_nothing_and_misses_with_one_shot():
    fight = at_first_ship(DUEL, weapon=LASER, fired=9).miss()
    assert "misses with 1 shot of" in fight.log[-1].text and not fight.fighter[1].fired


def test_half_range_is_for_beams_and_proximity_for_missiles():
    def attack(weapon, **choices):
        return at_first_ship(DUEL, weapon=weapon, **choices).attack()

    assert attack(LASER, half_range=True).damage(10) == 5
    assert attack(LASER, proximity=True).damage(10) == 10
    assert attack(LAUNCHER, proximity=True).divisor == 1
    assert attack(LAUNCHER, half_range=True).divisor == 2
    assert attack(LAUNCHER, velocity=3).damage(20) == 240


def test_a_warheads_linked_damage_spends_no_second_missile():
    weapon = {"type": "missile", "warhead": "nuclear_25kt"}
    fight = fight_of(STOAT, ship([{"system": "battery_major", "weapons": [weapon]}], sm=9))
    linked = at_first_ship(fight, linked=True)
    assert str(linked.attack()) == "3d×1,000"
    assert missiles(after_hit(linked)) == missiles(fight)
    assert missiles(after_hit(at_first_ship(fight))) == missiles(fight) - 1
    assert at_first_ship(fight, proximity=True).attack().damage(14) == 140


def test_a_collision_goes_by_the_smaller_ship_and_names_the_attacker():
    ram = at_first_ship(DUEL, weapon=RAM, velocity=Fraction(1, 10))
    assert ram.attack().damage(21) == 21 * 3 * 20 // 10
    assert after_hit(ram).log[0].text.startswith("Shrike fighter's collision: ")


def test_a_choice_that_is_not_on_offer_gives_way_to_the_first_that_is():
    three = fight_of(STOAT, SHRIKE, MERCHANT)
    stale = at_first_ship(three, attacker="Stoat smuggler", weapon="rear 1/1")
    assert (stale.attacker, stale.weapon) == (1, LASER)
    unarmed = at_first_ship(three, attacker=three.fighter[2].name, weapon=LASER)
    assert (unarmed.attacker, unarmed.weapon) == (2, TYPED)
    alone = at_first_ship(fight_of(STOAT), weapon=RAM)
    assert (alone.attacker, alone.weapon) == (None, TYPED)
