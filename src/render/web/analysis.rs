//! What stands beside the analysis board.

use serde::Serialize;

use super::position::{Evaluation, Frame, MoveView, Touch, rounded};
use crate::{
    chess::{Game, Move},
    coach::{Advice, Threat, Trap},
    forecast::ByRating,
    motif::Reasons,
    render::{english, json::forecast::Prediction},
    search::{Analysis, Line},
};

const LISTED_MOVES: usize = 5;
const LEAST_LISTED: f64 = 0.01;

#[derive(Serialize)]
pub(crate) struct ForecastView {
    touches: Vec<Touch>,
    moves: Vec<LikelyMove>,
    /// The percentages that White wins, that are drawn, and that Black wins.
    results: [u32; 3],
}

#[derive(Serialize)]
struct LikelyMove {
    #[serde(flatten)]
    mv: MoveView,
    probability: f64,
    /// The median, if there is a clock.
    time: Option<String>,
}

impl ForecastView {
    pub(crate) fn new(game: &Game, Prediction { forecast, outcome, thinking_times, .. }: &Prediction) -> Self {
        let likely = forecast.moves().take(LISTED_MOVES).filter(|&(_, probability)| probability >= LEAST_LISTED);
        let moves = likely.enumerate().map(|(index, (mv, share))| LikelyMove {
            mv: MoveView::new(game, mv),
            probability: rounded(share),
            time: thinking_times.get(index).map(|time| english::advice::seconds(time.median())),
        });
        let results = game.turn().fold_wb(*outcome, outcome.turned()).out_of(100);
        Self { touches: Touch::all(forecast), moves: moves.collect(), results }
    }
}

#[derive(Serialize)]
pub(crate) struct ByRatingView {
    ratings: Vec<u16>,
    curves: Vec<Curve>,
}

#[derive(Serialize)]
struct Curve {
    #[serde(flatten)]
    mv: MoveView,
    /// One for each rating.
    probabilities: Vec<f64>,
}

impl ByRatingView {
    pub(crate) fn new(by_rating @ ByRating { game, forecasts, .. }: &ByRating) -> Self {
        let curve = |mv: Move| Curve {
            mv: MoveView::new(game, mv),
            probabilities: forecasts.iter().map(|(_, forecast)| rounded(forecast.probability_of(mv))).collect(),
        };
        Self {
            ratings: forecasts.iter().map(|(rating, _)| rating.points).collect(),
            curves: by_rating.main_moves(LISTED_MOVES).into_iter().map(curve).collect(),
        }
    }
}

/// What makes a position hard for people.
#[derive(Serialize)]
pub(crate) struct ChallengeView {
    difficulty: Option<u16>,
    trap: Option<TrapView>,
    /// The most testing move, if a likely answer to it is a mistake.
    testing: Option<TrapView>,
}

#[derive(Serialize)]
struct TrapView {
    r#move: MoveView,
    warning: String,
}

impl ChallengeView {
    pub(crate) fn new(Advice { game, difficulty, trap, testing, .. }: &Advice) -> Self {
        let view = |trap: &Trap| TrapView {
            r#move: MoveView::new(game, trap.comparison.played.moves[0]),
            warning: english::advice::trap(game, trap),
        };
        let testing = testing.as_ref().filter(|found| found.trap.is_some()).map(|found| TrapView {
            r#move: MoveView::new(game, found.line.moves[0]),
            warning: english::advice::testing(game, found),
        });
        Self { difficulty: *difficulty, trap: trap.as_ref().map(view), testing }
    }
}

#[derive(Default, Serialize)]
pub(crate) struct LinesView {
    depth: u32,
    lines: Vec<EngineLine>,
    reason: String,
    threat: Option<String>,
}

#[derive(Serialize)]
struct EngineLine {
    evaluation: Evaluation,
    frames: Vec<Frame>,
}

impl LinesView {
    /// The `reasons` are those of the first line, which there must be.
    pub(crate) fn new(game: &Game, analysis: &Analysis, reasons: &Reasons, threat: Option<&Threat>) -> Self {
        let line = |line: &Line| EngineLine {
            evaluation: Evaluation::new(line.score.for_white(game.turn())),
            frames: Frame::along(game, &line.moves),
        };
        Self {
            depth: analysis.depth,
            lines: analysis.lines.iter().map(line).collect(),
            reason: english::verdict::on_best_move(game, analysis.lines[0].moves[0], reasons),
            threat: threat.map(english::advice::threat),
        }
    }
}
