"""A spell-checker for inequalities."""
