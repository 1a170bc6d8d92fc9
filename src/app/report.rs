//! A plan of study, game by game.

use std::sync::OnceLock;

use super::{AnalysedGame, Error, PlayerGames, Report};
use crate::{
    chess::Key,
    forecast::Nets,
    games::RatingHistory,
    rating::{Pool, Rating},
    render::{study::study, web::ExportedPage},
    review::report::{Decision, GameAnalyser},
    strength::Estimate,
};

/// To be raised with any change to the rules that changes what an analysis finds.
const REVISION: u64 = 5;

/// What a cached analysis must match. Another release, search or net has another.
pub(super) fn edition(nets: &Nets) -> u32 {
    let release = env!("CARGO_PKG_VERSION").bytes().map(u64::from);
    Key::hash(REVISION, release.chain(GameAnalyser::new(nets).fingerprint())) as u32
}

/// Hands out a task for each of a player's games, and makes a report of as many as were done.
///
/// ```
/// use touchmove::{Nets, app::{self, Collection, ReportBuilder}};
///
/// let pgn = b"[Black \"Ann\"] [BlackElo \"1500\"] 1. f3 e5 2. g4 h6 1-0";
/// let games = Collection::from_bytes("ann.pgn", pgn).player_games(1000)?;
/// let builder = ReportBuilder::new(&Nets::default(), games, None, None);
/// let analysed: Vec<_> = builder.tasks().map(|task| task.run()).collect();
/// let report = builder.report(&analysed)?;
/// assert!(report.to_string().contains("you made 1 mistake") && report.drills_pgn().contains("Qh4#"));
///
/// let task = builder.tasks().next().unwrap();
/// assert!(task.restore(&analysed[0].to_bytes()).is_some());
/// # Ok::<_, app::Error>(())
/// ```
pub struct ReportBuilder {
    nets: Nets,
    player: PlayerGames,
    pub(crate) ratings: RatingHistory,
    edition: u32,
    played_at: OnceLock<Option<Estimate>>,
}

/// The analysis of one game, which takes a second or two. Tasks can be done on any thread.
#[derive(Clone, Copy)]
pub struct GameTask<'a> {
    builder: &'a ReportBuilder,
    index: usize,
}

impl ReportBuilder {
    /// The player is compared with others of their rating, or of so many `points`. A `pool` is that of those points, or
    /// else the one to take the player's rating from.
    pub fn new(nets: &Nets, mut player: PlayerGames, points: Option<u16>, pool: Option<Pool>) -> Self {
        let nets = nets.impersonal();
        let edition = edition(&nets);
        Self {
            ratings: player.rating_history(&nets.hint, points, pool),
            nets,
            player,
            edition,
            played_at: OnceLock::new(),
        }
    }

    /// One for each game, oldest first.
    pub fn tasks(&self) -> impl ExactSizeIterator<Item = GameTask<'_>> {
        (0..self.player.games.len()).map(|index| GameTask { builder: self, index })
    }

    /// The `games` are in the order of their tasks.
    ///
    /// # Errors
    /// If there is none.
    pub fn report<'a>(&'a self, games: &'a [AnalysedGame<'a>]) -> Result<Report<'a>, Error> {
        let (model, rating) = (&self.nets.hint, self.ratings.latest());
        let estimate = || self.player.played_at(model, rating.rating.pool);
        let report = (!games.is_empty())
            .then(|| Report::new(&self.player.name, rating, *self.played_at.get_or_init(estimate), games));
        report.ok_or(Error::NoGame("no game has been analysed".into()))
    }
}

impl<'a> GameTask<'a> {
    /// Analyses the game.
    pub fn run(self) -> AnalysedGame<'a> {
        let blank = self.with(Vec::new());
        self.with(GameAnalyser::new(&self.builder.nets).analyse(blank.player_game, blank.rating.rating))
    }

    pub(super) fn game_id(self) -> String {
        self.builder.player.games[self.index].id()
    }

    /// A name under which to cache the analysis. It depends on the game, the side, the rating, the nets and the release.
    pub fn key(self) -> String {
        let AnalysedGame { player_game, rating, .. } = self.with(Vec::new());
        let Rating { points, pool } = rating.rating;
        let (side, pool) = (player_game.side.char(), pool.map_or("", Pool::name));
        format!("{:016x}-{side}{points}{pool}-{:08x}", player_game.fingerprint, self.builder.edition)
    }

    /// The analysis from [`AnalysedGame::to_bytes`], unless they are damaged.
    pub fn restore(self, bytes: &[u8]) -> Option<AnalysedGame<'a>> {
        let analysed = self.with(serde_json::from_slice(bytes).ok()?);
        analysed.decisions.iter().all(|decision| decision.fits(&analysed.player_game.game)).then_some(analysed)
    }

    fn with(self, decisions: Vec<Decision>) -> AnalysedGame<'a> {
        let (ReportBuilder { player, ratings, .. }, index) = (self.builder, self.index);
        let player_game = &player.games[index];
        AnalysedGame {
            player_game,
            rating: ratings.in_game(index, player_game),
            is_in_main_pool: ratings.covers(index),
            decisions,
            eval: &self.builder.nets.eval,
        }
    }
}

impl AnalysedGame<'_> {
    /// JSON, for a cache.
    pub fn to_bytes(&self) -> Vec<u8> {
        crate::render::json::line(&self.decisions).into()
    }
}

impl Report<'_> {
    /// One web page that loads nothing, on which the drills can be solved.
    pub fn html(&self) -> String {
        ExportedPage::of_report(self).to_string()
    }

    /// A game for each drill, for a study. It is empty if there is none.
    pub fn drills_pgn(&self) -> String {
        study(&self.drills)
    }
}
