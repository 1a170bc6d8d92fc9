"""Fits the constants of src/uci/wdl.rs to games that the engine played against itself under fastchess.

Usage: fit_wdl.py PGN...
"""

import math
import re
import sys
from collections import Counter
from pathlib import Path

import chess.pgn

# A score in centipawns, the number of pieces, and the mover's result: 1, 0 or -1.
Observations = Counter[tuple[int, int, int]]
RESULTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


def observe(paths: tuple[str, ...]) -> Observations:
    seen: Observations = Counter()
    for path in paths:
        with Path(path).open() as text:
            while game := chess.pgn.read_game(text):
                board, result = game.board(), RESULTS.get(game.headers["Result"])
                for node in game.mainline():
                    score = re.match(r"[+-]?\d+\.\d+", "".join(node.comments))
                    if score and result is not None and abs(float(score[0])) < 6:
                        key = (10 * round(10 * float(score[0])), board.occupied.bit_count())
                        seen[*key, result if board.turn else -result] += 1
                    board.push(node.move)
    return seen


def surprise(constants: list[float], seen: Observations) -> float:
    total = 0.0
    for (score, pieces, result), count in seen.items():
        midpoint, spread = (empty + (full - empty) * pieces / 32 for empty, full in (constants[:2], constants[2:]))
        win, loss = (1 / (1 + math.exp(min((midpoint - side) / max(spread, 1), 50))) for side in (score, -score))
        total -= count * math.log(max({1: win, 0: 1 - win - loss, -1: loss}[result], 1e-9))
    return total


def main(*paths: str) -> None:
    seen, best = observe(paths), [120.0, 120.0, 60.0, 60.0]
    for step in (16, 4, 1):
        while True:
            moves = [(index, sign * step) for index in range(len(best)) for sign in (1, -1)]
            nearby = [[value + change * (at == index) for at, value in enumerate(best)] for index, change in moves]
            better = min([best, *nearby], key=lambda constants: surprise(constants, seen))
            if better == best:
                break
            best = better
    print(f"{seen.total()} positions: MIDPOINT {best[:2]}, SPREAD {best[2:]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
