"""Read labelled shards, whose layout `src/training/record.rs` describes, into batches."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

PLANES = 22
GLOBALS = 19
# The end of each shard is never trained on.
HELD_BACK = 0.01


@dataclass
class Batch:
    planes: Tensor
    globals: Tensor
    legal: Tensor
    policy: Tensor
    outcome: Tensor
    scores: Tensor
    ownership: Tensor


def record_type(size: int) -> np.dtype:
    area = size * size
    return np.dtype(
        [
            ("bits", "<i4", area),
            ("globals", "<f4", GLOBALS),
            ("outcome", "<f4", 3),
            ("scores", "<f4", 3),
            ("policy", "<u2", area + 1),
            ("ownership", "i1", area),
        ]
    )


class Positions:
    """All the shards of one board size."""

    def __init__(self, size: int, paths: list[Path]) -> None:
        self.size = size
        self.shards = [np.asarray(np.memmap(path, dtype=record_type(size), mode="r")) for path in paths]
        self.trainable = np.array([int(len(shard) * (1 - HELD_BACK)) for shard in self.shards])
        grid = np.arange(size * size).reshape(size, size)
        self.symmetries = [np.rot90(side, turns).flatten() for side in (grid, grid.T) for turns in range(4)]

    def __len__(self) -> int:
        return int(self.trainable.sum())

    def sample(self, count: int, rng: np.random.Generator) -> Batch:
        shards = rng.choice(len(self.shards), count, p=self.trainable / len(self))
        rows = rng.integers(self.trainable[shards])
        records = np.concatenate([self.shards[s][r : r + 1] for s, r in zip(shards, rows, strict=True)])
        return self.decode(records, self.symmetries[rng.integers(8)])

    def held_back(self, limit: int) -> Batch:
        ends = [s[start:] for s, start in zip(self.shards, self.trainable, strict=True)]
        stride = max(1, sum(map(len, ends)) // limit)
        return self.decode(np.concatenate([end[::stride] for end in ends]), self.symmetries[0])

    def decode(self, records: np.ndarray, order: np.ndarray) -> Batch:
        def tensor(values: np.ndarray) -> Tensor:
            return torch.from_numpy(np.ascontiguousarray(values, dtype=np.float32))

        count = len(records)
        words = np.ascontiguousarray(records["bits"][:, order]).view(np.uint8)
        bits = np.unpackbits(words, axis=1, bitorder="little").reshape(count, self.size, self.size, 32)
        legal = np.concatenate([bits[..., PLANES].reshape(count, -1), np.ones((count, 1), np.uint8)], axis=1)
        policy = tensor(records["policy"][:, np.append(order, len(order))]).square()
        # The teacher's lead stops growing in lopsided games, where its score stays right.
        scores = tensor(records["scores"])
        scores[:, 2] = torch.where(scores[:, 0].abs() > 40, scores[:, 0], scores[:, 2])
        return Batch(
            planes=tensor(bits[..., :PLANES]).permute(0, 3, 1, 2),
            globals=tensor(records["globals"]),
            legal=torch.from_numpy(legal.astype(bool)),
            policy=policy / policy.sum(1, keepdim=True),
            outcome=tensor(records["outcome"]),
            scores=scores,
            ownership=tensor(records["ownership"][:, order]) / 127,
        )


def load(folder: Path) -> list[Positions]:
    by_size: dict[int, list[Path]] = {}
    for path in sorted(folder.glob("*.bin")):
        by_size.setdefault(int(path.name.split("-")[0]), []).append(path)
    if not by_size:
        raise SystemExit(f"{folder} holds no shards; run label.py first")
    return [Positions(size, paths) for size, paths in sorted(by_size.items())]
