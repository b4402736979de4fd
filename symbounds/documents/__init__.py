"""Files as people keep them, read into one sequence of blocks."""
