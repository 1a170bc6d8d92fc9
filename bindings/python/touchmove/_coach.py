"""Hints, reviews and ratings."""

import json
from collections.abc import Iterable
from typing import Any

from . import _arguments, _positions
from ._arguments import Budget, Pgn
from ._model import Model, nets_of
from ._positions import Position
from ._results import Estimate, Hint, Performance, RatedGame, Ratings, Review, ReviewedMove


def hint(
    position: Position,
    *,
    elo: float | None = None,
    pool: str | None = None,
    plan: str | None = None,
    model: Model | None = None,
    seconds: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
) -> Hint:
    """The piece that a person would touch, and the engine's move with its reasons. It searches for half a second.

    A `plan` is such as `attack` or `attack=1,develop=0.6`. It raises `ValueError` if the position is bad or the game over.
    """
    row, usual = _positions.to_json(_positions.plain(position)), _arguments.usual(elo, pool)
    (answer, text, svg), warnings = nets_of(model).hint(row, usual, plan, Budget(nodes, depth, seconds))
    _arguments.warn(warnings)
    fields = json.loads(answer)
    return Hint(
        **_move_and_score(fields),
        pieces={piece["square"]: piece["probability"] for piece in fields["pieces"]},
        moves={move["uci"]: move["probability"] for move in fields["moves"]},
        outcome=fields["outcome"],
        line=fields["pv"],
        reasons=fields["reasons"],
        motifs=fields["motifs"],
        difficulty=fields["difficulty"],
        trap=fields["trap"],
        text=text,
        svg=svg,
        json=fields,
    )


def review(
    pgn: Pgn,
    *,
    player: str | Iterable[str] | None = None,
    elo: float | None = None,
    pool: str | None = None,
    model: Model | None = None,
    seconds: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> list[Review]:
    """Reviews each game, or each of one `player`'s, on all cores. A move gets up to 300,000 nodes unless a limit is given.

    `pgn` and the ratings are as for `predict_games`.
    """
    games, budget = _arguments.games(pgn, player, encoding), Budget(nodes, depth, seconds)
    found, warnings = nets_of(model).review(games, _arguments.usual(elo, pool), budget, _arguments.threads(threads))
    _arguments.warn(warnings)
    return [_review(json.loads(answer), annotated) for answer, annotated in found]


def rate(
    pgn: Pgn,
    *,
    player: str | Iterable[str] | None = None,
    pool: str | None = None,
    model: Model | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> Ratings:
    """At what rating each game was played, or each of one `player`'s, by its moves. It reads no rating tags.

    `pgn` is as for `predict_games`. Each rating is in its game's own pool, unless a `pool` is given.
    """
    games, nets = _arguments.games(pgn, player, encoding), nets_of(model)
    answer, warnings = nets.rate(games, _arguments.usual(None, pool), _arguments.threads(threads))
    _arguments.warn(warnings)
    each, together = json.loads(answer)
    rated = [RatedGame(game["game"], _estimate(game["white"]), _estimate(game["black"])) for game in each]
    return Ratings(rated, _estimate(together) if games.players else None)


def _estimate(fields: dict[str, Any] | None) -> Estimate | None:
    return Estimate(**fields) if fields else None


def _review(fields: dict[str, Any], pgn: str) -> Review:
    names = ("ply", "severity", "better", "refutation", "motifs", "remark")
    moves = [ReviewedMove(**_move_and_score(move), **{name: move[name] for name in names}) for move in fields["moves"]]
    white, black = (
        Performance(**fields[side] | {"played_at": _estimate(fields[side]["played_at"])}) for side in ("white", "black")
    )
    return Review(fields["tags"], fields["opening"], white, black, moves, pgn, fields)


def _move_and_score(fields: dict[str, Any]) -> dict[str, Any]:
    move, score = fields["move"], fields["score"]
    return {"move": move["uci"], "san": move["san"], "cp": score.get("cp"), "mate": score.get("mate")}
