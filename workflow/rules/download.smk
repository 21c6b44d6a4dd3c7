rule fetch:
    """Download and check one source."""
    output:
        receipt="results/sources/{name}.receipt.json",
    log:
        "results/sources/logs/{name}.log",
    benchmark:
        "results/sources/benchmarks/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
        runtime=120,
    params:
        source=lambda wildcards: asdict(plan.source(wildcards.name)),
        # Snakemake does not compare a param that takes `output`, so a new timeout reruns nothing.
        downloads=lambda wildcards, output: settings.downloads.model_dump(),
        code=settings.downloads.folder,  # a receipt names its folder
    script:
        "../scripts/job.py"


onerror:
    wanted = [job.wildcards.name for job in workflow.dag.needrun_jobs() if job.name == "fetch"]
    sys.stderr.write(how_to_supply(plan, wanted))
