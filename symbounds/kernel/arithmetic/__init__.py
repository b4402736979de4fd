"""Polynomials with rational exponents, intervals, and the range of each operator."""
