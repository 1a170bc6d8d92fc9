"""Compares the motifs that `hint` names with the themes of Lichess's puzzles.

Usage: puzzles.py ENGINE CSV FIRST

It takes every other puzzle, from the FIRST on: 0 for the half that the rules were developed on, and 1 for the other.
"""

import csv
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

THEMES = ("fork", "pin", "skewer", "discoveredAttack", "trappedPiece", "backRankMate", "sacrifice")
NODES = 250_000


def main(engine: str, path: str, first: str) -> None:
    tagged, named, both = Counter[str](), Counter[str](), Counter[str]()
    with Path(path).open() as text:
        puzzles = list(csv.DictReader(text))[int(first) :: 2]
    for puzzle in puzzles:
        command = [engine, "hint", "--fen", puzzle["FEN"], puzzle["Moves"].split()[0], f"--nodes={NODES}", "--json"]
        ours = set(json.loads(subprocess.check_output(command))["motifs"]).intersection(THEMES)
        theirs = set(puzzle["Themes"].split()).intersection(THEMES)
        tagged.update(theirs)
        named.update(ours)
        both.update(ours & theirs)
    for theme in THEMES:
        print(f"{theme}: {tagged[theme]} tagged, {named[theme]} named, {both[theme]} both")
    print(f"{len(puzzles)} puzzles: {both.total() / tagged.total():.1%} of the tagged themes are named")
    print(f"and {both.total() / named.total():.1%} of the named are tagged")


if __name__ == "__main__":
    main(*sys.argv[1:])
