"""The student: a small residual network that KataGo's version 8 format can express.

It has no batch normalisation, only a bias before each ReLU. Convolutions that read the same input
are one layer here, and are split when the network is exported.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from data import GLOBALS, PLANES

POOLED = 16
# The channels of the policy head, of its pooled branch, and of the value head.
HEAD_WIDTHS = [16, 16, 32]
VALUE_HIDDEN = 96


@dataclass
class Outputs:
    policy: Tensor
    outcome: Tensor
    scores: Tensor
    ownership: Tensor


def conv(inputs: int, outputs: int, side: int, gain: float = 1.0, bias: bool = False) -> nn.Conv2d:
    layer = nn.Conv2d(inputs, outputs, side, padding=side // 2, bias=bias)
    nn.init.normal_(layer.weight, std=gain * (2 / (inputs * side * side)) ** 0.5)
    if layer.bias is not None:
        nn.init.zeros_(layer.bias)
    return layer


def spread(per_channel: Tensor, like: Tensor) -> Tensor:
    return per_channel[..., None, None].to(like.dtype)


def pool(x: Tensor, with_maximum: bool) -> Tensor:
    width = (x.shape[-1] - 14) / 10
    mean = x.mean((2, 3), dtype=torch.float32)
    third = nn.functional.max_pool2d(x, x.shape[-1]).flatten(1).float() if with_maximum else mean * (width**2 - 0.1)
    return torch.cat([mean, mean * width, third], 1)


class Block(nn.Module):
    """Biases that the file puts before an activation belong to the convolution before it here."""

    def __init__(self, width: int, pools: bool) -> None:
        super().__init__()
        self.regular = width - POOLED if pools else width
        self.first = conv(width, width, 3, bias=True)
        self.to_bias = nn.Linear(3 * POOLED, self.regular, bias=False) if pools else None
        self.last = conv(self.regular, width, 3, gain=0.1, bias=True)

    def forward(self, trunk: Tensor) -> Tensor:
        x = self.first(trunk.relu())
        if self.to_bias is not None:
            x, branch = x.split([self.regular, POOLED], 1)
            x = x + spread(self.to_bias(pool(branch.relu(), True)), x)
        return self.last(x.relu_()).add_(trunk)


class Student(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        policy, branch, value = HEAD_WIDTHS
        self.stem = conv(PLANES, width, 3, bias=True)
        self.globals = nn.Linear(GLOBALS, width, bias=False)
        self.blocks = nn.ModuleList()
        self.deepen(blocks)
        self.heads = conv(width, sum(HEAD_WIDTHS), 1, gain=0.5, bias=True)
        self.policy_bias = nn.Linear(3 * branch, policy, bias=False)
        self.policy = nn.Linear(policy, 1, bias=False)
        self.pass_logit = nn.Linear(3 * branch, 1, bias=False)
        self.value_hidden = nn.Linear(3 * value, VALUE_HIDDEN)
        self.outcome = nn.Linear(VALUE_HIDDEN, 3)
        self.scores = nn.Linear(VALUE_HIDDEN, 4)
        self.ownership = nn.Linear(value, 1, bias=False)

    def deepen(self, blocks: int) -> None:
        """New blocks start close to doing nothing, so a trained student keeps what it knows."""
        width = self.stem.out_channels
        self.blocks.extend(Block(width, pools=index % 3 == 1) for index in range(len(self.blocks), blocks))

    def residual_blocks(self) -> list[Block]:
        return [block for block in self.blocks if isinstance(block, Block)]

    def forward(self, planes: Tensor, global_inputs: Tensor) -> Outputs:
        with torch.autocast("cpu", dtype=torch.bfloat16):
            trunk = self.stem(planes)
            trunk = trunk + spread(self.globals(global_inputs), trunk)
            for block in self.blocks:
                trunk = block(trunk)
            heads = self.heads(trunk.relu())
        policy, branch, value = heads.float().split(HEAD_WIDTHS, 1)
        pooled, value = pool(branch.relu(), True), value.relu()
        policy = (policy + spread(self.policy_bias(pooled), policy)).relu()
        hidden = self.value_hidden(pool(value, False)).relu()
        return Outputs(
            policy=torch.cat([self.policy(policy.permute(0, 2, 3, 1)).flatten(1), self.pass_logit(pooled)], 1),
            outcome=self.outcome(hidden),
            scores=self.scores(hidden),
            ownership=self.ownership(value.permute(0, 2, 3, 1)).flatten(1),
        )
