"""How far a student's outputs are from the teacher's: as a loss, and as figures for people."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from data import Batch
from model import Outputs, Student

SCORE_SCALE = 20.0
# One number for a whole board gives a noisy gradient, so targets at each point carry most of the value's weight.
WEIGHTS = {
    "policy": 1.0,
    "soft_policy": 2.0,
    "policy_hints": 0.3,
    "value": 0.8,
    "score": 1.0,
    "ownership": 14.0,
    "value_hints": 3.0,
}
SOFTNESS = 0.25
ANCHOR_SHARE = 0.75


def divergence(logits: Tensor, target: Tensor) -> Tensor:
    return (torch.xlogy(target, target) - target * logits.log_softmax(1)).sum(1).mean()


def policy_divergence(logits: Tensor, target: Tensor, batch: Batch) -> Tensor:
    return divergence(batch.only_legal(logits), target)


def scores_of(out: Outputs) -> Tensor:
    return torch.stack([out.scores[:, 0], functional.softplus(out.scores[:, 1]), out.scores[:, 2]], 1)


@torch.no_grad()
def anchored(batch: Batch, anchor: Student) -> Batch:
    """Outside fights, move the targets towards an earlier student, which has seen far more games than a stage has."""
    out, share = anchor(batch.planes, batch.globals), ANCHOR_SHARE * ~batch.is_fight[:, None]
    return replace(
        batch,
        policy=batch.policy.lerp(batch.only_legal(out.policy).softmax(1), share),
        outcome=batch.outcome.lerp(out.outcome.softmax(1), share),
        scores=batch.scores.lerp(SCORE_SCALE * scores_of(out), share),
        ownership=batch.ownership.lerp(out.ownership.tanh(), share),
    )


def output_losses(out: Outputs, batch: Batch) -> dict[str, Tensor]:
    """Of what the exported network computes."""
    score_errors = functional.smooth_l1_loss(scores_of(out), batch.scores / SCORE_SCALE, beta=0.15, reduction="none")
    return {
        "policy": policy_divergence(out.policy, batch.policy, batch),
        "value": divergence(out.outcome, batch.outcome),
        # In a rout a few points hardly matter.
        "score": (score_errors / (1 + batch.scores[:, :1].abs() / 50)).mean(),
        "ownership": functional.binary_cross_entropy_with_logits(2 * out.ownership, (batch.ownership + 1) / 2),
    }


def weighted(parts: dict[str, Tensor], weights: dict[str, float]) -> Tensor:
    return torch.stack([weights[name] * part for name, part in parts.items()]).sum()


class Hints(nn.Module):
    """Reads the activations of one of the teacher's heads off those of the student's."""

    scale: Tensor

    def __init__(self, features: Tensor, targets: Tensor) -> None:
        """Starts as the best fit to these rows, because it is not kept from one stage to the next."""
        super().__init__()
        self.register_buffer("scale", 1 / (targets.std(0) + 0.3 * targets.std(0).mean()))
        self.linear = nn.Linear(features.shape[1], targets.shape[1])
        rows = functional.pad(features, [0, 1], value=1.0)
        moments = rows.T @ rows / len(rows) + 1e-3 * torch.eye(rows.shape[1])
        fit = torch.linalg.solve(moments, rows.T @ (targets * self.scale) / len(rows))
        self.linear.load_state_dict({"weight": fit[:-1].T, "bias": fit[-1]})

    def forward(self, features: Tensor, steps: Tensor, hints: Tensor) -> Tensor:
        return functional.mse_loss(self.linear(features), hints.float().mul_(steps * self.scale))


class Loss(nn.Module):
    """The loss, with the layers that only it needs. They are not exported."""

    @torch.no_grad()
    def __init__(self, model: Student, samples: list[Batch], weights: dict[str, float]) -> None:
        super().__init__()
        self.weights = weights
        outputs = [model(batch.planes, batch.globals) for batch in samples]
        self.policy_hints, self.value_hints = (
            Hints(
                torch.cat([out.features[head].flatten(0, 1) for out in outputs]),
                torch.cat([(batch.hints[head] * batch.hint_steps[head]).flatten(0, 1) for batch in samples]),
            )
            for head in range(2)
        )
        self.soft_policy = nn.Linear(model.shape.heads[0], 1, bias=False)
        self.soft_policy.weight.copy_(SOFTNESS * model.policy.weight)

    def forward(self, out: Outputs, batch: Batch) -> Tensor:
        soft_logits = torch.cat([self.soft_policy(out.features[0]).flatten(1), SOFTNESS * out.policy[:, -1:]], 1)
        soft_target = functional.normalize(batch.policy**SOFTNESS, p=1)
        parts = output_losses(out, batch) | {
            "soft_policy": policy_divergence(soft_logits, soft_target, batch),
            "policy_hints": self.policy_hints(out.features[0], batch.hint_steps[0], batch.hints[0]),
            "value_hints": self.value_hints(out.features[1], batch.hint_steps[1], batch.hints[1]),
        }
        return weighted(parts, self.weights)


def errors(out: Outputs, batch: Batch) -> Tensor:
    """The figures that `describe` names, and last the loss of the outputs."""
    same_move = batch.only_legal(out.policy).argmax(1) == batch.policy.argmax(1)
    return torch.stack(
        [
            same_move.float().mean(),
            policy_divergence(out.policy, batch.policy, batch),
            (out.outcome.softmax(1)[:, 0] - batch.outcome[:, 0]).abs().mean(),
            (out.scores[:, 2] * SCORE_SCALE - batch.scores[:, 2]).abs().mean(),
            (out.ownership.tanh() - batch.ownership).abs().mean(),
            weighted(output_losses(out, batch), WEIGHTS),
        ]
    )


def describe(figures: Tensor) -> str:
    return "top move {:.1%}, policy KL {:.4f}, win rate off {:.4f}, lead off {:.2f}, ownership off {:.4f}".format(
        *figures.tolist()
    )
