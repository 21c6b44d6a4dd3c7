"""What the workflow must know of each model without importing it."""

from dataclasses import dataclass
from typing import Literal

from sentihawk.config import models as m
from sentihawk.config.section import Section


@dataclass(frozen=True)
class ModelSpec:
    """A model named `some_name` is the class `SomeName` in models/some_name.py."""

    settings: type[Section] = Section
    sections: tuple[str, ...] = ()  # the parts of the config's `models` that it reads
    needs: tuple[str, ...] = ()  # corpus columns
    history: Literal["none", "author", "everyone"] = "none"
    labels: Literal["none", "train", "earlier"] = "none"  # whose labels it gets as input
    resources: tuple[str, ...] = ()  # vector tables besides the lexicon
    seeded: bool = True  # False: every seed gives the same model, so it is fitted once


_POSTS = ("author", "time")
_LEARNED = ("concepts", "topics")
_KNOWING = ModelSpec(
    m.AspectKnowledge, ("aspect", "knowledge"), ("aspect",), resources=("words", "space")
)

MODELS = {
    "majority": ModelSpec(seeded=False),
    "author_prior": ModelSpec(needs=("author",), seeded=False),
    "tfidf": ModelSpec(m.Tfidf, ("tfidf",), seeded=False),
    "tfidf_personal": ModelSpec(m.Tfidf, ("tfidf",), ("author",), seeded=False),
    "basic": ModelSpec(m.Stacked, ("stacked",), _POSTS, "author"),
    "attention": ModelSpec(m.Stacked, ("stacked",), _POSTS, "author"),
    "ahp": ModelSpec(m.Ahp, ("stacked", "ahp"), _POSTS, "author"),
    "sentic": ModelSpec(m.Sentic, ("sentic",)),
    "svm_general": ModelSpec(m.Svm, ("svm",), seeded=False),
    "svm_personal": ModelSpec(m.Svm, ("svm",), ("author",), seeded=False),
    "cnn": ModelSpec(m.Cnn, ("cnn",), resources=("concepts",)),
    "rnn_general": ModelSpec(
        m.Preliminary, ("preliminary",), ("time",), "everyone", resources=_LEARNED
    ),
    "p_model": ModelSpec(m.Preliminary, ("preliminary",), _POSTS, "author", resources=_LEARNED),
    "lstm": ModelSpec(m.Aspect, ("aspect",), resources=("words",)),
    "atae": ModelSpec(m.Aspect, ("aspect",), ("aspect",), resources=("words",)),
    "atae_knowledge": _KNOWING,
    "knowledge_attention": _KNOWING,
    "hawk": ModelSpec(m.Hawk, ("hawk",), _POSTS, "author", "train"),
    "hawk_online": ModelSpec(m.Hawk, ("hawk",), _POSTS, "author", "earlier"),
    "previous_label": ModelSpec(Section, (), _POSTS, "author", "earlier", seeded=False),
    "tfidf_online": ModelSpec(m.Tfidf, ("tfidf",), _POSTS, "author", "earlier", seeded=False),
    "transformer": ModelSpec(m.Transformer, ("transformer",)),
}
