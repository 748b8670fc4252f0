"""Fill a folder with positions that a teacher network has labelled.

Work is cut into shards with fixed seeds. Finished shards are skipped, so the same command resumes
a run, and a larger --rounds extends it.
"""

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# The size, the kind and the number of positions of each shard.
ROUND = [(19, "games", 12_000), (19, "games", 12_000), (19, "fights", 2_400), (9, "games", 6_000)]
ROUND += [(9, "fights", 5_000), (13, "games", 1_500), (13, "fights", 1_200)]
# Each round adds two of these in turn.
RARE = [(7, 1_500), (15, 500), (11, 800), (25, 300), (5, 1_000), (17, 400), (8, 800), (4, 400), (6, 800), (21, 300)]
HELD_BACK = [(19, "games", 5_000), (9, "games", 3_000), (9, "fights", 1_500)]
SEEDS_PER_STAGE = 10_000


@dataclass
class Labeller:
    hoshi: str
    teacher: Path
    expert: Path | None
    scale: float = 1.0

    def write_shard(self, folder: Path, size: int, kind: str, positions: int, seed: int) -> Path:
        shard = folder / f"{size}-{kind}-{seed:06}.bin"
        if not shard.exists():
            folder.mkdir(parents=True, exist_ok=True)
            command = [self.hoshi, "label", "--weights", str(self.teacher), "--hints"]
            command += ["--size", str(size), "--positions", str(round(positions * self.scale) or 1)]
            command += ["--seed", str(seed), *(["--fights"] if kind == "fights" else [])]
            # Held-back error is measured against one teacher, and a small shard is not worth loading another.
            if self.expert and folder.name != "held-back" and (kind == "fights" or positions > 2_000):
                command += ["--expert", str(self.expert)]
            with shard.with_suffix(".part").open("wb") as output:
                subprocess.run(command, stdout=output, check=True)
            shard.with_suffix(".part").rename(shard)
        return shard

    def fill(self, folder: Path, stage: int, rounds: int, jobs: int | None) -> None:
        rare = [(size, "games", count) for size, count in RARE] * (rounds + 1)
        lessons = [shard for turn in range(rounds) for shard in [*ROUND, *rare[2 * turn : 2 * turn + 2]]]
        plan = [(folder / "held-back", *shard, seed) for seed, shard in enumerate(HELD_BACK)]
        plan += [(folder, *shard, seed) for seed, shard in enumerate(lessons, stage * SEEDS_PER_STAGE)]
        with ThreadPoolExecutor(jobs) as pool:
            for done, job in enumerate([pool.submit(self.write_shard, *shard) for shard in plan], 1):
                print(f"{done}/{len(plan)} {job.result().name}", flush=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--teacher", type=Path, required=True, help="a KataGo network file")
    parser.add_argument("--expert", type=Path, help="a stronger one, for the hardest positions")
    parser.add_argument("--stage", type=int, required=True, help="from 1; each has its own seeds")
    parser.add_argument("--rounds", type=int, required=True, help="about 42,000 positions each")
    parser.add_argument("--scale", type=float, default=1.0, help="shrink the shards, for a trial")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--hoshi", default="target/release/hoshi")


def fill(folder: Path, args: argparse.Namespace) -> None:
    Labeller(args.hoshi, args.teacher, args.expert, args.scale).fill(folder, args.stage, args.rounds, args.jobs)


if __name__ == "__main__":
    command_line = argparse.ArgumentParser(description=__doc__)
    command_line.add_argument("folder", type=Path)
    add_arguments(command_line)
    arguments = command_line.parse_args()
    fill(arguments.folder, arguments)
