"""Fail if a model of the short run has stopped learning from real data."""

import sys

import pandas as pd

# Validation accuracy: below what the short run gives, and well above the majority class.
FLOORS = {
    ("stocktwits", "ahp"): 90.0,
    ("stocktwits", "hawk"): 95.0,
    ("sanders_semeval", "p_model"): 60.0,
    ("restaurants", "atae_knowledge"): 70.0,
}

failed = False
for (corpus, run), floor in FLOORS.items():
    table = pd.read_csv(f"{sys.argv[1]}/{corpus}/tables/models.csv", index_col="run")
    score = table.loc[run, "validation_accuracy"]
    print(f"{corpus}, {run}: {score:.1f} (floor {floor})")
    failed |= not score >= floor
sys.exit(failed)
