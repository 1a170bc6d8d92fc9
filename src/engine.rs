//! The library's front door: a game and limits in; the hint, the lines and the verdict out.

use std::{sync::Arc, time::Duration};

use shakmaty::Bitboard;

use crate::{
    chess::{Game, Move},
    eval::{Nnue, Score},
    forecast::{Forecaster, Nets},
    hint::{Conditions, Hint, HintModel, Mover, PieceHint, Situation},
    net::Cpu,
    search::{Analysis, Control, Guard, Limits, RootMove, Searcher, SetupError},
};

/// In centipawns: more than any estimate of a real position.
const MAX_BIAS: i32 = 10_000;
/// A search with so much time, and so many nodes and plies, can spare what a forecast takes.
const LONG_SEARCH: (Duration, u64, u32) = (Duration::from_millis(200), 400_000, 18);
/// With less time than this for the move, a forecast has no search.
const HURRY: Duration = Duration::from_millis(50);

/// How far the network's hint binds the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum HintMode {
    /// The hint decides among the moves that the search finds about equal
    #[default]
    Guarded,
    /// Only the hinted piece's moves are searched, as in the paper
    Strict,
    /// The search does not use the hint
    Off,
}

/// How an [`Engine`] is to search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchOptions {
    /// How far the hint binds the search.
    pub mode: HintMode,
    /// As for [`Engine::set_hint_margin`], if one is given.
    pub margin: Option<u16>,
    /// As for [`Engine::set_hint_pieces`].
    pub pieces: usize,
    /// With none, a move takes half a second, or its share of a clock.
    pub limits: Limits,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { mode: HintMode::default(), margin: None, pieces: 1, limits: Limits::default() }
    }
}

/// A chess engine. It remembers what it has searched until [`Self::new_game`].
///
/// ```
/// use touchmove::{Engine, Game, Limits};
///
/// let mut game = Game::new();
/// for text in ["f3", "e6", "g4"] {
///     game.play(text)?;
/// }
/// let analysis = Engine::new().search(&game, &Limits::depth(6));
/// assert_eq!(analysis.best_move().map(|best| game.san(best)).as_deref(), Some("Qh4#"));
/// # Ok::<_, touchmove::MoveError>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Engine({mode}, margin {margin:?})")]
pub struct Engine {
    pub(crate) searcher: Searcher,
    /// It has the hint net.
    forecaster: Forecaster,
    mover: Mover,
    conditions: Conditions,
    mode: HintMode,
    margin: Option<u16>,
    pieces: usize,
}

impl Engine {
    pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 16;
    pub(crate) const MAX_MARGIN: u16 = 1000;
    pub(crate) const USUAL_TIME: Duration = Duration::from_millis(500);
    pub(crate) const MAX_THREADS: usize = 256;
    pub(crate) const DEFAULT_OVERHEAD_MILLIS: u64 = 10;

    /// An engine with the embedded nets, in [`HintMode::Guarded`], with one thread and 16 MB of hash.
    pub fn new() -> Self {
        Self::with(&Nets::default())
    }

    pub(crate) fn with(nets: &Nets) -> Self {
        let searcher = Searcher::new(Cpu::detect(), nets.eval.clone(), Self::DEFAULT_HASH_MEGABYTES);
        let mut searcher = searcher.expect("the default hash table is small");
        searcher.overhead = Duration::from_millis(Self::DEFAULT_OVERHEAD_MILLIS);
        Self {
            searcher,
            forecaster: Forecaster::with(nets),
            mover: Mover::Usual,
            conditions: Conditions::default(),
            mode: HintMode::default(),
            margin: None,
            pieces: 1,
        }
    }

    /// Sets how far the hint binds the search.
    pub fn set_hint_mode(&mut self, mode: HintMode) {
        self.mode = mode;
        self.searcher.uses_policy = mode != HintMode::Off;
    }

