"""The rules of inference. Each returns a Fact, or raises Refusal."""
