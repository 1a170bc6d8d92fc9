"""Nets from files."""

import os
from pathlib import Path

from ._native import Nets

_MAX_BYTES = 256 << 20


class Model:
    """A player's profile, or any other net that Touchmove has trained. It pickles with its weights.

    Raises `OSError` if the file cannot be read, and `ValueError` if it holds no net.
    """

    player: str | None
    """Whose profile it is, if it is one."""
    elo: int | None
    """Their rating."""
    pool: str | None
    """The pool that it is in."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        with Path(path).open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
        if len(content) > _MAX_BYTES:
            raise ValueError(f"{os.fspath(path)}: not a Touchmove model: it is larger than 256 MiB")
        self.__setstate__((Path(path).name.encode(errors="replace").decode(), content))

    def __getstate__(self) -> tuple[str, bytes]:
        return self._file

    def __setstate__(self, file: tuple[str, bytes]) -> None:
        self._file, self._nets = file, Nets(file)
        self.player, self.elo, self.pool = self._nets.player() or (None, None, None)

    def __repr__(self) -> str:
        return f"<touchmove.Model {self._file[0]!r}, player={self.player!r}, elo={self.elo}>"


def nets_of(model: Model | None) -> Nets:
    if model is not None and not isinstance(model, Model):
        raise TypeError("model must be a touchmove.Model: load a file with touchmove.Model(path)")
    return Nets(None) if model is None else model._nets
