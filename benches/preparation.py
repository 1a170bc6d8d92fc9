"""Prepares against players from their earlier games, and holds the plans to their later games and to a stronger judge."""

import argparse
import json
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from typing import Any

import chess
import chess.engine

from remarks import LEAST_LOSS, Judge, points

OPENING_PLIES = 24
MAX_RISK = 60
LIMITS = {"line": chess.engine.Limit(nodes=1_000_000), "game": chess.engine.Limit(nodes=50_000)}
Plan = dict[str, Any]
Decision = tuple[chess.Board, chess.Move]


def board_after(moves: list[str]) -> chess.Board:
    board = chess.Board()
    for move in moves:
        board.push_uci(move)
    return board


def decisions(engine: str, games: Path, player: str) -> Iterator[Decision]:
    """The player's moves in the openings of these games."""
    rows = subprocess.check_output(
        [engine, "predict", games, "--player", player, "--nodes=0"], stderr=subprocess.DEVNULL
    )
    for row in map(json.loads, rows.splitlines()):
        if (board := chess.Board(row["fen"])).ply() < OPENING_PLIES:
            yield board, chess.Move.from_uci(row["played"])


def judged(judge: str, limit: chess.engine.Limit, moves: list[Decision]) -> list[tuple[float, int]]:
    """What each move gives away, in points and in centipawns."""

    def some(part: list[tuple[str, chess.Move]]) -> dict[tuple[str, chess.Move], tuple[float, int]]:
        losses = {}
        with Judge.popen_uci(judge) as engine:
            for epd, move in part:
                board = chess.Board(epd)
                best = own = engine.analyse(board, limit, game=object())
                if best["pv"][0] != move:
                    own = engine.analyse(board, limit, root_moves=[move], game=object())
                scores = [found["score"].relative.score(mate_score=10_000) for found in (best, own)]
                losses[epd, move] = points(best, board.turn) - points(own, board.turn), max(0, scores[0] - scores[1])
        return losses

    distinct = list({(board.epd(), move) for board, move in moves})
    with ThreadPoolExecutor() as pool:
        known = {key: loss for part in pool.map(some, [distinct[::2], distinct[1::2]]) for key, loss in part.items()}
    return [known[board.epd(), move] for board, move in moves]


def chances(plan: Plan, later: list[Decision]) -> Iterator[tuple[float, bool]]:
    """Each chance that the tree gives for a position of the later games, and whether that move was played."""
    given = defaultdict(list)
    for row in (row for row in plan["tree"] if row["probability"] is not None):
        given[board_after(row["moves"][:-1]).epd()].append((row["probability"], row["moves"][-1]))
    for board, played in later:
        yield from ((probability, move == played.uci()) for probability, move in given[board.epd()])


def risks(judge: str, plans: list[Plan]) -> list[int]:
    """What each line that is no gamble gives up in all."""
    lines = [line for plan in plans for line in plan["lines"] if not line["gamble"]]
    ours = [
        [(board_after(line["moves"][:ply]), chess.Move.from_uci(move)) for ply, move in enumerate(line["moves"])][
            line["as"] == "black" :: 2
        ]
        for line in lines
    ]
    losses = iter(judged(judge, LIMITS["line"], [step for line in ours for step in line]))
    return [sum(next(losses)[1] for _ in line) for line in ours]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("judge", help="a UCI engine, such as Stockfish")
    parser.add_argument("earlier", type=Path, nargs="+", help="each beside a file with `later` in place of `earlier`")
    args = parser.parse_args()
    plans: list[Plan] = []
    forecasts: list[tuple[float, bool]] = []
    misplayed: dict[bool, list[bool]] = {True: [], False: []}
    for earlier in args.earlier:
        started = time.monotonic()
        plans.append(plan := json.loads(subprocess.check_output([args.engine, "prepare", earlier, "--json"])))
        print(f"{plan['player']}: {time.monotonic() - started:.0f} s, {len(plan['lines'])} lines", flush=True)
        later = list(
            decisions(args.engine, earlier.with_name(earlier.name.replace("earlier", "later")), plan["player"])
        )
        forecasts += chances(plan, later)
        weak = {board_after(spot["moves"]).epd() for spot in plan["weak_spots"]}
        for (board, _), (loss, _) in zip(later, judged(args.judge, LIMITS["game"], later), strict=True):
            misplayed[board.epd() in weak].append(loss >= LEAST_LOSS)
    for is_weak, results in misplayed.items():
        print(f"{'weak spots' if is_weak else 'the rest'}: {mean(results):.1%} of {len(results)} are misplayed")
    for tenth in range(10):
        if rows := [row for row in forecasts if min(int(10 * row[0]), 9) == tenth]:
            print(f"said {mean(row[0] for row in rows):.1%}, played {mean(row[1] for row in rows):.1%} of {len(rows)}")
    found = risks(args.judge, plans)
    gambles = sum(line["gamble"] for plan in plans for line in plan["lines"])
    print(f"{gambles} gambles; of {len(found)} other lines, {sum(risk > MAX_RISK for risk in found)} risk too much")
    print(f"the greatest risks: {sorted(found)[-8:]}")


if __name__ == "__main__":
    main()
