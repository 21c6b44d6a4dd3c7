# After real.yaml: one model of each study, and ours, with one seed.
run: [stocktwits, sanders_semeval, restaurants]
seeds: [0]

models:
  stacked: {epochs: 1}
  preliminary: {epochs: 3}
  aspect: {epochs: 4}

corpora:
  stocktwits: {models: [author_prior, ahp, hawk], studies: []}
  sanders_semeval: {models: [majority, p_model], studies: []}
  restaurants: {models: [majority, atae_knowledge], studies: []}
