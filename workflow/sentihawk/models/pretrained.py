"""Hugging Face encoders, which are an optional extra."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch

from sentihawk.errors import UserError
from sentihawk.models.neural import Batch, Inputs, chunks

_SIGNAL_TOKENS = 128


@dataclass
class Pretrained:
    network: Any
    tokenizer: Any
    _signals: dict[str, np.ndarray] = field(default_factory=dict)

    @classmethod
    def open(cls, name: str | Path, classifier: bool, **options: Any) -> Self:
        """Load a model by its name on the Hub, or from a folder."""
        try:
            import transformers
        except ImportError as error:
            raise UserError(
                'pretrained encoders need an extra: run pip install ".[encoders]" in the checkout'
            ) from error
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        auto = (
            transformers.AutoModelForSequenceClassification
            if classifier
            else transformers.AutoModel
        )
        try:
            network = auto.from_pretrained(name, dtype=torch.float32, **options)
            return cls(network, transformers.AutoTokenizer.from_pretrained(name))
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise UserError(f"could not load the encoder '{name}': {cause}") from error

    def write(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def encode(self, texts: pd.Series, aspects: pd.Series | None, max_tokens: int) -> Inputs:
        def batch(rows: np.ndarray) -> Batch:
            pair = None if aspects is None else aspects.iloc[rows].tolist()
            return dict(
                self.tokenizer(
                    texts.iloc[rows].tolist(),
                    pair,
                    padding=True,
                    truncation=True,
                    max_length=max_tokens,
                    return_tensors="np",
                )
            )

        return Inputs(batch, texts.str.len().to_numpy())

    @torch.no_grad()
    def signal(self, texts: pd.Series) -> np.ndarray:
        """(texts, width): a classifier's log-probabilities, or an encoder's mean state."""
        new = pd.Series(sorted(set(texts) - set(self._signals), key=lambda t: (len(t), t)))
        for rows in chunks(np.arange(len(new)), 64):
            arrays = self.encode(new[rows], None, _SIGNAL_TOKENS).batch(rows - rows[0])
            batch = {name: torch.from_numpy(array) for name, array in arrays.items()}
            output = self.network.eval()(**batch)
            if "logits" in output:
                logits = output.logits
                found = logits.log_softmax(1) if logits.shape[1] > 1 else logits
            else:
                total = (output.last_hidden_state * batch["attention_mask"][..., None]).sum(1)
                found = torch.nn.functional.normalize(total)
            self._signals.update(zip(new[rows], found.numpy(), strict=True))
        return np.stack([self._signals[text] for text in texts])
