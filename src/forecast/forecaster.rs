//! The forecast's front door.

use std::{sync::Arc, time::Duration};

use super::{Nets, Survey, candidate_search::CandidateSearch};
use crate::{
    chess::{Game, Move},
    engine::Engine,
    hint::{Hint, HintModel, Mover, Situation},
    rating::Rating,
    search::{Limits, Searcher},
};

/// With less time than this for the move, there is no search.
const HURRY: Duration = Duration::from_millis(50);

/// Forecasts the move that a person will play, from a hint net and a short search.
///
/// One game, rating and number of nodes always give one answer, whatever was asked before.
///
/// ```
/// use touchmove::{Forecaster, Game};
///
/// let mut game = Game::new();
/// game.play("e4")?;
/// let mut forecaster = Forecaster::new();
/// let mut likeliest = |rating| forecaster.forecast(&game, rating).moves().next().map(|(mv, _)| game.san(mv));
/// assert_eq!(likeliest(Some(1200)).as_deref(), Some("e5"));
/// assert_eq!(likeliest(None).as_deref(), Some("c5"));
/// # Ok::<_, touchmove::MoveError>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Forecaster({nodes} nodes)")]
pub struct Forecaster {
    pub(crate) nets: Nets,
    nodes: u64,
    /// Made when it is first needed.
    searcher: Option<Searcher>,
}

impl Forecaster {
    /// What [`Self::set_nodes`] starts at.
    pub const DEFAULT_NODES: u64 = 9000;

    /// A forecaster with the embedded nets, which takes up to about 10 ms a position.
    pub fn new() -> Self {
        Self::with(&Nets::default())
    }

    /// The same with other nets.
    pub fn with(nets: &Nets) -> Self {
        Self { nets: nets.clone(), nodes: Self::DEFAULT_NODES, searcher: None }
    }

    /// Replaces the hint net, which is the first stage.
    pub fn set_hint_model(&mut self, model: HintModel) {
        self.nets.hint = model;
    }

    /// Sets about how many nodes a position may be searched. With 0, the forecast is the hint net's alone.
    pub fn set_nodes(&mut self, nodes: u64) {
        self.searcher.take_if(|_| nodes != self.nodes);
        self.nodes = nodes;
    }

    /// Takes the `engine`'s nets, and sets the nodes to suit a move that it must make within `limits`.
    pub(crate) fn follow(&mut self, engine: &Engine, limits: &Limits) {
        self.searcher.take_if(|_| !Arc::ptr_eq(&self.nets.eval, engine.eval()));
        (self.nets.hint, self.nets.eval) = (engine.hint_model().clone(), engine.eval().clone());
        self.set_nodes(if limits.time_in_hand().is_some_and(|time| time < HURRY) { 0 } else { Self::DEFAULT_NODES });
    }

    /// What a player of this `rating` will do in the current position. It has no moves if there is no legal one.
    ///
    /// Ratings up to 2400 are Lichess's, and from 2600 FIDE's. Without one, the player is the kind that the hint net
    /// was trained to be: for the embedded net, a grandmaster.
    pub fn forecast(&mut self, game: &Game, rating: Option<u16>) -> Hint {
        self.forecast_at(game, rating.map(Rating::from))
    }

    /// As [`Self::forecast`], for a rating in any pool.
    pub fn forecast_at(&mut self, game: &Game, rating: Option<Rating>) -> Hint {
        self.forecast_for(game, &Situation::of(game), Mover::rated(rating))
    }

    /// `situation` must be that of `game`.
    pub(crate) fn forecast_for(&mut self, game: &Game, situation: &Situation, mover: Mover) -> Hint {
        // The second stage would talk a player out of their own gambits, so the repertoire comes after it.
        let forecast = self.weigh(game, situation, mover);
        self.nets.hint.with_habits(situation, forecast)
    }

    fn weigh(&mut self, game: &Game, situation: &Situation, mover: Mover) -> Hint {
        let hint = self.nets.hint.net_alone().hint_for(situation, mover);
        if self.nodes == 0 || hint.moves().len() < 2 {
            return hint;
        }
        let (survey, candidates) = self.search(game, situation, mover, &hint);
        let probabilities = self.nets.second_stage.probabilities(&survey);
        // The moves that were not searched share their row as the hint would have it.
        let rest: f64 = hint.moves().filter(|(mv, _)| !candidates.contains(mv)).map(|(_, prior)| prior).sum();
        let weigh = |(mv, prior): (Move, f64)| {
            let row = candidates.iter().position(|&candidate| candidate == mv);
            let probability =
                row.map_or_else(|| probabilities[candidates.len()] * prior / rest, |row| probabilities[row]);
            (mv, Hint::weight(probability))
        };
        Hint::new(situation, hint.moves().map(weigh).collect())
    }

    /// A sample to train the second stage on, unless the move was forced.
    pub(crate) fn survey(&mut self, game: &Game, mover: Mover, played: Move) -> Option<Survey> {
        let situation = Situation::of(game);
        let hint =
            Some(self.nets.hint.net_alone().hint_for(&situation, mover)).filter(|hint| hint.moves().len() > 1)?;
        let (mut survey, candidates) = self.search(game, &situation, mover, &hint);
        survey.played = candidates.iter().position(|&candidate| candidate == played).unwrap_or(candidates.len()) as u8;
        Some(survey)
    }

    fn search(&mut self, game: &Game, situation: &Situation, mover: Mover, hint: &Hint) -> (Survey, Vec<Move>) {
        let (nodes, model) = (self.nodes, self.nets.hint.net_alone());
        let searcher = self.searcher.get_or_insert_with(|| Searcher::short(&self.nets.eval, nodes));
        CandidateSearch { searcher, model, game, situation, mover, nodes }.survey(hint)
    }
}

/// A clone shares the nets, and searches on its own.
impl Clone for Forecaster {
    fn clone(&self) -> Self {
        Self { nets: self.nets.clone(), nodes: self.nodes, searcher: None }
    }
}

impl Default for Forecaster {
    fn default() -> Self {
        Self::new()
    }
}
