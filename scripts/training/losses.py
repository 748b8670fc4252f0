"""How far a student's outputs are from the teacher's: as a loss, and as figures for people."""

import torch
from torch import Tensor
from torch.nn import functional

from data import Batch
from model import Outputs

SCORE_SCALE = 20.0
# One number for a whole board gives a noisy gradient, so ownership carries most of the value's weight.
WEIGHTS = {"policy": 1.0, "value": 0.8, "ownership": 14.0, "score": 1.0}


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    return (torch.xlogy(target, target) - target * logits.log_softmax(1)).sum(1).mean()


def policy_divergence(out: Outputs, batch: Batch) -> Tensor:
    return divergence(out.policy.masked_fill(~batch.legal, -1e4), batch.policy)


def loss(out: Outputs, batch: Batch) -> Tensor:
    scores = torch.stack([out.scores[:, 0], functional.softplus(out.scores[:, 1]), out.scores[:, 2]], 1)
    score_errors = functional.smooth_l1_loss(scores, batch.scores / SCORE_SCALE, beta=0.15, reduction="none")
    parts = {
        "policy": policy_divergence(out, batch),
        "value": divergence(out.outcome, batch.outcome),
        "ownership": functional.binary_cross_entropy_with_logits(2 * out.ownership, (batch.ownership + 1) / 2),
        # In a rout a few points hardly matter.
        "score": (score_errors / (1 + batch.scores[:, :1].abs() / 50)).mean(),
    }
    return torch.stack([WEIGHTS[name] * part for name, part in parts.items()]).sum()


def agreement(out: Outputs, batch: Batch) -> str:
    same_move = out.policy.masked_fill(~batch.legal, -1e4).argmax(1) == batch.policy.argmax(1)
    win_error = (out.outcome.softmax(1)[:, 0] - batch.outcome[:, 0]).abs().mean()
    lead_error = (out.scores[:, 2] * SCORE_SCALE - batch.scores[:, 2]).abs().mean()
    return (
        f"top move {same_move.float().mean():.1%}, policy KL {policy_divergence(out, batch):.3f}, "
        f"win rate off {win_error:.3f}, lead off {lead_error:.2f}"
    )
