"""Asks an engine that speaks KataGo's JSON analysis protocol about whole games."""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from sgfmill import sgf, sgf_moves  # type: ignore[import-untyped]

from common.gtp_client import COLUMNS, NO_FETCHED_NETWORKS

Json = dict[str, Any]


def game_query(path: Path, rules: str, komi: float) -> Json:
    """A query for every turn of a record's main line."""
    game = sgf.Sgf_game.from_bytes(path.read_bytes())
    board, moves = sgf_moves.get_setup_and_moves(game)

    def spell(color: str, point: tuple[int, int] | None) -> list[str]:
        return [color.upper(), f"{COLUMNS[point[1]]}{point[0] + 1}" if point else "pass"]

    return {
        "id": path.name,
        "rules": rules,
        "komi": komi,
        "boardXSize": game.get_size(),
        "boardYSize": game.get_size(),
        "initialStones": [spell(*stone) for stone in board.list_occupied_points()],
        "moves": [spell(*move) for move in moves],
        "analyzeTurns": list(range(len(moves) + 1)),
        "overrideSettings": {"reportAnalysisWinratesAs": "BLACK"},
    }


def ask(command: str, query: Json) -> tuple[list[Json], float]:
    """Return the replies in the order of their turns, and the seconds that they took after start-up."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        shlex.split(command), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, env=NO_FETCHED_NETWORKS
    ) as engine:
        assert engine.stdin is not None and engine.stdout is not None
        print('{"id": "ready", "action": "query_version"}', file=engine.stdin, flush=True)
        engine.stdout.readline()
        started = time.monotonic()
        print(json.dumps(query), file=engine.stdin)
        engine.stdin.close()
        replies = [json.loads(line) for line in engine.stdout]
    if errors := [reply for reply in replies if "error" in reply]:
        raise ValueError(f"{command}: {errors[0]}")
    results = [reply for reply in replies if "turnNumber" in reply]
    return sorted(results, key=lambda reply: reply["turnNumber"]), time.monotonic() - started


class Analyst:
    """An engine that stays for one position after another."""

    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            shlex.split(command), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True, env=NO_FETCHED_NETWORKS
        )

    def ask(self, query: Json) -> Json:
        assert self.process.stdin is not None and self.process.stdout is not None
        print(json.dumps({"id": "q"} | query), file=self.process.stdin, flush=True)
        reply: Json = json.loads(self.process.stdout.readline())
        if "error" in reply or "warning" in reply:
            sys.exit(f"{self.process.args!r}: {reply}")
        return reply
