"""Each step timed beside its peers, on the same input in the same run: ``make bench GROUP=risk ARGS=nearest``."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / ".dev" / "plugins"))
