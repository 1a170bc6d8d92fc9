"""Holds `touchmove review` to losing no tag, comment, sign or variation, as python-chess and pgn-extract read them.

Usage: round_trip.py ENGINE PGN_EXTRACT FOLDER
"""

import io
import logging
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

# python-chess reads these wrongly. docs/training.md says how.
MISREAD = {"corrupted.pgn", "leading-whitespace.pgn"}


def games_of(text: str) -> Iterator[chess.pgn.Game]:
    stream = io.StringIO(text)
    while game := chess.pgn.read_game(stream):
        if game.errors or game.board().uci_variant == "chess":
            yield game


def holds(old: list[str], new: list[str]) -> bool:
    remaining = iter(" ".join(new).split())
    return all(word in remaining for word in " ".join(old).replace("{", "(").split())


def keeps(old: chess.pgn.GameNode, new: chess.pgn.GameNode) -> bool:
    """Whether all of the tree under `old` is under `new`, in the same order."""
    has_notes = old.nags <= new.nags and holds(old.comments, new.comments)
    if isinstance(old, chess.pgn.ChildNode) and isinstance(new, chess.pgn.ChildNode):
        has_notes = has_notes and holds(old.starting_comments, new.starting_comments)
    if old.variations and not old[0].move and old.is_mainline():
        # A game is taken up to a null move, and the rest becomes a comment.
        return has_notes and holds([node.san() for node in old[0].mainline()], new.comments)
    has_moves = old.move == new.move and len(old.variations) <= len(new.variations)
    return has_notes and has_moves and all(map(keeps, old.variations, new.variations))


def review(engine: str, text: bytes) -> str:
    command = [engine, "review", "-", "--depth=1"]
    return subprocess.run(command, input=text, capture_output=True, check=False).stdout.decode()


def fault_in(engine: str, pgn_extract: str, path: Path) -> str | None:
    written = review(engine, path.read_bytes())
    reviewed = list(games_of(written))
    if any(game.errors for game in reviewed):
        return "python-chess cannot read the review"
    if review(engine, written.encode()) != written:
        return "a second review differs"
    with tempfile.NamedTemporaryFile(suffix=".pgn") as file:
        Path(file.name).write_text(written)
        command = [pgn_extract, "-r", "-s", "--quiet", file.name]
        check = subprocess.run(command, capture_output=True, text=True, check=False)
    if "Failed" in check.stderr or "Unknown" in check.stderr or "Missing" in check.stderr:
        return f"pgn-extract says: {check.stderr}"
    remaining = iter(reviewed)
    for old in games_of(path.read_text(encoding="utf-8-sig", errors="replace")):
        tags = old.headers.keys()
        is_kept = any(keeps(old, new) and tags - {"FEN", "SetUp"} <= new.headers.keys() for new in remaining)
        if not is_kept and not old.errors and path.name not in MISREAD:
            return f"something of {old.headers} is lost"
    return None


def main(engine: str, pgn_extract: str, folder: str) -> int:
    logging.disable()
    sys.setrecursionlimit(10_000)
    faults = {path: fault_in(engine, pgn_extract, path) for path in sorted(Path(folder).rglob("*.pgn"))}
    failed = [f"{path}: {fault}\n" for path, fault in faults.items() if fault]
    print(f"{''.join(failed)}round trip: {len(faults) - len(failed)} passed, {len(failed)} failed")
    return int(bool(failed) or not faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
