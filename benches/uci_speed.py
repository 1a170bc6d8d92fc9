"""Measures speed, latency and memory over UCI. Linux only.

Usage: uci_speed.py TOUCHMOVE [OTHER_ENGINE...]

Each engine searches each bench position in turn, so that a drift in the machine's speed hits all alike.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

POSITIONS = Path(__file__).with_name("positions.fen").read_text().splitlines()
MILLISECONDS = 500
TRIALS = 30


class Engine:
    def __init__(self, path: str, **options: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        self.ask("uci", "uciok")
        for name, value in options.items():
            self.ask(f"setoption name {name} value {value}\nisready", "readyok")

    def ask(self, commands: str, answer: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(commands + "\n")
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(answer):
                return lines
        raise EOFError(f"no {answer} after {commands}")

    def search(self, fen: str) -> tuple[int, int]:
        """The nodes and milliseconds of one search."""
        self.ask("ucinewgame\nisready", "readyok")
        lines = self.ask(f"position fen {fen}\ngo movetime {MILLISECONDS}", "bestmove")
        words = [line for line in lines if " nodes " in line][-1].split()
        return int(words[words.index("nodes") + 1]), int(words[words.index("time") + 1])

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text().split()
        return int(status[status.index("VmHWM:") + 1]) / 1024


def print_latency(name: str, seconds: list[float]) -> None:
    print(f"{name}: median {1000 * statistics.median(seconds):.1f} ms, worst {1000 * max(seconds):.1f} ms")


def main(touchmove: str, *others: str) -> None:
    engines = {path: Engine(path, HintMode="off") for path in (touchmove, *others)}
    engines["two threads"] = Engine(touchmove, HintMode="off", Threads="2")
    rounds = [[engine.search(fen) for engine in engines.values()] for fen in POSITIONS]
    for name, searches in zip(engines, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {1000 * sum(nodes for nodes, _ in searches) // sum(ms for _, ms in searches)} nodes/s")

    starts, stops = [], []
    for _ in range(TRIALS):
        began = time.perf_counter()
        engine = Engine(touchmove)
        starts.append(time.perf_counter() - began)
        engine.ask("go infinite", "info depth 12")
        began = time.perf_counter()
        engine.ask("stop", "bestmove")
        stops.append(time.perf_counter() - began)
        engine.process.communicate("quit\n")
    print_latency("uciok", starts)
    print_latency("stop", stops)

    for megabytes in ("16", "256"):
        engine = Engine(touchmove, Hash=megabytes)
        engine.search(POSITIONS[0])
        print(f"peak resident memory with Hash {megabytes}: {engine.peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
