"""Opens a campaign on its Port section, and waits for that to be worked out."""

from shipyard.campaign.campaign import Campaign, Vessel
from shipyard.campaign.freezing_past_results import settled
from shipyard.gui.campaign.read_only_table import LinesTable
from shipyard.workspace.documents import Document
from tests.gui.driver import laid_out
from tests.ports.trading import ember_reach, tern


def ready(gm):
    port = gm.window.campaign_page.content.port.content
    gm.qtbot.waitUntil(lambda: not port.editor.task.running, timeout=60_000)
    laid_out()
    return port


def in_port(gm, chart=None, ship=None, place="Anvil", **keys):
    session = gm.session
    vessel = Vessel(name="Rue", design=session.add(ship or tern()).link, place=place)
    keys = {"start": "2187-03-04", "balance": 5_000_000, "seed": 1, **keys}
    campaign = Campaign(map=session.add(chart or ember_reach()).link, vessel=[vessel], **keys)
    session.add(settled(session.state_of(Document(campaign))).campaign)
    gm.section("Port")
    return ready(gm)


def state_of(gm):
    return gm.session.state_of(gm.session.campaign)


def press(gm, button):
    assert button.isEnabled() and button.isVisible()
    gm.click(button)
    return ready(gm)


def texts(table):
    return [list(table.rows.cells(row).texts) for row in range(len(table.rows.items))]


def choose_row(gm, table, is_wanted):
    """Clicks the first row whose item is wanted, and gives that item."""
    row = next(n for n, item in enumerate(table.rows.items) if is_wanted(item))
    index = table.rows.index(row, 0)
    table.scrollTo(index)
    gm.click(table.viewport(), table.visualRect(index).center())
    return table.chosen


def all_text(widget):
    """Gives all that a widget shows, or would on a turn of its tabs."""
    shown = []
    for each in widget.findChildren(object):
        if isinstance(each, LinesTable):
            shown += (text for row in texts(each) for text in row)
        elif each.inherits("QLabel") or each.inherits("QAbstractButton"):
            shown += [each.text(), each.toolTip()]
    return "\n".join(shown)


def fill_in(gm, command, **fields):
    command.trigger()
    dialog = gm.answer(**fields)
    ready(gm)
    return dialog


def prepared(*offers, goods=(), place="Anvil"):
    return {"prepared": [{"place": place, "offer": offers, "good": goods}]}
