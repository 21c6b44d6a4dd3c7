"""Negation cues and their scope."""

import numpy as np

from sentihawk.features.stream import Stream
from sentihawk.features.tokens import Token

# Contractions are listed without their apostrophe too, as people type them.
CUES = frozenset(
    """not n't no never none nobody nothing nowhere neither nor without hardly barely scarcely
    cannot cant dont doesnt didnt isnt arent wasnt werent wont wouldnt shouldnt couldnt hasnt
    havent hadnt aint""".split()  # noqa: SIM905
)
_CONTRASTS = frozenset({"but", "however", "although", "though", "yet", "except"})
_NOT_NEGATING = frozenset({"not only", "no doubt", "no wonder", "nothing but"})


def find_negation(stream: Stream, reach: int) -> tuple[np.ndarray, np.ndarray]:
    """The places of the cues, and for each token whether it is in their scope.

    A scope is the next `reach` tokens, and ends early at punctuation, a contrast or another cue.
    """
    cues = np.flatnonzero(stream.where(lambda token: token.word in CUES))
    followed = cues[stream.has_next(cues)]
    pairs = zip(*(stream.words(followed + i).values.to_pylist() for i in (0, 1)), strict=True)
    is_idiom = np.array([" ".join(pair) in _NOT_NEGATING for pair in pairs], bool)
    at = cues = np.setdiff1d(cues, followed[is_idiom])
    stops, scope = stream.where(_stops), np.zeros(len(stream.codes), bool)
    for _ in range(reach):
        at = at[stream.has_next(at)] + 1
        at = at[~stops[at]]
        scope[at] = True
    return cues, scope


def _stops(token: Token) -> bool:
    punctuation = token.kind == "mark" and token.word[0] in ".,;:!?"
    return punctuation or token.word in _CONTRASTS or token.word in CUES
