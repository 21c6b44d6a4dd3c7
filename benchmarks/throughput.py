"""Posts per second of feature extraction, and of prediction beside VADER."""

from collections.abc import Callable, Iterator

import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import sentihawk
from benchmarks.measure import RESULTS, side_by_side
from sentihawk.features import tokens

POSTS = 100_000


def _cold(work: Callable[[], object]) -> Callable[[], object]:
    """A repeat must not profit from the words that the last one worked out."""

    def again() -> object:
        tokens.split_chunk.cache_clear()
        tokens._lemma.cache_clear()
        return work()

    return again


def predict_speed() -> Iterator[str]:
    """New posts by known authors: the corpus's first 100,000, written again 60 days later."""
    posts = pd.read_parquet(RESULTS / "stocktwits" / "corpus.parquet").head(POSTS)
    rows = posts[["text", "author", "topic"]].assign(time=posts["time"] + pd.Timedelta(days=60))
    model, vader = sentihawk.load(RESULTS / "stocktwits", "hawk"), SentimentIntensityAnalyzer()
    texts = rows["text"].tolist()
    works = {
        "VADER": lambda: [vader.polarity_scores(text)["compound"] >= 0 for text in texts],
        "hawk": _cold(lambda: model.predict(rows)),
    }
    for name, seconds in side_by_side(works, rounds=3).items():
        yield f"{name}: {len(rows) / seconds:,.0f} posts/s"
