"""From a document to its steps: roles, context and verdicts."""
