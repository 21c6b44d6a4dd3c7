"""Read AffectiveSpace, or a space in its format."""

from pathlib import Path

from sentihawk.knowledge.vector_files import read_space
from sentihawk.sources.receipts import locate


def main(file: list[Path], space: Path) -> None:
    read_space(locate(file[0])).write(space)
