import os
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# A checkout runs its own code, whichever copy is installed.
ROOT = Path(workflow.basedir)
sys.path.insert(0, str(ROOT / "workflow"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [sys.path[0], os.getenv("PYTHONPATH")]))
# Left to itself, glibc returns a training step's memory to the system, and faults it in again.
os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(256 << 20))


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
