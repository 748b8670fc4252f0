"""Give a trained student more room, without changing what it computes.

New blocks and channels start as dead units, and all dead units are then drawn anew.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from data import Batch
from model import POOLED, VALUE_HIDDEN, Block, Conv, Shape, Student

DEAD_BELOW = 1e-4


@dataclass
class Units:
    """Some outputs of a layer, and the layers that read them after a ReLU."""

    source: Conv | nn.Linear
    first: int
    count: int
    readers: list[Conv | nn.Linear]

    def rows(self) -> tuple[Tensor, Tensor]:
        chosen = slice(self.first, self.first + self.count)
        return self.source.weight[chosen], self.source.bias[chosen]

    def columns(self) -> list[Tensor]:
        """Indexed by unit first. A layer after a pooling reads each unit three times."""
        return [reader.weight.unflatten(1, (-1, self.count)).movedim(2, 0) for reader in self.readers]


def head_units(model: Student) -> list[Units]:
    policy, branch, value = model.shape.heads
    return [
        Units(model.heads, 0, policy, [model.policy]),
        Units(model.heads, policy, branch, [model.pass_logit, model.policy_bias]),
        Units(model.heads, policy + branch, value, [model.ownership, model.value_hidden]),
        Units(model.value_hidden, 0, VALUE_HIDDEN, [model.outcome, model.scores]),
    ]


def block_units(block: Block) -> list[Units]:
    pooled = [] if block.to_bias is None else [Units(block.first, block.regular, POOLED, [block.to_bias])]
    return [Units(block.first, 0, block.regular, [block.last]), *pooled]


def copy_corner(target: Tensor, source: Tensor) -> None:
    target[tuple(map(slice, source.shape))] = source


@torch.no_grad()
def grown(old: Student, blocks: int) -> Student:
    """With the usual heads, and new blocks spread evenly among the old ones."""
    layout: list[Block | None] = list(old.residual_blocks())
    added = blocks - len(layout)
    for number in range(added, 0, -1):
        layout.insert(len(old.blocks) * number // (added + 1), None)
    new = Student(Shape(old.shape.width, tuple(block is not None and block.to_bias is not None for block in layout)))
    for parameter in new.parameters():
        parameter.zero_()
    kept: list[tuple[nn.Module, nn.Module | None]] = [*zip(new.blocks, layout, strict=True)]
    kept += [(getattr(new, name), getattr(old, name)) for name in ("stem", "globals", "outcome", "scores")]
    for target, source in kept:
        if source is not None:
            target.load_state_dict(source.state_dict())
    new.value_hidden.bias.copy_(old.value_hidden.bias)
    for wide, narrow in zip(head_units(new)[:3], head_units(old), strict=False):
        for into, values in zip([*wide.rows(), *wide.columns()], [*narrow.rows(), *narrow.columns()], strict=True):
            copy_corner(into, values)
    return new


def outputs_of(model: Student, layer: nn.Module, batches: list[Batch]) -> Tensor:
    """With a row for each point or position."""
    seen: list[Tensor] = []
    with layer.register_forward_hook(lambda _, __, y: seen.append(y.flatten(0, -2))):
        for batch in batches:
            model(batch.planes, batch.globals)
    return torch.cat(seen)


@torch.no_grad()
def revive(model: Student, batches: list[Batch]) -> int:
    """Redraw the units that these batches hardly ever switch on, and return their number."""
    groups = [units for block in model.residual_blocks() for units in block_units(block)] + head_units(model)
    is_on: dict[nn.Module, list[Tensor]] = {units.readers[0]: [] for units in groups}
    hooks = [
        reader.register_forward_pre_hook(
            lambda layer, x: is_on[layer].append((x[0] > 0).flatten(0, -2).float().mean(0))
        )
        for reader in is_on
    ]
    for batch in batches:
        model(batch.planes, batch.globals)
    for hook in hooks:
        hook.remove()

    revived = 0
    for units in groups:
        dead = torch.stack(is_on[units.readers[0]]).amax(0)[: units.count] < DEAD_BELOW
        if not dead.any():
            continue
        for columns in units.columns():
            columns[dead] = 0
        weight, bias = units.rows()
        weight[dead], bias[dead] = torch.randn_like(weight[dead]), 0
        outputs = outputs_of(model, units.source, batches[:2]).narrow(1, units.first, units.count)
        # Half on, and as loud as a usual unit.
        scale = 0.5 / outputs.std(0)[dead]
        weight[dead] *= scale.view(-1, *[1] * (weight.dim() - 1))
        bias[dead] = -outputs.mean(0)[dead] * scale
        revived += int(dead.sum())
    return revived
