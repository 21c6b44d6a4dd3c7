"""Receipts stand for downloads in the workflow.

Snakemake deletes a rule's outputs before it runs the rule. The downloads folder is shared and
may be irreplaceable offline, so the rule's output is only a note of the file that it checked.
"""

import json
from dataclasses import asdict
from pathlib import Path

from sentihawk.config.settings import Downloads
from sentihawk.sources.catalogue import Source

SUFFIX = ".receipt.json"


def write_receipt(path: Path, source: Source, downloads: Downloads) -> None:
    path.write_text(json.dumps({"source": asdict(source), "downloads": downloads.model_dump()}))


def locate(path: Path) -> Path:
    """The file behind a rule's input, fetched again if it has been cleared away since."""
    if not path.name.endswith(SUFFIX):
        return path
    from sentihawk.sources.fetch import fetch

    receipt = json.loads(path.read_text())
    return fetch(Source(**receipt["source"]), Downloads(**receipt["downloads"]))
