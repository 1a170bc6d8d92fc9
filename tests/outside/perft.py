"""Holds `touchmove perft` to published counts.

Usage: perft.py ENGINE DEPTH EPD...
"""

import subprocess
import sys
from pathlib import Path


def main(engine: str, depth: str, *suites: str) -> int:
    passed = failed = 0
    for suite in suites:
        for line in Path(suite).read_text().splitlines():
            fen, *fields = line.split(";")
            counts = {int(ply[1:]): count for ply, count in map(str.split, fields)}
            # A few positions list only greater depths.
            ply = max((ply for ply in counts if ply <= int(depth)), default=min(counts))
            output = subprocess.check_output([engine, "perft", str(ply), "--fen", fen], text=True)
            if output.split()[-1] == counts[ply]:
                passed += 1
            else:
                failed += 1
                print(f"{fen} at depth {ply}: {output.split()[-1]}, not {counts[ply]}")
    print(f"perft: {passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
