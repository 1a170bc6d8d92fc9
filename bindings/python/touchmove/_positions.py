"""Positions as Python has them, turned into rows of JSON."""

from __future__ import annotations

import json
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, Protocol, TypeAlias


class Board(Protocol):
    """What is needed of a python-chess board."""

    chess960: bool

    @property
    def move_stack(self) -> Sequence[object]: ...
    def root(self) -> Board: ...
    def fen(self) -> str: ...


Position: TypeAlias = str | Board | Mapping[str, Any] | Mapping[Hashable, Any]

_encode = json.JSONEncoder(default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)).encode


def is_one(positions: object) -> bool:
    return isinstance(plain(positions), str | Mapping) or hasattr(positions, "move_stack")


def plain(position: Any) -> Any:  # noqa: ANN401
    """A row of a DataFrame, as a dict."""
    if hasattr(position, "_asdict"):
        return {name: value for name, value in position._asdict().items() if name != "Index"}
    is_series = hasattr(position, "to_dict") and hasattr(position, "index") and not hasattr(position, "columns")
    names = position.index if is_series and position.index.dtype.kind == "O" else ()
    return position.to_dict() if any(str(name).lower() in ("fen", "moves") for name in names) else position


def each(positions: Iterable[Position]) -> Iterable[Position]:
    """A DataFrame would give the names of its columns."""
    if hasattr(positions, "columns") and hasattr(positions, "to_dict"):
        rows: Iterable[Position] = (
            positions.to_dicts() if hasattr(positions, "to_dicts") else positions.to_dict("records")
        )
        return rows
    return (position if isinstance(position, str) else plain(position) for position in positions)


def id_of(position: object) -> object:
    return position.get("id") if isinstance(position, Mapping) else None


def to_json(position: Any) -> str:  # noqa: ANN401
    """Raises `TypeError` or `ValueError` if it is no position."""
    if isinstance(position, str):
        return f'{{"fen": {_encode(position)}}}'
    if not isinstance(position, Mapping):
        return _encode(_board_fields(position))
    row = {str(name): _finite(value) for name, value in position.items() if name != "id" and not _is_missing(value)}
    if hasattr(row.get("fen"), "move_stack"):
        board = _board_fields(row["fen"])
        later: Any = row.get("moves", ())
        row |= {
            **board,
            "moves": " ".join([*board["moves"], *([later] if isinstance(later, str) else map(str, later))]),
        }
    if "fen" not in row and "moves" not in row and ("fen" in position or "moves" in position):
        raise ValueError("the position is missing")
    return _encode(row)


def _board_fields(board: Any) -> dict[str, Any]:  # noqa: ANN401
    if hasattr(board, "mainline_moves"):
        raise TypeError("a game is no position: give its board(), or call predict_games")
    if not hasattr(board, "move_stack"):
        raise TypeError(f"a position is a FEN, a board or a dict, not {type(board).__name__}")
    if getattr(board, "uci_variant", "chess") != "chess":
        raise ValueError(f"variant {board.uci_variant!r} is neither chess nor Chess960")
    # What came before a null move is no history of the position after it.
    nulls = [ply for ply, move in enumerate(board.move_stack, 1) if not move]
    if nulls:
        board = board.copy(stack=len(board.move_stack) - nulls[-1])
    return {"fen": board.root().fen(), "moves": [str(move) for move in board.move_stack], "chess960": board.chess960}


def _is_missing(value: object) -> bool:
    """As tables write it: None, NaN or pandas' NA."""
    return value is None or (isinstance(value, Real) and math.isnan(value)) or type(value).__name__ == "NAType"


def _finite(value: object) -> object:
    """JSON has no infinity."""
    return str(value) if isinstance(value, Real) and math.isinf(value) else value
