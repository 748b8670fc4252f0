"""Train a student on labelled positions, and export it as RUN/network.bin.gz.

The same command resumes an interrupted run. The learning rate is flat and then falls to zero; the
last state before it falls is kept as RUN/plateau.pt, from which a longer run can go on (--start).
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import data
from export import export
from model import Outputs, Student
from muon import Muon

MUON_RATE = 0.012
ADAM_RATE = 0.002
WARM_UP_STEPS = 100
FLAT_SHARE = 0.3
REPORT_STEPS = 500
SCORE_SCALE = 20.0


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    return (torch.xlogy(target, target) - target * logits.log_softmax(1)).sum(1).mean()


def losses(out: Outputs, batch: data.Batch) -> dict[str, Tensor]:
    scores = torch.stack([out.scores[:, 0], functional.softplus(out.scores[:, 1]), out.scores[:, 2]], 1)
    owned = (batch.ownership + 1) / 2
    score_errors = functional.smooth_l1_loss(scores, batch.scores / SCORE_SCALE, beta=0.25, reduction="none")
    return {
        "policy": divergence(out.policy.masked_fill(~batch.legal, -1e4), batch.policy),
        "value": 1.5 * divergence(out.outcome, batch.outcome),
        "ownership": 6 * functional.binary_cross_entropy_with_logits(2 * out.ownership, owned),
        "score": 0.7 * (score_errors / (1 + batch.scores[:, :1].abs() / 50)).mean(),
    }


@torch.no_grad()
def agreement(model: Student, positions: data.Positions, limit: int) -> str:
    batch = positions.held_back(limit)
    out = model(batch.planes, batch.globals)
    same_move = out.policy.masked_fill(~batch.legal, -1e4).argmax(1) == batch.policy.argmax(1)
    win_error = (out.outcome.softmax(1)[:, 0] - batch.outcome[:, 0]).abs().mean()
    lead_error = (out.scores[:, 2] * SCORE_SCALE - batch.scores[:, 2]).abs().mean()
    return (
        f"{positions.size}x{positions.size}: top move {same_move.float().mean():.1%}, "
        f"policy KL {losses(out, batch)['policy']:.3f}, win rate off {win_error:.3f}, lead off {lead_error:.1f}"
    )


class Trainer:
    def __init__(self, blocks: int, width: int) -> None:
        torch.manual_seed(0)
        self.model = Student(blocks, width).to(memory_format=torch.channels_last)
        named = dict(self.model.named_parameters())
        matrices = [name for name, weight in named.items() if weight.dim() == 4]
        self.muon = Muon((named[name] for name in matrices), decay=0.02)
        others = [weight for name, weight in named.items() if name not in matrices]
        self.adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
        self.step = 0

    def learn(self, batch: data.Batch, pace: float) -> None:
        self.model.zero_grad()
        torch.stack(list(losses(self.model(batch.planes, batch.globals), batch).values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 4.0)
        self.muon.step(MUON_RATE * pace)
        self.adam.param_groups[0]["lr"] = ADAM_RATE * pace
        self.adam.step()
        self.step += 1

    def save(self, path: Path) -> None:
        state = [self.step, self.model.state_dict(), self.adam.state_dict(), self.muon.velocities]
        torch.save(state, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def restore(self, path: Path) -> None:
        self.step, model, adam, self.muon.velocities = torch.load(path)
        self.model.load_state_dict(model)
        self.adam.load_state_dict(adam)


def batch_size(size: int) -> int:
    return min(128, 900 // size)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that label.py filled")
    parser.add_argument("run", type=Path, help="a folder for checkpoints and the network")
    parser.add_argument("--steps", type=int, required=True, help="the step at which the run ends")
    parser.add_argument("--blocks", type=int, default=6)
    parser.add_argument("--width", type=int, default=64)
    parser.add_argument("--start", type=Path, help="a checkpoint of an earlier run to go on from")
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
    trainer, latest = Trainer(args.blocks, args.width), args.run / "latest.pt"
    if latest.exists() or args.start:
        trainer.restore(latest if latest.exists() else args.start)
    began, first_step = time.monotonic(), trainer.step
    while trainer.step < args.steps:
        rng = np.random.default_rng(trainer.step)
        positions = sets[rng.choice(len(sets), p=shares / shares.sum())]
        falling = (1 - trainer.step / args.steps) / (1 - FLAT_SHARE)
        trainer.learn(
            positions.sample(batch_size(positions.size), rng), min(1, (trainer.step + 1) / WARM_UP_STEPS, falling)
        )
        if trainer.step == int(args.steps * FLAT_SHARE):
            trainer.save(args.run / "plateau.pt")
        if trainer.step % REPORT_STEPS == 0 or trainer.step == args.steps:
            trainer.save(latest)
            export(trainer.model, f"hoshi-b{args.blocks}c{args.width}-s{trainer.step}", args.run / "network.bin.gz")
            minutes = (time.monotonic() - began) / (trainer.step - first_step) * (args.steps - trainer.step) / 60
            limit = 4000 if trainer.step == args.steps else 300
            figures = [agreement(trainer.model, p, limit) for p in sets if p.size in (9, 19)]
            print(f"step {trainer.step}/{args.steps}, {minutes:.0f} min left", *figures, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
