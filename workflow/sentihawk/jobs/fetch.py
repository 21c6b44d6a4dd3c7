"""Download one source."""

from pathlib import Path

from sentihawk.config.settings import Downloads
from sentihawk.sources.catalogue import Source
from sentihawk.sources.fetch import fetch
from sentihawk.sources.receipts import write_receipt


def main(receipt: Path, source: Source, downloads: Downloads) -> None:
    fetch(source, downloads)
    write_receipt(receipt, source, downloads)
