"""What people will play."""

from collections.abc import Iterable
from typing import Any, overload

from . import _arguments, _positions
from ._arguments import Pgn
from ._model import Model, nets_of
from ._positions import Position
from ._results import Forecast

_KNOWS_NO_RATINGS = "this net has learnt from no rated game, so a rating makes no difference to it"


@overload
def predict(  # type: ignore[overload-overlap]
    positions: Position,
    *,
    elo: float | None = None,
    pool: str | None = None,
    model: Model | None = None,
    nodes: int | None = None,
    threads: int | None = None,
) -> Forecast: ...
@overload
def predict(
    positions: Iterable[Position],
    *,
    elo: float | None = None,
    pool: str | None = None,
    model: Model | None = None,
    nodes: int | None = None,
    threads: int | None = None,
) -> list[Forecast]: ...
def predict(
    positions: Any,
    *,
    elo: float | None = None,
    pool: str | None = None,
    model: Model | None = None,
    nodes: int | None = None,
    threads: int | None = None,
) -> Forecast | list[Forecast]:
    """Forecasts each position, in order, on all cores. One position alone gives one forecast, or a `ValueError`.

    A position is a FEN, a python-chess board with its history, or a dict with any of `fen`, `moves`, `elo`, `pool`, `id`,
    `opponent_elo`, `time_control`, `clock` and `opponent_clock`. A DataFrame's rows are such dicts.
    A bad one among many gets an `error`, and the others are not lost.

    `elo` and `pool` are for positions that have none of their own. With no rating, the player is a grandmaster, or the
    `model`'s own. `nodes=0` is the hint net alone, which is about a hundred times as fast.
    """
    is_one, nets = _positions.is_one(positions), nets_of(model)
    given = [_positions.plain(positions)] if is_one else list(_positions.each(positions))
    rows, refusals = [], {}
    for number, position in enumerate(given):
        try:
            rows.append(_positions.to_json(position))
        except (TypeError, ValueError) as error:
            refusals[number] = str(error)
    usual, nodes = _arguments.usual(elo, pool), _arguments.count("nodes", nodes, 0)
    found, warnings = nets.predict(rows, usual, nodes, _arguments.threads(threads), Forecast)
    if not nets.knows_ratings() and any('"elo"' in row for row in [usual, *rows]):
        warnings.add(_KNOWS_NO_RATINGS)
    forecasts, answers = [], iter(found)
    for number, position in enumerate(given):
        answer = refusals[number] if number in refusals else next(answers)
        forecast = Forecast(None, {}, {}, error=answer) if isinstance(answer, str) else answer
        forecast.id = _positions.id_of(position)
        forecasts.append(forecast)
    if is_one and forecasts[0].error:
        raise ValueError(forecasts[0].error)
    if forecasts and all(forecast.error for forecast in forecasts):
        warnings.add(f"no row gives a position: {forecasts[0].error}")
    _arguments.warn(sorted(warnings))
    return forecasts[0] if is_one else forecasts


def predict_games(
    pgn: Pgn,
    *,
    player: str | Iterable[str] | None = None,
    elo: float | None = None,
    pool: str | None = None,
    model: Model | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> list[Forecast]:
    """Forecasts the position before each move of some games, or each move of one `player`.

    `pgn` is text, a file's bytes, the `Path` of a file or a folder, or a python-chess game. Ratings come from the tags,
    unless `elo` is given. A game that cannot be read gets a warning, and if none can, it raises `ValueError`.
    """
    games, nodes = _arguments.games(pgn, player, encoding), _arguments.count("nodes", nodes, 0)
    nets, usual = nets_of(model), _arguments.usual(elo, pool)
    forecasts, warnings = nets.predict_games(games, usual, nodes, _arguments.threads(threads), Forecast)
    _arguments.warn([_KNOWS_NO_RATINGS, *warnings] if elo and not nets.knows_ratings() else warnings)
    return forecasts
