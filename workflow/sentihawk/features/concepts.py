"""Find a lexicon's single and multiword concepts among tokens and their lemmas."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sentihawk.features.bags import Items, places, strings
from sentihawk.features.stream import Stream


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
        # Every proper beginning of a multiword concept, such as `a_lot` for `a_lot_of_books`.
        beginnings = {
            concept[:end]
            for concept in self.names
            if "_" in concept
            for end, letter in enumerate(concept)
            if letter == "_"
        }
        self._beginnings = strings(sorted(beginnings))

    def candidates(self, stream: Stream) -> Matches:
        """Every match, by start and then by length. A word as written beats its lemma.

        All matches grow by one token at a time, and equal steps are worked out once.
        """
        forms = strings([form for token in stream.distinct for form in token[:2]])  # word, lemma
        two_forms = stream.where(lambda token: token.word != token.lemma)
        starts = at = np.arange(len(stream.codes))
        begun, found = None, [(at[:0], at[:0], at[:0])]
        while len(at):
            branch = np.repeat(np.arange(len(at)), 1 + two_forms[at])
            starts, at = starts[branch], at[branch]
            step = 2 * stream.codes[at] + (np.diff(branch, prepend=-1) == 0)
            phrases = forms
            if begun is not None:
                step, pairs = pd.factorize(begun[branch] * len(forms) + step)
                halves = self._beginnings.take(pairs // len(forms)), forms.take(pairs % len(forms))
                phrases = pc.binary_join_element_wise(*halves, pa.scalar("_", forms.type))
            concepts = places(phrases, self._names)[step]
            ends = np.flatnonzero(concepts >= 0)
            ends = ends[np.diff(starts[ends], prepend=-1) != 0]
            found.append((starts[ends], at[ends] + 1, concepts[ends]))
            begun = places(phrases, self._beginnings)[step]
            goes_on = np.flatnonzero(begun >= 0)
            goes_on = goes_on[stream.has_next(at[goes_on])]
            starts, at, begun = starts[goes_on], at[goes_on] + 1, begun[goes_on]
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
