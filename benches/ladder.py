"""Plays each `UCI_Elo` against the one 400 below, from a book of openings, with both colours."""

import argparse
import random
from pathlib import Path

import chess
import chess.engine

GAP = 400
MAX_PLIES = 400


def score(higher: chess.engine.SimpleEngine, lower: chess.engine.SimpleEngine, fen: str, side: chess.Color) -> float:
    """That of the `higher`, which has this `side`."""
    board, game = chess.Board(fen), object()
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves() or board.ply() > MAX_PLIES):
        engine = higher if board.turn == side else lower
        board.push(engine.play(board, chess.engine.Limit(time=10), game=game).move or chess.Move.null())
    return float(board.turn != side) if board.is_checkmate() else 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("openings", type=Path, help="a FEN a line")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--ratings", type=int, nargs="+", default=[800, 1200, 1600, 2000, 2400, 2800])
    args = parser.parse_args()
    fens = random.Random(1).sample(args.openings.read_text().splitlines(), args.games // 2)
    start = chess.engine.SimpleEngine.popen_uci
    with start(args.engine) as higher, start(args.engine) as lower:
        for rating in args.ratings:
            for seed, (engine, own) in enumerate([(higher, rating), (lower, rating - GAP)], 1):
                engine.configure({"UCI_LimitStrength": True, "UCI_Elo": own, "Seed": seed, "Hash": 1})
            points = sum(score(higher, lower, fen, side) for fen in fens for side in chess.COLORS)
            print(f"{rating} scores {points / (2 * len(fens)):.1%} against {rating - GAP}", flush=True)


if __name__ == "__main__":
    main()
