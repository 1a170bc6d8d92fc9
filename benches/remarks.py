"""Sets a review's verdicts, and a report's drills, beside a stronger judge's."""

import argparse
import json
import random
import subprocess
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import exp
from pathlib import Path
from typing import Any, TypeVar

import chess
import chess.engine

LIMIT = chess.engine.Limit(nodes=1_000_000)
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
LEAST_LOSS = 0.05
Case = TypeVar("Case")
Judge = chess.engine.SimpleEngine
Remark = tuple[chess.Board, dict[str, Any]]


def points(found: chess.engine.InfoDict, side: chess.Color) -> float:
    """By Lichess's curve."""
    return 1 / (1 + exp(-0.00368208 * found["score"].pov(side).score(mate_score=10_000)))


def lead(board: chess.Board, side: chess.Color) -> int:
    return sum(VALUES[piece.piece_type] * (1 if piece.color == side else -1) for piece in board.piece_map().values())


def mistakes(engine: str, games: str) -> Iterator[Remark]:
    """Each mistake and blunder, with the position after it."""
    for line in subprocess.check_output([engine, "review", games, "--json"], stderr=subprocess.DEVNULL).splitlines():
        review = json.loads(line)
        board = chess.Board(review["tags"].get("FEN", chess.STARTING_FEN))
        for move in review["moves"]:
            board.push_uci(move["move"]["uci"])
            if move["severity"] in ("mistake", "blunder") and not board.is_game_over():
                yield board.copy(), move


def free_pieces(board: chess.Board) -> list[chess.Move]:
    """The captures of a piece that cannot be taken back, and that are not themselves the other half of a trade."""
    before = board.copy()
    taken = VALUES[before.piece_type_at(before.pop().to_square) or chess.KING]
    free = []
    for move in board.legal_moves:
        worth = VALUES[board.piece_type_at(move.to_square) or chess.KING]
        board.push(move)
        if worth >= 3 and worth - taken >= 2 and all(reply.to_square != move.to_square for reply in board.legal_moves):
            free.append(move)
        board.pop()
    return free


def names_the_loss(judge: Judge, remark: Remark) -> bool | None:
    """None unless the best reply takes a piece, and keeps it two moves on. A short mate is a greater loss still."""
    board, move = remark
    line = judge.analyse(board, LIMIT, game=object())["pv"]
    reply, before, later = line[0], board.copy(), board.copy()
    before.pop()
    for later_move in line[:4]:
        later.push(later_move)
    if reply not in free_pieces(board) or lead(later, board.turn) - lead(before, board.turn) < 2:
        return None
    fault = move["fault"] or ""
    is_taken_first = not move["missed"] and move["refutation"][:1] and move["refutation"][0][2:4] == reply.uci()[2:4]
    is_named = bool(fault and is_taken_first or "allows mate" in fault or fault.endswith("#"))
    if not is_named:
        print(f"{board.fen()}: {board.san(reply)}, but {move['move']['san']} {fault}")
    return is_named


def is_a_loss(judge: Judge, remark: Remark) -> bool:
    after, before = remark[0], remark[0].copy()
    before.pop()
    best, played = (points(judge.analyse(board, LIMIT, game=object()), before.turn) for board in (before, after))
    return best - played >= LEAST_LOSS


def has_one_answer(judge: Judge, drill: dict[str, Any]) -> bool:
    """The only mate in one counts, whatever else wins."""
    board, answer = chess.Board(drill["fen"]), chess.Move.from_uci(drill["solution"][0])
    best, second = judge.analyse(board, LIMIT, multipv=2, game=object())
    is_only_mate = best["score"].relative == chess.engine.Mate(1) != second["score"].relative
    is_clear = is_only_mate or points(best, board.turn) - points(second, board.turn) >= LEAST_LOSS
    if not (is_sound := best["pv"][0] == answer and is_clear):
        print(
            f"{drill['fen']}: {answer}, but {[(str(line['pv'][0]), str(line['score'].relative)) for line in (best, second)]}"
        )
    return is_sound


def tally(title: str, judge: str, check: Callable[[Judge, Case], bool | None], cases: Iterable[Case]) -> None:
    def some(part: list[Case]) -> list[bool | None]:
        with Judge.popen_uci(judge) as engine:
            return list(map(partial(check, engine), part))

    listed = list(cases)
    with ThreadPoolExecutor() as pool:
        results = [found for part in pool.map(some, [listed[::2], listed[1::2]]) for found in part if found is not None]
    print(f"{title}: {sum(results)} of {len(results)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("judge", help="a UCI engine, such as Stockfish")
    parser.add_argument("--games", help="to review")
    parser.add_argument("--sample", type=int, default=300, help="how many mistakes to judge again")
    parser.add_argument("--reports", nargs="*", default=[], help="files from `report --json`")
    args = parser.parse_args()
    if args.games:
        remarks = list(mistakes(args.engine, args.games))
        print(f"{len(remarks)} mistakes and blunders, {sum(bool(move['fault']) for _, move in remarks)} with a fault")
        hanging = [remark for remark in remarks if free_pieces(remark[0])]
        tally("a piece that is simply taken is named first", args.judge, names_the_loss, hanging)
        tally(
            "the judge finds a loss",
            args.judge,
            is_a_loss,
            random.Random(1).sample(remarks, min(args.sample, len(remarks))),
        )
    if args.reports:
        drills = [drill for path in args.reports for drill in json.loads(Path(path).read_bytes())["drills"]]
        tally("drills with one answer", args.judge, has_one_answer, drills)


if __name__ == "__main__":
    main()
