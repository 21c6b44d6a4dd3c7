"""Derive a concept space from SenticNet, and write it in AffectiveSpace's format."""

from pathlib import Path

from sentihawk.config.settings import Derived
from sentihawk.knowledge.derived_space import derive_space
from sentihawk.knowledge.senticnet import read_senticnet
from sentihawk.knowledge.vector_files import write_space
from sentihawk.sources.receipts import locate


def main(senticnet: list[Path], space: Path, settings: Derived) -> None:
    write_space(derive_space(read_senticnet(locate(senticnet[0])), settings), space)
