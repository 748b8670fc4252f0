"""A small GTP controller for the scripts in this folder."""

import os
import shlex
import subprocess
from pathlib import Path
from types import TracebackType

HOSHI = str(Path(__file__).resolve().parents[2] / "target" / "release" / "hoshi")
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
# Figures must not depend on which networks somebody has fetched.
NO_FETCHED_NETWORKS = os.environ | {"HOSHI_HOME": os.devnull}


class GtpError(Exception):
    """The engine answered with `?`, or not at all."""


class Engine:
    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(
            shlex.split(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env=NO_FETCHED_NETWORKS,
        )

    def send(self, command: str) -> str:
        """Return the text of a successful reply."""
        assert self.process.stdin is not None and self.process.stdout is not None
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()
        reply = ""
        while (line := self.process.stdout.readline()) and (line != "\n" or not reply):
            reply += line if reply else line.lstrip("\n")
        if not reply.startswith("="):
            raise GtpError(f"{self.process.args!r} answered {command!r} with {reply.strip()!r}")
        return reply[1:].strip()

    def new_game(self, size: int | str, komi: float) -> None:
        for command in (f"boardsize {size}", "clear_board", f"komi {komi}"):
            self.send(command)

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.process.kill()
        self.process.communicate()


def katago_command(program: str, weights: str) -> str:
    """Starts KataGo, or what stands in for it, on one thread and without a log."""
    return f"{program} gtp -model {weights} -config {Path(__file__).with_name('katago.cfg')}"


def color_of_turn(turn: int) -> str:
    return "BW"[turn % 2]


def margin(result: str) -> float:
    """Black's lead in a result such as `W+6.5`."""
    return 0.0 if result in ("0", "Draw") else float(result[2:]) * (1 if result[0] == "B" else -1)
