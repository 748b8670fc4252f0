"""A student in KataGo's version 8 format, which Hoshi and KataGo both load."""

import gzip
import io
import re
from abc import ABC, abstractmethod
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from data import GLOBALS, PLANES
from model import POOLED, Block, Shape, Student


class Stream(ABC):
    """One description of the format serves both directions: weights are passed as views."""

    @abstractmethod
    def words(self, *words: object) -> None: ...

    @abstractmethod
    def floats(self, values: Tensor) -> None: ...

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


class Writer(Stream):
    def __init__(self) -> None:
        self.file = io.BytesIO()

    def words(self, *words: object) -> None:
        self.file.writelines(f"{word}\n".encode() for word in words)

    def floats(self, values: Tensor) -> None:
        # Eleven significant bits are more than training used, and compress to half the size.
        self.file.writelines([b"@BIN@", values.half().float().cpu().numpy().astype("<f4").tobytes(), b"\n"])


class Reader(Stream):
    def __init__(self, content: bytes) -> None:
        self.file = io.BytesIO(content)

    def words(self, *words: object) -> None:
        for word in words:
            if (found := self.file.readline()) != f"{word}\n".encode():
                raise SystemExit(f"the network has another shape: {found[:40]!r} in place of {word}")

    def floats(self, values: Tensor) -> None:
        stored = np.frombuffer(self.file.read(4 * values.numel() + 6)[5:-1], "<f4")
        values.copy_(torch.tensor(stored).view(values.shape))


def visit_block(stream: Stream, name: str, block: Block, trunk_bias: Tensor) -> None:
    weight, bias, regular = block.first.weight, block.first.bias, block.regular
    stream.words("ordinary_block" if block.to_bias is None else "gpool_block", name)
    stream.bias_relu(f"{name}.in", trunk_bias)
    stream.conv(f"{name}.first", weight[:regular])
    if block.to_bias is not None:
        stream.conv(f"{name}.branch", weight[regular:])
        stream.bias_relu(f"{name}.branch", bias[regular:])
        stream.linear(f"{name}.to_bias", block.to_bias)
    stream.bias_relu(f"{name}.middle", bias[:regular])
    stream.conv(f"{name}.last", block.last.weight)


def visit_heads(stream: Stream, model: Student) -> None:
    weights, biases = model.heads.weight.split(model.shape.heads), model.heads.bias.split(model.shape.heads)
    stream.words("policy")
    stream.conv("policy.first", weights[0])
    stream.conv("policy.branch", weights[1])
    stream.bias_relu("policy.branch", biases[1])
    stream.linear("policy.to_bias", model.policy_bias)
    stream.bias_relu("policy.middle", biases[0])
    stream.conv("policy.last", model.policy.weight[..., None, None])
    stream.linear("policy.pass", model.pass_logit)
    stream.words("value")
    stream.conv("value.first", weights[2])
    stream.bias_relu("value.first", biases[2])
    stream.linear("value.hidden", model.value_hidden)
    stream.words("value.hidden.relu")
    stream.linear("value.outcome", model.outcome)
    stream.linear("value.scores", model.scores)
    stream.conv("value.ownership", model.ownership.weight[..., None, None])


def trunk_biases(model: Student) -> list[Tensor]:
    return [model.stem.bias, *(block.last.bias for block in model.residual_blocks())]


def visit(stream: Stream, model: Student) -> Tensor:
    """Return the running sums of the trunk's biases, which the format keeps in place of them."""
    width, sums = model.shape.width, torch.stack(trunk_biases(model)).cumsum(0)
    stream.words(8, PLANES, GLOBALS)
    stream.words("trunk", len(model.blocks), width, width, width - POOLED, POOLED, POOLED)
    stream.conv("stem", model.stem.weight)
    stream.linear("globals", model.globals)
    for index, block in enumerate(model.residual_blocks()):
        visit_block(stream, f"block{index}", block, sums[index])
    stream.bias_relu("trunk", sums[-1])
    visit_heads(stream, model)
    return sums


@torch.no_grad()
def write(model: Student, path: Path) -> None:
    writer = Writer()
    writer.words(f"hoshi-b{len(model.blocks)}c{model.shape.width}")
    visit(writer, model)
    path.with_suffix(".part").write_bytes(gzip.compress(writer.file.getvalue(), mtime=0))
    path.with_suffix(".part").replace(path)


@torch.no_grad()
def read(path: Path) -> Student:
    _name, content = gzip.decompress(path.read_bytes()).split(b"\n", 1)
    pooling = tuple(kind == b"gpool" for kind in re.findall(rb"\n(ordinary|gpool)_block\n", content))
    heads = re.findall(rb"\n(?:policy\.first|policy\.branch|value\.first)\n1\n1\n\d+\n(\d+)\n", content)
    model = Student(Shape(int(content.split(maxsplit=6)[5]), pooling, tuple(map(int, heads))))
    sums = visit(Reader(content), model)
    for bias, stored in zip(trunk_biases(model), [sums[0], *sums.diff(dim=0)], strict=True):
        bias.copy_(stored)
    return model
