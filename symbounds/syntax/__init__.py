"""Reading and writing terms: plain text, LaTeX and sympy."""
