"""Muon (Jordan et al., 2024), applied to each layer as if its inputs were white.

Muon makes the momentum of each matrix nearly orthogonal. The student has no normalisation, so its
inputs have large means and unequal spreads, and a plain step would shift whole channels: that kills
units, and drowns the sums over the board that the score rests on. Whitened, a step changes every
layer's outputs by about the learning rate.
"""

import torch
from torch import Tensor, nn

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
MOMENTUM = 0.95
DECAY = 0.02
# Steps between two estimates of the inputs' second moments, and the patches that go into each.
REFRESH_STEPS = 100
PATCHES = 1000
# By kind of layer: the share of the learning rate, and the damping as a share of the mean moment.
CONVOLUTION = (1.0, 1.0)
LINEAR = (0.3, 0.01)


def orthogonalise(matrices: Tensor) -> Tensor:
    """Push the singular values of each matrix in a stack towards one."""
    a, b, c = NEWTON_SCHULZ
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x


def patches(x: Tensor, side: int) -> Tensor:
    """Some of the rows that a convolution multiplies its weights with."""
    padded = nn.functional.pad(x, [side // 2] * 4).permute(0, 2, 3, 1)
    windows = padded.unfold(1, side, 1).unfold(2, side, 1)
    chosen = tuple(torch.randint(extent, [PATCHES]) for extent in windows.shape[:3])
    return windows[chosen].permute(0, 2, 3, 1).flatten(1)


class Layer:
    """A layer as one matrix, whose last column is the bias."""

    def __init__(self, module: nn.Conv2d | nn.Linear) -> None:
        self.module = module
        self.pace, self.damping = LINEAR if isinstance(module, nn.Linear) else CONVOLUTION
        columns = module.weight[0].numel() + (module.bias is not None)
        self.velocity = torch.zeros(len(module.weight), columns)
        self.moments = torch.zeros(columns, columns)
        self.whitener = torch.eye(columns).bfloat16()
        self.observations = 0
        self.is_due = True
        module.register_forward_pre_hook(self.observe)

    def observe(self, module: nn.Module, inputs: tuple[Tensor]) -> None:
        is_convolution = isinstance(module, nn.Conv2d)
        # A linear layer sees one row for each position, so it needs every batch.
        if not torch.is_grad_enabled() or (is_convolution and not self.is_due):
            return
        x = inputs[0].detach()
        rows = (patches(x, self.module.weight.shape[-1]) if is_convolution else x.flatten(0, -2)[:PATCHES]).float()
        if self.module.bias is not None:
            rows = nn.functional.pad(rows, [0, 1], value=1.0)
        self.observations += 1
        share = max(1 / self.observations, 0.25 if is_convolution else 0.005)
        with torch.autocast("cpu", enabled=False):
            self.moments.addmm_(rows.T, rows, beta=1 - share, alpha=share / len(rows))

    def refresh(self) -> None:
        identity = torch.eye(len(self.moments))
        root = torch.linalg.cholesky(self.moments + (self.damping * self.moments.diag().mean() + 1e-4) * identity)
        self.whitener = torch.linalg.solve_triangular(root, identity, upper=False).bfloat16()

    def direction(self) -> Tensor:
        parts = [part.grad for part in self.module.parameters() if part.grad is not None]
        gradient = torch.cat([part.unsqueeze(-1).movedim(1, -1).flatten(1) for part in parts], 1)
        self.velocity.mul_(MOMENTUM).add_(gradient)
        return gradient.add_(self.velocity, alpha=MOMENTUM).bfloat16() @ self.whitener.T

    def move(self, direction: Tensor, rate: float) -> None:
        update, rate = direction @ self.whitener, rate * self.pace
        weight = self.module.weight.movedim(1, -1)
        weight.mul_(1 - rate * DECAY).sub_(update[:, : weight[0].numel()].view(weight.shape), alpha=rate)
        if self.module.bias is not None:
            self.module.bias.sub_(update[:, -1], alpha=rate)


class Muon:
    def __init__(self, model: nn.Module) -> None:
        self.layers = [Layer(module) for module in model.modules() if isinstance(module, nn.Conv2d | nn.Linear)]
        self.steps = 0

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.steps += 1
        by_shape: dict[torch.Size, list[Layer]] = {}
        for layer in self.layers:
            if layer.is_due:
                layer.refresh()
            layer.is_due = self.steps < 5 or self.steps % REFRESH_STEPS == 0
            by_shape.setdefault(layer.velocity.shape, []).append(layer)
        for group in by_shape.values():
            directions = orthogonalise(torch.stack([layer.direction() for layer in group]))
            for layer, direction in zip(group, directions, strict=True):
                layer.move(direction, rate)
