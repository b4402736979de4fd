"""The trusted base: the only maker of a Fact, and the only certifier of a counterexample."""
