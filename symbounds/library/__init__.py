"""Named lemmas and cited theorems, as data."""
