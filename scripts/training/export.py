"""Write a student in KataGo's version 8 format, which Hoshi and KataGo both load."""

import gzip
from pathlib import Path

import torch
from torch import Tensor, nn

from data import GLOBALS, PLANES
from model import HEAD_WIDTHS, POOLED, Block, Student


class Writer:
    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def words(self, *words: object) -> None:
        self.chunks += [f"{word}\n".encode() for word in words]

    def floats(self, values: Tensor) -> None:
        # Eleven significant bits are more than training used, and compress to half the size.
        rounded = values.detach().half().float().contiguous()
        self.chunks += [b"@BIN@", rounded.numpy().astype("<f4").tobytes(), b"\n"]

    def conv(self, name: str, weight: Tensor) -> None:
        outputs, inputs, side, _ = weight.shape
        self.words(name, side, side, inputs, outputs, 1, 1)
        self.floats(weight.permute(2, 3, 1, 0))

    def bias_relu(self, name: str, bias: Tensor) -> None:
        self.words(f"{name}.norm", len(bias), 1e-20, 0, 1)
        for values in (torch.zeros_like(bias), torch.ones_like(bias), bias):
            self.floats(values)
        self.words(f"{name}.relu")

    def linear(self, name: str, layer: nn.Linear) -> None:
        self.words(name, layer.in_features, layer.out_features)
        self.floats(layer.weight.T)
        if layer.bias is not None:
            self.words(f"{name}.bias", layer.out_features)
            self.floats(layer.bias)


def bias_of(layer: nn.Conv2d) -> Tensor:
    assert layer.bias is not None
    return layer.bias


def write_block(out: Writer, name: str, block: Block, trunk_bias: Tensor) -> None:
    weight, bias, regular = block.first.weight, bias_of(block.first), block.regular
    out.words("ordinary_block" if block.to_bias is None else "gpool_block", name)
    out.bias_relu(f"{name}.in", trunk_bias)
    out.conv(f"{name}.first", weight[:regular])
    if block.to_bias is not None:
        out.conv(f"{name}.branch", weight[regular:])
        out.bias_relu(f"{name}.branch", bias[regular:])
        out.linear(f"{name}.to_bias", block.to_bias)
    out.bias_relu(f"{name}.middle", bias[:regular])
    out.conv(f"{name}.last", block.last.weight)


def write_heads(out: Writer, model: Student) -> None:
    weights, biases = model.heads.weight.split(HEAD_WIDTHS), bias_of(model.heads).split(HEAD_WIDTHS)
    out.words("policy")
    out.conv("policy.first", weights[0])
    out.conv("policy.branch", weights[1])
    out.bias_relu("policy.branch", biases[1])
    out.linear("policy.to_bias", model.policy_bias)
    out.bias_relu("policy.middle", biases[0])
    out.conv("policy.last", model.policy.weight[..., None, None])
    out.linear("policy.pass", model.pass_logit)
    out.words("value")
    out.conv("value.first", weights[2])
    out.bias_relu("value.first", biases[2])
    out.linear("value.hidden", model.value_hidden)
    out.words("value.hidden.relu")
    out.linear("value.outcome", model.outcome)
    out.linear("value.scores", model.scores)
    out.conv("value.ownership", model.ownership.weight[..., None, None])


def export(model: Student, name: str, path: Path) -> None:
    out, width = Writer(), model.stem.out_channels
    out.words(name, 8, PLANES, GLOBALS)
    out.words("trunk", len(model.blocks), width, width, width - POOLED, POOLED, POOLED)
    out.conv("stem", model.stem.weight)
    out.linear("globals", model.globals)
    # The format's convolutions have no bias, so the trunk's biases are summed and applied on reading.
    trunk_bias = bias_of(model.stem)
    for index, block in enumerate(model.blocks):
        assert isinstance(block, Block)
        write_block(out, f"block{index}", block, trunk_bias)
        trunk_bias = trunk_bias + bias_of(block.last)
    out.bias_relu("trunk", trunk_bias)
    write_heads(out, model)
    path.write_bytes(gzip.compress(b"".join(out.chunks), mtime=0))
