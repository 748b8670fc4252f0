"""Run one stage: label, train from the built-in network, and replace it if the result beats it.

The same command resumes an interrupted stage. Labels that earlier stages left in the folder are used too.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import label
import network_file
import train

SCRIPTS = Path(__file__).resolve().parent.parent
BUILT_IN = SCRIPTS.parent / "src" / "network" / "built_in.bin.gz"
# For each board: komi, games as a multiple of --games, and the share of them that a winner must exceed.
MATCHES = {19: (7.5, 1, 0.5), 9: (7.0, 2, 0.45)}


def wins(candidate: Path, holder: Path, size: int, args: argparse.Namespace) -> bool:
    komi, multiple, bar = MATCHES[size]
    options = ["--time", "0.1", "--threads", "1", "--rules", "chinese", "--weights"]
    command = [sys.executable, str(SCRIPTS / "match")]
    command += [shlex.join([args.hoshi, *options, str(network)]) for network in (candidate, holder)]
    command += ["--size", str(size), "--komi", str(komi), "--games", str(multiple * args.games)]
    command += ["--jobs", str(args.jobs), "--folder", str(candidate.parent / f"match-{size}")]
    report = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(f"{size}x{size}: {report}", flush=True)
    [(points, games)] = re.findall(r"won ([\d.]+) of (\d+)", report)
    return float(points) / int(games) > bar


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for labels, checkpoints and games")
    parser.add_argument("--network", type=Path, default=BUILT_IN, help="the one to start from, and to replace")
    parser.add_argument("--games", type=int, default=60, help="of the match on 19x19; with 0 nothing is replaced")
    label.add_arguments(parser)
    train.add_arguments(parser)
    args = parser.parse_args()
    if args.games and not shutil.which("gogui-twogtp"):
        parser.error("the match needs gogui-twogtp on PATH")

    labels, run = args.folder / "data", args.folder / f"stage-{args.stage}"
    holder = run / "start.bin.gz"
    if not holder.exists():
        run.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(args.network, holder.with_suffix(".part")).rename(holder)
    label.fill(labels, args)
    candidate = train.train(network_file.read(holder), labels, run, args)
    if args.games and all(wins(candidate, holder, size, args) for size in MATCHES):
        shutil.copyfile(candidate, args.network)
        print(f"It won, and has replaced {args.network}. Test it and commit it.")
    else:
        print(f"{args.network} stays. The stage's network is {candidate}.")


if __name__ == "__main__":
    main()
