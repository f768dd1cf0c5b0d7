"""AdamW, with Muon's orthogonalised updates for hidden weights where a plan asks for them."""

from typing import Any

import torch
from torch import Tensor, nn

MIN_HIDDEN_WIDTH = 32


class Optimizers:
    def __init__(self, network: nn.Module, weight_decay: float, orthogonal_updates: bool) -> None:
        self._network = network
        weights = [p for p in network.parameters() if p.ndim > 1]
        hidden = [p for p in weights if orthogonal_updates and min(len(p), p[0].numel()) >= MIN_HIDDEN_WIDTH]
        # Muon takes matrices only, so it gets flat views of the kernels' own memory.
        self._views = {p: nn.Parameter(_in_memory_order(p.detach(), p).view(len(p), -1)) for p in hidden}
        groups: list[dict[str, Any]] = [
            {"params": [p for p in weights if p not in self._views], "weight_decay": weight_decay},
            {"params": [p for p in network.parameters() if p.ndim <= 1], "weight_decay": 0.0},
        ]
        self._all: list[torch.optim.Optimizer] = [torch.optim.AdamW(groups, fused=True)]
        if hidden:
            views = list(self._views.values())
            self._all.append(
                torch.optim.Muon(views, weight_decay=weight_decay, adjust_lr_fn="match_rms_adamw")
            )

    def step(self, loss: Tensor, learning_rate: float) -> None:
        self._network.zero_grad()
        torch.autograd.backward(loss)
        for weight, view in self._views.items():
            view.grad = None if weight.grad is None else _in_memory_order(weight.grad, weight).flatten(1)
        for optimizer in self._all:
            for group in optimizer.param_groups:
                group["lr"] = learning_rate
            optimizer.step()

    def state(self) -> list[dict[str, Any]]:
        return [optimizer.state_dict() for optimizer in self._all]

    def restore(self, states: list[dict[str, Any]]) -> None:
        for optimizer, state in zip(self._all, states, strict=True):
            optimizer.load_state_dict(state)


def _in_memory_order(values: Tensor, like: Tensor) -> Tensor:
    return values if like.is_contiguous() else values.movedim(1, -1)
