"""The second stage: from items to a syntax tree, which knows nothing of sorts."""
