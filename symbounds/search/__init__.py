"""The untrusted search for proofs and counterexamples. It proposes; the kernel checks."""
