"""Fill a folder with positions that a teacher network has labelled.

Work is cut into shards with fixed seeds. Finished shards are skipped, so the same command resumes
a run, and a larger --rounds extends it.
"""

import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MAIN_SHARDS = [(19, 12_000), (19, 12_000), (9, 20_000), (13, 6_000)]
# Each round adds one of these in turn.
RARE_SHARDS = [(7, 5_000), (11, 3_000), (5, 3_000), (15, 2_000), (25, 1_000), (8, 3_000)]
RARE_SHARDS += [(6, 3_000), (17, 1_500), (4, 1_500), (21, 1_000), (3, 500), (10, 2_000)]


def write_shard(args: argparse.Namespace, size: int, positions: int, seed: int) -> Path:
    shard = Path(args.folder) / f"{size}-{seed:05}.bin"
    if not shard.exists():
        partial = shard.with_suffix(".part")
        count = max(1, round(positions * args.scale))
        command = [args.hoshi, "label", "--weights", args.teacher, "--threads", "1"]
        command += ["--size", str(size), "--positions", str(count), "--seed", str(seed)]
        with partial.open("wb") as output:
            subprocess.run(command, stdout=output, check=True)
        partial.rename(shard)
    return shard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--teacher", required=True, help="a KataGo network file")
    parser.add_argument("--rounds", type=int, required=True, help="about 53,000 positions each")
    parser.add_argument("--scale", type=float, default=1.0, help="shrink the shards, for a trial")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--hoshi", default="target/release/hoshi")
    args = parser.parse_args()

    Path(args.folder).mkdir(parents=True, exist_ok=True)
    plan = [shard for turn in range(args.rounds) for shard in [*MAIN_SHARDS, RARE_SHARDS[turn % len(RARE_SHARDS)]]]
    with ThreadPoolExecutor(args.jobs) as pool:
        jobs = [pool.submit(write_shard, args, size, count, seed) for seed, (size, count) in enumerate(plan)]
        for done, job in enumerate(jobs, 1):
            print(f"{done}/{len(jobs)} {job.result()}", flush=True)


if __name__ == "__main__":
    main()
