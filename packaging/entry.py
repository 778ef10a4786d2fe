import sys

from shipyard.__main__ import run

sys.exit(run())
