"""Makes the table of openings' names from `eco.pgn`, which comes with pgn-extract.

Usage: make_openings.py /usr/share/pgn-extract/eco.pgn > src/review/openings.tsv

A row has the ECO code, the name, how many plies it shares with the row before, and its other moves in numeric notation.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

ABBREVIATIONS = {
    "KGA": "King's gambit accepted",
    "KGD": "King's gambit declined",
    "QGA": "Queen's gambit accepted",
    "QGD": "Queen's gambit declined",
}


def numeric(move: chess.Move) -> str:
    squares = (move.from_square, move.to_square)
    digits = "".join(f"{chess.square_file(square) + 1}{chess.square_rank(square) + 1}" for square in squares)
    return digits + (str(chess.QUEEN + 1 - move.promotion) if move.promotion else "")


def openings(path: Path) -> Iterator[tuple[list[str], str, str]]:
    with path.open(encoding="latin-1") as text:
        while game := chess.pgn.read_game(text):
            tags = game.headers
            if "ECO" in tags and not game.errors:
                name = ", ".join(tags[part] for part in ("Opening", "Variation", "SubVariation") if part in tags)
                name = re.sub("|".join(ABBREVIATIONS), lambda found: ABBREVIATIONS[found[0]], name)
                yield [numeric(move) for move in game.mainline_moves()], tags["ECO"], name


def main(path: str) -> None:
    last: list[str] = []
    for moves, code, name in sorted(openings(Path(path))):
        shared = len(os.path.commonprefix([last, moves]))
        print(code, name, shared, " ".join(moves[shared:]), sep="\t")
        last = moves


if __name__ == "__main__":
    main(*sys.argv[1:])
