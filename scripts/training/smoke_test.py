"""Run a whole stage at toy size, and check the kernels, growth, and that Hoshi computes what was trained."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import data
import growth
import losses
import network_file
from label import Labeller
from model import Conv, Shape, Student
from stage import BUILT_IN

HERE = Path(__file__).resolve().parent


def check(what: str, error: float, limit: float) -> None:
    print(f"{what}: {error:.6f}, against a limit of {limit}")
    if not error < limit:
        sys.exit(1)


def kernel_error(lines: int, inputs: int, outputs: int) -> float:
    """How far the output and the gradients are from PyTorch's own."""
    layer = Conv(inputs, outputs, 3)
    x, residual = (torch.randn(5, lines, lines, width, requires_grad=True) for width in (inputs, outputs))
    torch.nn.init.normal_(layer.bias)
    plain = torch.nn.functional.conv2d(x.relu().permute(0, 3, 1, 2), layer.weight, layer.bias, padding=1)
    pull = torch.randn_like(residual)
    fast, slow = (
        [y.detach(), *torch.autograd.grad(y, [x, residual, layer.weight, layer.bias], pull)]
        for y in (layer(x, residual), plain.permute(0, 2, 3, 1) + residual)
    )
    return max(float((a - b).abs().max() / b.abs().max()) for a, b in zip(fast, slow, strict=True))


@torch.no_grad()
def all_outputs(model: Student, batch: data.Batch) -> Tensor:
    out = model.eval()(batch.planes, batch.globals)
    return torch.cat([out.policy, out.outcome, out.scores, out.ownership], 1)


@torch.no_grad()
def distance(model: Student, positions: data.Positions) -> Tensor:
    """For each position, how far the model is from its label, which was made under one of the symmetries."""
    indices, gaps = np.arange(min(40, len(positions))), []
    for order in positions.symmetries:
        batch = positions.decode(indices, order)
        out = model.eval()(batch.planes, batch.globals)
        policy = batch.only_legal(out.policy).softmax(1)
        pairs = [(policy, batch.policy), (out.ownership.tanh(), batch.ownership)]
        pairs += [(out.features[head], batch.hints[head] * batch.hint_steps[head]) for head in range(2)]
        gaps.append(torch.stack([(a - b).abs().flatten(1).amax(1) / b.abs().max() for a, b in pairs]).amax(0))
    return torch.stack(gaps).amin(0)


@torch.no_grad()
def ownership_error(model: Student, batch: data.Batch) -> float:
    return float((model(batch.planes, batch.globals).ownership.tanh() - batch.ownership).abs().mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hoshi", default="target/release/hoshi")
    hoshi = parser.parse_args().hoshi
    torch.manual_seed(0)
    # Sixteen-bit products leave up to 1.5% in the worst of these numbers.
    check("kernels", max(kernel_error(*shape) for shape in [(19, 48, 64), (9, 22, 32), (3, 16, 16)]), 0.03)

    with tempfile.TemporaryDirectory() as scratch:
        folder, untrained = Path(scratch), Student(Shape(32, (False, True), (16, 16, 32)))
        network_file.write(untrained, folder / "first.bin.gz")
        options: list[object] = ["--network", folder / "first.bin.gz", "--teacher", BUILT_IN, "--expert", BUILT_IN]
        options += ["--stage", 1, "--rounds", 1, "--scale", 0.03, "--blocks", 3, "--batch", 16, "--rate", 0.01]
        # The second run resumes the first.
        for steps in (100, 200):
            arguments = [folder, *options, "--steps", steps, "--games", 0, "--hoshi", hoshi]
            subprocess.run([sys.executable, HERE / "stage.py", *map(str, arguments)], check=True)

        batch = data.load_held_back(folder / "data")["9-games"].draw(0, 64)
        exported = folder / "stage-1" / "network.bin.gz"
        trained = network_file.read(exported)
        check("error left by training", ownership_error(trained, batch) / ownership_error(untrained, batch), 0.8)

        for kind, share in (("9-games", 0.25), ("9-fights", 1)):
            plain = data.load_held_back(folder / "data")[kind].draw(0, 16)
            left = ownership_error(trained, losses.anchored(plain, trained)) / ownership_error(trained, plain)
            check(f"anchor's pull on {kind}", abs(left - share), 0.001)

        for small in (untrained, network_file.read(BUILT_IN)):
            large = growth.grown(small, len(small.blocks) + 2)
            check("new units less those drawn", 2 * small.shape.width - growth.revive(large, [batch]), 1)
            check("change by growth", float((all_outputs(large, batch) - all_outputs(small, batch)).abs().max()), 0.01)

        echoed = data.Positions(9, [Labeller(hoshi, exported, None).write_shard(folder, 9, "games", 40, 0)])
        check("Hoshi against the trained model", float(distance(trained, echoed).max()), 0.02)


if __name__ == "__main__":
    main()
