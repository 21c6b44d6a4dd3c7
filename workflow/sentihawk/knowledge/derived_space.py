"""A substitute for AffectiveSpace, built as it was: by reducing a concept-by-feature matrix."""

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize
from sklearn.random_projection import GaussianRandomProjection

from sentihawk.config.settings import Derived
from sentihawk.knowledge.senticnet import Entry
from sentihawk.knowledge.vectors import Vectors


def derive_space(entries: dict[str, Entry], settings: Derived) -> Vectors:
    """Features are the sentics, polarity, moods and related concepts. Rows have length 1."""
    features = [
        {f"value {i}": value for i, value in enumerate(entry.values)}
        | {f"mood {mood}": 0.5 for mood in entry.moods}
        | {f"related {other}": 0.5 for other in (concept, *entry.related)}
        for concept, entry in entries.items()
    ]
    matrix = DictVectorizer(dtype=np.float32).fit_transform(features)
    reduction = TruncatedSVD if settings.method == "svd" else GaussianRandomProjection
    reduced = reduction(min(settings.width, *matrix.shape), random_state=0).fit_transform(matrix)
    return Vectors(list(entries), normalize(reduced))
