rule lexicon:
    """Read SenticNet."""
    input:
        senticnet=knowledge("senticnet"),
    output:
        lexicon="results/{corpus}/features/lexicon.safetensors",
    log:
        "results/{corpus}/logs/lexicon.log",
    benchmark:
        "results/{corpus}/benchmarks/lexicon.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=digest("jobs.lexicon"),
    script:
        "../scripts/job.py"


rule extract:
    """Find tokens, concepts, entities and negation."""
    input:
        corpus="results/{corpus}/corpus.parquet",
        lexicon="results/{corpus}/features/lexicon.safetensors",
    output:
        features="results/{corpus}/features/features.parquet",
    log:
        "results/{corpus}/logs/extract.log",
    benchmark:
        "results/{corpus}/benchmarks/extract.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        settings=settings.features.model_dump(),
        code=digest("jobs.extract"),
    script:
        "../scripts/job.py"


rule embeddings:
    """Learn concept and topic vectors on train."""
    input:
        corpus="results/{corpus}/corpus.parquet",
        features="results/{corpus}/features/features.parquet",
    output:
        concepts="results/{corpus}/features/concepts.safetensors",
        topics="results/{corpus}/features/topics.safetensors",
    log:
        "results/{corpus}/logs/embeddings.log",
    benchmark:
        "results/{corpus}/benchmarks/embeddings.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=15,
    params:
        settings=settings.embeddings.model_dump(),
        code=digest("jobs.embeddings"),
    script:
        "../scripts/job.py"


rule word_vectors:
    """Stream the pretrained word vectors."""
    input:
        vectors=knowledge("vectors"),
        corpus="results/{corpus}/corpus.parquet",
        features="results/{corpus}/features/features.parquet",
    output:
        words="results/{corpus}/features/words.safetensors",
    log:
        "results/{corpus}/logs/word_vectors.log",
    benchmark:
        "results/{corpus}/benchmarks/word_vectors.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=15,
    params:
        common=settings.knowledge.common_words,
        code=digest("jobs.word_vectors"),
    script:
        "../scripts/job.py"


rule derive_space:
    """Build a concept space from SenticNet."""
    input:
        senticnet=knowledge("senticnet"),
    output:
        space="results/{corpus}/features/derived_space.csv",
    log:
        "results/{corpus}/logs/derive_space.log",
    benchmark:
        "results/{corpus}/benchmarks/derive_space.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        settings=settings.knowledge.derived.model_dump(),
        code=digest("jobs.derive_space"),
    script:
        "../scripts/job.py"


rule concept_space:
    """Read AffectiveSpace, or the derived space."""
    input:
        file=knowledge("space"),
    output:
        space="results/{corpus}/features/space.safetensors",
    log:
        "results/{corpus}/logs/concept_space.log",
    benchmark:
        "results/{corpus}/benchmarks/concept_space.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=digest("jobs.concept_space"),
    script:
        "../scripts/job.py"
