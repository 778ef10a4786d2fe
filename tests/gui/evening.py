"""A GM who does anything at all to a campaign, through the window's own controls."""

from PySide6.QtWidgets import QApplication

from shipyard.gui.entries.form_dialog_base import DraftDialog
from shipyard.gui.map.page import DETAILS
from shipyard.maps.edits import MapLayer, MapSelection
from shipyard.ships.enums import SECTIONS
from tests.gui import test_fight
from tests.gui.driver import laid_out
from tests.gui.test_campaign import event, page

SECRETS = ("Oubliette", "Zyzzyva")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*")}


class Evening:
    """Each deed may find that it cannot be done just now, and then does nothing."""

    def __init__(self, launch, answers, path, dice):
        self.launch, self.answers, self.dice, self.gm = launch, answers, dice, launch(path)
        self.names = iter(f"Name {number}" for number in range(1000))

    @property
    def document(self):
        return self.gm.session.campaign

    @property
    def state(self):
        return self.gm.session.state_of(self.document)

    def _answered(self):
        """A form that has refused is cancelled, and a late job is paid a little."""
        laid_out()
        while shown := [
            each for each in self.gm.window.findChildren(DraftDialog) if each.isVisible()
        ]:
            if shown[0].windowTitle() == "A job is late":
                self.gm.answer(money=10)
            else:
                shown[0].reject()
            laid_out()
        self.gm.refocus()

    def do(self, deed):
        self.answers.choices = []
        self.answers.usual = [
            "Amend it",
            "Remove it",
            self.dice.choice(["It leaves today", "It left meanwhile"]),
        ]
        getattr(self, deed)()
        self._answered()

    def _event(self, title, **fields):
        menu = page(self.gm).header.events.menu()
        menu.aboutToShow.emit()
        if any(each.text().startswith(title) for each in menu.actions()):
            event(self.gm, title, **fields)

    def _places(self):
        return [each for each in self.state.chart(self.state.campaign.map).place if not each.hidden]

    def select(self):
        header = page(self.gm).header
        self.gm.pick(
            header.vessels, self.dice.choice([0, 0, *(n for n, _ in header.vessels.choices)])
        )

    def plan(self):
        gm = self.gm
        if gm.action("Next voyage").isEnabled() and page(gm).editor.history.trip is None:
            gm.menu("Next voyage")
            if gm.voyage_editor.chart and page(gm).editor.vessel != 1:
                view = gm.route.map.content.view
                gm.click(view, view.view.pixel(self.dice.choice(self._places()).point))
            if not gm.voyage_editor.voyage.leg:
                gm.add_leg("Air", hours=5)

    def play(self):
        self.plan()
        gm = self.gm
        gm.section("Overview")
        if not (page(gm).overview.fleet.play.isEnabled() and page(gm).editor.history.trip):
            return
        gm.click(page(gm).overview.fleet.play)
        card = gm.voyage_page.play.content.card
        gm.voyage_page.play.content.generator = self.dice
        for _ in range(self.dice.randint(1, 6)):
            if card.card.call and card.isVisible():
                gm.click(card.go)
                self._answered()

    def fight(self):
        gm = self.gm
        gm.menu("New fight")
        board = test_fight.fight(gm)
        if len(board.editor.fight.fighter) < 2:
            test_fight.add(gm, "Stoat smuggler")
        test_fight.aim(
            gm, self.dice.randrange(len(board.editor.fight.fighter)), self.dice.choice(SECTIONS)
        )
        if "weapon" in board.attacking.form.inputs:
            gm.fill(board.attacking.form, "weapon", test_fight.TYPED)
        gm.fill(board.attacking.form, "damage", self.dice.randint(5, 16))
        board.attacking.generator = self.dice
        gm.click(board.attacking.roll)
        if self.dice.random() < 0.6:
            gm.click(page(gm).fight.content.end)
            gm.answer()

    def buy(self):
        self._event("Buy cargo", name="Salt", amount=self.dice.randint(1, 30), price=100)

    def sell(self):
        self._event("Sell cargo", amount=1, price=self.dice.randint(50, 200))

    def take_job(self):
        by = self.state.date(self.state.today + 24 * self.dice.randint(1, 20)).text
        self._event(
            "Take a job", place=self.dice.choice(self._places()).name, amount=5, money=900, date=by
        )

    def refuel(self):
        self._event("Take on or lose fuel")

    def plan_ahead(self):
        on = self.state.date(self.state.today + 24 * self.dice.randint(2, 9)).text
        if self.dice.random() < 0.5:
            self._event("Spend or earn", money=40, on=on)
        else:
            self._event("Buy cargo", name="Ore", amount=1, price=7, on=on)

    def repair(self):
        if page(self.gm).header.repair.isEnabled():
            self.gm.click(page(self.gm).header.repair)
            is_quoted = "yard_days" in self.gm.dialog(DraftDialog).form.inputs
            days = {"yard_days" if is_quoted else "days": self.dice.randint(0, 2)}
            self.gm.answer(**days, money=50)

    def note(self):
        self._event("Write a note", text="Zyzzyva waits at Oubliette", secret=True)
        self._event("Write a note", text="A rumour of oubliette")

    def wait(self):
        self.gm.click(page(self.gm).header.steps[self.dice.choice([1, 7])])

    def stow(self):
        if page(self.gm).editor.vessel == 1:
            self._event("Stow")

    def _chosen_line(self):
        section = self.dice.choice(["Journal", "Ledger"])
        book = getattr(self.gm.section(section), section.lower()).content
        book.table.selectRow(self.dice.randrange(len(book.table.rows.items)))
        return book

    def amend(self):
        self.gm.click(self._chosen_line().amend)
        if shown := [each for each in self.gm.window.findChildren(DraftDialog) if each.isVisible()]:
            day = self.state.date(self.dice.uniform(0, self.state.today)).text
            typed = {
                "date": day,
                "hours": 30,
                "money": 77,
                "add_fuel": 1,
                "dhp_lost": 2,
                "job.fee": 5,
            }
            keys = sorted(typed.keys() & shown[0].form.inputs.keys())
            self.gm.answer(**{key: typed[key] for key in self.dice.sample(keys, min(1, len(keys)))})

    def remove(self):
        self.gm.click(self._chosen_line().remove)

    def _vessel_form(self):
        self.gm.section("Overview")
        return page(self.gm).overview.side.turn_to("Vessel").form

    def rename_vessel(self):
        if page(self.gm).editor.history.vessel.is_partys:
            self.gm.fill(self._vessel_form(), "name", next(self.names))

    def rename_person(self):
        if "crew 0 name" in (form := self._vessel_form()).inputs:
            self.gm.fill(form, "crew 0 name", next(self.names))

    def _on_the_map(self, key, value):
        gm, campaign = self.gm, self.document
        chart = gm.session.workspace.known[campaign.value.map.document]
        gm.session.show(chart)
        number = chart.value.place.index(
            self.dice.choice([p for p in chart.value.place if not p.hidden])
        )
        gm.window.map_editor.select(MapSelection(MapLayer.PLACE, number))
        laid_out()
        gm.fill(
            gm.window.map_page.content.side.turn_to(DETAILS).form,
            key,
            value(chart.value.place[number]),
        )
        gm.session.show(campaign)

    def rename_place(self):
        self._on_the_map("name", lambda _: next(self.names))

    def move_place(self):
        self._on_the_map("x", lambda place: round(place.x + 0.3, 3))

    def edit_design(self):
        gm, campaign = self.gm, self.document
        gm.fill(self._vessel_form(), "open")
        gm.install(
            self.dice.choice(["fuel tank", "cargo hold", "habitat"]),
            self.dice.choice(["central 2", "rear 2"]),
        )
        gm.session.show(campaign)

    def edit_option(self):
        if self.dice.random() < 0.3:
            self.gm.section("Overview")
            form = page(self.gm).overview.side.turn_to("Campaign").form
            self.gm.fill(form, "period", self.dice.randint(5, 40))
        elif self.gm.session.voyage:
            self.gm.menu("Fuel rule and craft")
            laid_out()
            key = self.dice.choice(["people", "capacity", "price"])
            self.gm.fill(self.gm.side("Fuel"), key, self.dice.randint(8, 30))

    def undo(self):
        self.gm.window.campaign_page.content.tabs.setFocus()
        self.gm.keys("Ctrl+Z")

    def save(self):
        self.gm.menu("Save")

    def save_as(self):
        self.answers.paths = [self.document.path.with_name(f"{next(self.names)}.campaign")]
        self.gm.menu("Save as…")

    def revert(self):
        self.gm.menu("Revert to the saved campaign")

    def crash(self):
        old, path = self.gm.window, self.document.path
        old.autosave.keep()
        old.autosave.lock.unlock()
        old.autosave.finished = True
        old.hide()
        self.answers.usual = ["Restore"]
        self.gm = self.launch(path)
        QApplication.processEvents()
