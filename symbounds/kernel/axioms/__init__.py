"""Laws as data, and those of them that are trusted."""
