import gc
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# Snakemake's own modules live to the end; sweeping them takes a quarter of a run with nothing to do.
gc.freeze()

# A checkout runs its own code, whichever copy is installed.
ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "workflow"))


configfile: str(ROOT / "config.yaml")


include: "workflow/rules/common.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/features.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        "results/index.html",
        [products.finished(corpus) for corpus in plan.main],


rule ablations:
    input:
        "results/ablations.html",


rule download:
    input:
        [products.receipts(corpus) for corpus in plan.main],


rule features:
    input:
        [products.features(corpus) for corpus in plan.main],


rule figures:
    input:
        [products.figure_files(corpus) for corpus in plan.main],


for corpus_name in settings.corpora:

    rule:
        name:
            corpus_name
        input:
            [products.finished(c) for c in plan.with_companions([corpus_name], "studies")],
