"""Muon (Jordan et al., 2024), applied to each layer as if its inputs were white.

Muon makes the momentum of each matrix nearly orthogonal. The student has no normalisation, so its
inputs have large means and unequal spreads, and a plain step would shift whole channels: that kills
units, and drowns the sums over the board that the score rests on. Whitened, a step changes every
layer's outputs by about the learning rate.
"""

from collections.abc import Callable
from contextlib import ExitStack

import torch
from torch import Tensor, nn

from model import Conv

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
MOMENTUM = 0.95
DECAY = 0.02
# The rows that go into each estimate of a layer's second moments, and that estimate's share in them.
ROWS = 1500
NEW_SHARE = 0.15
# By kind of layer: the share of the learning rate, and the damping as a share of the mean moment.
CONVOLUTION = (1.0, 1.0)
LINEAR = (0.3, 0.01)


def inverse_root(gram: Tensor) -> Tensor:
    """For the Gram matrix of some rows, the mix of them whose singular values are all near one."""
    (a, b, c), scale = NEWTON_SCHULZ, gram.trace() + 1e-24
    identity = torch.eye(len(gram), device=gram.device)
    gram, mix = gram / scale, identity / scale.sqrt()
    for _ in range(5):
        step = torch.addmm(gram, gram, gram, beta=b, alpha=c).add_(identity, alpha=a)
        gram, mix = step @ gram @ step, step @ mix
    return mix


def patches(x: Tensor, side: int) -> Tensor:
    """Some of the rows that a convolution multiplies its weights with."""
    windows = nn.functional.pad(x, [0, 0, *[side // 2] * 4]).unfold(1, side, 1).unfold(2, side, 1)
    return windows[tuple(torch.randint(extent, [ROWS]) for extent in windows.shape[:3])].flatten(1).relu()


class Layer:
    """A layer as one matrix, whose last column is the bias."""

    def __init__(self, module: Conv | nn.Linear) -> None:
        self.module, self.parameters = module, list(module.parameters())
        self.pace, self.damping = LINEAR if isinstance(module, nn.Linear) else CONVOLUTION
        self.widths = [parameter[0].numel() for parameter in self.parameters]
        self.velocity = module.weight.new_zeros(len(module.weight), sum(self.widths))
        self.moments = module.weight.new_zeros(sum(self.widths), sum(self.widths))
        self.inverse = self.moments
        self.observations = 0

    def observe(self, module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        x = inputs[0].float()
        rows = patches(x, self.module.weight.shape[-1]) if isinstance(module, Conv) else x.flatten(0, -2)
        rows = nn.functional.pad(rows, [0, len(self.parameters) - 1], value=1.0)
        self.observations += 1
        # A layer that sees one row for each position needs a longer memory.
        share = max(1 / self.observations, NEW_SHARE * min(1, len(rows) / 200))
        with torch.autocast(x.device.type, enabled=False):
            self.moments.addmm_(rows.T, rows, beta=1 - share, alpha=share / len(rows))

    def invert(self) -> None:
        identity = torch.eye(len(self.moments), device=self.moments.device)
        damped = self.moments + (self.damping * self.moments.diag().mean() + 1e-4) * identity
        self.inverse = torch.cholesky_inverse(torch.linalg.cholesky(damped)).contiguous()

    @torch.no_grad()
    def step(self, gradients: dict[Tensor, Tensor], rate: float) -> None:
        gradient = torch.cat([gradients[part].reshape(len(part), -1) for part in self.parameters], 1)
        direction = gradient.add_(self.velocity.mul_(MOMENTUM).add_(gradient), alpha=MOMENTUM)
        solved, rate = direction @ self.inverse, rate * self.pace
        update = inverse_root(solved @ direction.T) @ solved
        self.module.weight.mul_(1 - rate * DECAY)
        for parameter, part in zip(self.parameters, update.split(self.widths, 1), strict=True):
            parameter.sub_(part.reshape(parameter.shape), alpha=rate)


class Muon:
    def __init__(self, model: nn.Module) -> None:
        self.layers = [Layer(module) for module in model.modules() if isinstance(module, Conv | nn.Linear)]

    @torch.no_grad()
    def observe(self, run_model: Callable[[], object]) -> None:
        """Update the second moments of each layer's inputs. `Layer.invert` puts them to use."""
        with ExitStack() as hooks:
            for layer in self.layers:
                hooks.enter_context(layer.module.register_forward_pre_hook(layer.observe))
            run_model()
