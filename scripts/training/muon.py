"""Muon: momentum whose update to each matrix is made nearly orthogonal (Jordan et al., 2024)."""

from collections.abc import Iterable

import torch
from torch import Tensor

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
MOMENTUM = 0.95


def orthogonalise(matrices: Tensor) -> Tensor:
    """Push the singular values of each wide matrix in a stack towards one."""
    a, b, c = NEWTON_SCHULZ
    x = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)).bfloat16()
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.float()


class Muon:
    def __init__(self, weights: Iterable[Tensor], decay: float) -> None:
        self.weights = list(weights)
        self.decay = decay
        self.velocities = [torch.zeros_like(weight) for weight in self.weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        by_shape: dict[torch.Size, list[tuple[Tensor, Tensor]]] = {}
        for weight, velocity in zip(self.weights, self.velocities, strict=True):
            assert weight.grad is not None
            velocity.mul_(MOMENTUM).add_(weight.grad)
            look_ahead = weight.grad.add(velocity, alpha=MOMENTUM).flatten(1)
            by_shape.setdefault(weight.shape, []).append((weight, look_ahead))
        for shape, group in by_shape.items():
            updates = orthogonalise(torch.stack([direction for _, direction in group]))
            for (weight, _), update in zip(group, updates, strict=True):
                weight.mul_(1 - rate * self.decay).sub_(update.view(shape), alpha=rate)
