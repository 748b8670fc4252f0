"""Run the whole pipeline at toy size, and check that Hoshi computes what PyTorch trained."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch

import data
from train import Trainer

HERE = Path(__file__).resolve().parent
TEACHER = HERE.parent.parent / "src" / "network" / "built_in.bin.gz"


def run(script: str, *arguments: object) -> None:
    subprocess.run([sys.executable, HERE / script, *map(str, arguments)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hoshi", default="target/release/hoshi")
    hoshi = parser.parse_args().hoshi

    with tempfile.TemporaryDirectory() as scratch:
        taught, student, echoed = (Path(scratch) / name for name in ("taught", "student", "echoed"))
        run("label.py", taught, "--teacher", TEACHER, "--rounds", 1, "--scale", 0.03, "--hoshi", hoshi)
        # The second run resumes the first.
        for steps in (100, 200):
            run("train.py", taught, student, "--steps", steps, "--blocks", 2, "--width", 32)
        # Labels that Hoshi makes with the exported student must be the student's own outputs.
        run(
            "label.py",
            echoed,
            "--teacher",
            student / "network.bin.gz",
            "--rounds",
            1,
            "--scale",
            0.001,
            "--hoshi",
            hoshi,
        )

        trainer = Trainer(blocks=2, width=32)
        untrained = Trainer(blocks=2, width=32).model
        trainer.restore(student / "latest.pt")
        positions = data.load(echoed)[0]
        records = np.array(positions.shards[0][:40])
        batches = [positions.decode(records, order) for order in positions.symmetries]
        errors = []
        for model in (trainer.model, untrained):
            # Each label was made under one of the symmetries.
            with torch.no_grad():
                outputs = [model(batch.planes, batch.globals) for batch in batches]
            gaps = [
                (out.policy.masked_fill(~batch.legal, -1e4).softmax(1) - batch.policy).abs().amax(1)
                + (out.ownership.tanh() - batch.ownership).abs().amax(1)
                for out, batch in zip(outputs, batches, strict=True)
            ]
            errors.append(float(torch.stack(gaps).amin(0).max()))
        print(f"Hoshi is within {errors[0]:.3f} of the trained model, and {errors[1]:.3f} from an untrained one")
        sys.exit(not errors[0] < 0.05 < errors[1])


if __name__ == "__main__":
    main()
