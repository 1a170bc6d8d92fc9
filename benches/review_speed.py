"""Times the default review of some programs, and counts how often each agrees with a much longer search."""

import argparse
import json
import resource
import subprocess
import time
from typing import Any


def review(engine: str, games: str, *flags: str) -> list[dict[str, Any]]:
    lines = subprocess.check_output([engine, "review", games, "--json", *flags], stderr=subprocess.DEVNULL)
    return [move for line in lines.splitlines() for move in json.loads(line)["moves"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games")
    parser.add_argument("engines", nargs="+", help="the first also makes the long search")
    parser.add_argument("--nodes", default="2000000", help="for the long search")
    args = parser.parse_args()
    found = {}
    for engine in args.engines:
        started, used = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        found[engine] = review(engine, args.games)
        used = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - used
        print(f"{engine}: {time.monotonic() - started:.1f} s, and {used:.1f} s of processor time", flush=True)
    # Releases differ on where a blunder begins, so it counts as a mistake.
    grades = {None: 0, "inaccuracy": 1, "mistake": 2, "blunder": 2}
    truth = [grades[move["severity"]] for move in review(args.engines[0], args.games, "--nodes", args.nodes)]
    for engine, moves in found.items():
        agreed = sum(grades[move["severity"]] == grade for move, grade in zip(moves, truth, strict=True))
        print(f"{engine}: agrees on {agreed} of {len(truth)} moves")


if __name__ == "__main__":
    main()
