"""The convolution of winograd.cpp as a PyTorch function. It is compiled for this CPU on first use."""

import ctypes
import functools
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

FLAGS = ["-std=c++17", "-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing", "-fPIC"]


@functools.cache
def library() -> ctypes.CDLL:
    compiler, source = os.environ.get("CXX", "c++"), Path(__file__).with_suffix(".cpp")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([compiler, *FLAGS, "-shared", source, "-o", f"{folder}/winograd.so"], check=True)
        return ctypes.CDLL(f"{folder}/winograd.so")


def call(name: str, x: Tensor, outputs: int, *tensors: Tensor | None) -> None:
    boards, lines, _, inputs = x.shape
    layer = (ctypes.c_ssize_t * 4)(boards, lines, inputs, outputs)
    assert inputs % 16 == 0 and outputs % 16 == 0
    assert all(t is None or (t.is_contiguous() and t.data_ptr() % 64 == 0) for t in (x, *tensors))
    library()[name](layer, *(ctypes.c_void_p(None if t is None else t.data_ptr()) for t in (x, *tensors)))


class Convolve(torch.autograd.Function):
    """`convolve(relu(x), weight) + bias + residual`, with channels last."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, residual: Tensor | None) -> Tensor:
        y = x.new_empty(*x.shape[:3], len(weight))
        call("forward", x, len(weight), weight.permute(2, 3, 1, 0).contiguous(), bias, residual, y)
        ctx.save_for_backward(x, weight)
        return y

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (x, weight), dy = ctx.saved_tensors, gradients[0].contiguous()
        d_taps, d_bias = x.new_empty(3, 3, x.shape[-1], len(weight)), x.new_empty(len(weight))
        dx = torch.empty_like(x) if ctx.needs_input_grad[0] else None
        call("backward", x, len(weight), weight.permute(2, 3, 0, 1).contiguous(), dy, d_taps, d_bias, dx)
        return dx, d_taps.permute(3, 2, 0, 1), d_bias, dy if ctx.needs_input_grad[3] else None
