//! The help that a person gets in a practice game: hints in steps, and warnings of blunders.

use crate::{
    chess::{Game, Move},
    coach::{Advice, AdviceOptions, Judge, Severity},
    engine::SearchOptions,
    forecast::Nets,
    render::english,
    review::REVIEW_NODES,
    search::Limits,
};

/// It has searches of its own, so that what a hint finds does not strengthen the opponent.
pub(super) struct Hints {
    nets: Nets,
    options: AdviceOptions,
    /// The advice on the current position, and how many of its steps have been shown.
    advice: Option<(Advice, usize)>,
    /// The moves of the current position that have been warned of.
    doubted: Vec<Move>,
}

impl Hints {
    /// A profile is whom to play, not whose advice to take.
    pub(super) fn new(nets: &Nets, search: SearchOptions) -> Self {
        Self {
            nets: nets.impersonal(),
            options: AdviceOptions { search, ..AdviceOptions::default() },
            advice: None,
            doubted: Vec::new(),
        }
    }

    pub(super) fn new_position(&mut self) {
        self.advice = None;
        self.doubted.clear();
    }

    /// The piece, then the reason, then the move.
    pub(super) fn next(&mut self, game: &Game) -> Option<String> {
        let (advice, steps) =
            self.advice.take().or_else(|| Some((Advice::seek(&self.nets, game, &self.options)?, 0)))?;
        let (advice, _) = self.advice.insert((advice, steps + 1));
        Some(match steps {
            0 => english::advice::piece(advice),
            1 => english::advice::motive(advice),
            _ => format!("Play {} ({}).", game.san(advice.best()), game.numeric(advice.best())),
        })
    }

    /// A move that a review would call a blunder is warned of once.
    pub(super) fn warning(&mut self, game: &Game, mv: Move) -> Option<String> {
        (!self.doubted.contains(&mv)).then(|| self.doubted.push(mv))?;
        let mut judge = Judge::new(&self.nets.eval, &Limits::nodes(REVIEW_NODES));
        let best = judge.best(game)?;
        let mistake = judge.compare(game, &best, mv).into_mistake(game)?;
        (mistake.severity == Severity::Blunder).then(|| english::practice::warning(game, mv, &mistake))
    }
}
