"""Typed settings, and the plan of work that follows from them."""
