"""No test reads or fills the user's cache. Those of the cache itself name a folder of their own.

The package is compiled first, as an installed one is. Where PYTHONDONTWRITEBYTECODE is set, each of the processes that
the tests start would otherwise compile it again.
"""

import compileall
import os
from pathlib import Path

os.environ["SYMBOUNDS_CACHE"] = "off"
compileall.compile_dir(Path(__file__).with_name("symbounds"), quiet=2)
