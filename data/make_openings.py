"""Makes the table of openings' names from `eco.pgn`, which comes with pgn-extract.

Usage: make_openings.py /usr/share/pgn-extract/eco.pgn > src/review/openings.tsv

A row has the ECO code, the name, how many plies it shares with the row before, and its other moves in numeric notation.
"""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

# Abbreviations, and names that players no longer use.
RENAMED = {
    "Benko's opening": "Hungarian opening",
    "KP, Nimzovich defence": "Nimzowitsch defence",
    "Nimzovich": "Nimzowitsch",
    "QP counter-gambit": "Elephant gambit",
    "Robatsch": "Modern",
    "KGA": "King's gambit accepted",
    "KGD": "King's gambit declined",
    "KP": "King's pawn game",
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
                name = re.sub("|".join(RENAMED), lambda found: RENAMED[found[0]], name)
                # An alias in the first part would part it from its family.
                name = re.sub(r"^([^,(]*) \(.*?\)", r"\1", name)
                yield [numeric(move) for move in game.mainline_moves()], tags["ECO"], name[0].upper() + name[1:]


def family_key(name: str, moves: list[str]) -> tuple[str, str]:
    """The source spells one opening in several ways, such as "Sicilian" and "Sicilian defence"."""
    return re.sub(r"('s)? (defence|opening|game)$", "", name.partition(",")[0].lower()), moves[0]


def main(path: str) -> None:
    rows = sorted(openings(Path(path)))
    spellings = defaultdict(set)
    for moves, _, name in rows:
        spellings[family_key(name, moves)].add(name.partition(",")[0])
    last: list[str] = []
    for moves, code, given in rows:
        family = max(sorted(spellings[family_key(given, moves)]), key=len)
        name = family + "".join(given.partition(",")[1:])
        shared = len(os.path.commonprefix([last, moves]))
        print(code, name, shared, " ".join(moves[shared:]), sep="\t")
        last = moves


if __name__ == "__main__":
    main(*sys.argv[1:])
