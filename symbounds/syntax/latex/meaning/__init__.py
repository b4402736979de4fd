"""The last stage: the sort of each symbol, and from a syntax tree to a term."""
