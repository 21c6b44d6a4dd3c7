"""Learn concept and topic vectors from the training rows."""

from pathlib import Path

from sentihawk.config.settings import Embeddings
from sentihawk.features.embeddings import learn_embeddings
from sentihawk.features.posts import read_posts


def main(corpus: Path, features: Path, concepts: Path, topics: Path, settings: Embeddings) -> None:
    train = read_posts(corpus, features).query("split == 'train'")
    for vectors, path in zip(learn_embeddings(train, settings), (concepts, topics), strict=True):
        vectors.write(path)
