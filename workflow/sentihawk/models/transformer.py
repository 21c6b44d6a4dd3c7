"""A fine-tuned pretrained encoder, on the text, or on sentence and aspect as a pair."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from torch import Tensor, nn

from sentihawk.config import models as config
from sentihawk.features.bags import Items
from sentihawk.models.base import Validation
from sentihawk.models.neural import Batch, Inputs, NeuralModel, Output, chunks
from sentihawk.models.pretrained import Head, Pretrained, judges_tokens

_ATTENTION = "eager"  # on short texts the fused kernel's backward pass is slow


class TransformerNetwork(nn.Module):
    def __init__(self, classifier: nn.Module) -> None:
        super().__init__()
        self.classifier = classifier

    def forward(self, in_aspect: Tensor | None = None, **tokens: Tensor) -> Output:
        logits = self.classifier(**tokens).logits
        if in_aspect is not None:  # the logits are (batch, tokens, labels)
            # The small share of the other tokens decides only where the aspect is blank.
            weights = in_aspect + 1e-6 * tokens["attention_mask"]
            logits = (logits * weights[..., None]).sum(1) / weights.sum(1, keepdim=True)
        return Output(logits)


class Transformer(NeuralModel[config.Transformer]):
    """A pair is judged at the aspect's own tokens, which learn sooner where to look."""

    pretrained: Pretrained
    head: Head
    scoring_batch = 32
    pooled_batches = 32

    @property
    def learning_rate(self) -> float:
        """The setting is for a base-size encoder; a narrower one needs larger steps."""
        width = max(self.pretrained.network.config.hidden_size, 256)
        return self.settings.learning_rate * (768 / width) ** 2

    def prepare(self, train: pd.DataFrame, validation: Validation | None) -> None:
        self.vocabularies["aspects"] = Items.whole(train["aspect"]).vocabulary()
        self.note = self.settings.encoder
        at_aspect = self.vocabularies["aspects"] and judges_tokens(self.settings.encoder)
        self.head = Head.TOKEN if at_aspect else Head.TEXT
        self.pretrained = Pretrained.open(
            self.settings.encoder,
            self.head,
            id2label=dict(enumerate(self.labels)),
            ignore_mismatched_sizes=True,
            attn_implementation=_ATTENTION,
        )
        # Most word pieces never occur in a small corpus, and updating their table is slow.
        self.pretrained.network.get_input_embeddings().requires_grad_(False)

    def build(self) -> nn.Module:
        return TransformerNetwork(self.pretrained.network)

    def encode(self, posts: pd.DataFrame) -> Inputs:
        def tokens(part: pd.DataFrame, **options: Any) -> Any:
            aspects = part["aspect"] if self.vocabularies["aspects"] else None
            limit = self.settings.max_tokens
            return self.pretrained.tokens(part["text"], aspects, limit, **options)

        def batch(rows: np.ndarray) -> Batch:
            found = tokens(posts.iloc[rows], padding=True, return_tensors="np")
            if self.head == Head.TEXT:
                return dict(found)
            in_aspect = np.array([found.sequence_ids(i) for i in range(len(rows))]) == 1
            return {**found, "in_aspect": in_aspect}

        blocks = chunks(np.arange(len(posts)), 4096)
        lengths = [len(ids) for rows in blocks for ids in tokens(posts.iloc[rows])["input_ids"]]
        return Inputs(batch, np.array(lengths))

    def write(self, folder: Path) -> None:
        self.pretrained.write(folder / "encoder")

    def read(self, folder: Path) -> None:
        (saved,) = json.loads((folder / "encoder" / "config.json").read_bytes())["architectures"]
        self.head = Head.TOKEN if saved.endswith(Head.TOKEN) else Head.TEXT
        self.pretrained = Pretrained.open(
            folder / "encoder", self.head, attn_implementation=_ATTENTION
        )
        self.network = self.build()
