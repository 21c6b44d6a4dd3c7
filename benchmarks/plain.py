"""AHP as anyone would first write it in PyTorch, with the same parameter names as ours.

Every window is embedded by itself, updates are dense, and all is float32. It is the baseline of
the speed benchmark, and the tests check that the fast path computes the same function.
"""

from itertools import pairwise

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sentihawk.config.models import Ahp


class Windows:
    """Each post's terms and those of its author's earlier posts, padded and stored whole."""

    def __init__(self, posts: pd.DataFrame, vocabularies: dict[str, list[str]], size: int) -> None:
        terms = [(column, term) for column, names in vocabularies.items() for term in names]
        numbers = {term: number for number, term in enumerate(terms)}
        self.padding = len(terms)
        bags = [
            {numbers.get((c, t), self.padding) for c in vocabularies for t in post[c].split()}
            for post in posts.to_dict("records")
        ]
        self.counts = np.array([len(bag) for bag in bags] + [0])
        self.terms = np.full((len(posts) + 1, self.counts.max()), self.padding)
        self.steps = np.full((len(posts), size + 1), len(posts))  # the last row is a blank post
        earlier: dict[str, list[int]] = {}
        for row, author in enumerate(posts["author"]):
            self.terms[row, : len(bags[row])] = sorted(bags[row])
            window = earlier[author] = [*earlier.get(author, []), row][-size - 1 :]
            self.steps[row, : len(window)] = window
        hours = (posts["time"] - posts["time"].min()) / pd.Timedelta(hours=1)
        self.hours = np.append(hours, 0)

    def batch(self, rows: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
        steps = self.steps[rows]
        terms = self.terms[steps, : self.counts[steps].max()]
        gaps = self.hours[rows, None] - self.hours[steps]
        real = steps < len(self.steps)
        return torch.tensor(terms), torch.tensor(gaps, dtype=torch.float32), torch.tensor(real)


class PlainAhp(nn.Module):
    def __init__(self, settings: Ahp, terms: int, labels: int) -> None:
        super().__init__()
        self.settings = settings
        self.embedding = nn.Embedding(terms + 1, settings.embedding, padding_idx=terms)
        nn.init.normal_(self.embedding.weight[:terms], std=0.05)
        widths = pairwise([settings.embedding, *settings.layers])
        layers = nn.ModuleList(nn.LSTM(a, b, batch_first=True) for a, b in widths)
        self.lstm = nn.ModuleDict({"layers": layers})
        self.layers = list(layers)
        self.dropout = nn.Dropout(settings.dropout)
        self.w_t = nn.Linear(settings.layers[-1], settings.layers[-1])
        self.w_s = nn.Linear(settings.layers[-1], 1, bias=False)
        self.dense = nn.Linear(settings.layers[-1], labels)

    def forward(self, terms: Tensor, gaps: Tensor, real: Tensor) -> Tensor:
        h = self.embedding(terms).sum(2)
        for layer in self.layers:
            h, _ = layer(self.dropout(h))
        scores = self.w_s(self.w_t(h).tanh()).squeeze(2).masked_fill(~real, -torch.inf)
        lambdas = scores.softmax(1)[..., None] * h
        decay = torch.exp(-self.settings.beta * gaps)[..., None]
        return self.dense((lambdas + self.settings.epsilon * lambdas.relu() * decay).sum(1))


def step(
    network: PlainAhp, adam: torch.optim.Adam, windows: Windows, rows: np.ndarray, y: np.ndarray
) -> None:
    adam.zero_grad()
    F.cross_entropy(network(*windows.batch(rows)), torch.tensor(y[rows])).backward()
    adam.step()
