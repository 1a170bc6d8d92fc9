"""Forecasts what people of any rating will play, gives hints and reviews games.

>>> import touchmove
>>> touchmove.predict({"moves": ["e4"]}, elo=1200).move
'e7e5'
"""

from ._coach import hint, rate, review
from ._forecast import predict, predict_games
from ._model import Model
from ._native import VERSION
from ._program import engine_path
from ._results import Estimate, Forecast, Hint, Performance, RatedGame, Ratings, Review, ReviewedMove

__version__ = VERSION
__all__ = [
    "Estimate",
    "Forecast",
    "Hint",
    "Model",
    "Performance",
    "RatedGame",
    "Ratings",
    "Review",
    "ReviewedMove",
    "engine_path",
    "hint",
    "predict",
    "predict_games",
    "rate",
    "review",
]
