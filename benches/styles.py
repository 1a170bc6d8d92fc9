"""Counts each player's checks, king-zone moves and trades a game, with python-chess as the judge.

Usage: styles.py PGN

A king-zone move attacks more of the squares around the enemy king than the piece did before. A landing ends within
two squares of that king. A trade takes a piece of equal value, not a pawn, and is taken back at once.
"""

import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path

import chess
import chess.pgn

HABITS = ("checks", "king-zone moves", "landings", "trades")
# Later moves are mostly the winner's mopping up, whatever its style.
PLIES = 80


def worth(role: chess.PieceType | None) -> chess.PieceType | None:
    return chess.KNIGHT if role == chess.BISHOP else role


def count(game: chess.pgn.Game) -> dict[chess.Color, Counter[str]]:
    counts: dict[chess.Color, Counter[str]] = {color: Counter() for color in chess.COLORS}
    board, moves = game.board(), list(game.mainline_moves())[:PLIES]
    squares = [None, *(move.to_square for move in moves), None]
    for last, move, reply in zip(squares, moves, squares[2:], strict=False):
        mover, victim = (worth(board.piece_type_at(square)) for square in (move.from_square, move.to_square))
        king, own = board.king(not board.turn), counts[board.turn]
        own["checks"] += board.gives_check(move)
        own["landings"] += king is not None and chess.square_distance(move.to_square, king) <= 2
        own["trades"] += mover == victim != chess.PAWN and last != move.to_square == reply
        zone = chess.BB_EMPTY if king is None else chess.BB_KING_ATTACKS[king]
        before = len(board.attacks(move.from_square) & zone)
        board.push(move)
        own["king-zone moves"] += len(board.attacks(move.to_square) & zone) > before
    return counts


def main(path: str) -> None:
    games: defaultdict[str, list[Counter[str]]] = defaultdict(list)
    with Path(path).open() as text:
        while game := chess.pgn.read_game(text):
            for color, counts in count(game).items():
                games[game.headers["White" if color else "Black"]].append(counts)
    for player, counted in games.items():
        for habit in HABITS:
            values = [counts[habit] for counts in counted]
            interval = 1.96 * statistics.stdev(values) / len(values) ** 0.5
            print(f"{player}, {len(values)} games: {statistics.mean(values):.2f} ± {interval:.2f} {habit}")


if __name__ == "__main__":
    main(*sys.argv[1:])
