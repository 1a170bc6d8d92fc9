//! The help that a person gets in a practice game: hints in steps, warnings of blunders, and a partner in hand and brain.

use shakmaty::Square;

use crate::{
    chess::{Game, Move},
    coach::{Advice, AdviceOptions, Judge, Severity},
    engine::{Engine, SearchOptions},
    forecast::{Forecaster, Nets},
    hint::PieceHint,
    render::english,
    review::REVIEW_NODES,
    search::{Control, Limits},
};

/// It has searches of its own, so that what a hint finds does not strengthen the opponent.
pub(super) struct Hints {
    nets: Nets,
    search: SearchOptions,
    /// The advice on the current position, and how many of its steps have been shown.
    advice: Option<(Advice, usize)>,
    /// The moves of the current position that have been warned of.
    doubted: Vec<Move>,
}

impl Hints {
    /// A profile is whom to play, not whose advice to take.
    pub(super) fn new(nets: &Nets, search: SearchOptions) -> Self {
        Self { nets: nets.impersonal(), search, advice: None, doubted: Vec::new() }
    }

    pub(super) fn new_position(&mut self) {
        self.advice = None;
        self.doubted.clear();
    }

    /// The piece, then the reason, then the move, among those `allowed`: in words, and as far as a board may show it.
    pub(super) fn next(&mut self, game: &Game, allowed: Vec<Move>) -> Option<(String, Square, Option<Move>)> {
        let options =
            AdviceOptions { search: self.search_among(allowed), hides_move: true, ..AdviceOptions::default() };
        let (advice, steps) = self
            .advice
            .take()
            .or_else(|| Some((Advice::seek(&self.nets, game, &options, &Control::pondering())?, 0)))?;
        let (advice, _) = self.advice.insert((advice, steps + 1));
        let best = advice.best();
        Some(match steps {
            0 => (english::advice::piece(advice), best.from(), None),
            1 => (english::advice::motive(advice), best.from(), None),
            _ => (format!("Play {} ({}).", game.san(best), game.numeric(best)), best.from(), Some(best)),
        })
    }

    /// A move that a review would call a blunder, beside the others that are `allowed`, is warned of once.
    pub(super) fn warning(&mut self, game: &Game, mv: Move, allowed: &[Move]) -> Option<String> {
        (!self.doubted.contains(&mv)).then(|| self.doubted.push(mv))?;
        let mut judge = Judge::new(&self.nets.eval, &Limits::nodes(REVIEW_NODES));
        let mistake = judge.verdict_among(game, allowed, mv).into_mistake()?;
        (mistake.severity == Severity::Blunder).then(|| english::practice::warning(game, mv, &mistake))
    }

    /// The brain's half of a move.
    pub(super) fn likeliest_piece(&self, game: &Game) -> Option<PieceHint> {
        Forecaster::with(&self.nets).forecast(game, None).pieces().first().copied()
    }

    /// The hand's half. `None` if nothing can move from that `square`.
    pub(super) fn best_move_from(&self, game: &Game, square: Square) -> Option<Move> {
        let moves: Vec<_> = game.legal_moves().into_iter().filter(|mv| mv.from() == square).collect();
        let search = (!moves.is_empty()).then(|| self.search_among(moves))?;
        self.nets.engine(&search).search(game, &search.limits).best_move()
    }

    fn search_among(&self, search_moves: Vec<Move>) -> SearchOptions {
        let limits = Limits { search_moves, ..self.search.limits.or(Limits::movetime(Engine::USUAL_TIME)) };
        SearchOptions { limits, ..self.search.clone() }
    }
}
