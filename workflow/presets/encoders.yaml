# Pretrained encoders as more rows. They need the extra: pip install ".[encoders]"
runs:
  minilm:
    model: transformer
    encoder: sentence-transformers/all-MiniLM-L6-v2
    corpora: [restaurants]
  roberta: {model: transformer, corpora: [restaurants, mams], seeds: [0]}
  hawk_minilm: {model: hawk, signal: vectors, corpora: [airline], seeds: [0]}
