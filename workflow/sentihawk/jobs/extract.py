"""Extract every row's features."""

from pathlib import Path

import pandas as pd

from sentihawk.config.settings import Features
from sentihawk.features.concepts import ConceptMatcher
from sentihawk.features.extract import extract
from sentihawk.knowledge.vectors import Vectors


def main(corpus: Path, lexicon: Path, features: Path, settings: Features) -> None:
    rows = pd.read_parquet(corpus)
    found = extract(rows, ConceptMatcher(Vectors.read(lexicon).names), settings)
    found.insert(0, "id", rows["id"])
    found.to_parquet(features, index=False)
