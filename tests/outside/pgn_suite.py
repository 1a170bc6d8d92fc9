"""Holds `touchmove encode` to python-chess on other readers' test files.

Usage: pgn_suite.py ENGINE FOLDER
"""

import logging
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

PROMOTIONS = {None: "", chess.QUEEN: "1", chess.ROOK: "2", chess.BISHOP: "3", chess.KNIGHT: "4"}

# Files on which the two rightly differ: how many plies each of our games has. docs/training.md says why.
DIFFERENCES: dict[str, list[int]] = {"corrupted.pgn": [], "leading-whitespace.pgn": [5, 5, 5, 5]}


def numeric(move: chess.Move) -> str:
    squares = (move.from_square, move.to_square)
    return "".join(f"{square % 8 + 1}{square // 8 + 1}" for square in squares) + PROMOTIONS[move.promotion]


def expected_games(path: Path) -> Iterator[str]:
    """The games of chess or Chess960 that python-chess reads with no error."""
    with path.open(encoding="utf-8-sig", errors="replace") as text:
        while game := chess.pgn.read_game(text):
            moves = list(game.mainline_moves())
            if moves and all(moves) and not game.errors and game.board().uci_variant == "chess":
                yield " ".join(map(numeric, moves))


def main(engine: str, folder: str) -> int:
    logging.disable()
    passed = failed = 0
    for path in sorted(Path(folder).rglob("*.pgn")):
        run = subprocess.run([engine, "encode", path], capture_output=True, text=True, check=False)
        ours, theirs = [line.split(" | ")[-1] for line in run.stdout.splitlines()], list(expected_games(path))
        plies = [len(game.split()) for game in ours]
        agrees = plies == DIFFERENCES[path.name] if path.name in DIFFERENCES else ours == theirs
        if agrees and run.returncode == int(not ours):
            passed += 1
        else:
            failed += 1
            print(f"{path}: {plies} plies, not {[len(game.split()) for game in theirs]}\n{run.stderr}")
    print(f"pgn: {passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
