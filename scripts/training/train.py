"""Train a student on labelled positions for some minutes or steps, and export it as RUN/network.bin.gz.

The same command resumes an interrupted run. The learning rate is flat and then falls to zero.
"""

import argparse
import os
import time
from pathlib import Path

import torch

import data
import growth
import losses
import network_file
from model import Shape, Student
from trainer import Trainer

WARM_UP_STEPS = 60
FLAT_SHARE = 0.2
SAVE_SECONDS = 120
REPORT_SECONDS = 600
# A step that takes longer was paused, and the pause is no training.
LONGEST_STEP_SECONDS = 10


def weighting(text: str) -> tuple[str, float]:
    name, value = text.split("=")
    if name not in losses.WEIGHTS:
        raise argparse.ArgumentTypeError(f"expected one of {', '.join(losses.WEIGHTS)}")
    return name, float(value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--minutes", type=float, help="of training, over all interruptions")
    length.add_argument("--steps", type=int)
    parser.add_argument("--blocks", type=int, default=0, help="grow the network to this depth")
    parser.add_argument("--rate", type=float, default=0.002, help="the highest learning rate")
    parser.add_argument("--batch", type=int, default=96, help="positions of 19x19 in a step")
    parser.add_argument("--emphasis", type=float, default=0.25, help="the share of draws that follow the surprise")
    parser.add_argument("--weight", type=weighting, action="append", default=[], metavar="LOSS=WEIGHT")
    parser.add_argument("--anchor", type=Path, help="an earlier network, whose judgement of ordinary games is kept")
    parser.add_argument("--keep", type=float, nargs="+", default=[0.4, 0.6, 0.8, 1], help="shares of the change to try")
    parser.add_argument("--threads", type=int, default=os.cpu_count())


def train(model: Student, folder: Path, run: Path, args: argparse.Namespace) -> Path:
    sets, held_back = data.load(folder, args.emphasis), data.load_held_back(folder)
    print(", ".join(f"{len(p)} positions on {p.size}x{p.size}" for p in sets), flush=True)
    torch.manual_seed(0)
    weights = losses.WEIGHTS | dict(args.weight)
    trainer = Trainer(growth.grown(model, args.blocks), sets, weights, args.batch, args.threads)
    if args.anchor:
        trainer.anchor = network_file.read(args.anchor).to(trainer.device)
    print(f"training on {trainer.device} in {'bf16' if trainer.in_bf16 else 'int16'}", flush=True)
    run.mkdir(parents=True, exist_ok=True)
    latest, network = run / "latest.pt", run / "network.bin.gz"
    if latest.exists():
        trainer.restore(latest)

    def report(limit: int) -> None:
        print(f"{trainer.seconds / 60:.1f} min, {trainer.step} steps, {sum(trainer.drawn)} positions")
        for name, positions in held_back.items():
            print(f"  {name}: {losses.describe(trainer.agreement(positions, limit))}", flush=True)

    def progress() -> float:
        return trainer.step / args.steps if args.steps else trainer.seconds / 60 / args.minutes

    first_step = trainer.step
    while (done := progress()) < 1:
        began, before = time.monotonic(), trainer.seconds
        rising, falling = (trainer.step - first_step + 1) / WARM_UP_STEPS, (1 - done) / (1 - FLAT_SHARE)
        trainer.learn(args.rate * min(1, rising, falling))
        trainer.seconds += min(time.monotonic() - began, LONGEST_STEP_SECONDS)
        if before // SAVE_SECONDS < trainer.seconds // SAVE_SECONDS:
            trainer.save(latest)
        if before // REPORT_SECONDS < trainer.seconds // REPORT_SECONDS:
            report(1000)
    trainer.save(latest)
    print(f"keeping {trainer.blend(args.keep, list(held_back.values())):.0%} of the change")
    network_file.write(trainer.model, network)
    report(5000)
    return network


if __name__ == "__main__":
    command_line = argparse.ArgumentParser(description=__doc__)
    command_line.add_argument("data", type=Path, help="the folder that label.py filled")
    command_line.add_argument("run", type=Path, help="a folder for checkpoints and the network")
    command_line.add_argument("--start", type=Path, help="an earlier network; without one, random weights")
    command_line.add_argument("--width", type=int, default=64, help="of a new network")
    add_arguments(command_line)
    arguments = command_line.parse_args()
    torch.manual_seed(0)
    start = arguments.start
    first = network_file.read(start) if start else Student(Shape.of(arguments.blocks or 8, arguments.width))
    train(first, arguments.data, arguments.run, arguments)
