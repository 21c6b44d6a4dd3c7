"""A side study: each run against the study's first."""

import numpy as np
import pandas as pd

from sentihawk.evaluation.bootstrap import Bootstrap
from sentihawk.evaluation.results import Results
from sentihawk.evaluation.summary import method, score_columns, summarise, test_columns
from sentihawk.evaluation.table import Table, duration


def build(results: Results, varied: list[str], resamples: int) -> Table:
    runs, bootstrap = list(results.runs.values()), Bootstrap(results, resamples)
    data = pd.DataFrame([summarise(r, None if r is runs[0] else runs[0], bootstrap) for r in runs])
    for setting in varied:
        data[setting] = [run.settings[setting] for run in runs]
    shown = data[["run", *varied]].copy()
    if "window" in varied:
        authors = results.corpus["author"]
        earlier = authors.groupby(authors).cumcount().fillna(0)[results.corpus["split"] == "test"]
        data["mean_history"] = [np.minimum(earlier, window).mean() for window in data["window"]]
        shown["earlier posts a test post has"] = data["mean_history"].map("{:.2f}".format)
    if "kernel" in varied:
        data["half_life_hours"] = [run.records[0]["decay"]["half_life_hours"] for run in runs]
        shown["half-life"] = list(map(duration, data["half_life_hours"]))
    shown = shown.assign(**score_columns(data), **test_columns(data))
    return Table(data, shown, f"{method(bootstrap)} Differences are from {runs[0].name}.")
