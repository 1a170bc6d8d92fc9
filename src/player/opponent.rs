//! The engine as an opponent.

use std::time::Duration;

use shakmaty::Color;

use super::{Identity, Odds, Style, etiquette::Etiquette};
use crate::{
    chess::{Game, Move},
    engine::Engine,
    hint::Conditions,
    search::{Clock, Control, Limits},
};

/// For weighing a draw offer.
const OFFER_NODES: u64 = 30_000;

pub(crate) struct Opponent {
    engine: Engine,
    style: Style,
    limits: Limits,
    /// The centipawns that it last expected to gain from the other side's errors.
    hopes: i32,
    pub(crate) etiquette: Etiquette,
    pub(crate) identity: Identity,
}

impl Opponent {
    pub(crate) fn new(engine: Engine, style: Style, limits: Limits) -> Self {
        let model = engine.hint_model();
        let (person, profile) = (style.person(&engine), model.profile());
        let engine_itself = Identity { is_practical: style.practical.is_some(), ..Identity::default() };
        let identity = person.map_or(engine_itself, |_| Identity {
            is_practical: false,
            name: profile.map(|profile| profile.name.clone()),
            rating: style.elo.or_else(|| profile?.rating),
            is_rating_estimated: style.elo.is_none() && profile.is_some_and(|profile| profile.is_rating_estimated),
        });
        let etiquette = Etiquette::new(person.map(|mover| model.strength_of(mover)));
        Self { engine, style, limits, hopes: 0, etiquette, identity }
    }

    pub(crate) fn is_person(&self) -> bool {
        self.style.person(&self.engine).is_some()
    }

    /// Its move, unless there is no legal one, and the time that it took or that its person would take.
    pub(crate) fn think(
        &mut self,
        game: &Game,
        clock: Option<Clock>,
        conditions: Conditions,
    ) -> Option<(Move, Duration)> {
        let Limits { depth, nodes, movetime, .. } = self.limits;
        let mut limits =
            Limits { depth, nodes, movetime, clock, ..Limits::default() }.or(Limits::movetime(Engine::USUAL_TIME));
        let control = Control::new();
        self.style.conditions = conditions;
        let wanted = self.style.steer(&mut self.engine, game, &mut limits, &control);
        let line = self.engine.search_with(game, &limits, &control, |_| {}).lines.pop()?;
        self.hopes = limits.optimism.map_or(0, |optimism| optimism.at(game.position()));
        self.etiquette.note(game, line.score.shifted(self.allowance(game, game.turn())));
        Some((line.moves[0], control.since_created().max(wanted)))
    }

    /// The offer comes from the side to move.
    pub(crate) fn accepts_draw(&mut self, game: &Game) -> bool {
        let analysis = self.engine.search(game, &Limits { analysis: true, ..Limits::nodes(OFFER_NODES) });
        let allowance = self.allowance(game, !game.turn());
        analysis.lines.first().is_some_and(|line| Etiquette::accepts_draw(game, (-line.score).shifted(allowance)))
    }

    /// How far behind it may be with this `side`, in centipawns, and still feel level.
    fn allowance(&self, game: &Game, side: Color) -> i32 {
        self.hopes.max(Odds::given_in(game, side))
    }
}
