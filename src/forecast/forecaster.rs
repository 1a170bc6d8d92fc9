//! The forecast's front door.

use std::sync::Arc;

use super::{
    Chances, Nets, Survey, Target, ThinkingTime,
    candidate_search::CandidateSearch,
    overview::{Glance, Overview},
    units::surprise,
};
use crate::{
    chess::{Game, Move},
    eval::{Nnue, Score},
    hint::{Conditions, Hint, HintModel, Mover, Persona, Situation, Venue},
    rating::Rating,
    search::Searcher,
};

/// The second stage is also told what these would play.
const OTHER_VIEWS: [Persona; 2] = [Persona::today(Venue::Online, 1200), Persona::GRANDMASTER];

/// All that is forecast for one position.
pub(crate) struct Forecast {
    pub(crate) moves: Hint,
    /// The hint net's alone.
    hint: Hint,
    overview: Overview,
}

impl Forecast {
    pub(crate) fn chances(&self, nets: &Nets) -> Chances {
        Chances::new(nets.small(Target::Outcome), &self.overview)
    }

    /// One for each of its moves, or without a clock none.
    pub(crate) fn thinking_times(&self, nets: &Nets, game: &Game) -> Vec<ThinkingTime> {
        self.moves.moves().map_while(|(mv, _)| self.thinking_time(nets, game, mv)).collect()
    }

    /// `None` without a clock. A double keeps its player's pace.
    pub(crate) fn thinking_time(&self, nets: &Nets, game: &Game, mv: Move) -> Option<ThinkingTime> {
        let factor = nets.hint.profile().map_or(1.0, |profile| profile.pace.factor_at(self.overview.ply));
        let glance = Glance::new(game, mv, self.hint.probability_of(mv));
        ThinkingTime::new(nets.small(Target::Time), &self.overview, glance, factor)
    }
}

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
/// assert_eq!(likeliest(Some(2400)).as_deref(), Some("c5"));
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
        self.searcher.take_if(|_| Searcher::short_megabytes(nodes) != Searcher::short_megabytes(self.nodes));
        self.nodes = nodes;
    }

    pub(crate) fn set_eval(&mut self, eval: &Arc<Nnue>) {
        self.searcher.take_if(|_| !Arc::ptr_eq(&self.nets.eval, eval));
        self.nets.eval = eval.clone();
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
        self.forecast_under(game, rating, Conditions::default())
    }

    /// As [`Self::forecast_at`], with what is known of the clocks and the opponent.
    pub fn forecast_under(&mut self, game: &Game, rating: Option<Rating>, conditions: Conditions) -> Hint {
        self.forecast_for(game, &Situation::of(game).under(conditions), Mover::rated(rating)).moves
    }

    /// `situation` must be that of `game`.
    pub(crate) fn forecast_for(&mut self, game: &Game, situation: &Situation, mover: Mover) -> Forecast {
        let situation = &situation.under(self.nets.hint.completed(situation.conditions, mover));
        let hint = self.nets.hint.net_alone().hint_for(situation, mover);
        let (weighed, overview) = if self.nodes == 0 || hint.moves().len() == 0 {
            (hint.clone(), self.overview(game, situation, mover, &hint, None))
        } else {
            let (survey, candidates) = self.search(game, situation, mover, &hint);
            (self.weigh(&survey, &candidates, situation, &hint), survey.overview)
        };
        // The second stage would talk a player out of their own gambits, so the repertoire comes after it.
        Forecast { moves: self.nets.hint.with_habits(situation, weighed), hint, overview }
    }

    fn weigh(&self, survey: &Survey, candidates: &[Move], situation: &Situation, hint: &Hint) -> Hint {
        let Some(example) = survey.example(Target::Moves) else { return hint.clone() };
        let probabilities = example.probabilities(self.nets.small(Target::Moves), Target::Moves);
        // The moves that were not searched share their row as the hint would have it.
        let rest = share_of_rest(hint, candidates);
        let weigh = |(mv, prior): (Move, f64)| {
            let row = candidates.iter().position(|&candidate| candidate == mv);
            let probability =
                row.map_or_else(|| probabilities[candidates.len()] * prior / rest, |row| probabilities[row]);
            (mv, Hint::weight(probability))
        };
        Hint::new(situation, hint.moves().map(weigh).collect())
    }

    /// A sample to train the small nets on. The move `played` must be legal.
    pub(crate) fn survey(&mut self, game: &Game, situation: &Situation, mover: Mover, played: Move) -> Survey {
        let situation = &situation.under(self.nets.hint.completed(situation.conditions, mover));
        let hint = self.nets.hint.net_alone().hint_for(situation, mover);
        let (mut survey, candidates) = self.search(game, situation, mover, &hint);
        survey.played = candidates.iter().position(|&candidate| candidate == played).unwrap_or(candidates.len()) as u8;
        survey.played_move = Glance::new(game, played, hint.probability_of(played));
        survey
    }

    fn search(&mut self, game: &Game, situation: &Situation, mover: Mover, hint: &Hint) -> (Survey, Vec<Move>) {
        let (nodes, model) = (self.nodes, self.nets.hint.net_alone());
        let views = OTHER_VIEWS.map(|persona| model.hint_for(situation, Mover::Known(persona)));
        let search = CandidateSearch { searcher: self.searcher(), model, game, situation, mover, nodes };
        let (mut survey, candidates, best) = search.survey(hint);
        survey.overview = self.overview(game, situation, mover, hint, best);
        survey.entropy = survey.overview.entropy;
        for (row, surprises) in survey.other_views.iter_mut().enumerate().take(candidates.len() + 1) {
            let share = |view: &Hint| {
                candidates.get(row).map_or_else(|| share_of_rest(view, &candidates), |&mv| view.probability_of(mv))
            };
            *surprises = views.each_ref().map(|view| surprise(share(view)));
        }
        (survey, candidates)
    }

    /// Without a search's `best` score, the captures are played out.
    fn overview(
        &mut self,
        game: &Game,
        situation: &Situation,
        mover: Mover,
        hint: &Hint,
        best: Option<Score>,
    ) -> Overview {
        let (model, conditions) = (self.nets.hint.net_alone(), situation.conditions);
        let score = best.unwrap_or_else(|| self.searcher().after_captures(game.position()));
        let mut overview = Overview::new(game, conditions, model.strength_of(mover), score).with_hint(hint);
        if let Some((&last, earlier)) =
            game.moves().split_last().filter(|_| self.nodes > 0 || conditions.clocks.is_some())
        {
            let before = Situation::after(game.start(), earlier).under(conditions.turned());
            overview.last_surprise = surprise(model.hint_for(&before, mover).probability_of(last));
        }
        overview
    }

    fn searcher(&mut self) -> &mut Searcher {
        self.searcher.get_or_insert_with(|| Searcher::short(&self.nets.eval, self.nodes))
    }
}

fn share_of_rest(hint: &Hint, candidates: &[Move]) -> f64 {
    hint.moves().filter(|(mv, _)| !candidates.contains(mv)).map(|(_, probability)| probability).sum()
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
