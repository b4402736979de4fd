"""Evaluation: Arb balls for search and certificates, mpmath for the second check."""
