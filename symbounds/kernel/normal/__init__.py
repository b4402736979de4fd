"""The normal form: terms that have the same one are equal wherever both are defined."""