    /// Sets by how many centipawns, up to 1,000, another piece's move must be better to overrule a guarded hint. Without a margin, each
    /// move is handicapped by how unlikely it is, and the less the deeper the search.
    pub fn set_hint_margin(&mut self, centipawns: u16) {
        self.margin = Some(centipawns.min(Self::MAX_MARGIN));
    }

    /// Goes back to having no margin.
    pub fn clear_hint_margin(&mut self) {
        self.margin = None;
    }

    /// Sets how many of the likeliest pieces count as hinted: at least one.
    pub fn set_hint_pieces(&mut self, pieces: usize) {
        self.pieces = pieces.max(1);
    }

    /// Replaces the hint network.
    pub fn set_hint_model(&mut self, model: HintModel) {
        self.forecaster.set_hint_model(model);
    }

    pub(crate) fn hint_model(&self) -> &HintModel {
        &self.forecaster.nets.hint
    }

    /// Sets whom the hint takes after.
    pub(crate) fn set_mover(&mut self, mover: Mover) {
        self.mover = mover;
    }

    pub(crate) fn set_conditions(&mut self, conditions: Conditions) {
        self.conditions = conditions;
    }

    pub(crate) fn eval(&self) -> &Arc<Nnue> {
        &self.searcher.net
    }

    /// Sets the size of the hash table. A change of size empties it.
    ///
    /// # Errors
    /// If that much memory cannot be had.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), SetupError> {
        self.searcher.set_hash(megabytes)
    }

    /// Sets the number of search threads, from 1 to 256. With more than one, searches are not repeatable.
    ///
    /// # Errors
    /// If there is not the memory for them.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SetupError> {
        self.searcher.set_threads(threads.min(Self::MAX_THREADS))
    }

    /// Sets the time that is kept back from each move, for the way from the engine to the clock.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.searcher.overhead = overhead;
    }

    pub(crate) fn hint_mode(&self) -> HintMode {
        self.mode
    }

    pub(crate) fn hint_margin(&self) -> Option<u16> {
        self.margin
    }

    pub(crate) fn hinted_pieces<'h>(&self, hint: &'h Hint) -> impl Iterator<Item = &'h PieceHint> + use<'h> {
        hint.pieces().iter().take(self.pieces)
    }

    /// The legal moves that the mode and the `limits` allow.
    pub(crate) fn playable_moves(&self, game: &Game, limits: &Limits) -> Vec<Move> {
        self.root_moves(game, limits, None).0.iter().map(|root_move| root_move.mv).collect()
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.searcher.clear();
    }

    /// The network's hint, with no search.
    pub fn hint(&self, game: &Game) -> Hint {
        self.hint_model().hint_for(&Situation::of(game).under(self.conditions), self.mover)
    }

    /// The evaluation of the current position, with no search.
    pub fn evaluate(&mut self, game: &Game) -> Score {
        self.searcher.evaluate(game)
    }

    /// Searches the current position on this thread, until a limit is reached.
    ///
    /// The deepest lines take about 1 MB of stack in a release build, which is all that Windows gives a program's main
    /// thread. There, search on a thread that you spawn.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.search_with(game, limits, &Control::new(), |_| {})
    }

    /// As [`Self::search`], steered by `control`, and reporting each finished iteration.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_iteration: impl FnMut(&Analysis),
    ) -> Analysis {
        let forecast = self.forecast(game, limits);
        let (moves, hint) = self.root_moves(game, limits, forecast.as_ref());
        let hinted: Vec<Move> =
            moves.iter().filter(|root_move| root_move.is_hinted).map(|root_move| root_move.mv).collect();
        let usual_guard = if limits.is_advice { Guard::SteadySurprise } else { Guard::Surprise };
        let guard = (self.mode == HintMode::Guarded && !limits.wants_true_order() && !limits.bias_replaces_guard)
            .then_some(self.margin.map_or(usual_guard, Guard::Margin));
        let with_hint = |mut found: Analysis| {
            for line in &mut found.lines {
                line.score = limits
                    .optimism
                    .map_or(line.score, |optimism| optimism.removed_from(game.position(), &line.moves, line.score));
            }
            let followed_hint = found.best_move().is_some_and(|best| hinted.contains(&best));
            Analysis { hint: hint.clone(), followed_hint, ..found }
        };
        let on_iteration = &mut |found: &Analysis| on_iteration(&with_hint(found.clone()));
        with_hint(self.searcher.search((game, limits, control), moves, guard, on_iteration))
    }

    /// It names the piece more often than the net does, if there is time for it. A margin and `strict` go by the net.
    fn forecast(&mut self, game: &Game, limits: &Limits) -> Option<Hint> {
        let is_long = self.searcher.usual_time(limits).is_none_or(|time| time >= LONG_SEARCH.0)
            && limits.nodes.is_none_or(|nodes| nodes >= LONG_SEARCH.1)
            && limits.depth.is_none_or(|depth| depth >= LONG_SEARCH.2);
        (is_long && self.mode == HintMode::Guarded && self.margin.is_none()).then(|| {
            self.forecaster.set_eval(&self.searcher.net);
            self.forecaster.forecast_for(game, &Situation::of(game).under(self.conditions), self.mover).moves
        })
    }

    /// The moves to search, with the one to start from first.
    fn root_moves(&self, game: &Game, limits: &Limits, forecast: Option<&Hint>) -> (Vec<RootMove>, Option<Hint>) {
        let mut legal_moves = game.legal_moves();
        if legal_moves.iter().any(|mv| limits.search_moves.contains(mv)) {
            legal_moves.retain(|mv| limits.search_moves.contains(mv));
        }
        let hint = (self.mode != HintMode::Off).then(|| {
            let (situation, is_allowed) = (Situation::of(game).under(self.conditions), |mv| legal_moves.contains(&mv));
            match forecast {
                Some(forecast) => forecast.scaled(&situation, |mv| is_allowed(mv).into()),
                None => self.hint_model().hint_among(&situation, self.mover, is_allowed),
            }
        });
        if let Some(hint) = &hint {
            legal_moves = hint.weighted_moves().iter().map(|&(mv, _)| mv).collect();
        }
        let hinted: Bitboard =
            hint.iter().flat_map(|hint| self.hinted_pieces(hint)).map(|piece| piece.square).collect();
        let root_move = |mv: Move| {
            let mut root_move = RootMove::new(mv);
            root_move.is_hinted = hinted.contains(mv.from());
            root_move.surprise = hint.as_ref().map_or(0, |hint| hint.surprise_at(mv));
            let biases = limits.bias.iter().filter(|&&(biased, _)| biased == mv);
            root_move.bias = biases.fold(0, |sum: i32, &(_, bias)| sum.saturating_add(bias)).clamp(-MAX_BIAS, MAX_BIAS);
            root_move
        };
        let mut moves: Vec<RootMove> = legal_moves.into_iter().map(root_move).collect();
        moves.retain(|root_move| root_move.is_hinted || self.mode != HintMode::Strict);
        moves.sort_by_key(|root_move| !root_move.is_hinted);
        self.searcher.rank(game, &mut moves);
        (moves, hint)
    }
}

impl Nets {
    /// An engine that searches with these nets.
    pub fn engine(&self, options: &SearchOptions) -> Engine {
        let mut engine = Engine::with(self);
        engine.set_hint_mode(options.mode);
        engine.margin = options.margin.map(|margin| margin.min(Engine::MAX_MARGIN));
        engine.set_hint_pieces(options.pieces);
        engine
    }
}

impl Forecaster {
    /// Takes the `engine`'s nets, and sets the nodes to suit a move that it must make within `limits`.
    pub(crate) fn follow(&mut self, engine: &Engine, limits: &Limits) {
        self.set_eval(engine.eval());
        self.set_hint_model(engine.hint_model().clone());
        self.set_nodes(if limits.time_in_hand().is_some_and(|time| time < HURRY) { 0 } else { Self::DEFAULT_NODES });
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests;
