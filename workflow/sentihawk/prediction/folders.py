"""Find a trained model, and how its data was read, from the folder that the user names."""

import json
from dataclasses import dataclass
from pathlib import Path

from sentihawk.config.table_files import TableFiles
from sentihawk.errors import UserError, unknown


@dataclass(frozen=True)
class Found:
    corpus: Path  # the folder
    run: str
    model: Path
    refit: bool
    table: TableFiles
    aspects: str


def find_model(folder: Path, run: str | None) -> Found:
    corpus = _corpus_folder(folder)
    chosen = corpus / "chosen" / "choice.json"
    choice = json.loads(chosen.read_text()) if chosen.exists() else {}
    if choice and run in (None, choice["run"]):
        return Found(
            corpus, choice["run"], corpus / choice["model"], choice["refit"], *_reading(corpus)
        )
    by_seed = sorted(
        corpus.glob("runs/*/seed*/model/model.json"), key=lambda p: -int(p.parts[-3][4:])
    )
    models = {
        file.parts[-4]: file.parent for file in by_seed
    }  # the lowest seed comes last, and stays
    if run is None:
        raise UserError(
            f"{folder}: no model has been chosen yet; finish the run, or name one with --model"
        )
    if run not in models:
        raise UserError(f"{folder}: " + unknown("model", run, models))
    return Found(corpus, run, models[run], False, *_reading(corpus))


def _corpus_folder(folder: Path) -> Path:
    for pattern in ("", "results/own/", "results/*/", "*/"):
        found = sorted(file.parent for file in folder.glob(f"{pattern}corpus.parquet"))
        if len(found) > 1:
            raise UserError(f"{folder} has several corpora; name one: {', '.join(map(str, found))}")
        if found:
            return found[0]
    raise UserError(f"{folder} holds no results; name the --out folder of `sentihawk train`")


def _reading(corpus: Path) -> tuple[TableFiles, str]:
    """New files are read as the training files were."""
    reading = json.loads((corpus / "corpus.json").read_text())["reading"]
    return TableFiles(**reading["table"]), reading["aspects"]
