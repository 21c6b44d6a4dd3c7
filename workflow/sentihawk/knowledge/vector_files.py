"""Text files with one name and its numbers on each line: GloVe and AffectiveSpace."""

import io
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from sentihawk.errors import UserError
from sentihawk.knowledge.vectors import Vectors
from sentihawk.sources.archives import members


def read_words(path: Path, wanted: Collection[str], common: int) -> Vectors:
    """Stream word vectors, keeping the wanted words and the file's first `common` others.

    Such files list frequent words first. Tokens are lower-case, so a word takes the vector of
    its lower-case spelling if the file has one, and otherwise that of its first spelling.
    """
    kept: dict[str, np.ndarray] = {}
    exact: set[str] = set()
    width = 0
    for number, line in _lines(path, "*.txt", "*.vec"):
        if number == 1 and line.count(" ") == 1:  # word2vec's header
            continue
        width = width or line.count(" ")
        spelling = line.partition(" ")[0]
        word = spelling.lower()
        better = word in kept and spelling == word and word not in exact
        if better or (word not in kept and (word in wanted or len(kept) < common)):
            name, *numbers = line.rsplit(" ", width)
            if name == spelling:  # a few names hold spaces, and no token does
                kept[word] = _numbers(numbers, width, path, number)
                if spelling == word:
                    exact.add(word)
    return _table(kept, path)


def read_space(path: Path) -> Vectors:
    """Read a concept space in AffectiveSpace's format."""
    kept = {}
    width = 0
    for number, line in _lines(path, "*affectivespace.csv"):
        width = width or line.count(",")
        name, *numbers = line.rsplit(",", width)
        kept["_".join(name.strip('"').lower().split())] = _numbers(numbers, width, path, number)
    return _table(kept, path)


def write_space(space: Vectors, path: Path) -> None:
    layout = "%s" + ",%.5f" * space.width + "\n"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(
            layout % (n, *v.tolist()) for n, v in zip(space.names, space.values, strict=True)
        )


def _lines(path: Path, *patterns: str) -> Iterator[tuple[int, str]]:
    for _, stream in members(path, *patterns):
        for number, line in enumerate(io.TextIOWrapper(stream, "utf-8-sig", "replace", "\n"), 1):
            if line := line.rstrip(" \r\n"):
                yield number, line
        return


def _numbers(cells: list[str], width: int, path: Path, line: int) -> np.ndarray:
    try:
        vector = np.array(cells, dtype=np.float32)
    except ValueError:
        vector = np.empty(0, np.float32)
    if not width or len(vector) != width or not np.isfinite(vector).all():
        raise UserError(f"{path}, line {line}: expected a name and then {width or 'its'} numbers")
    return vector


def _table(kept: dict[str, np.ndarray], path: Path) -> Vectors:
    if not kept:
        raise UserError(f"{path} holds no vectors that can be used")
    return Vectors(list(kept), np.stack(list(kept.values())))
