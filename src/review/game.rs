//! Going over a finished game, move by move.

use shakmaty::ByColor;

use super::{Mistake, ReviewedMove, judgement::Judge, timeline::Timeline};
use crate::{
    chess::{Ending, Game, Move},
    coach::Analyst,
    engine::Engine,
    eval::Score,
    forecast::Forecaster,
    hint::{Hint, Mover},
    rating::Rating,
    search::Limits,
};

pub(crate) struct Review {
    pub(crate) timeline: Timeline,
    /// The position before each move, and after the last.
    pub(crate) positions: Vec<ReviewedPosition>,
    pub(crate) moves: Vec<ReviewedMove>,
}

pub(crate) struct ReviewedPosition {
    pub(crate) hint: Hint,
    /// For the side to move.
    pub(crate) score: Score,
    pub(crate) white_score: Score,
    /// The best play from here, if there is a legal move.
    pub(crate) best: Vec<Move>,
    /// Set if the side to move does best to claim this draw.
    pub(super) claim: Option<Ending>,
}

/// What a draw by repetition or by the fifty-move rule counts for in a position.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// The game went no further, so it was claimed.
    Made,
    Open,
    /// Nobody claimed it the first time, so it is not held against every move that follows.
    Lapsed,
}

pub(crate) struct Reviewer {
    engine: Engine,
    limits: Limits,
    analyst: Analyst,
    forecaster: Forecaster,
}

impl Reviewer {
    /// Each position is searched within `limits`.
    pub(crate) fn new(engine: Engine, limits: &Limits) -> Self {
        let forecaster = Forecaster::of(engine.hint_model().impersonal());
        Self { engine, limits: Limits { analysis: true, ..limits.clone() }, analyst: Analyst::new(), forecaster }
    }

    /// Calls `on_position` after each search.
    pub(crate) fn review(
        &mut self,
        game: &Game,
        ratings: ByColor<Option<Rating>>,
        mut on_position: impl FnMut(),
    ) -> Review {
        let timeline = Timeline::of(game);
        let claims = claims(&timeline, game.moves().len());
        self.engine.new_game();
        self.analyst.forget();
        // From the end, so that each search finds in the transposition table where the game went.
        let visit = |ply| {
            let game = timeline.at(ply);
            self.engine.set_mover(Mover::rated(*ratings.get(game.turn())));
            let position = self.examine(&game, claims[ply]);
            on_position();
            position
        };
        let mut positions: Vec<_> = (0..=game.moves().len()).rev().map(visit).collect();
        positions.reverse();
        let judge = |(ply, &played): (usize, &Move)| {
            let game = timeline.at(ply);
            let unclaimed = claimable(&game).filter(|_| claims[ply] == Claim::Open);
            let game = if claims[ply + 1] == Claim::Lapsed { game.last_plies(1) } else { game };
            let rating = *ratings.get(game.turn());
            ReviewedMove { unclaimed, ..self.judge(&game, rating).judge(played, &positions[ply], &positions[ply + 1]) }
        };
        let moves = game.moves().iter().enumerate().map(judge).collect();
        Review { timeline, positions, moves }
    }

    /// What would be wrong with `mv` in the current position, if anything.
    pub(crate) fn foresee(&mut self, game: &Game, mv: Move) -> Option<Mistake> {
        let after = self.examine(&game.after(mv), Claim::Made);
        let before = self.examine(game, Claim::Open);
        self.judge(game, None).judge(mv, &before, &after).mistake
    }

    fn judge<'a>(&'a mut self, game: &'a Game, rating: Option<Rating>) -> Judge<'a> {
        Judge { game, rating, analyst: &mut self.analyst, forecaster: &mut self.forecaster }
    }

    fn examine(&mut self, game: &Game, claim: Claim) -> ReviewedPosition {
        let searched = if claim == Claim::Lapsed { &game.last_plies(0) } else { game };
        let at_the_end = if game.position().in_check() { Score::mated_at(0) } else { Score::DRAW };
        let line = self.engine.search(searched, &self.limits).lines.into_iter().next();
        let (score, best) = line.map_or((at_the_end, Vec::new()), |line| (line.score, line.moves));
        let claim = claimable(game).filter(|_| claim == Claim::Made || claim == Claim::Open && score < Score::DRAW);
        let score = if claim.is_some() { Score::DRAW } else { score };
        let white_score = game.turn().fold_wb(score, -score);
        ReviewedPosition { hint: self.engine.hint(game), score, white_score, best, claim }
    }
}

fn claimable(game: &Game) -> Option<Ending> {
    game.ending().filter(|ending| matches!(ending, Ending::Repetition | Ending::FiftyMoves))
}

/// For each position of a game with this many `plies`.
fn claims(timeline: &Timeline, plies: usize) -> Vec<Claim> {
    let mut has_lapsed = false;
    let claim = |ply| {
        let game = timeline.at(ply);
        has_lapsed &= game.position().halfmoves() > 0;
        let is_claimable = claimable(&game).is_some();
        let claim = match has_lapsed {
            _ if ply == plies && is_claimable => Claim::Made,
            true => Claim::Lapsed,
            false => Claim::Open,
        };
        has_lapsed |= is_claimable;
        claim
    };
    (0..=plies).map(claim).collect()
}
