"""From columns of strings to sparse matrices, without a Python loop over the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from sentihawk.knowledge.vectors import Vectors


@dataclass
class Items:
    """The items of every row, end to end."""

    values: pa.Array
    rows: np.ndarray  # the row of each item, ascending
    count: int  # of rows

    @classmethod
    def split(cls, column: pd.Series) -> Self:
        """Items with spaces between them."""
        lists = pc.split_pattern(strings(column), " ")
        rows = pc.list_parent_indices(lists).to_numpy()
        return cls(pc.list_flatten(lists), rows, len(column))._without_blanks()

    @classmethod
    def whole(cls, column: pd.Series) -> Self:
        """One item for each row, such as its author."""
        return cls(strings(column), np.arange(len(column)), len(column))._without_blanks()

    def _without_blanks(self) -> Self:
        keep = pc.not_equal(self.values, "").to_numpy(zero_copy_only=False)
        if keep.all():
            return self
        return type(self)(self.values.filter(keep), self.rows[keep], self.count)

    def joined(self) -> pd.Series:
        """The inverse of `split`."""
        offsets = np.append(0, np.bincount(self.rows, minlength=self.count).cumsum())
        lists = pa.LargeListArray.from_arrays(offsets, self.values)
        return pd.Series(pc.binary_join(lists, pa.scalar(" ", self.values.type)), dtype="str")

    def followed_by(self, other: Self) -> Self:
        """In each row, these items and then the other's."""
        rows = np.concatenate([self.rows, other.rows])
        order, values = rows.argsort(kind="stable"), pa.concat_arrays([self.values, other.values])
        return type(self)(values.take(order), rows[order], self.count)

    def once_each(self) -> Self:
        """Without the repeats within a row."""
        codes = self.values.dictionary_encode().indices.to_numpy()
        first = ~pd.Index(self.rows * len(codes) + codes).duplicated()
        return type(self)(self.values.filter(first), self.rows[first], self.count)

    def pairs(self) -> Self:
        """Each item joined to the next one in its row."""
        adjacent = self.rows[1:] == self.rows[:-1]
        space = pa.scalar(" ", self.values.type)
        joined = pc.binary_join_element_wise(self.values[:-1], self.values[1:], space)
        return type(self)(joined.filter(adjacent), self.rows[1:][adjacent], self.count)

    def vocabulary(self, min_count: int = 1) -> list[str]:
        counts = pc.value_counts(self.values)
        frequent = pc.greater_equal(counts.field("counts"), min_count)
        return sorted(counts.field("values").filter(frequent).to_pylist())

    def codes(self, vocabulary: list[str]) -> np.ndarray:
        """Each item's place in the vocabulary, or -1."""
        return places(self.values, pa.array(vocabulary, self.values.type))

    def counts(self, vocabulary: list[str]) -> sparse.csr_array:
        """(rows, vocabulary)"""
        return self._counts(self.codes(vocabulary), len(vocabulary))

    def own_counts(self) -> tuple[list[str], sparse.csr_array]:
        """The distinct items, and how often each row has each."""
        encoded = self.values.dictionary_encode()
        distinct = encoded.dictionary.to_pylist()
        return distinct, self._counts(encoded.indices.to_numpy(), len(distinct))

    def _counts(self, codes: np.ndarray, width: int) -> sparse.csr_array:
        known = codes >= 0
        cells = (self.rows[known].astype(np.int32), codes[known].astype(np.int32))
        ones = np.ones(known.sum(), np.float32)
        return sparse.csr_array((ones, cells), shape=(self.count, width))

    def present(self, vocabulary: list[str]) -> sparse.csr_array:
        """(rows, vocabulary), with 1 for an item however often it occurs."""
        matrix = self.counts(vocabulary)
        matrix.data[:] = 1
        return matrix

    def mean(self, vectors: Vectors) -> np.ndarray:
        """(rows, width): the mean vector of each row's known items, or zeros."""
        counts = self.counts(vectors.names)
        return counts @ vectors.values / np.maximum(counts.sum(axis=1), 1)[:, None]


def codes_of(column: pd.Series, vocabulary: list[str]) -> np.ndarray:
    """Each row's place in the vocabulary counted from 1, or 0 if it is unknown."""
    return pd.Index(vocabulary, dtype="str").get_indexer(column).astype(np.int64) + 1


def places(values: pa.Array, among: pa.Array) -> np.ndarray:
    """Where each value stands among the others, or -1."""
    return pc.index_in(values, among).fill_null(-1).to_numpy().astype(np.int64)


def strings(column: pd.Series | Sequence[str]) -> pa.Array:
    array = pa.array(column, pa.large_string())
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
