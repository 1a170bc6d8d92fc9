//! How some of a player's games ended, and whether that is more than chance.

use serde::Serialize;

use crate::games::PlayerGame;

/// Fewer results than this say nothing.
const LEAST_RESULTS: usize = 10;
/// A lead of so many rating points makes the odds ten times as good.
const ELO_SCALE: f64 = 400.0;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Results {
    /// Those with no result count too.
    pub(crate) games: usize,
    pub(crate) won: usize,
    pub(crate) drawn: usize,
    pub(crate) lost: usize,
    /// The points that the ratings gave them.
    #[serde(skip)]
    expected: f64,
}

impl Results {
    pub(super) fn add(&mut self, game: &PlayerGame) {
        self.games += 1;
        let Some(half_points) = game.half_points() else { return };
        *[&mut self.lost, &mut self.drawn, &mut self.won][usize::from(half_points)] += 1;
        let [own, other] = [game.side, !game.side].map(|side| game.tags.elos.get(side).map(f64::from));
        self.expected +=
            own.zip(other).map_or(0.5, |(own, other)| 1.0 / (1.0 + 10_f64.powf((other - own) / ELO_SCALE)));
    }

    fn known(self) -> f64 {
        (self.won + self.drawn + self.lost) as f64
    }

    fn points(self) -> f64 {
        self.won as f64 + self.drawn as f64 / 2.0
    }

    /// From 0 to 1, if any result is known.
    pub(crate) fn score(self) -> Option<f64> {
        (self.known() > 0.0).then(|| self.points() / self.known())
    }

    /// The score to expect of these games, from the ratings and from how `all` went. It needs a result.
    pub(crate) fn expected_score(self, all: Self) -> f64 {
        (self.expected / self.known() + (all.points() - all.expected) / all.known()).clamp(0.0, 1.0)
    }

    /// By how many standard deviations they are above that.
    pub(super) fn deviations(self, all: Self) -> f64 {
        let Some((score, overall)) = self.score().zip(all.score()).filter(|_| self.known() >= LEAST_RESULTS as f64)
        else {
            return 0.0;
        };
        let variance = (all.won as f64 + all.drawn as f64 / 4.0) / all.known() - overall.powi(2);
        if variance > 0.0 { (score - self.expected_score(all)) * (self.known() / variance).sqrt() } else { 0.0 }
    }
}
