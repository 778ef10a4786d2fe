import re

import pytest

from shipyard.ships.catalog import base_catalog, built_in_settings, catalog_of
from shipyard.ships.catalog_doubts import DOUBTED_FIGURES, doubts_of
from shipyard.ships.catalog_purposes import built_in_purposes, purpose_of
from shipyard.ships.setting import KINDS, Setting


@pytest.mark.parametrize("kind", KINDS)
def test_every_entry_has_one_sentence_of_its_own(kind):
    assert built_in_purposes()[kind].keys() == base_catalog().entries(kind).keys()
    for catalog in (base_catalog(), *map(catalog_of, built_in_settings().values())):
        sentences = [purpose_of(entry) for entry in catalog.entries(kind).values()]
        assert len(set(sentences)) == len(sentences)
        for sentence in sentences:
            assert re.fullmatch(r"[A-Z].{20,160}\.", sentence) and ". " not in sentence


def test_a_copy_has_its_originals_purpose_until_the_gm_writes_one():
    pod = {"copy_of": "cargo_hold"}
    systems = catalog_of(Setting(system={"pod": pod, "pen": pod | {"purpose": "For cows."}})).system
    assert purpose_of(systems["pod"]) == purpose_of(systems["cargo_hold"])
    assert purpose_of(systems["pen"]) == "For cows." and not doubts_of([systems["pen"]])


@pytest.mark.parametrize("kind", KINDS)
def test_every_doubted_figure_of_the_books_has_a_name_in_words(kind):
    doubted = {key for entry in base_catalog().entries(kind).values() for key in entry.weaker}
    assert doubted <= DOUBTED_FIGURES.keys()


def test_a_house_rule_on_any_key_is_told_without_naming_the_key():
    catalog = catalog_of(Setting(weapon={"laser": {"s_acc_adds_tl": True}}))
    assert doubts_of([catalog.weapon["laser"]]) == "Laser: a house rule sets its figures."
