"""Which concepts cover each token."""

import numpy as np
import pandas as pd
from scipy import sparse

from sentihawk.features.concepts import ConceptMatcher
from sentihawk.features.tokens import tokenize
from sentihawk.knowledge.vectors import Vectors


def concept_cover(texts: pd.Series, space: Vectors) -> sparse.csr_array:
    """(tokens of all texts, concepts), with 1/K for each of a token's K candidates.

    Its product with the space's vectors is Hu et al.'s λ (Eq. 12), and zero where K is 0.
    """
    matcher = ConceptMatcher(space.names)
    tokens: list[int] = []
    concepts: list[int] = []
    offset = 0
    for text in texts.tolist():
        sentence = tokenize(text)
        for start, end, concept in matcher.candidates(sentence):
            tokens += range(offset + start, offset + end)
            concepts += [space.index[concept]] * (end - start)
        offset += len(sentence)
    rows = np.array(tokens, dtype=np.int64)
    shares = (1 / np.bincount(rows)[rows]).astype(np.float32)
    return sparse.csr_array((shares, (rows, concepts)), shape=(offset, len(space.names)))
