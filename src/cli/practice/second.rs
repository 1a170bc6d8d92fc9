//! The human's helper, who gives hints and warnings.

use crate::{
    chess::{Game, Move},
    coach::Advice,
    engine::Engine,
    render::english,
    review::{Reviewer, Severity},
    search::Limits,
};

/// For each of a warning's two searches.
const WARNING_NODES: u64 = 100_000;

pub(crate) struct Second {
    /// An engine of its own, so that what a hint finds does not strengthen the opponent.
    engine: Engine,
    limits: Limits,
    /// Set if blunders are to be warned of.
    reviewer: Option<Reviewer>,
    /// The advice on the current position, and how many of its steps have been shown.
    advice: Option<(Advice, usize)>,
    /// The moves of the current position that have been warned of.
    doubted: Vec<Move>,
}

impl Second {
    pub(crate) fn new(engine: Engine, limits: Limits, warns: bool) -> Self {
        let reviewer = warns.then(|| Reviewer::new(Engine::new(), &Limits::nodes(WARNING_NODES)));
        Self { engine, limits, reviewer, advice: None, doubted: Vec::new() }
    }

    pub(super) fn new_position(&mut self) {
        self.advice = None;
        self.doubted.clear();
    }

    /// The piece, then the reason, then the move.
    pub(super) fn next_hint(&mut self, game: &Game) -> String {
        if self.advice.is_none() {
            self.advice = Advice::seek(&mut self.engine, game, None, &self.limits, None).map(|advice| (advice, 0));
        }
        let Some((advice, steps)) = &mut self.advice else { return String::new() };
        *steps += 1;
        match *steps {
            1 => english::advice::piece(advice),
            2 => english::advice::motive(advice),
            _ => format!("Play {} ({}).", game.san(advice.best()), game.numeric(advice.best())),
        }
    }

    /// A blunder is warned of once.
    pub(super) fn warning(&mut self, game: &Game, mv: Move) -> Option<String> {
        let reviewer = self.reviewer.as_mut().filter(|_| !self.doubted.contains(&mv))?;
        self.doubted.push(mv);
        let mistake = reviewer.foresee(game, mv)?;
        (mistake.severity == Severity::Blunder).then(|| english::practice::warning(game, mv, &mistake))
    }
}
