"""Compares the engine at each `UCI_Elo` with people of that rating, on positions from their own games.

A judge scores the person's move, the engine's, and its own best. A loss is counted in centipawns, with scores held to
±1,000, and in expected points. A blunder loses 0.2 points. Only games from 2019 on are used.
"""

import argparse
import dbm
import math
import random
import statistics
from collections import Counter
from collections.abc import Iterator, MutableMapping
from pathlib import Path

import chess
import chess.engine
import chess.pgn

SPREAD = 100
GAMES = 1500
JUDGE_NODES = 30_000
BLUNDER = 0.2
OPENINGS = ("", "e2e4", "d2d4")
OPENING_DRAWS = 400

Turn = tuple[chess.Board, chess.Move]


def games_at(path: Path, rating: int) -> Iterator[tuple[chess.pgn.Game, chess.Color]]:
    with path.open() as text:
        start = 0
        while (tags := chess.pgn.read_headers(text)) is not None:
            elos = {chess.WHITE: tags.get("WhiteElo", "0"), chess.BLACK: tags.get("BlackElo", "0")}
            sides = [side for side, elo in elos.items() if elo.isdigit() and abs(int(elo) - rating) <= SPREAD]
            if sides and tags.get("Date", "") >= "2019":
                text.seek(start)
                if game := chess.pgn.read_game(text):
                    yield from ((game, side) for side in sides)
            start = text.tell()


def turns_at(path: Path, rating: int) -> list[chess.pgn.ChildNode]:
    games = [pair for _, pair in zip(range(GAMES), games_at(path, rating), strict=False)]
    return [node for game, side in games for node in list(game.mainline())[side != game.turn() :: 2]]


class Judge:
    def __init__(self, engine: chess.engine.SimpleEngine, cache: MutableMapping[str | bytes, bytes]) -> None:
        engine.configure({"HintMode": "off", "Hash": 2})
        self.engine, self.cache = engine, cache

    def score(self, board: chess.Board, move: chess.Move | None) -> int:
        """That of `move`, or else of the best move, in a search of its own."""
        key = f"{board.fen()} {move}"
        if key not in self.cache:
            limit = chess.engine.Limit(nodes=JUDGE_NODES)
            found = self.engine.analyse(board, limit, game=object(), root_moves=[move] if move else None)
            score = found["score"].relative.score(mate_score=10_000) if move else self.score(board, found["pv"][0])
            self.cache[key] = str(max(-1000, min(1000, score))).encode()
        return int(self.cache[key])

    def losses(self, turns: list[Turn]) -> list[float]:
        """The mean loss in centipawns and in hundredths of a point, and the percentage of blunders."""
        scores = [(self.score(board, None), self.score(board, move)) for board, move in turns]
        points = [max(0, expectation(best) - expectation(played)) for best, played in scores]
        centipawns = statistics.mean(max(0, best - played) for best, played in scores)
        return [centipawns, 100 * statistics.mean(points), 100 * statistics.mean(lost >= BLUNDER for lost in points)]


def expectation(centipawns: int) -> float:
    return 1 / (1 + math.exp(-centipawns / 270))


def choice(engine: chess.engine.SimpleEngine, board: chess.Board) -> chess.Move:
    return engine.play(board, chess.engine.Limit(time=10)).move or chess.Move.null()


def compare_errors(engine: chess.engine.SimpleEngine, judge: Judge, nodes: list[chess.pgn.ChildNode]) -> None:
    turns = [(node.parent.board(), node.move) for node in nodes]
    people, ours = judge.losses(turns), judge.losses([(board, choice(engine, board)) for board, _ in turns])
    for name, theirs, own in zip(("centipawns", "points/100", "blunders %"), people, ours, strict=True):
        print(f"  {name}: people {theirs:.2f}, engine {own:.2f}, ratio {own / theirs:.2f}")


def compare_openings(engine: chess.engine.SimpleEngine, nodes: list[chess.pgn.ChildNode]) -> None:
    early = [node for node in nodes if node.parent.parent is None or node.parent.parent.parent is None]
    for opening in OPENINGS:
        board = chess.Board()
        for move in opening.split():
            board.push_uci(move)
        people = Counter(node.move for node in early if node.parent.board() == board)
        ours = Counter(choice(engine, board) for _ in range(OPENING_DRAWS))
        shares = (
            f"{board.san(move)} {count / people.total():.0%} and {ours[move] / OPENING_DRAWS:.0%}"
            for move, count in people.most_common(3)
        )
        print(f"  after {opening or 'nothing'}, in {people.total()} games and by the engine: {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("pgn", type=Path)
    parser.add_argument("cache", help="where the judge's scores are kept between runs")
    parser.add_argument("--judge", help="another build of Touchmove")
    parser.add_argument("--positions", type=int, default=4000)
    parser.add_argument("--ratings", type=int, nargs="+", default=[900, 1200, 1650, 2100])
    args = parser.parse_args()
    start = chess.engine.SimpleEngine.popen_uci
    with start(args.engine) as engine, start(args.judge or args.engine) as umpire, dbm.open(args.cache, "c") as cache:
        judge = Judge(umpire, cache)
        for rating in args.ratings:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": rating, "Seed": 1})
            nodes = turns_at(args.pgn, rating)
            sample = random.Random(1).sample(nodes, min(args.positions, len(nodes)))
            print(f"{rating}, on {len(sample)} positions")
            compare_errors(engine, judge, sample)
            compare_openings(engine, nodes)


if __name__ == "__main__":
    main()
