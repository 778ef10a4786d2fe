"""A variant always equals the same ship written out in full, whatever is done to the family.

The test keeps its own account of each ship: a plain table of what the GM has set on it.
"""

import random

import pytest

import shipyard
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.ships import variants
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.design import Design, Slot, StowedCraft
from shipyard.ships.design_edits import with_slot
from shipyard.ships.link_problems import link_problems
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from tests.ships.test_variants import frontier
from tests.workspace.desk import Desk

PLACES = [Address.read(each) for each in ("front 1", "front 2", "central core", "rear 6")]
FEATURES = ["stealth", "winged"]
CHOICES = {
    **dict.fromkeys(PLACES, ("", "cargo_hold", "habitat", "hangar_bay")),
    **dict.fromkeys(FEATURES, (False, True)),
    "tl": (9, 10, 11),
    "sm": (7, 8, 9),
    "streamlined": (False, True),
    "description": ("", "A trader."),
}
CLASS_OF = {"base": None, "child": "base", "sibling": "base", "grandchild": "child", "gig": None}
BLANK = {key: choices[0] for key, choices in CHOICES.items()}


def with_value(design, key, value, craft):
    if key in PLACES:
        stowed = (craft,) if value == "hangar_bay" else ()
        return with_slot(design, key, Slot(system=value, craft=stowed))
    if key in FEATURES:
        others = [each for each in design.features if each != key]
        return design.edit(features=[*others, key] if value else others)
    return design.with_keys({key: value})


def comparable(design):
    plain = design.standalone().edit(variant_of="", features=sorted(design.features))
    return plain.edit(house_rules=None), evaluate(design).cost.value


class Family:
    def __init__(self, folder, dice):
        self.folder, self.dice, self.desk = folder, dice, Desk(folder)
        self.setting = dice.choice([None, frontier(100, 7)])
        self.on_disk = {name: {} if base else BLANK for name, base in CLASS_OF.items()}
        self.history = {}  # of each open ship: its tables up to now, and those undone
        if self.setting:
            self.desk.workspace.settings_store.save(self.setting)
        for name, base in CLASS_OF.items():
            text = f'format = 3\nname = "{name}"\nbased_on = "{base}.ship"'
            self.path(name).write_text(text, "utf-8")
            if not base:
                save(self.in_full(name, self.on_disk), self.path(name))

    def path(self, name):
        return self.folder / f"{name}.ship"

    @property
    def now(self):
        return self.on_disk | {name: done[-1] for name, (done, _) in self.history.items()}

    def table(self, name, tables):
        return (self.table(CLASS_OF[name], tables) if CLASS_OF[name] else {}) | tables[name]

    def in_full(self, name, tables):
        design = Design(name=name, tl=9, sm=7)
        craft = None if name == "gig" else StowedCraft(ship=self.in_full("gig", tables))
        for key, value in self.table(name, tables).items():
            design = with_value(design, key, value, craft)
        return design if name == "gig" else in_setting(design, self.setting)

    def document(self, name):
        self.history.setdefault(name, ([self.on_disk[name]], []))
        return self.desk.workspace.load(self.path(name))

    def record(self, name, table):
        done, undone = self.history[name]
        done.append(table)
        undone.clear()

    def edit(self, name):
        document = self.document(name)
        key = "sm" if name == "gig" else self.dice.choice(list(CHOICES))
        value = self.dice.choice(CHOICES[key])
        if value == self.table(name, self.now)[key]:
            return
        gig = self.desk.workspace.load_to_follow(self.path("gig"))
        craft = StowedCraft(ship=gig.value, follows=gig.link)
        own = self.now[name] | {key: value}
        base = CLASS_OF[name]
        if base and value == self.table(base, self.now)[key]:
            del own[key]  # what the GM sets back to the class's is no longer a change
        self.desk.history.edit(document, with_value(document.value, key, value, craft), "Edit")
        self.record(name, own)

    def put_back(self, name, key=None):
        document = self.document(name)
        own = self.now[name]
        if not (CLASS_OF[name] and own):
            return
        key = key or self.dice.choice(list(own))
        kind = "slots" if key in PLACES else "features" if key in FEATURES else "keys"
        back = variants.put_back(document.value, variants.Differences(**{kind: frozenset([key])}))
        self.desk.history.edit(document, back, "Put back")
        self.record(name, {each: value for each, value in own.items() if each != key})

    def undo(self, name):
        self.desk.history.undo(self.document(name))
        done, undone = self.history[name]
        if len(done) > 1:
            undone.append(done.pop())

    def redo(self, name):
        self.desk.history.redo(self.document(name))
        done, undone = self.history[name]
        if undone:
            done.append(undone.pop())

    def save(self, name):
        self.desk.workspace.save(self.document(name), self.path(name))
        self.on_disk[name] = self.now[name]

    def close(self, name):
        self.desk.workspace.close(self.document(name))
        del self.history[name]

    def check(self):
        for name in self.history:
            value = self.document(name).value
            assert comparable(value) == comparable(self.in_full(name, self.now))
            assert not list(link_problems(value))

    def check_files(self):
        for name in CLASS_OF:
            full = self.in_full(name, self.on_disk)
            assert comparable(open_ship(self.path(name))) == comparable(full)
        save(self.in_full("grandchild", self.on_disk), self.path("full"))
        assert shipyard.stats(self.path("grandchild")) == shipyard.stats(self.path("full"))


@pytest.mark.parametrize("seed", range(8))
def test_a_variant_always_equals_the_same_ship_written_out_in_full(seed, tmp_path, home):
    home.mkdir()
    dice = random.Random(seed)
    family = Family(tmp_path, dice)
    acts = [family.put_back, family.undo, family.undo, family.redo, family.save, family.close]
    for _ in range(50):
        act = dice.choice([*acts, *[family.edit] * 8, family.save])
        act(dice.choice(list(CLASS_OF)))
        family.check()
        if act == family.save:
            family.check_files()
