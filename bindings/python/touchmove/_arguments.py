"""The arguments that several calls share, checked and put as the native module takes them."""

import codecs
import io
import operator
import os
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Protocol, TypeAlias

from ._positions import to_json

_MAX_WARNINGS = 20


class Game(Protocol):
    """What marks a python-chess game."""

    def mainline_moves(self) -> object: ...


Pgn: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Game


@dataclass(frozen=True)
class Games:
    source: bytes | Path
    players: list[str]
    encoding: str | None


@dataclass(frozen=True)
class Budget:
    nodes: int | None
    depth: int | None
    seconds: float | None

    def __post_init__(self) -> None:
        count("nodes", self.nodes, 1)
        count("depth", self.depth, 1)
        if self.seconds is not None and not 0 < self.seconds < float("inf"):
            raise ValueError("seconds must be above 0")


def games(pgn: Pgn, player: str | Iterable[str] | None, encoding: str | None) -> Games:
    players = [player] if isinstance(player, str) else list(player or ())
    if isinstance(pgn, io.IOBase):
        pgn = pgn.read()
    # Python's names for encodings are not all the web's.
    encoding = encoding and codecs.lookup(encoding).name.removesuffix("-sig").replace("16-", "16").replace("_", "-")
    if isinstance(pgn, os.PathLike):
        # So that a file that is missing raises what it does anywhere else.
        Path(pgn).stat()
        return Games(Path(pgn).absolute(), players, encoding)
    if isinstance(pgn, bytes):
        return Games(pgn, players, encoding)
    if not isinstance(pgn, str) and not hasattr(pgn, "mainline_moves"):
        raise TypeError(
            f"games are PGN text, its bytes, an open file, a pathlib.Path or a python-chess game, not {type(pgn).__name__}"
        )
    text = str(pgn)
    if "\n" not in text and text.lower().endswith((".pgn", ".zst", ".gz", ".bz2", ".xz", ".zip")):
        raise ValueError(f"a string is PGN text: for a file, give pathlib.Path({text!r})")
    return Games(text.encode(errors="replace"), players, "utf-8")


def usual(elo: float | None, pool: str | None) -> str:
    """The row whose rating stands in for one that a position lacks."""
    return to_json({"elo": elo, "pool": pool})


def count(name: str, value: int | None, least: int) -> int | None:
    if value is not None and not least <= operator.index(value) < 1 << 32:
        raise ValueError(f"{name} must be from {least} to {(1 << 32) - 1}")
    return value


def threads(wanted: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count("threads", wanted, 1) or cores or 1


def warn(messages: Collection[str]) -> None:
    """They point at the line that called the package."""
    shown = list(messages)[:_MAX_WARNINGS]
    if len(messages) > len(shown):
        shown.append(f"and {len(messages) - len(shown)} more like those")
    for message in shown:
        warnings.warn(message, stacklevel=3)
