"""Rows of different lengths, padded only when a batch is made."""

import numpy as np


class Sequences:
    def __init__(self, rows: np.ndarray, count: int) -> None:
        """`rows` gives the row of each item, in ascending order."""
        self.lengths = np.bincount(rows, minlength=count)
        self._starts = np.cumsum(self.lengths) - self.lengths

    def padded(self, values: np.ndarray, rows: np.ndarray, min_steps: int = 1) -> np.ndarray:
        """(rows, steps, ...): the rows' values, followed by zeros."""
        lengths = self.lengths[rows]
        steps = np.arange(max(lengths.max(), min_steps))
        real = steps < lengths[:, None]
        padded = np.zeros((*real.shape, *values.shape[1:]), values.dtype)
        padded[real] = values[(self._starts[rows, None] + steps)[real]]
        return padded
