//! The groups of players within which ratings compare.

use std::{fmt, str::FromStr};

/// Players who are rated against one another: on one site at one speed, or over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Pool {
    LichessUltraBullet,
    LichessBullet,
    LichessBlitz,
    LichessRapid,
    LichessClassical,
    LichessDaily,
    ChesscomBullet,
    ChesscomBlitz,
    ChesscomRapid,
    ChesscomDaily,
    Fide,
}

/// In the order of the variants: each pool's name in flags and files, and in prose.
const POOLS: [(Pool, &str, &str); 11] = [
    (Pool::LichessUltraBullet, "lichess-ultrabullet", "Lichess ultrabullet"),
    (Pool::LichessBullet, "lichess-bullet", "Lichess bullet"),
    (Pool::LichessBlitz, "lichess-blitz", "Lichess blitz"),
    (Pool::LichessRapid, "lichess-rapid", "Lichess rapid"),
    (Pool::LichessClassical, "lichess-classical", "Lichess classical"),
    (Pool::LichessDaily, "lichess-daily", "Lichess correspondence"),
    (Pool::ChesscomBullet, "chesscom-bullet", "Chess.com bullet"),
    (Pool::ChesscomBlitz, "chesscom-blitz", "Chess.com blitz"),
    (Pool::ChesscomRapid, "chesscom-rapid", "Chess.com rapid"),
    (Pool::ChesscomDaily, "chesscom-daily", "Chess.com daily"),
    (Pool::Fide, "fide", "FIDE"),
];

impl Pool {
    /// Every pool.
    pub fn all() -> impl Iterator<Item = Self> {
        POOLS.into_iter().map(|(pool, ..)| pool)
    }

    /// Its name in flags and files, such as `chesscom-blitz`.
    pub fn name(self) -> &'static str {
        POOLS[self as usize].1
    }

    pub(crate) fn is_bullet(self) -> bool {
        matches!(self, Self::LichessUltraBullet | Self::LichessBullet | Self::ChesscomBullet)
    }
}

impl FromStr for Pool {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = || Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
        let found = Self::all().find(|pool| pool.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| format!("{text:?} is not a pool: expected one of {}", names()))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(POOLS[*self as usize].2)
    }
}

impl serde::Serialize for Pool {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pool_is_found_by_its_own_name() {
        assert!(Pool::all().all(|pool| pool.name().parse() == Ok(pool)));
        assert_eq!(Pool::ChesscomRapid.name(), "chesscom-rapid");
    }
}
