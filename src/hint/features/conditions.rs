//! What is known of a game beside its moves and its mover.

use std::time::Duration;

use fastrand::Rng;

use crate::rating::{Pool, Rating};

/// A game's pace is the time that a player has for so many moves.
const USUAL_MOVES: f32 = 40.0;
/// The time that is left to think with counts so many increments.
const INCREMENTS_AHEAD: f32 = 15.0;
/// The pace of a game that has clocks, and nothing else to tell it by.
const UNKNOWN_PACE: f32 = 300.0;
/// A full clock in mid-game would mark a very fast player, so a pace that is not known is at least so many clocks.
const LEAST_PACE_IN_CLOCKS: f32 = 1.5;
/// Under this pace, play is so unlike any other that a net is never left to guess it.
const BULLET_PACE: f32 = 180.0;
/// No longer time makes any difference.
const LONGEST: f32 = 6e4;

/// The conditions under which a move is chosen: the pace of the game, both clocks, and how the players' ratings compare. By
/// default no time is known, and the players are equals.
///
/// ```
/// use std::time::Duration;
///
/// use touchmove::{Conditions, Forecaster, Game, app};
///
/// let seconds = Duration::from_secs;
/// let blitz = Conditions::default().with_time_control(seconds(180), seconds(2));
/// let outclassed = blitz.with_clocks(seconds(41), None).with_ratings(1200.into(), 1600.into());
/// let prediction = app::predict_under(&mut Forecaster::new(), &Game::new(), Some(1200.into()), outclassed);
/// assert!(prediction.outcome.loss > 0.7);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// The mover's rating less the opponent's.
    pub(crate) lead: i16,
    /// In seconds, as are the other times.
    pub(crate) pace: Option<f32>,
    pub(crate) increment: f32,
    /// The mover's, and the opponent's.
    pub(crate) clocks: Option<[f32; 2]>,
}

impl Conditions {
    /// Each player starts with the `base` time, and gains the `increment` with each move.
    #[must_use]
    pub fn with_time_control(self, base: Duration, increment: Duration) -> Self {
        let increment = seconds(increment);
        Self { pace: Some((seconds(base) + USUAL_MOVES * increment).clamp(1.0, LONGEST)), increment, ..self }
    }

    /// The mover has so much time. Unless it is given, the opponent has as much.
    #[must_use]
    pub fn with_clocks(self, own: Duration, opponents: Option<Duration>) -> Self {
        Self { clocks: Some([own, opponents.unwrap_or(own)].map(seconds)), ..self }
    }

    /// The mover and the opponent have these ratings, which may be in different pools.
    #[must_use]
    pub fn with_ratings(self, own: Rating, opponents: Rating) -> Self {
        let opponents = own.pool.filter(|_| opponents.pool.is_some()).map_or(opponents, |pool| opponents.in_pool(pool));
        Self { lead: (i32::from(own.points) - i32::from(opponents.points)).clamp(-3000, 3000) as i16, ..self }
    }

    /// With the pace that is `usual` for the mover if none is known. Clocks always come with a pace.
    pub(crate) fn or_pace(self, usual: Option<f32>) -> Self {
        let least = |[own, other]: [f32; 2]| (LEAST_PACE_IN_CLOCKS * own.max(other)).max(usual.unwrap_or(UNKNOWN_PACE));
        Self { pace: self.pace.or(self.clocks.map(least)).or(usual), ..self }
    }

    /// That of the commonest games in a `pool`.
    pub(crate) fn usual_pace(pool: Pool) -> Option<f32> {
        match pool {
            Pool::LichessUltraBullet => Some(15.0),
            Pool::LichessBullet | Pool::ChesscomBullet => Some(60.0),
            Pool::LichessBlitz | Pool::ChesscomBlitz => Some(300.0),
            Pool::LichessRapid | Pool::ChesscomRapid => Some(600.0),
            Pool::LichessClassical => Some(1800.0),
            Pool::LichessDaily | Pool::ChesscomDaily => Some(LONGEST),
            Pool::Fide => None,
        }
    }

    /// The time that each player started with.
    pub(crate) fn base(self) -> Option<f32> {
        self.pace.map(|pace| pace - USUAL_MOVES * self.increment)
    }

    /// As the opponent has them.
    pub(crate) fn turned(self) -> Self {
        Self { lead: -self.lead, clocks: self.clocks.map(|[own, other]| [other, own]), ..self }
    }

    /// The time that each has to think with, the mover first.
    pub(crate) fn reserves(self) -> Option<[f32; 2]> {
        self.clocks.map(|clocks| clocks.map(|clock| clock + INCREMENTS_AHEAD * self.increment))
    }

    /// Now and then without the clocks, or any time, so that a net also learns what to say when it is not told.
    pub(crate) fn partly_forgotten(self, rng: &mut Rng) -> Self {
        match rng.u32(..8) {
            0 if self.pace.is_some_and(|pace| pace >= BULLET_PACE) => Self { lead: self.lead, ..Self::default() },
            0 | 1 => Self { clocks: None, ..self },
            _ => self,
        }
    }
}

fn seconds(time: Duration) -> f32 {
    time.as_secs_f32().min(LONGEST)
}
