"""Train a student on labelled positions, and export it as RUN/network.bin.gz.

The same command resumes an interrupted run. The learning rate is flat and then falls to zero.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

import data
import losses
import network_file
from model import Student
from muon import Muon

WARM_UP_STEPS = 100
FLAT_SHARE = 0.1
REPORT_STEPS = 500


class Trainer:
    def __init__(self, blocks: int, width: int, start: Path | None = None) -> None:
        torch.manual_seed(0)
        self.model = network_file.read(start) if start else Student(blocks, width)
        self.model.deepen(blocks)
        self.model.to(memory_format=torch.channels_last)
        self.muon = Muon(self.model)
        self.step = 0

    def learn(self, batch: data.Batch, rate: float) -> None:
        self.model.zero_grad()
        losses.loss(self.model(batch.planes, batch.globals), batch).backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 8.0)
        self.muon.step(rate)
        self.step += 1

    @torch.no_grad()
    def agreement(self, positions: data.Positions, limit: int) -> str:
        batch = positions.held_back(limit)
        figures = losses.agreement(self.model(batch.planes, batch.globals), batch)
        return f"{positions.size}x{positions.size}: {figures}"

    def save(self, path: Path) -> None:
        torch.save([self.step, self.model.state_dict()], path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def restore(self, path: Path) -> None:
        self.step, model = torch.load(path)
        self.model.load_state_dict(model)


def batch_size(size: int) -> int:
    return 8 * min(24, 230 // size)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that label.py filled")
    parser.add_argument("run", type=Path, help="a folder for checkpoints and the network")
    parser.add_argument("--steps", type=int, required=True, help="the step at which the run ends")
    parser.add_argument("--blocks", type=int, default=8)
    parser.add_argument("--width", type=int, default=64)
    parser.add_argument("--rate", type=float, default=0.006, help="the highest learning rate")
    parser.add_argument("--start", type=Path, help="the network of an earlier stage, which may have fewer blocks")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    return parser.parse_args()


def main() -> None:
    args = arguments()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    sets = data.load(args.data)
    shares = np.array([len(positions) / batch_size(positions.size) for positions in sets])
    print(", ".join(f"{len(p)} positions on {p.size}x{p.size}" for p in sets), flush=True)

    args.run.mkdir(parents=True, exist_ok=True)
    trainer, latest = Trainer(args.blocks, args.width, args.start), args.run / "latest.pt"
    if latest.exists():
        trainer.restore(latest)
    began, first_step = time.monotonic(), trainer.step
    while trainer.step < args.steps:
        rng = np.random.default_rng(trainer.step)
        positions = sets[rng.choice(len(sets), p=shares / shares.sum())]
        rising = (trainer.step - first_step + 1) / WARM_UP_STEPS
        falling = (1 - trainer.step / args.steps) / (1 - FLAT_SHARE)
        trainer.learn(positions.sample(batch_size(positions.size), rng), args.rate * min(1, rising, falling))
        if trainer.step % REPORT_STEPS == 0 or trainer.step == args.steps:
            trainer.save(latest)
            network_file.write(trainer.model, args.run / "network.bin.gz")
            minutes = (time.monotonic() - began) / (trainer.step - first_step) * (args.steps - trainer.step) / 60
            limit = 3000 if trainer.step == args.steps else 400
            figures = [trainer.agreement(p, limit) for p in sets if p.size in (9, 19)]
            print(f"step {trainer.step}/{args.steps}, {minutes:.0f} min left", *figures, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
