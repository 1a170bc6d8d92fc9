"""Sets the clock of a rated engine beside people's, at moves 10, 20 and 30. The engine plays itself, and does not wait."""

import argparse
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

CONTROLS = ((60, 0), (180, 0), (180, 2), (300, 0), (300, 3), (600, 0), (600, 5))
MOVES = (10, 20, 30)
RATINGS = (1200, 1500, 1800, 2100)
MARGIN = 150


def games_in(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open() as text:
        while game := chess.pgn.read_game(text):
            yield game


def clocks_in(path: Path) -> dict[tuple[str, int], list[float]]:
    """By time control and move. Only players near the `RATINGS` count, and only if they began with the whole time."""
    clocks = defaultdict(list)
    for game in games_in(path):
        control, times = game.headers.get("TimeControl", ""), [node.clock() or 0 for node in game.mainline()]
        for side, own in (("White", times[::2]), ("Black", times[1::2])):
            rating = game.headers.get(f"{side}Elo", "")
            if not (rating.isdigit() and RATINGS[0] - MARGIN <= int(rating) <= RATINGS[-1] + MARGIN):
                continue
            if own and control[:1].isdigit() and own[0] >= 0.9 * int(control.split("+")[0]):
                for move in (move for move in MOVES if move <= len(own)):
                    clocks[control, move].append(own[move - 1])
    return clocks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("pgn", type=Path, help="people's games with clock times, not compressed")
    parser.add_argument("--games", type=int, default=28, help="for each time control")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "games.pgn")
        for base, increment in CONTROLS:
            for seed in range(1, args.games + 1):
                terms = [f"--clock={base / 60}+{increment}", f"--elo={RATINGS[seed % len(RATINGS)]}", f"--seed={seed}"]
                command = [args.engine, "play", "--white=engine", "--black=engine", f"--out={out}", *terms]
                subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        ours, flagged = (
            clocks_in(out),
            sum("time" in game.headers.get("Termination", "").lower() for game in games_in(out)),
        )
    people = clocks_in(args.pgn)
    for (control, move), own in ours.items():
        low, middle, high = statistics.quantiles(people[control, move])
        median = statistics.median(own)
        verdict = "" if low <= median <= high else ", which is outside"
        print(
            f"{control}, move {move}: people have {middle:.0f} s ({low:.0f} to {high:.0f}), the engine {median:.0f}{verdict}"
        )
    print(f"lost on time: {flagged} of {args.games * len(CONTROLS)}")


if __name__ == "__main__":
    main()
