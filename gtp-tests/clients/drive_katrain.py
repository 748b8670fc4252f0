"""Drives the real KaTrain without a window: its bots play a game, and it makes its report.

KaTrain is given only the path of Hoshi, in HOSHI, and keeps its own config and network.
"""

import os
import sys
import tempfile
import time

home = tempfile.TemporaryDirectory()
os.environ |= {"KIVY_NO_ARGS": "1", "KIVY_NO_CONSOLELOG": "1", "HOME": home.name}

from katrain.core import ai, constants  # noqa: E402
from katrain.core.base_katrain import KaTrainBase  # noqa: E402
from katrain.core.engine import KataGoEngine  # noqa: E402
from katrain.core.game import Game  # noqa: E402

# Kivy has taken it for its log, where a traceback would be lost.
sys.stderr = sys.__stderr__

BOTS = [
    constants.AI_DEFAULT,
    constants.AI_RANK,
    constants.AI_SCORELOSS,
    constants.AI_HANDICAP,
    constants.AI_SIMPLE_OWNERSHIP,
    constants.AI_POLICY,
    constants.AI_JIGO,
    constants.AI_ANTIMIRROR,
]
failures = []


class Windowless(KaTrainBase):
    def log(self, message, level=constants.OUTPUT_INFO):
        if level == constants.OUTPUT_ERROR or level == constants.OUTPUT_KATAGO_STDERR and "error" in message.lower():
            failures.append(message)

    def update_state(self, *_, **__):
        pass


def wait_for(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert not failures and time.monotonic() < give_up, failures
        time.sleep(0.02)


katrain = Windowless(force_package_config=True)
few_visits = {"max_visits": 6, "fast_visits": 3}
engine = KataGoEngine(katrain, katrain.config("engine") | few_visits | {"katago": os.environ["HOSHI"]})
try:
    game = Game(katrain, engine, game_properties={"SZ": 9})
    while not game.end_result and game.current_node.depth < 150:
        bot, next_bot = (BOTS[(game.current_node.depth + ahead) % len(BOTS)] for ahead in (0, 1))
        # That bot needs a move worth about as much as the root. A few visits may find none, in KataGo too.
        engine.config["max_visits"] = 100 if next_bot == constants.AI_SIMPLE_OWNERSHIP else few_visits["max_visits"]
        ai.generate_ai_move(game, bot, katrain.config(f"ai/{bot}"))
        if game.current_node.depth == 10:
            pondered = game.current_node
            game.analyze_extra("ponder")
            wait_for(lambda node=pondered: node.root_visits > 12)
        if game.current_node.depth == 13:
            engine.stop_pondering()
    wait_for(lambda: all(node.analysis_complete for node in game.current_node.nodes_from_root))
    summary, _, losses = ai.game_report(game, katrain.config("trainer/eval_thresholds"))
    moves = game.current_node.depth
    print(f"{moves} moves, {game.end_result}, accuracy", [round(summary[color]["accuracy"]) for color in "BW"])
    assert game.end_result and moves > 20 and len(losses["B"]) + len(losses["W"]) == moves and not failures, failures
finally:
    engine.shutdown()
