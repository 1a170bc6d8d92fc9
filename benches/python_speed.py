"""Compares the installed wheel with its own command: the speed of `predict`, and the time to answer `uci`.

Usage: python_speed.py GAMES PLAIN_BINARY
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import touchmove

RUNS = 5
STARTS = 100
# The nodes, and how many positions are forecast with them.
SIZES = {9000: 1000, 0: 100_000}


def median_seconds(runs: int, *calls: Callable[[], object]) -> list[float]:
    """They take turns, as the machine's speed drifts."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(runs):
        for own, call in zip(times, calls, strict=True):
            started = time.perf_counter()
            call()
            own.append(time.perf_counter() - started)
    return [statistics.median(own) for own in times]


def main(games: str, plain: str) -> None:
    with subprocess.Popen([plain, "predict", games, "--nodes=0"], stdout=subprocess.PIPE) as lines:
        assert lines.stdout
        fens = [json.loads(line)["fen"] for line, _ in zip(lines.stdout, range(max(SIZES.values())), strict=False)]
        lines.kill()
    with TemporaryDirectory() as folder:
        for nodes, count in SIZES.items():
            (file := Path(folder, "fens")).write_text("\n".join(fens[:count]))
            command = [plain, "predict", f"--fens={file}", "--elo=1500", f"--nodes={nodes}"]
            own, other = median_seconds(
                RUNS,
                partial(touchmove.predict, fens[:count], elo=1500, nodes=nodes),
                partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True),
            )
            print(f"{nodes} nodes: {count / own:.0f} positions a second against {count / other:.0f}: {other / own:.0%}")
    [alone] = median_seconds(STARTS, partial(touchmove.predict, fens[20]))
    print(f"One position in a call: {1000 * alone:.1f} ms")
    greet = partial(subprocess.run, input=b"uci\nquit\n", stdout=subprocess.DEVNULL, check=True)
    own, other = median_seconds(STARTS, partial(greet, [touchmove.engine_path()]), partial(greet, [plain]))
    print(f"Starting, answering uci and ending: {1000 * own:.1f} ms against {1000 * other:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
