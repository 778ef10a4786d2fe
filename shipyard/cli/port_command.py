"""This module carries out `shipyard port`. It is imported only when that command is run."""

import json
import sys

from shipyard.cli.arguments import PortArguments
from shipyard.cli.exit_codes import DONE, NO
from shipyard.reports.port_lookup import NotInPortError, open_port
from shipyard.reports.port_report import port_data, port_report
from shipyard.reports.text_output import as_text


def print_port(arguments: PortArguments) -> int:
    path = arguments.campaign
    try:
        port, notice = open_port(path, arguments.at, arguments.vessel, arguments.players)
    except NotInPortError as error:
        print(error, file=sys.stderr)
        if arguments.json:
            print(json.dumps({"place": None, "offers": [], "goods": [], "next": []}, indent=2))
        return NO
    if notice:
        print(f"{path}: {notice}", file=sys.stderr)
    if arguments.json:
        print(json.dumps(port_data(port), indent=2))
    else:
        print(as_text(port_report(port)), end="")
    return DONE
