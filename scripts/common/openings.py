"""Varied openings that leave a game about even, for matches that play each one with both colours."""

import random

from common.gtp_client import color_of_turn

Point = tuple[int, int]
CORNER_POINTS = [(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2), (3, 4), (4, 3)]
SMALLEST_WITH_CORNERS = 11


def opening(size: int, seed: int) -> list[Point]:
    """A stone in each corner, or on a small board two that are not near the edge. Black's comes first."""
    chance = random.Random(seed)
    if size < SMALLEST_WITH_CORNERS:
        lines = range(2, size - 2)
        points = [(column, row) for column in lines for row in lines]
        return chance.sample(points, 2) if len(points) > 2 else []
    corners = chance.sample([(0, 0), (0, size - 1), (size - 1, 0), (size - 1, size - 1)], 4)
    offsets = chance.choices(CORNER_POINTS, k=4)
    return [(abs(x - dx), abs(y - dy)) for (x, y), (dx, dy) in zip(corners, offsets, strict=True)]


def as_sgf(size: int, komi: float, points: list[Point]) -> str:
    moves = (f";{color_of_turn(turn)}[{chr(97 + x)}{chr(97 + y)}]" for turn, (x, y) in enumerate(points))
    return f"(;FF[4]GM[1]SZ[{size}]KM[{komi:g}]{''.join(moves)})\n"
