"""Read SenticNet."""

from pathlib import Path

from sentihawk.knowledge.senticnet import lexicon_of, read_senticnet
from sentihawk.sources.receipts import locate


def main(senticnet: list[Path], lexicon: Path) -> None:
    lexicon_of(read_senticnet(locate(senticnet[0]))).write(lexicon)
