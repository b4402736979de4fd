"""Finite models, and the certificate that a claim fails in one."""
