"""Read labelled shards, whose layout `src/training/record.rs` describes, into batches."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

PLANES = 22
GLOBALS = 19
GOLDEN = (5**0.5 - 1) / 2


@dataclass
class Batch:
    planes: Tensor
    globals: Tensor
    legal: Tensor
    policy: Tensor
    outcome: Tensor
    scores: Tensor
    ownership: Tensor
    # What the teacher's policy head and value head held at each point, in steps of each channel.
    hints: tuple[Tensor, ...]
    hint_steps: tuple[Tensor, ...]
    is_fight: Tensor

    def only_legal(self, logits: Tensor) -> Tensor:
        return logits.masked_fill(~self.legal, -1e4)


def record_type(size: int, channels: int) -> np.dtype:
    area = size * size
    return np.dtype(
        [
            ("bits", "<i4", area),
            ("globals", "<f4", GLOBALS),
            ("outcome", "<f4", 3),
            ("scores", "<f4", 3),
            ("policy", "<u2", area + 1),
            ("ownership", "i1", area),
            ("surprise", "<f4"),
            ("hint_steps", "<f4", channels),
            ("hints", "u1", (area, channels)),
        ]
    )


class Positions:
    """Shards of one board size. `emphasis` is the share of draws that follow the student's surprise."""

    def __init__(self, size: int, paths: list[Path], emphasis: float = 0.0) -> None:
        self.size = size
        self.hint_widths: list[int] = np.fromfile(paths[0], "<u4", 2).tolist()
        layout = record_type(size, sum(self.hint_widths))
        self.shards = [np.asarray(np.memmap(path, dtype=layout, mode="r", offset=8)) for path in paths]
        self.starts = np.cumsum([0, *map(len, self.shards)])
        self.is_fight = np.repeat(["-fights-" in path.name for path in paths], np.diff(self.starts))
        surprise = np.concatenate([shard["surprise"] for shard in self.shards]).astype(float) + 1e-6
        self.odds = np.cumsum(1 - emphasis + emphasis * np.minimum(surprise / surprise.mean(), 6))
        grid = np.arange(size * size).reshape(size, size)
        self.symmetries = [np.rot90(side, turns).flatten() for side in (grid, grid.T) for turns in range(4)]

    def __len__(self) -> int:
        return int(self.starts[-1])

    def records(self, indices: np.ndarray) -> np.ndarray:
        shards = np.searchsorted(self.starts, indices, side="right") - 1
        rows = indices - self.starts[shards]
        return np.concatenate([self.shards[s][r : r + 1] for s, r in zip(shards, rows, strict=True)])

    def draw(self, first: int, count: int, device: str = "cpu") -> Batch:
        """Draws `first` and onwards of an endless order, whose golden steps visit all positions evenly."""
        indices = np.searchsorted(self.odds, np.arange(first, first + count) * GOLDEN % 1 * self.odds[-1])
        return self.decode(indices, self.symmetries[np.random.default_rng(first).integers(8)], device)

    def decode(self, indices: np.ndarray, order: np.ndarray, device: str = "cpu") -> Batch:
        def tensor(values: np.ndarray, kind: type = np.float32) -> Tensor:
            return torch.from_numpy(np.array(values, dtype=kind, order="C")).to(device)

        records, count = self.records(indices), len(indices)
        words = records["bits"].take(order, 1).view(np.uint8)
        bits = np.unpackbits(words, axis=1, bitorder="little").reshape(count, self.size, self.size, 32)
        legal = np.concatenate([bits[..., PLANES].reshape(count, -1), np.ones((count, 1), np.uint8)], axis=1)
        policy = tensor(records["policy"][:, np.append(order, len(order))]).square()
        # The teacher's lead stops growing in lopsided games, where its score stays right.
        scores = tensor(records["scores"])
        scores[:, 2] = torch.where(scores[:, 0].abs() > 40, scores[:, 0], scores[:, 2])
        return Batch(
            planes=tensor(bits[..., :PLANES]),
            globals=tensor(records["globals"]),
            legal=tensor(legal, bool),
            policy=policy / policy.sum(1, keepdim=True),
            outcome=tensor(records["outcome"]),
            scores=scores,
            ownership=tensor(records["ownership"][:, order]) / 127,
            hints=torch.from_numpy(records["hints"].take(order, 1)).to(device).split(self.hint_widths, 2),
            hint_steps=tensor(records["hint_steps"])[:, None].split(self.hint_widths, 2),
            is_fight=tensor(self.is_fight[indices], bool),
        )


def size_of(shard: Path) -> int:
    return int(shard.name.split("-")[0])


def load(folder: Path, emphasis: float = 0.0) -> list[Positions]:
    paths = sorted(folder.glob("*.bin"))
    if not paths:
        raise SystemExit(f"{folder} holds no shards; run label.py first")
    sizes = sorted(set(map(size_of, paths)))
    return [Positions(size, [path for path in paths if size_of(path) == size], emphasis) for size in sizes]


def load_held_back(folder: Path) -> dict[str, Positions]:
    """Positions of games that are never trained on, by size and kind."""
    paths = sorted(folder.glob("held-back/*.bin"))
    return {path.name.rsplit("-", 1)[0]: Positions(size_of(path), [path]) for path in paths}
