"""This module is the panel beside a ship's large picture, where the GM chooses how it looks."""

from PySide6.QtWidgets import QComboBox, QInputDialog

from shipyard.base_model import REFUSALS, explain, folded
from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.gui import prompts
from shipyard.gui.house_rules_saving import save_own_setting
from shipyard.gui.inputs import DropDown
from shipyard.gui.prompts import Reply
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.ship.look_choosers import ColorChooser, FamilyChooser
from shipyard.gui.widgets import Panel, button, column, label, row, set_text_or_hide
from shipyard.ships import faction_looks
from shipyard.ships.appearance import FAMILY_NAMES, Appearance, HullFamily
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting

NO_OWN_SETTING = (
    "A faction is kept in a setting of your own, and this ship {has}. "
    "Choose House rules in the Ship menu, name a new setting and save it. Then save the faction."
)


class LookPanel(Panel):
    """This panel sets a ship's faction, hull family and colours, and saves them as a faction."""

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.faction = DropDown[str]("Faction")
        self.faction.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.remove = button("Remove", self._remove_faction)
        self.remove.setToolTip("Removes this faction from your setting")
        self.missing = label(role="warning", wrap=True)
        self.family = FamilyChooser()
        self.hull = ColorChooser("Hull colour")
        self.trim = ColorChooser("Trim colour")
        self.automatic = button("Back to automatic", lambda: self._join(""))
        self.store = button("Save as a faction…", self._store_faction)
        self.store.setToolTip("Names this look in your setting, so that other ships can take it")
        self.faction.chosen.connect(self._choose_faction)
        self.family.chosen.connect(self._choose_family)
        self.hull.chosen.connect(lambda color: self._paint(self._own.edit(hull_color=color)))
        self.trim.chosen.connect(lambda color: self._paint(self._own.edit(trim_color=color)))
        self.setLayout(
            column(
                row(label("Faction"), (self.faction, 1), self.remove),
                self.missing,
                self.family,
                label("Hull colour"),
                self.hull,
                label("Trim colour"),
                self.trim,
                None,
                row(self.automatic, self.store),
            )
        )

    @property
    def _own(self) -> Appearance:
        return self.editor.design.appearance

    def refresh(self) -> None:
        design = self.editor.design
        factions = design.catalog.factions
        known = faction_looks.faction_named(design.faction, factions)
        choices = [("", "None"), *((name, name) for name in sorted(factions, key=folded))]
        warning = faction_looks.missing_faction_note(design)
        if warning:
            choices.append((design.faction, f"{design.faction} (missing)"))
        self.faction.offer(choices)
        self.faction.show_value(known or design.faction)
        set_text_or_hide(self.missing, warning)
        self.remove.setEnabled(bool(known))
        from_faction = known and factions[known].family
        self.family.show_ship(design, "Faction's" if from_faction else "Automatic")
        livery = portrait_of(design).livery
        self.hull.show_color(design.appearance.hull_color, livery.hull)
        self.trim.show_color(design.appearance.trim_color, livery.trim)
        self.automatic.setEnabled(faction_looks.in_faction(design, "") != design)

    def _choose_family(self, family: HullFamily | None) -> None:
        look = self._own.edit(family=family)
        self.editor.apply(self.editor.design.edit(appearance=look), "Change the hull family")

    def _paint(self, look: Appearance) -> None:
        self.editor.apply(self.editor.design.edit(appearance=look), "Change a colour")

    def _choose_faction(self, name: str) -> None:
        if name:
            self._join(name)
        else:
            self.editor.apply(self.editor.design.edit(faction=""), "Leave the faction")

    def _join(self, name: str) -> None:
        text = "Change the faction" if name else "Draw it automatically"
        self.editor.apply(faction_looks.in_faction(self.editor.design, name), text)

    def _own_setting(self) -> Setting | None:
        """Return the GM's setting that this ship is in, or else say how to make one."""
        design = self.editor.design
        if design.house_rules:
            return self.editor.session.settings.get(design.setting) or design.house_rules
        has = "is in a built-in one, which cannot be changed" if design.setting else "has none"
        prompts.tell(self, NO_OWN_SETTING.format(has=has))
        return None

    def _store_faction(self) -> None:
        setting = self._own_setting()
        if setting is None:
            return
        design = self.editor.design
        family = faction_looks.chosen_appearance(design).family
        hulls = "each in the hull that suits it"
        if family:
            hulls = f"in the {FAMILY_NAMES[family].lower()} hull"
        question = f"The faction's ships will have these colours, {hulls}.\nIts name:"
        typed, is_given = QInputDialog.getText(
            self, "Save as a faction", question, text=design.faction
        )
        if not is_given:
            return
        name = " ".join(typed.split())
        livery = portrait_of(design).livery
        look = Appearance(family=family, hull_color=livery.hull, trim_color=livery.trim)
        try:
            changed = faction_looks.with_faction(setting, name, look)
        except REFUSALS as error:
            prompts.tell(self, explain(error))
            return
        if taken := faction_looks.faction_named(name, setting.factions):
            question = f"{setting.name} already has {taken}. Give all its ships this look?"
            if changed != setting and not prompts.confirm(self, question, Reply.REPLACE):
                return
        self._save(changed, faction_looks.in_faction(design, taken or name), "Save a faction")

    def _remove_faction(self) -> None:
        setting = self._own_setting()
        if setting is None:
            return
        design = self.editor.design
        question = (
            f"Remove {design.faction} from {setting.name}? "
            "Its ships will go back to an automatic look."
        )
        if prompts.confirm(self, question, Reply.REMOVE):
            changed = faction_looks.without_faction(setting, design.faction)
            self._save(changed, design.edit(faction=""), "Remove a faction")

    def _save(self, setting: Setting, design: Design, text: str) -> None:
        """Save a setting whose factions have changed, and bring its open ships up to date."""
        session = self.editor.session
        if not save_own_setting(self, session, setting, replacing=setting.id):
            return
        for document in session.workspace.all(Design):
            ship = design if document is self.editor.document else document.value
            if ship is design or ship.setting == setting.id:
                session.edit(document, faction_looks.with_factions_of(ship, setting), text)
