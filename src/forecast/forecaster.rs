//! The forecast's front door.

use std::{fmt, sync::Arc, time::Duration};

use super::{SecondStage, Survey, scout::Scout};
use crate::{
    chess::{Game, Move},
    eval::Nnue,
    hint::{Hint, HintModel, Mover, Situation},
    net::Cpu,
    rating::Rating,
    search::{Limits, Searcher},
};

/// The transposition table gets a megabyte for this many nodes, up to the limit. It is emptied for every position.
const NODES_PER_MEGABYTE: u64 = 100_000;
const MAX_MEGABYTES: u64 = 64;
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
pub struct Forecaster {
    model: HintModel,
    second_stage: Arc<SecondStage>,
    nodes: u64,
    /// Made when it is first needed.
    searcher: Option<Searcher>,
}

impl Forecaster {
    pub(crate) const DEFAULT_NODES: u64 = 9000;

    /// A forecaster with the embedded nets, which takes up to about 10 ms a position.
    pub fn new() -> Self {
        Self::of(HintModel::board())
    }

    pub(crate) fn of(model: HintModel) -> Self {
        Self { model, second_stage: SecondStage::builtin(), nodes: Self::DEFAULT_NODES, searcher: None }
    }

    /// Replaces the hint net, which is the first stage.
    pub fn set_hint_model(&mut self, model: HintModel) {
        self.model = model;
    }

    /// Sets about how many nodes a position may be searched. With 0, the forecast is the hint net's alone.
    pub fn set_nodes(&mut self, nodes: u64) {
        self.searcher.take_if(|_| megabytes(nodes) != megabytes(self.nodes));
        self.nodes = nodes;
    }

    /// Sets the nodes to suit a move that must be made within `limits`.
    pub(crate) fn keep_within(&mut self, limits: &Limits) {
        self.set_nodes(if limits.time_in_hand().is_some_and(|time| time < HURRY) { 0 } else { Self::DEFAULT_NODES });
    }

    pub(crate) fn set_second_stage(&mut self, second_stage: Arc<SecondStage>) {
        self.second_stage = second_stage;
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
        self.model.with_habits(situation, forecast)
    }

    fn weigh(&mut self, game: &Game, situation: &Situation, mover: Mover) -> Hint {
        let hint = self.model.net_alone().hint_for(situation, mover);
        if self.nodes == 0 || hint.moves().len() < 2 {
            return hint;
        }
        let (survey, candidates) = self.scout(game, situation, mover).survey(&hint);
        let probabilities = self.second_stage.probabilities(&survey);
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
        let hint = Some(self.model.net_alone().hint_for(&situation, mover)).filter(|hint| hint.moves().len() > 1)?;
        let (mut survey, candidates) = self.scout(game, &situation, mover).survey(&hint);
        survey.played = candidates.iter().position(|&candidate| candidate == played).unwrap_or(candidates.len()) as u8;
        Some(survey)
    }

    fn scout<'a>(&'a mut self, game: &'a Game, situation: &'a Situation, mover: Mover) -> Scout<'a> {
        let new_searcher =
            || Searcher::new(Cpu::detect(), Nnue::builtin(), megabytes(self.nodes)).expect("the table is small");
        Scout {
            searcher: self.searcher.get_or_insert_with(new_searcher),
            model: self.model.net_alone(),
            game,
            situation,
            mover,
            nodes: self.nodes,
        }
    }
}

fn megabytes(nodes: u64) -> usize {
    nodes.div_ceil(NODES_PER_MEGABYTE).clamp(1, MAX_MEGABYTES) as usize
}

/// A clone shares the nets, and searches on its own.
impl Clone for Forecaster {
    fn clone(&self) -> Self {
        Self { model: self.model.clone(), second_stage: self.second_stage.clone(), nodes: self.nodes, searcher: None }
    }
}

impl Default for Forecaster {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Forecaster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Forecaster").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}
