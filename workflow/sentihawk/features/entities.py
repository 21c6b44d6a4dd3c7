"""Entities: mentions, hashtags, cashtags and capitalised names."""

from collections.abc import Sequence

from sentihawk.features.negation import CUES
from sentihawk.features.tokens import Token

# Words that people capitalise for stress or in headlines.
_NOT_NAMES = CUES | frozenset(
    """a about all an and any are as at be been but by can could did do does for from had has have
    he her here his how i if in is it its just me more my now of on or our out rt she so some that
    the their them then there these they this to too up us very was we were what when where which
    who why will with would you your""".split()  # noqa: SIM905
)


def find_entities(tokens: Sequence[Token]) -> list[str]:
    """A capital that only opens a sentence does not make a name."""
    entities = []
    opening = True
    for word, _, kind, raw in tokens:
        if kind == "word":
            capital = raw[0].isupper() and (not opening or raw.isupper())
            if capital and len(word) > 1 and word not in _NOT_NAMES:
                entities.append(word)
            opening = False
        elif kind == "tag":
            entities.append(word)
        elif kind == "mark" and word[0] in ".!?":
            opening = True
    return entities
