"""One module per rule: each reads the rule's inputs and writes its outputs."""
