"""Steps of training, in the fastest arithmetic that this machine has."""

import copy
import ctypes
import mmap
import platform
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import growth
import losses
from data import Positions
from model import Student
from muon import Layer, Muon

# Steps between two looks at the layers' inputs, and between two inversions of what they saw.
OBSERVE_STEPS = 100
INVERT_STEPS = 200
LONGEST_GRADIENT = 8.0
# So much of the heap is asked for in huge pages.
HEAP_BYTES = 3 << 29


def keep_freed_memory() -> None:
    """Else glibc hands each large tensor back to the system, and a third of the time goes to paging."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        trim_threshold, mmap_max, arena_max = -1, -4, -8
        for option, value in ((trim_threshold, 2**31 - 1), (mmap_max, 0), (arena_max, 1)):
            libc.mallopt(option, value)
        libc.valloc.restype = ctypes.c_void_p
        heap = ctypes.c_void_p(libc.valloc(HEAP_BYTES))
        libc.madvise(heap, HEAP_BYTES, mmap.MADV_HUGEPAGE)
        libc.free(heap)


class Trainer:
    """Each thread takes a part of every batch, so a busy core never leaves the others spinning."""

    def __init__(
        self, model: Student, sets: list[Positions], weights: dict[str, float], batch: int, threads: int
    ) -> None:
        keep_freed_memory()
        torch.set_num_threads(1)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.sets, self.batch, self.threads = sets, batch, 1 if self.device == "cuda" else threads
        self.pool = ThreadPoolExecutor(self.threads, initializer=torch.set_flush_denormal, initargs=(True,))
        steps = np.array([len(positions) / self.boards(positions) for positions in sets])
        self.shares = steps / steps.sum()
        self.step, self.seconds, self.drawn = 0, 0.0, [0] * len(sets)
        self.anchor: Student | None = None

        samples = [sets[self.choose(step)].draw(100 * step, 32) for step in range(12)]
        print(f"{growth.revive(model, samples)} new or dead units drawn", flush=True)
        self.model, self.loss = model, losses.Loss(model, samples, weights)
        self.whole = nn.ModuleList([self.model, self.loss]).to(self.device)
        self.parameters = list(self.whole.parameters())
        self.start = copy.deepcopy(self.model.state_dict())
        self.in_bf16 = self.device == "cuda" or self.is_bf16_faster()
        self.muon = Muon(self.whole)
        self.needs_moments = True

    def is_bf16_faster(self) -> bool:
        def seconds(in_bf16: bool) -> float:
            self.in_bf16, began = in_bf16, time.thread_time()
            self.gradients(self.sets[self.choose(0)], 0)
            return time.thread_time() - began

        has_bf16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()
        return has_bf16 and min(seconds(True) for _ in range(3)) < min(seconds(False) for _ in range(3))

    def boards(self, positions: Positions) -> int:
        """For one thread. `batch` holds for 19x19, and smaller boards come in larger batches."""
        return max(1, round(self.batch * min(2.0, 19 / positions.size) / self.threads))

    def choose(self, step: int) -> int:
        return int(np.random.default_rng(step).choice(len(self.sets), p=self.shares))

    def error(self, positions: Positions, first: int) -> Tensor:
        batch = positions.draw(first, self.boards(positions), self.device)
        if self.anchor:
            batch = losses.anchored(batch, self.anchor)
        return self.loss(self.model(batch.planes, batch.globals, self.in_bf16), batch)

    def gradients(self, positions: Positions, first: int) -> Sequence[Tensor]:
        return torch.autograd.grad(self.error(positions, first) / self.threads, self.parameters)

    def observe(self, step: int) -> None:
        self.muon.observe(lambda: self.error(self.sets[self.choose(step)], 1000 * step))

    def learn(self, rate: float) -> None:
        if self.needs_moments or self.step % OBSERVE_STEPS == 0:
            for ahead in range(10 if self.needs_moments else 1):
                self.observe(self.step + ahead)
        if self.needs_moments or self.step % INVERT_STEPS == 0:
            list(self.pool.map(Layer.invert, self.muon.layers))
        self.needs_moments = False

        chosen = self.choose(self.step)
        positions, boards = self.sets[chosen], self.boards(self.sets[chosen])
        firsts = [self.drawn[chosen] + boards * thread for thread in range(self.threads)]
        total, *others = map(list, self.pool.map(lambda first: self.gradients(positions, first), firsts))
        for other in others:
            torch._foreach_add_(total, other)
        torch._foreach_mul_(total, (LONGEST_GRADIENT / nn.utils.get_total_norm(total)).clamp(max=1))
        gradients: dict[Tensor, Tensor] = dict(zip(self.parameters, total, strict=True))
        list(self.pool.map(lambda layer: layer.step(gradients, rate), self.muon.layers))
        self.drawn[chosen] += boards * self.threads
        self.step += 1

    def agreement(self, positions: Positions, limit: int) -> Tensor:
        @torch.no_grad()
        def errors(indices: np.ndarray) -> Tensor:
            batch = positions.decode(indices, positions.symmetries[0], self.device)
            return len(indices) * losses.errors(self.model(batch.planes, batch.globals, self.in_bf16), batch)

        chosen = np.linspace(0, len(positions) - 1, min(limit, len(positions))).astype(int)
        parts = np.array_split(chosen, 1 + len(chosen) // 48)
        return torch.stack(list(self.pool.map(errors, parts))).sum(0) / len(chosen)

    def blend(self, shares: Sequence[float], held_back: list[Positions]) -> float:
        """Go only that share of the way from the start which is best on held-back positions.

        A short stage forgets some of what the long ones before it have learned.
        """
        end = copy.deepcopy(self.model.state_dict())

        def error_at(share: float) -> float:
            self.model.load_state_dict({name: self.start[name].lerp(end[name], share) for name in end})
            return sum(len(positions) * float(self.agreement(positions, 1500)[-1]) for positions in held_back)

        best = min(shares, key=error_at)
        error_at(best)
        return best

    def save(self, path: Path) -> None:
        drawn = {positions.size: count for positions, count in zip(self.sets, self.drawn, strict=True)}
        torch.save([self.step, self.seconds, drawn, self.whole.state_dict()], path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def restore(self, path: Path) -> None:
        self.step, self.seconds, drawn, state = torch.load(path, map_location=self.device)
        self.drawn = [drawn.get(positions.size, 0) for positions in self.sets]
        self.whole.load_state_dict(state)
