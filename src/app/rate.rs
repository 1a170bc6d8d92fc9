//! At what rating games were played.

use shakmaty::{ByColor, Color};

use super::GameRecord;
use crate::{
    forecast::Nets,
    games::PlayerRater,
    rating::Pool,
    strength::{Estimate, Evidence},
};

/// At what rating each side played one game. It serialises as a line of `touchmove rate --json`.
#[derive(serde::Serialize)]
pub struct RatedGame {
    /// Its place in the input, from 1.
    pub game: u64,
    /// `None` for a side that never had a choice of move.
    pub white: Option<Estimate>,
    /// Likewise.
    pub black: Option<Estimate>,
    /// That of the sides that were chosen.
    #[serde(skip)]
    evidence: ByColor<Option<Evidence>>,
    #[serde(skip)]
    pool: Option<Pool>,
}

/// Rates a game by its moves and clocks, in its own pool. It reads no rating tags.
///
/// ```
/// use touchmove::{Nets, app::{self, Collection, RatedPlayer}};
///
/// let mut collection = Collection::from_bytes("club.pgn", b"[White \"Ann\"] 1. e4 e5 2. Qh5 g6 3. Qxg6 a6 4. Qg4 h6 *");
/// collection.filter.players.push("Ann".into());
/// let game = app::rate(&Nets::default(), &collection.games()?[0]);
/// assert!(game.white.is_some_and(|white| white.low < white.rating && white.rating < 1200));
/// let mut ann = RatedPlayer::default();
/// ann.add(&game);
/// assert!(ann.estimate().is_some_and(|ann| ann.rating < 1200));
/// # Ok::<_, app::Error>(())
/// ```
pub fn rate(nets: &Nets, record: &GameRecord) -> RatedGame {
    let (evidence, pool) = record.evidence(&nets.hint);
    let estimate = |side: Color| evidence.get(side).as_ref().map(|evidence| evidence.estimate(pool));
    let (white, black) = (estimate(Color::White), estimate(Color::Black));
    let evidence = evidence.zip(record.sides).map(|(evidence, is_chosen)| evidence.filter(|_| is_chosen));
    RatedGame { game: record.number, white, black, evidence, pool }
}

/// At what rating the player for whom some games were chosen played them all.
#[derive(Default)]
pub struct RatedPlayer(PlayerRater);

impl RatedPlayer {
    /// Counts one more game.
    pub fn add(&mut self, game: &RatedGame) {
        game.evidence.iter().for_each(|evidence| self.0.add(evidence.as_ref(), game.pool));
    }

    /// In the commonest pool of their games. `None` if they never had a choice of move.
    pub fn estimate(&self) -> Option<Estimate> {
        self.0.estimate(None)
    }
}
