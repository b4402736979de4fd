"""No test reads or fills the user's cache. Those of the cache itself name a folder of their own."""

import os

os.environ["SYMBOUNDS_CACHE"] = "off"
