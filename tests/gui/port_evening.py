"""A GM who also does anything at all with ports, costs, crew and encounters."""

from shipyard.gui.encounters.encounter_dialog import EncounterDialog
from shipyard.gui.entries.damage_dialogs import RepairDialog
from shipyard.gui.port.rules_dialog import PortRulesDialog
from shipyard.ports.where_next import NextTrip
from tests.gui.driver import laid_out
from tests.gui.evening import Evening
from tests.gui.port_calls import choose_row, ready
from tests.gui.test_campaign import page
from tests.gui.test_encounters import card, choose

HIDDEN_LOAD, COMPLICATION = "Quagga hides", "The xebec is stolen"
CRITICAL_FAILURE = "18"


class PortEvening(Evening):
    """Each deed may find that it cannot be done just now, and then does nothing."""

    def _press(self, button):
        if is_live := button.isVisible() and button.isEnabled():
            self.gm.click(button)
        return is_live

    def _encounter_is_open(self):
        laid_out()
        return any(each.isVisible() for each in self.gm.window.findChildren(EncounterDialog))

    def _answered(self):
        """An encounter that comes up by itself is kept, dropped or left waiting."""
        while self._encounter_is_open():
            dialog = card(self.gm)
            if self.dice.random() < 0.7:
                self._press(self.dice.choice([dialog.keep, dialog.drop]))
            if dialog.isVisible():
                dialog.reject()
        super()._answered()

    def _select_the_first_vessel(self):
        if page(self.gm).editor.vessel != 0:
            self.gm.pick(page(self.gm).header.vessels, 0)

    def port(self):
        self._select_the_first_vessel()
        self.gm.section("Port")
        return ready(self.gm)

    def _row(self, panel, is_wanted=lambda item: True):
        """Turns to Work or the Market, and clicks one of its rows if there is any."""
        ready(self.gm).trade.setCurrentWidget(panel)
        laid_out()
        rows = [each for each in panel.table.rows.items if is_wanted(each)]
        if not (rows and panel.table.isVisible()):
            return None
        wanted = self.dice.choice(rows)
        return choose_row(self.gm, panel.table, lambda each: each is wanted)

    def _type(self, line, text):
        if line.isEnabled():
            line.setFocus()
            line.selectAll()
            self.gm.type(str(text))

    def turn_ports_on(self):
        self._press(self.port().turn_on)

    def look_again(self):
        port = self.port()
        if port.other.isVisible():
            self._type(port.other, self.dice.choice(self._places()).name)
            self.gm.keys("Return")
            self._press(ready(self.gm).back)
        self.gm.section("Ledger")
        self.port()

    def take_offer(self):
        work = self.port().work
        return self._row(work) and self._press(work.take)

    def take_part(self):
        work = self.port().work
        if self._row(work, lambda row: row.offered.offer.can_be_split):
            self._type(work.part, self.dice.randint(1, 9))
            self._press(work.take)

    def take_and_undo(self):
        if self.take_offer():
            self.undo()

    def take_trip(self):
        panel = self.port().where_next
        trips = [each for each in panel.table.rows.items if isinstance(each, NextTrip)]
        if trips and panel.isVisible():
            wanted = self.dice.choice(trips[:4])
            choose_row(self.gm, panel.table, lambda each: each is wanted)
            self.answers.usual.append("Replace")
            self._press(panel.go)

    def buy_goods(self):
        market = self.port().market
        if self._row(market, lambda quote: quote.tons):
            self._type(market.tons, self.dice.choice([0.5, 3, 10]))
            self._press(market.buy)

    def sell_goods(self):
        port = self.port()
        held = [each.name for each in port.editor.call.trader.goods] if port.editor.call else []
        if self._row(port.market, lambda quote: quote.name in held):
            self._type(port.market.tons, self.dice.choice(["", 1]))
            self._press(port.market.sell)

    def haggle(self):
        market = self.port().market
        if self._row(market) and self._press(market.haggle):
            self.gm.answer(roll=self.dice.randint(3, 18))

    def yard_repair(self):
        self._press(self.port().yard.repair.accept)
        if any(each.isVisible() for each in self.gm.window.findChildren(RepairDialog)):
            self.gm.answer()  # in spite of its warning

    def fill_tanks(self):
        self._press(self.port().yard.fuel.accept)

    def prepare_offer(self):
        work = self.port().work
        if self._row(work) and work.edit.isEnabled():
            work.edit.trigger()
            self.gm.answer(fee=self.dice.randint(1, 99) * 1000, notes=COMPLICATION)

    def add_secret_offer(self):
        port = self.port()
        if port.editor.call:
            port.work.add.trigger()
            to = self.dice.choice(self._places()).name
            self.gm.answer(name=HIDDEN_LOAD, to=to, tons=2, fee=900_000, hidden=True)

    def hide_offer(self):
        work = self.port().work
        if self._row(work, lambda row: not row.offered.offer.hidden):
            work.conceal.trigger()

    def prepare_price(self):
        market = self.port().market
        if self._row(market):
            market.edit.trigger()
            self.gm.answer(buy=self.dice.randint(5, 900), hidden=self.dice.random() < 0.5)

    def put_back(self):
        port = self.port()
        if self._row(port.work, lambda row: row.offered.is_typed):
            port.work.put_back.trigger()
        if self._row(port.market, lambda quote: quote.typed):
            port.market.put_back.trigger()

    def change_port_rules(self):
        if self._press(self.port().figures):
            dialog = self.gm.dialog(PortRulesDialog)
            dialog.activateWindow()
            self.gm.qtbot.waitUntil(dialog.isActiveWindow)
            self.gm.fill(dialog.form, "ports_in_reach", self.dice.randint(3, 8))
            dialog.goods.item(self.dice.randrange(9), 1).setText(str(self.dice.randint(50, 5000)))
            self.gm.click(dialog.go)

    def show_port(self):
        button = self.port().show_players
        if not button.is_showing:
            self._press(button)

    def _in_costs(self, key, value=True):
        self.gm.section("Overview")
        self._select_the_first_vessel()
        form = page(self.gm).overview.side.turn_to("Costs").form
        if key in form.inputs:
            self.gm.fill(form, key, value)

    def pay_off(self):
        if self.dice.random() < 0.3:
            self._in_costs("pay off")
        else:
            self._in_costs("repay", 5000)

    def miss_payment(self):
        self._in_costs("miss")

    def hire(self):
        if "enlist" in (form := self._vessel_form()).inputs:
            self.gm.fill(form, "enlist")

    def _open_a_person(self):
        form, crew = self._vessel_form(), page(self.gm).editor.history.vessel.crew
        number = self.dice.randrange(len(crew) or 1)
        if f"crew {number}" in form.inputs and f"crew {number} name" not in form.inputs:
            self.gm.click(form.inputs[f"crew {number}"])
        return form, number

    def fire(self):
        form, number = self._open_a_person()
        if f"dismiss {number}" in form.inputs:
            self.gm.click(form.inputs[f"dismiss {number}"])

    def change_skills(self):
        form, number = self._open_a_person()
        if f"crew {number} skills" in form.inputs:
            level = self.dice.randint(6, 18)
            self.gm.fill(form, f"crew {number} skills", f"Navigation {level}, Merchant {level}")

    def rename_person(self):
        form, number = self._open_a_person()
        if f"crew {number} name" in form.inputs:
            self.gm.fill(form, f"crew {number} name", next(self.names))

    def _look_at_what_waits(self):
        if self._press(page(self.gm).waiting.look):
            self._answered()

    def play(self):
        self._look_at_what_waits()
        super().play()

    def botch_a_roll(self):
        self._look_at_what_waits()
        self.plan()
        gm = self.gm
        if not self._press(gm.section("Overview").overview.fleet.play):
            return
        play = gm.voyage_page.play.content
        play.generator = self.dice
        for _ in range(3):
            if play.card.card.call and play.card.isVisible():
                gm.type(CRITICAL_FAILURE if "3d" in play.card.takes.text() else "")
                gm.keys("Return")
                self._answered()

    def _meet(self, command):
        """Drops any encounter that waits, asks for a new one, and gives its dialog."""
        if self._press(page(self.gm).waiting.look):
            self._press(card(self.gm).drop)
            self.gm.refocus()
        button = self.port().encounter
        if button.isVisible():
            choose(button, command)
        return card(self.gm) if self._encounter_is_open() else None

    def leave_encounter(self):
        if dialog := self._meet("Roll an encounter now"):
            self._press(dialog.again)
            card(self.gm).reject()

    def drop_encounter(self):
        if dialog := self._meet("Roll an encounter now"):
            self._press(dialog.drop)

    def apply_encounter(self):
        if dialog := self._meet("Roll an encounter now"):
            for _ in range(4):
                if self._press(card(self.gm).apply):
                    return
                self._press(dialog.again)
            self._press(card(self.gm).keep)

    def fight_encounter(self):
        if dialog := self._meet("Meet a pirate"):
            self._press(dialog.fight)

    def keep_ship(self):
        if dialog := self._meet("Meet a pirate"):
            self._press(dialog.keep_ship)

    def hide_place(self):
        self._on_the_map("hidden", lambda _: True)
