"""The one path from text to features, for training and prediction alike."""

import pandas as pd

from sentihawk.config.settings import Features
from sentihawk.features.concepts import ConceptMatcher
from sentihawk.features.entities import find_entities
from sentihawk.features.negation import find_negation
from sentihawk.features.tokens import tokenize

# Each is a string of items with spaces between them.
COLUMNS = ["tokens", "concepts", "entities", "negations", "negated_tokens", "negated_concepts"]
_BLOCK = 50_000  # rows held as Python objects at a time


def extract(rows: pd.DataFrame, matcher: ConceptMatcher, settings: Features) -> pd.DataFrame:
    """The features of each row's `text`, with its `topic`, if any, among the entities."""
    blocks = []
    for start in range(0, max(len(rows), 1), _BLOCK):
        block = rows.iloc[start : start + _BLOCK]
        topics = block["topic"].fillna("").tolist() if "topic" in block else [""] * len(block)
        records = [
            _features(text, topic, matcher, settings.negation_scope)
            for text, topic in zip(block["text"].fillna("").tolist(), topics, strict=True)
        ]
        blocks.append(pd.DataFrame(records, index=block.index, columns=COLUMNS, dtype="str"))
    return pd.concat(blocks)


def _features(text: str, topic: str, matcher: ConceptMatcher, reach: int) -> tuple[str, ...]:
    tokens = tokenize(text)
    words = [token.word for token in tokens]
    matches = matcher.longest(tokens)
    entities = find_entities(tokens)
    if topic:
        entities.append("_".join(topic.lower().split()))
    cues, scope = find_negation(tokens, reach)
    return (
        " ".join(words),
        " ".join([concept for _, _, concept in matches]),
        " ".join(dict.fromkeys(entities)),
        " ".join([words[i] for i in cues]) if cues else "",
        " ".join([words[i] for i in sorted(scope)]) if scope else "",
        " ".join([concept for start, _, concept in matches if start in scope]) if scope else "",
    )
