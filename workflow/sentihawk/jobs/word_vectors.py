"""Keep the pretrained vectors of the corpus's words, and of common words that it lacks."""

import re
from pathlib import Path

import numpy as np

from sentihawk.features.bags import Items
from sentihawk.features.posts import read_posts
from sentihawk.knowledge.vector_files import read_words
from sentihawk.knowledge.vectors import Vectors
from sentihawk.sources.receipts import locate

_WIDTH_FROM_SCRATCH = 100


def main(vectors: list[Path], corpus: Path, features: Path, words: Path, common: int) -> None:
    if not vectors:
        Vectors([], np.zeros((0, _WIDTH_FROM_SCRATCH))).write(words)
        return
    posts = read_posts(corpus, features)
    wanted = set(Items.split(posts["tokens"]).vocabulary())
    wanted.update(re.findall(r"[^\W_]+", " ".join(posts["aspect"].unique()).lower()))
    read_words(locate(vectors[0]), wanted, common).write(words)
