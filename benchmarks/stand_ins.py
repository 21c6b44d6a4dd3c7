"""Simulated files as large as the default downloads. They show cost, and nothing of accuracy.

python -m benchmarks.stand_ins FOLDER, once results/stocktwits has its features.
"""

import csv
import io
import sys
import zipfile
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import yaml

from sentihawk.knowledge.vectors import Vectors

LEXICON = Path("results/stocktwits/features/lexicon.safetensors")
_WORDS_IN_A_POST = 13


def padded(names: list[str], size: int) -> list[str]:
    """These names, and made-up ones up to the size."""
    letters = str.maketrans("0123456789", "abdefgklmn")
    return list(islice(chain(names, (f"z{n}".translate(letters) for n in count())), size))


def single_words() -> list[str]:
    return sorted((name for name in Vectors.read(LEXICON).names if "_" not in name), key=len)


def posts(authors: np.ndarray) -> pd.DataFrame:
    """A post for each entry, over 70 days. Words follow Zipf's law, and lean to the label."""
    rng, size = np.random.default_rng(0), len(authors)
    words = pa.array(padded(single_words(), 700_000))
    positive = rng.random(size) < rng.beta(2, 2, authors.max() + 1)[authors]
    ranks = np.exp(rng.uniform(0, np.log(len(words) - 2), (size, _WORDS_IN_A_POST))).astype(int)
    ranks[:, 0] = ranks[:, 0] // 2 * 2 + positive
    lists = pa.ListArray.from_arrays(
        np.arange(size + 1) * _WORDS_IN_A_POST, words.take(ranks.ravel())
    )
    seconds = np.sort(rng.integers(70 * 86400, size=size))
    return pd.DataFrame(
        {
            "id": (np.arange(size) + 10**9).astype(str),
            "text": pd.Series(pc.binary_join(lists, " "), dtype="str"),
            "label": np.where(positive, "positive", "negative"),
            "author": "author_" + pd.Series(authors).astype("str"),
            "time": pd.Timestamp("2009-04-07", tz="UTC") + pd.to_timedelta(seconds, "s"),
        }
    )


def write_sentiment140(path: Path) -> None:
    """1.6 million posts, of which 122,000 are by 2,369 frequent authors, as in the paper."""
    rng = np.random.default_rng(0)
    frequent, rare = rng.integers(2_369, size=122_000), rng.integers(2_369, 660_000, 1_478_000)
    table = posts(rng.permutation(np.concatenate([frequent, rare])))
    table = table.assign(
        polarity=4 * (table["label"] == "positive"),
        date=table["time"].dt.strftime("%a %b %d %H:%M:%S UTC %Y"),
        query="NO_QUERY",
    )[["polarity", "id", "date", "query", "author", "text"]]
    packing = {"method": "zip", "archive_name": "training.simulated.csv", "compresslevel": 1}
    table.to_csv(path, header=False, index=False, quoting=csv.QUOTE_ALL, compression=packing)


def write_vectors(file: io.TextIOBase, names: list[str], width: int, separator: str) -> None:
    """The numbers repeat after 20,000 lines, which no reader can tell."""
    layout = f"{separator}%.5f" * width + "\n"
    values = np.random.default_rng(0).normal(0, 0.3, (20_000, width))
    lines = [layout % tuple(row) for row in values.tolist()]
    file.writelines(name + lines[at % len(lines)] for at, name in enumerate(names))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    paths = {
        "sentiment140": folder / "simulated_posts.zip",
        "glove": folder / "simulated_vectors.zip",
        "affectivespace": folder / "simulated_space.csv",
    }
    write_sentiment140(paths["sentiment140"])
    with (
        zipfile.ZipFile(paths["glove"], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        io.TextIOWrapper(archive.open("vectors.txt", "w", force_zip64=True), "utf-8") as file,
    ):
        write_vectors(file, padded(single_words(), 2_200_000), 300, " ")
    with paths["affectivespace"].open("w", encoding="utf-8") as file:
        write_vectors(file, padded(Vectors.read(LEXICON).names, 100_000), 100, ",")
    overlay = {
        "run": ["sentiment140", "sanders_semeval", "restaurants"],
        "knowledge": {"space": "affectivespace"},
        "sources": {name: {"path": str(path.resolve())} for name, path in paths.items()},
    }
    (folder / "overlay.yaml").write_text(yaml.safe_dump(overlay))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
