"""The student: a small residual network that KataGo's version 8 format can express.

It has no batch normalisation, only a bias before each ReLU. Convolutions that read the same input
are one layer here, and are split when the network is exported. Channels come last in every tensor.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

import winograd
from data import GLOBALS, PLANES

POOLED = 16
VALUE_HIDDEN = 96


@dataclass(frozen=True)
class Shape:
    width: int
    # For each block, whether it pools over the board.
    pooling: tuple[bool, ...]
    # The channels of the policy head, of its pooled branch, and of the value head.
    heads: tuple[int, ...] = (32, 16, 48)

    @staticmethod
    def of(blocks: int, width: int) -> "Shape":
        return Shape(width, tuple(index % 3 == 1 for index in range(blocks)))


@dataclass
class Outputs:
    policy: Tensor
    outcome: Tensor
    scores: Tensor
    ownership: Tensor
    # What the policy head and the value head hold at each point.
    features: tuple[Tensor, Tensor]


class Conv(nn.Module):
    """A ReLU and then a convolution. It is exact after `eval()`, and else as fast as can be."""

    def __init__(self, inputs: int, outputs: int, side: int, gain: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, inputs, side, side) * gain * (2 / inputs) ** 0.5 / side)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor, residual: Tensor | None = None) -> Tensor:
        if self.weight.shape[-1] == 1:
            return functional.linear(x.relu(), self.weight.flatten(1), self.bias)
        if torch.is_autocast_enabled(x.device.type) or not self.training:
            y = functional.conv2d(x.relu().permute(0, 3, 1, 2), self.weight, self.bias, padding=1).permute(0, 2, 3, 1)
            return y if residual is None else y + residual
        weight: Tensor = self.weight
        if lacking := -x.shape[-1] % 16:
            x, weight = functional.pad(x, [0, lacking]), functional.pad(weight, [0, 0, 0, 0, 0, lacking])
        return winograd.Convolve.apply(x, weight, self.bias, residual)


def spread(per_channel: Tensor, like: Tensor) -> Tensor:
    return per_channel[:, None, None].to(like.dtype)


def pool(x: Tensor, with_maximum: bool) -> Tensor:
    lines = x.shape[1]
    width = (lines - 14) / 10
    mean = x.sum((1, 2), dtype=torch.float32) / lines**2
    if with_maximum:
        third = functional.max_pool2d(x.permute(0, 3, 1, 2), lines).flatten(1).float()
    else:
        third = mean * (width**2 - 0.1)
    return torch.cat([mean, mean * width, third], 1)


class Block(nn.Module):
    """Biases that the file puts before an activation belong to the convolution before it here."""

    def __init__(self, width: int, pools: bool) -> None:
        super().__init__()
        self.regular = width - POOLED if pools else width
        self.first = Conv(width, width, 3)
        self.to_bias = nn.Linear(3 * POOLED, self.regular, bias=False) if pools else None
        self.last = Conv(self.regular, width, 3, gain=0.1)

    def forward(self, trunk: Tensor) -> Tensor:
        x = self.first(trunk)
        if self.to_bias is not None:
            x, branch = x.split([self.regular, POOLED], 3)
            x = x + spread(self.to_bias(pool(branch.relu(), True)), x)
        return self.last(x, trunk)


class Student(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, (policy, branch, value) = shape, shape.heads
        self.stem = Conv(PLANES, shape.width, 3)
        self.globals = nn.Linear(GLOBALS, shape.width, bias=False)
        self.blocks = nn.ModuleList(Block(shape.width, pools) for pools in shape.pooling)
        self.heads = Conv(shape.width, sum(shape.heads), 1, gain=0.5)
        self.policy_bias = nn.Linear(3 * branch, policy, bias=False)
        self.policy = nn.Linear(policy, 1, bias=False)
        self.pass_logit = nn.Linear(3 * branch, 1, bias=False)
        self.value_hidden = nn.Linear(3 * value, VALUE_HIDDEN)
        self.outcome = nn.Linear(VALUE_HIDDEN, 3)
        self.scores = nn.Linear(VALUE_HIDDEN, 4)
        self.ownership = nn.Linear(value, 1, bias=False)

    def residual_blocks(self) -> list[Block]:
        return [block for block in self.blocks if isinstance(block, Block)]

    def forward(self, planes: Tensor, global_inputs: Tensor, in_bf16: bool = False) -> Outputs:
        with torch.autocast(planes.device.type, dtype=torch.bfloat16, enabled=in_bf16):
            trunk = self.stem(planes)
            trunk = trunk + spread(self.globals(global_inputs), trunk)
            for block in self.blocks:
                trunk = block(trunk)
            heads = self.heads(trunk)
        policy, branch, value = heads.float().split(self.shape.heads, 3)
        pooled, value = pool(branch.relu(), True), value.relu()
        policy = (policy + spread(self.policy_bias(pooled), policy)).relu_()
        hidden = self.value_hidden(pool(value, False)).relu()
        return Outputs(
            policy=torch.cat([self.policy(policy).flatten(1), self.pass_logit(pooled)], 1),
            outcome=self.outcome(hidden),
            scores=self.scores(hidden),
            ownership=self.ownership(value).flatten(1),
            features=(policy.flatten(1, 2), value.flatten(1, 2)),
        )
