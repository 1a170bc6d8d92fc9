"""How often a higher rating makes the forecast much less likely to find a puzzle's first move, which it never should."""

import argparse
import csv
import json
import subprocess
from pathlib import Path

RATINGS = range(1000, 2501, 250)
GAP = 500


def chances(engine: str, puzzles: list[dict[str, str]], rating: int, flags: list[str]) -> list[float]:
    """The first move of a puzzle is the opponent's mistake."""
    rows = "".join(
        json.dumps({"fen": puzzle["FEN"], "moves": puzzle["Moves"].split()[:1]}) + "\n" for puzzle in puzzles
    )
    command = [engine, "predict", "--positions", "-", "--elo", str(rating), *flags]
    lines = subprocess.run(command, input=rows, capture_output=True, text=True, check=True).stdout.splitlines()
    return [
        sum(move["probability"] for move in json.loads(line)["moves"] if move["uci"] == puzzle["Moves"].split()[1])
        for puzzle, line in zip(puzzles, lines, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Any other flags go to `predict`.")
    parser.add_argument("engine")
    parser.add_argument("puzzles", type=Path, help="CSV, with the columns FEN and Moves as Lichess has them")
    args, flags = parser.parse_known_args()
    with args.puzzles.open() as text:
        puzzles = list(csv.DictReader(text))
    found = {rating: chances(args.engine, puzzles, rating, flags) for rating in RATINGS}
    shares = []
    for rating in RATINGS:
        print(f"{rating}: the mean chance is {sum(found[rating]) / len(puzzles):.1%}")
        if rating + GAP in found:
            halved = sum(high <= low / 2 for low, high in zip(found[rating], found[rating + GAP], strict=True))
            shares.append(halved / len(puzzles))
            print(f"  halved at {rating + GAP}: {shares[-1]:.2%}")
    print(f"in all: {sum(shares) / len(shares):.2%}")


if __name__ == "__main__":
    main()
