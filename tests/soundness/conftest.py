"""The generator and the independent evaluator are those of the long campaign."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
