"""Concept and topic vectors as in Guo et al.'s section 3.1: a shallow network's output weights."""

import numpy as np
import pandas as pd
import torch
from scipy import sparse
from torch import nn
from torch.nn import functional as F

from sentihawk.config.settings import Embeddings
from sentihawk.features.bags import Items, codes_of
from sentihawk.knowledge.vectors import Vectors

_BATCH = 1024
_RIVALS = 512  # with more classes than this, the softmax is over a sample of them


def learn_embeddings(train: pd.DataFrame, settings: Embeddings) -> tuple[Vectors, Vectors]:
    """Predict each concept from the others in its post, and each topic from its concepts."""
    torch.manual_seed(settings.seed)
    items = Items.split(train["concepts"])
    concepts = items.vocabulary(settings.min_count)
    bags = items.present(concepts)

    posts, targets = bags.nonzero()
    in_company = bags.sum(axis=1)[posts] > 1
    examples = (posts[in_company], targets[in_company].astype(np.int64))
    by_context = _output_weights(
        bags, *examples, len(concepts), settings.concept_width, settings.epochs, hide_target=True
    )

    topics = Items.whole(train["topic"]).vocabulary()
    codes = codes_of(train["topic"], topics) - 1
    posts = np.flatnonzero((codes >= 0) & (bags.sum(axis=1) > 0))
    by_concepts = _output_weights(
        bags, posts, codes[posts], len(topics), settings.topic_width, settings.epochs
    )
    return Vectors(concepts, by_context), Vectors(topics, by_concepts)


def _output_weights(
    bags: sparse.csr_array,
    posts: np.ndarray,
    targets: np.ndarray,
    classes: int,
    width: int,
    epochs: int,
    hide_target: bool = False,
) -> np.ndarray:
    if not len(posts):
        return np.zeros((classes, width), np.float32)
    inputs = nn.Parameter(torch.randn(bags.shape[1], width) * 0.1)
    outputs = nn.Parameter(torch.randn(classes, width) * 0.01)
    optimiser = torch.optim.Adam([inputs, outputs], lr=0.01, fused=True)
    all_targets = torch.from_numpy(targets)
    for _ in range(epochs):
        for batch in torch.randperm(len(posts)).split(_BATCH):
            bag, target = bags[posts[batch.numpy()]], all_targets[batch]
            terms, offsets = torch.from_numpy(bag.indices), torch.from_numpy(bag.indptr)
            hidden = F.embedding_bag(terms, inputs, offsets, mode="sum", include_last_offset=True)
            if hide_target:
                hidden = hidden - F.embedding(target, inputs)
            hidden = hidden / (offsets.diff() - int(hide_target))[:, None]
            if classes > _RIVALS:
                # Rivals are drawn by frequency, so that the vectors need not encode it.
                rivals = all_targets[torch.randint(len(targets), (_RIVALS,))]
                own = (hidden * F.embedding(target, outputs)).sum(1, keepdim=True)
                scores = torch.cat([own, hidden @ F.embedding(rivals, outputs).T], 1)
                loss = F.cross_entropy(scores, torch.zeros_like(target))
            else:
                loss = F.cross_entropy(hidden @ outputs.T, target)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
    return outputs.detach().numpy()
