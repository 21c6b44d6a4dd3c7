"""Find a lexicon's single and multiword concepts among tokens and their lemmas."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from sentihawk.features.bags import Items, strings
from sentihawk.features.stream import Stream
from sentihawk.features.tokens import Token

Beginnings = tuple[str, ...]


class Matches(NamedTuple):
    starts: np.ndarray  # places in the stream
    ends: np.ndarray  # one past the last token
    concepts: np.ndarray  # places in the lexicon

    def take(self, at: np.ndarray) -> Self:
        return type(self)(*(part[at] for part in self))


class ConceptMatcher:
    def __init__(self, concepts: Iterable[str]) -> None:
        self.names = list(concepts)
        self._names: pa.Array = strings(self.names)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        # Every proper beginning of a multiword concept, such as `a_lot_` for `a_lot_of_books`.
        self._beginnings = {
            concept[: end + 1]
            for concept in self.names
            if "_" in concept
            for end, letter in enumerate(concept)
            if letter == "_"
        }
        self._words = {word for concept in self.names for word in concept.split("_")}

    def candidates(self, stream: Stream) -> Matches:
        """Every match, by start and then by length. A word as written beats its lemma.

        All matches grow by one token at a time, and equal steps are worked out once.
        """
        known = stream.where(self._may_match)
        starts = at = np.flatnonzero(known)
        states: list[Beginnings] = [("",)]
        state, size = np.zeros_like(at), len(stream.distinct)
        found = [(at[:0], at[:0], at[:0])]
        while len(at):
            step, pairs = pd.factorize(state * size + stream.codes[at])
            steps = [
                self._extend(states[p // size], stream.distinct[p % size]) for p in pairs.tolist()
            ]
            concepts = np.array([concept for concept, _ in steps])[step]
            ends = concepts >= 0
            found.append((starts[ends], at[ends] + 1, concepts[ends]))
            numbers: dict[Beginnings, int] = {(): 0}
            state = np.array([numbers.setdefault(longer, len(numbers)) for _, longer in steps])[
                step
            ]
            states = list(numbers)
            goes_on = (state > 0) & stream.has_next(at) & known.take(at + 1, mode="clip")
            starts, at, state = starts[goes_on], at[goes_on] + 1, state[goes_on]
        matches = Matches(*map(np.concatenate, zip(*found, strict=True)))
        return matches.take(matches.starts.argsort(kind="stable"))

    def longest(self, stream: Stream) -> Matches:
        """The longest matches that do not overlap, from left to right."""
        matches = self.candidates(stream)
        matches = matches.take(np.diff(matches.starts, append=-1) != 0)
        covered = bytearray(len(stream.codes))
        phrases = matches.take(matches.ends - matches.starts > 1)
        for start, end in zip(phrases.starts.tolist(), phrases.ends.tolist(), strict=True):
            if not covered[start]:
                covered[start + 1 : end] = b"\1" * (end - start - 1)
        return matches.take(~np.frombuffer(covered, bool)[matches.starts])

    def items(self, stream: Stream, matches: Matches) -> Items:
        return Items(self._names.take(matches.concepts), stream.rows[matches.starts], stream.count)

    def _may_match(self, token: Token) -> bool:
        return token.word in self._words or token.lemma in self._words or "_" in token.word

    def _extend(self, beginnings: Beginnings, token: Token) -> tuple[int, Beginnings]:
        """The concept that this token completes, or -1, and the beginnings that it continues."""
        concept, longer = -1, []
        word, lemma = token.word, token.lemma
        for beginning in beginnings:
            for form in (word,) if word == lemma else (word, lemma):
                phrase = beginning + form
                if concept < 0:
                    concept = self._numbers.get(phrase, -1)
                if (phrase := phrase + "_") in self._beginnings:
                    longer.append(phrase)
        return concept, tuple(longer)
