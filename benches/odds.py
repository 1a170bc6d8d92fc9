"""Plays games in which one engine may start without some pieces, with each colour in turn."""

import argparse
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import chess
import chess.engine

MAX_PLIES = 500
# So many of the first engine's scores running, from this one up, end a game that is not to be played out.
WON = (3, 700)
# A rating needs only milliseconds, but plays worse if it is given few.
UNHURRIED = chess.engine.Limit(time=1)
Engine = chess.engine.SimpleEngine


def start(without: list[str], side: chess.Color) -> chess.Board:
    board = chess.Board()
    for square in map(chess.parse_square, without):
        board.remove_piece_at(square if side == chess.WHITE else chess.square_mirror(square))
    board.castling_rights = board.clean_castling_rights()
    return board


def play(args: argparse.Namespace, own: Engine, other: Engine, side: chess.Color) -> tuple[float, int]:
    """The first engine's points, and the number of moves."""
    board, game, winning = start(args.without, side), object(), 0
    limit = chess.engine.Limit(nodes=args.nodes) if args.nodes else chess.engine.Limit(time=args.millis / 1000)
    others = limit if args.opponent else UNHURRIED
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves() or board.ply() > MAX_PLIES):
        is_own = board.turn == side
        found = (own if is_own else other).play(
            board, limit if is_own else others, game=game, info=chess.engine.INFO_SCORE
        )
        if is_own:
            winning = winning + 1 if found.info["score"].relative >= chess.engine.Cp(WON[1]) else 0
        if winning >= WON[0] and not args.to_mate:
            return 1.0, board.fullmove_number
        board.push(found.move or chess.Move.null())
    return float(board.turn != side) if board.is_checkmate() else 0.5, board.fullmove_number


def match(args: argparse.Namespace, games: range) -> list[tuple[float, int]]:
    with Engine.popen_uci(args.engine) as own, Engine.popen_uci(args.opponent or args.engine) as other:
        for engine, options in [(own, args.options), (other, args.opponent_options)]:
            engine.configure({"Move Overhead": 0} | dict(option.split("=", 1) for option in options))
        return [play(args, own, other, game % 2 == 0) for game in games]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--opponent", help="by default the same program, which must be set to a rating")
    parser.add_argument("--options", nargs="*", default=[], metavar="NAME=VALUE")
    parser.add_argument("--opponent-options", nargs="*", default=[], metavar="NAME=VALUE")
    parser.add_argument("--without", nargs="*", default=[], metavar="SQUARE", help="as White has them")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--millis", type=int, default=30, help="for each move")
    parser.add_argument("--nodes", type=int, help="in place of a time")
    parser.add_argument("--to-mate", action="store_true", help="plays won games out")
    parser.add_argument("--cores", type=int, default=2)
    args = parser.parse_args()
    parts = [
        range(args.games * core // args.cores, args.games * (core + 1) // args.cores) for core in range(args.cores)
    ]
    with ProcessPoolExecutor(args.cores) as pool:
        results = [result for part in pool.map(partial(match, args), parts) for result in part]
    points = [points for points, _ in results]
    score, error = statistics.mean(points), 1.96 * statistics.pstdev(points) / math.sqrt(len(points))
    won, drawn, lost = (points.count(kind) for kind in (1, 0.5, 0))
    print(f"{won} won, {drawn} drawn, {lost} lost: {score:.1%} ± {error:.1%}", end="")
    if 0 < score < 1:
        print(f", {400 * math.log10(score / (1 - score)):+.0f} Elo", end="")
    if won > 1:
        lengths = [moves for points, moves in results if points == 1]
        error = 1.96 * statistics.stdev(lengths) / math.sqrt(won)
        print(f"; a win takes {statistics.mean(lengths):.1f} ± {error:.1f} moves", end="")
    print(flush=True)


if __name__ == "__main__":
    main()
