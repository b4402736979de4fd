"""Checked derivations from learning theory, one module for each topic."""
