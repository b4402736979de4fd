"""From a claim to a verdict: the search, the two checks, and derivations."""
