"""Negation cues and their scope."""

from collections.abc import Sequence

from sentihawk.features.tokens import Token

# Contractions are listed without their apostrophe too, as people type them.
CUES = frozenset(
    """not n't no never none nobody nothing nowhere neither nor without hardly barely scarcely
    cannot cant dont doesnt didnt isnt arent wasnt werent wont wouldnt shouldnt couldnt hasnt
    havent hadnt aint""".split()  # noqa: SIM905
)
_CONTRASTS = frozenset({"but", "however", "although", "though", "yet", "except"})
_NOT_NEGATING = frozenset({("not", "only"), ("no", "doubt"), ("no", "wonder"), ("nothing", "but")})


def find_negation(tokens: Sequence[Token], reach: int) -> tuple[list[int], set[int]]:
    """The positions of the cues, and of the tokens in their scope.

    A scope is the next `reach` tokens, and ends early at punctuation, a contrast or another cue.
    """
    cues, scope = [], set()
    for at in [i for i, token in enumerate(tokens) if token.word in CUES]:
        if tuple(token.word for token in tokens[at : at + 2]) in _NOT_NEGATING:
            continue
        cues.append(at)
        for i, token in enumerate(tokens[at + 1 : at + 1 + reach], at + 1):
            stops = token.kind == "mark" and token.word[0] in ".,;:!?"
            if stops or token.word in _CONTRASTS or token.word in CUES:
                break
            scope.add(i)
    return cues, scope
