"""This module writes a campaign's port sheet, as the GM's or as a handout."""

from typing import TYPE_CHECKING

from shipyard.pausable_work import Work
from shipyard.reports.exports.exportable_documents import ExportedCampaign, ExportOptions

if TYPE_CHECKING:
    from shipyard.reports.paper.book_binding import PrintedBook


def port_sheet(campaign: ExportedCampaign, options: ExportOptions) -> Work["PrintedBook"]:
    from shipyard.drawing.style import ready_to_paint
    from shipyard.reports.paper.book_binding import Chapter, binding, text_size
    from shipyard.reports.paper.port_sheet import port_pages

    port = campaign.port
    assert port
    ready_to_paint()
    pages = yield from port_pages(port, text_size(options.paper))
    return (yield from binding(port.name, [Chapter(port.name, pages, "Port")], options.paper))
