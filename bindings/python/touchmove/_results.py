"""What the calls return. Moves are in UCI notation, as `chess.Move.from_uci` reads it, unless they are called `san`."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(slots=True)
class Forecast:
    """What a person will play in one position."""

    move: str | None
    """The likeliest."""
    moves: dict[str, float]
    """Every legal move with its probability, likeliest first. It is empty after an `error` or an `ending`."""
    pieces: dict[str, float]
    """The same for the square of each piece that can move."""
    fen: str | None = None
    ending: str | None = None
    """How the game has ended, if it has."""
    game: int = 1
    """The game's place in the input, from 1. A folder's files are counted together."""
    ply: int = 0
    """How many half-moves led here. In a review, the move played has the next number."""
    played: str | None = None
    """The move that followed in the game."""
    outcome: dict[str, float] = field(default_factory=dict)
    """The mover's chances of a `win`, a `draw` and a `loss`, between people of those ratings."""
    seconds: dict[str, float] = field(default_factory=dict)
    """If the clock is known, the median time in which each move would be played."""
    id: Any = None
    """That of the row."""
    error: str | None = None
    """Why the row gives no position."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The engine's move, and why. It prints as `touchmove hint` does, and a notebook shows its board."""

    move: str
    san: str
    pieces: dict[str, float] = field(repr=False)
    """How likely a person is to touch the piece on each square."""
    moves: dict[str, float] = field(repr=False)
    """How likely they are to play each move."""
    outcome: dict[str, float]
    """Their chances of a `win`, a `draw` and a `loss`."""
    cp: int | None
    """Centipawns for the mover, unless there is a `mate`."""
    mate: int | None
    """In how many moves the mover mates. It is negative if they are mated."""
    line: list[str] = field(repr=False)
    reasons: list[str]
    motifs: list[str]
    difficulty: int
    """How hard the move is to find, as the rating of a puzzle on Lichess."""
    trap: dict[str, Any] | None = field(repr=False)
    """The popular wrong `move`, with its `probability`, `fault` and `refutation`."""
    text: str = field(repr=False)
    svg: str = field(repr=False)
    json: dict[str, Any] = field(repr=False)
    """All that `touchmove hint --json` prints."""

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, slots=True)
class Estimate:
    """A rating that was told from moves. Four times in five, the true one lies from `low` to `high`."""

    rating: int
    low: int
    high: int
    pool: str | None


@dataclass(frozen=True, slots=True)
class RatedGame:
    """A side that never had a choice of move has `None`."""

    game: int
    white: Estimate | None
    black: Estimate | None


@dataclass(frozen=True, slots=True)
class Ratings:
    games: list[RatedGame]
    player: Estimate | None
    """That of all the games together, if a player was named."""


@dataclass(frozen=True, slots=True)
class Performance:
    """One side's play in a game."""

    accuracy: float | None
    """In percent, unless the side made no move."""
    inaccuracies: int
    mistakes: int
    blunders: int
    played_at: Estimate | None


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    ply: int
    """From 1."""
    move: str
    san: str
    cp: int | None
    """After the move, for the side that made it."""
    mate: int | None
    severity: Literal["inaccuracy", "mistake", "blunder"] | None
    better: list[str]
    refutation: list[str]
    motifs: list[str]
    remark: str


@dataclass(frozen=True, slots=True)
class Review:
    """One game, with its mistakes marked and explained."""

    tags: dict[str, str]
    opening: str | None
    white: Performance
    black: Performance
    moves: list[ReviewedMove] = field(repr=False)
    pgn: str = field(repr=False)
    """The annotated game."""
    json: dict[str, Any] = field(repr=False)
    """All that `touchmove review --json` prints."""
