"""Findings written out: terminal, JSON, LaTeX and HTML."""
