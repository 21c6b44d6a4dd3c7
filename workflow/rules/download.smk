rule fetch:
    """Download and check one source."""
    output:
        receipt="results/sources/{name}.receipt.json",
    params:
        source=lambda wildcards: asdict(plan.source(wildcards.name)),
        downloads=settings.downloads.model_dump(),
        code="",
    log:
        "results/sources/logs/{name}.log",
    benchmark:
        "results/sources/benchmarks/{name}.tsv"
    threads: 1
    resources:
        mem_mb=300,
        runtime=120,
    conda:
        ENVIRONMENT
    script:
        "../scripts/job.py"


onerror:
    sys.stderr.write(how_to_supply(plan))
