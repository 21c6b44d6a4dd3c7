"""Hu et al.'s extended ATAE-LSTM, whose cell reads common-sense knowledge (section 3.3)."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sentihawk.models.atae import AtaeNetwork
from sentihawk.models.sentence import KnowingModel


class KnowledgeLstm(nn.Module):
    """Weights are stacked in the order: candidate, input, forget, output, knowledge output."""

    def __init__(self, width: int, space: int, hidden: int) -> None:
        super().__init__()
        self.widen = nn.Linear(space, hidden, bias=False)  # a concept space is 100 wide, λ 300
        self.w_x = nn.Linear(width, 5 * hidden, bias=False)
        self.w_a = nn.Linear(width, 5 * hidden)
        self.w_h = nn.Linear(hidden, 5 * hidden, bias=False)
        self.w_lambda = nn.Linear(hidden, 4 * hidden, bias=False)  # Eq. 15 does not take λ
        self.w_c = nn.Linear(hidden, hidden, bias=False)  # Eq. 18's own

    def forward(self, x: Tensor, v_a: Tensor, knowledge: Tensor, lengths: Tensor) -> Tensor:
        """All that does not depend on h is computed for every step at once."""
        x, knowledge = x.transpose(0, 1), knowledge.transpose(0, 1)  # (steps, batch, ...)
        hidden = self.w_c.out_features
        # W (widen k) = (W widen) k, and the second is a third of the work.
        w_k = F.pad(self.w_lambda.weight @ self.widen.weight, (0, 0, hidden, 0))
        weights = torch.cat([self.w_x.weight, w_k], 1)
        gates = F.linear(torch.cat([x, knowledge], 2), weights) + self.w_a(v_a)
        offered = F.linear(knowledge, self.w_c.weight @ self.widen.weight).tanh()
        return Recurrence.apply(gates, offered, self.w_h.weight.to(gates.dtype)).transpose(0, 1)


class Recurrence(torch.autograd.Function):
    """Eq. 13-18. Autograd would form a gradient of W_h at every step; this forms it once."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, offered: Tensor, w_h: Tensor) -> Tensor:
        steps, batch, hidden = offered.shape
        exact = torch.promote_types(inputs.dtype, torch.float32)
        gates = inputs.new_empty(steps, batch, 5, hidden, dtype=exact)
        cells = gates.new_zeros(steps + 1, batch, hidden)
        h = inputs.new_zeros(steps + 1, batch, hidden)
        across = w_h.T.contiguous()
        for t in range(steps):
            gates[t] = torch.addmm(inputs[t], h[t], across).view(batch, 5, hidden)
            candidate = gates[t, :, 0].tanh_()  # Eq. 15
            i, f, o, o_c = gates[t, :, 1:].sigmoid_().unbind(1)  # Eq. 14, 13, o_t and Eq. 17
            torch.addcmul(f * cells[t], i, candidate, out=cells[t + 1])  # Eq. 16
            h[t + 1] = (o * cells[t + 1].tanh()).addcmul_(o_c, offered[t])  # Eq. 18
        ctx.save_for_backward(gates, cells, h, offered, w_h)
        return h[1:]

    @staticmethod
    def backward(ctx: Any, *outer: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        gates, cells, h, offered, w_h = ctx.saved_tensors
        steps, batch, hidden = offered.shape
        candidate, i, f, o, o_c = gates.unbind(2)
        squashed = cells[1:].tanh()
        into_cell = o * (1 - squashed * squashed)
        # Each gate's own slope, times what it multiplies.
        slopes = torch.addcmul(gates, gates, gates, value=-1)
        slopes[:, :, 0] = 1 - candidate * candidate
        for gate, factor in enumerate((i, candidate, cells[:-1], squashed, offered)):
            slopes[:, :, gate] *= factor
        d_h = outer[0].to(gates.dtype, memory_format=torch.contiguous_format, copy=True)
        d_inputs = h.new_empty(steps, batch, 5 * hidden)
        d_cell = torch.zeros_like(d_h[0])
        for t in reversed(range(steps)):
            d_cell.addcmul_(d_h[t], into_cell[t])
            slopes[t, :, :3] *= d_cell[:, None]
            slopes[t, :, 3:] *= d_h[t, :, None]
            d_inputs[t] = slopes[t].flatten(1)
            if t:
                d_h[t - 1] += d_inputs[t] @ w_h
                d_cell *= f[t]
        d_w_h = d_inputs.flatten(0, 1).T @ h[:-1].flatten(0, 1)
        return d_inputs, (d_h * o_c).to(offered.dtype), d_w_h


class AtaeKnowledge(KnowingModel):
    def build(self) -> nn.Module:
        space = self.resources["space"].width
        return AtaeNetwork(self, KnowledgeLstm(self.width, space, self.settings.hidden))
