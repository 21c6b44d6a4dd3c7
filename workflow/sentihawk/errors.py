"""The error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """A fault in the user's input or settings, shown as a message with no traceback."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """Say that a name is not valid, and offer the nearest one that is."""
    spellings = {each.lower(): each for each in valid}
    nearest = [spellings[n] for n in get_close_matches(str(name).lower(), spellings, 1, cutoff=0)]
    return f"unknown {kind} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")
