//! The engine as an opponent.

use crate::{
    chess::Game,
    engine::Engine,
    player::{Etiquette, Opponent, Style},
    search::{Clock, Control, Limits, Line},
};

/// For weighing a draw offer.
const OFFER_NODES: u64 = 30_000;

pub(crate) struct Rival {
    engine: Engine,
    style: Style,
    limits: Limits,
    pub(super) etiquette: Etiquette,
    pub(crate) identity: Opponent,
    pub(crate) may_resign: bool,
}

impl Rival {
    pub(crate) fn new(engine: Engine, style: Style, limits: Limits) -> Self {
        let model = engine.hint_model();
        let (person, profile) = (style.person(&engine), model.profile());
        let identity = person.map_or_else(Opponent::default, |_| Opponent {
            name: profile.map(|profile| profile.name.clone()),
            rating: style.elo.or_else(|| profile?.rating),
            is_rating_estimated: style.elo.is_none() && profile.is_some_and(|profile| profile.is_rating_estimated),
        });
        let etiquette = Etiquette::new(person.map(|mover| model.strength_of(mover)));
        Self { engine, style, limits, etiquette, identity, may_resign: true }
    }

    /// `None` if there is no legal move.
    pub(super) fn think(&mut self, game: &Game, clock: Option<Clock>) -> Option<Line> {
        let mut limits = Limits { clock, ..self.limits.clone() };
        let control = Control::new();
        self.style.steer(&mut self.engine, game, &mut limits, &control);
        let line = self.engine.search_with(game, &limits, &control, |_| {}).lines.pop()?;
        self.etiquette.note(game, line.score);
        Some(line)
    }

    /// The offer comes from the side to move.
    pub(super) fn accepts_draw(&mut self, game: &Game) -> bool {
        let analysis = self.engine.search(game, &Limits { analysis: true, ..Limits::nodes(OFFER_NODES) });
        analysis.lines.first().is_some_and(|line| Etiquette::accepts_draw(game, -line.score))
    }
}
