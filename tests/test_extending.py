"""These tests hold docs/architecture.md to its promises to whoever adds to Shipyard."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
RULE = """
from fractions import Fraction

from shipyard.travel.craft import CraftKeys
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.enums import Roughness
from shipyard.units import Positive


class OatsKeys(CraftKeys):
    sacks: Positive = Fraction(10)


class Oats(FuelRule):
    key, title, Keys, unit = "oats", "Oats", OatsKeys, "sacks"

    def __init__(self, craft, conventions):
        super().__init__(craft, conventions)
        self.capacity = craft.typed.as_a(OatsKeys).sacks

    def fields(self, form):
        yield form.as_a(OatsKeys).text(lambda keys: keys.sacks, "Sacks")

    def cost(self, step, roughness):
        return Fraction(1 if roughness == Roughness.CALM else 4)
"""
USE = """
import json
from pathlib import Path
from PySide6.QtWidgets import QApplication
import shipyard
from shipyard.gui.window import Window

application, window, path = QApplication([]), Window(), Path("ride.voyage")
window.start([path])
while not window.is_ready:
    application.processEvents()
form = window.voyage_page.content.plan.side.turn_to("Fuel").form
application.processEvents()
form.fields["others"].edit(True)
form.fields["rule"].edit(next(r for r, title in form.fields["rule"].choices if title == "Oats"))
form.fields["sacks"].edit("3")
window.file_commands.save_all()
print(json.dumps(shipyard.plan(path)["odds"]))
window.close()
"""
LEG = 'format = 2\n[[leg]]\nkind = "land"\nweather = { calm = 70, severe = 30 }\n'


def test_a_fuel_rule_is_one_file_and_one_line(tmp_path):
    for folder in ("shipyard", "resources"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "shipyard/travel/fuel/oats.py").write_text(RULE)
    table = tmp_path / "shipyard/travel/fuel/registry.py"
    line = "from shipyard.travel.fuel.oats import Oats"
    table.write_text(table.read_text().replace("\nFUEL_RULES", f"{line}\nFUEL_RULES"))
    (tmp_path / "ride.voyage").write_text(LEG)
    printed = subprocess.check_output([sys.executable, "-c", USE], cwd=tmp_path, timeout=120)
    assert json.loads(printed)["arrive"] == 0.7
    assert 'rule = "oats"\ndelta_v = true\nsacks = 3' in (tmp_path / "ride.voyage").read_text()


HEAD = """
from shipyard.form_fields import FormBinding
from shipyard.stored_document import FileType
from shipyard.travel.fuel import registry
from shipyard.travel.fuel.delta_v_rule import DeltaV
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.enums import Chassis
from shipyard.travel.voyage import Vehicle, Voyage
from shipyard.workspace.documents import AnyDocument
def use(craft: Vehicle, form: FormBinding[Voyage], rule: FuelRule, document: AnyDocument) -> None:
"""
RIGHT_AND_WRONG = {
    "craft.edit(accel_g=1)": "craft.edit(acel_g=1)",
    "craft.edit(chassis=Chassis.LAND)": "craft.edit(chassis='lnad')",
    "craft.edit(rule=DeltaV)": "craft.edit(rule='delta_vee')",
    "print(Chassis.SKIMMER)": "print(Chassis.SKIMER)",
    "print(registry.FUEL_RULES)": "print(registry.DeltaVee)",
    "print(rule.craft.efficiency.value)": "print(rule.craft.eficiency.value)",
    "form.text(lambda v: v.era.year, '')": "form.text(lambda v: v.era.yaer, '')",
    "print(document.kind == FileType.VOYAGE)": "print(document.kind == FileType.VOYGAE)",
    "print(document.value.name)": "print(document.value.leg)",
}


def test_mypy_refuses_each_misspelling_and_nothing_else(tmp_path):
    lines = [line for pair in RIGHT_AND_WRONG.items() for line in pair]
    program = HEAD + "".join(f"    {line}\n" for line in lines)
    (tmp_path / "planted.py").write_text(program)
    command = [sys.executable, "-m", "mypy", tmp_path / "planted.py"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    refused = re.findall(r"planted\.py:(\d+): error", report)
    written = program.splitlines()
    assert [written[int(n) - 1].strip() for n in refused] == list(RIGHT_AND_WRONG.values())
