"""Tokens, concepts, entities, negation and history windows."""
