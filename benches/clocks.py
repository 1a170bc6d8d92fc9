"""Scores the forecast on games with clock times: its confidence in a hurry, its thinking times, and who wins."""

import argparse
import json
import statistics
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import chess.pgn

BULLET, RAPID = 180, 480
POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


@dataclass
class Turn:
    """One move, as it was forecast and as it went. Times are in seconds."""

    ply: int
    pace: float
    clock: float | None
    taken: float | None
    median: float | None
    confidence: float
    is_named: bool
    win: float
    loss: float
    points: float | None


def turns(engine: str, path: Path, flags: list[str]) -> Iterator[Turn]:
    command = [engine, "predict", str(path), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process, path.open() as text:
        read = 0
        for number, lines in groupby(map(json.loads, process.stdout or ()), lambda line: int(line["game"])):
            while read < number:
                game, read = chess.pgn.read_game(text) or chess.pgn.Game(), read + 1
            base, _, added = game.headers.get("TimeControl", "").partition("+")
            if not base.isdigit():
                continue
            clocks, white = [node.clock() for node in game.mainline()], POINTS.get(game.headers["Result"])
            for line in lines:
                ply, increment = line["ply"], float(added or 0)
                before, after = clocks[ply - 2] if ply > 1 else None, clocks[ply]
                played = next(move for move in line["moves"] if move["uci"] == line["played"])
                yield Turn(
                    ply=ply,
                    pace=int(base) + 40 * increment,
                    clock=before,
                    taken=None if before is None or after is None else before - after + increment,
                    median=played.get("seconds"),
                    confidence=line["moves"][0]["probability"],
                    is_named=played is line["moves"][0],
                    win=line["outcome"]["win"],
                    loss=line["outcome"]["loss"],
                    points=white if white is None or " w " in line["fen"] else 1 - white,
                )


def ranks(values: Sequence[float]) -> list[float]:
    """Ties share their mean."""
    places = defaultdict(list)
    for place, value in enumerate(sorted(values)):
        places[value].append(place)
    means = {value: statistics.mean(own) for value, own in places.items()}
    return [means[value] for value in values]


def confidence(name: str, chosen: list[Turn]) -> None:
    claimed = statistics.mean(turn.confidence for turn in chosen)
    print(
        f"{name}: {len(chosen)} moves, claims {claimed:.1%}, names {statistics.mean(turn.is_named for turn in chosen):.1%}"
    )


def thinking_times(every: list[Turn]) -> None:
    blitz = (turn for turn in every if BULLET <= turn.pace < RAPID and turn.ply >= 10 and (turn.clock or 0) >= 30)
    pairs = [(turn.median, turn.taken) for turn in blitz if turn.median is not None and turn.taken is not None]
    spearman = statistics.correlation(*(ranks(column) for column in zip(*pairs, strict=True)))
    print(f"thinking time in blitz, from ply 10, with 30 s or more: {len(pairs)} moves, Spearman {spearman:.3f}")


def outcomes(every: list[Turn]) -> None:
    decisive = [turn for turn in every if turn.points in (0, 1)]
    places = ranks([turn.win / (turn.win + turn.loss) for turn in decisive])
    won = [place for place, turn in zip(places, decisive, strict=True) if turn.points]
    area = (statistics.mean(won) - (len(won) - 1) / 2) / (len(decisive) - len(won))
    print(f"who wins, in {len(decisive)} positions of decisive games: AUC {area:.3f}")
    tenths = defaultdict(list)
    for turn in every:
        if turn.points is not None:
            tenths[min(9, int(10 * turn.win))].append(turn)
    for _, own in sorted(tenths.items()):
        said, real = statistics.mean(turn.win for turn in own), statistics.mean(turn.points == 1 for turn in own)
        print(f"  says {said:.1%}, wins {real:.1%}, in {len(own)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Any other flags go to `predict`.")
    parser.add_argument("engine")
    parser.add_argument("pgn", type=Path, help="not compressed")
    args, flags = parser.parse_known_args()
    every = list(turns(args.engine, args.pgn, flags))
    confidence("all", every)
    confidence("bullet", [turn for turn in every if turn.pace < BULLET])
    confidence("under 10 s", [turn for turn in every if turn.clock is not None and turn.clock < 10])
    thinking_times(every)
    outcomes(every)


if __name__ == "__main__":
    main()
