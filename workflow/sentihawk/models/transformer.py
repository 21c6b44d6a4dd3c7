"""A fine-tuned pretrained encoder, on the text, or on sentence and aspect as a pair."""

from pathlib import Path

import pandas as pd
from torch import Tensor, nn

from sentihawk.config import models as config
from sentihawk.features.bags import Items
from sentihawk.models.base import Validation
from sentihawk.models.neural import Inputs, NeuralModel, Output
from sentihawk.models.pretrained import Pretrained


class TransformerNetwork(nn.Module):
    def __init__(self, classifier: nn.Module) -> None:
        super().__init__()
        self.classifier = classifier

    def forward(self, **tokens: Tensor) -> Output:
        return Output(self.classifier(**tokens).logits)


class Transformer(NeuralModel[config.Transformer]):
    pretrained: Pretrained
    scoring_batch = 32

    @property
    def learning_rate(self) -> float:
        """The setting is for a base-size encoder; a narrower one needs larger steps."""
        width = max(self.pretrained.network.config.hidden_size, 256)
        return self.settings.learning_rate * (768 / width) ** 2

    def prepare(self, train: pd.DataFrame, validation: Validation | None) -> None:
        self.vocabularies["aspects"] = Items.whole(train["aspect"]).vocabulary()
        self.note = self.settings.encoder
        self.pretrained = Pretrained.open(
            self.settings.encoder,
            classifier=True,
            id2label=dict(enumerate(self.labels)),
            ignore_mismatched_sizes=True,
            attn_implementation="eager",  # on short texts the fused kernel's backward pass is slow
        )
        # Most word pieces never occur in a small corpus, and updating their table is slow.
        self.pretrained.network.get_input_embeddings().requires_grad_(False)

    def build(self) -> nn.Module:
        return TransformerNetwork(self.pretrained.network)

    def encode(self, posts: pd.DataFrame) -> Inputs:
        aspects = posts["aspect"] if self.vocabularies["aspects"] else None
        return self.pretrained.encode(posts["text"], aspects, self.settings.max_tokens)

    def write(self, folder: Path) -> None:
        self.pretrained.write(folder / "encoder")

    def read(self, folder: Path) -> None:
        self.pretrained = Pretrained.open(folder / "encoder", True, attn_implementation="eager")
        self.network = self.build()
