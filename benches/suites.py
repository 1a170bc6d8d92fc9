"""Scores an engine on an EPD suite, from an empty hash table for each position.

Usage: suites.py ENGINE EPD MILLISECONDS

A suite with `bm #N` is searched by `go mate N` and checked for false mates, one with points in `c0` is scored by them, and
any other by its best moves.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import chess
from chess.engine import InfoDict, Limit, SimpleEngine


def judge_mate(board: chess.Board, distance: int, info: InfoDict) -> str:
    found = info["score"].relative.mate()
    if found is None:
        return "no mate found"
    for move in info["pv"]:
        board.push(move)
    plies = 2 * found - 1 if found > 0 else -2 * found
    is_shown = "lowerbound" in info or (board.is_checkmate() and len(info["pv"]) == plies)
    if found * distance < 0 or abs(found) < abs(distance) or not is_shown:
        return "false mates"
    return "shortest mates" if found == distance else "longer mates"


def main(path: str, suite: str, milliseconds: str) -> None:
    totals: Counter[str] = Counter()
    with SimpleEngine.popen_uci(path) as engine:
        for line in Path(suite).read_text().splitlines():
            board = chess.Board(" ".join(line.split()[:4]))
            mate = re.search(r"bm #(-?\d+)", line)
            limit = Limit(time=int(milliseconds) / 1000, mate=abs(int(mate[1])) if mate else None)
            result = engine.play(board, limit, game=line, info=chess.engine.INFO_ALL)
            totals["positions"] += 1
            if mate:
                totals[judge_mate(board, int(mate[1]), result.info)] += 1
            elif points := re.search(r'c0 "(\S+=\d+[^"]*)"', line):
                awards = (entry.strip().rpartition("=") for entry in points[1].split(","))
                totals["points"] += sum(int(award) for san, _, award in awards if board.parse_san(san) == result.move)
            elif best := re.search(r"bm ([^;]+)", line):
                totals["solved"] += result.move in [board.parse_san(san) for san in best[1].split()]
    print(dict(totals))


if __name__ == "__main__":
    main(*sys.argv[1:])
