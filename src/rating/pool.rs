//! The groups of players within which ratings compare.

use std::str::FromStr;

use strum::IntoEnumIterator;

/// Players who are rated against one another: on one site at one speed, or over the board.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display, serde::Serialize, serde::Deserialize,
)]
#[serde(into = "&str", try_from = "String")]
#[derive(strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Pool {
    #[display("Lichess ultrabullet")]
    #[strum(serialize = "lichess-ultrabullet")]
    LichessUltraBullet,
    #[display("Lichess bullet")]
    LichessBullet,
    #[display("Lichess blitz")]
    LichessBlitz,
    #[display("Lichess rapid")]
    LichessRapid,
    #[display("Lichess classical")]
    LichessClassical,
    #[display("Lichess correspondence")]
    LichessDaily,
    #[display("Chess.com bullet")]
    ChesscomBullet,
    #[display("Chess.com blitz")]
    ChesscomBlitz,
    #[display("Chess.com rapid")]
    ChesscomRapid,
    #[display("Chess.com daily")]
    ChesscomDaily,
    #[display("FIDE")]
    Fide,
}

impl Pool {
    /// Every pool.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// Its name in flags and files, such as `chesscom-blitz`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl TryFrom<String> for Pool {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pool_is_found_by_its_own_name() {
        assert!(Pool::all().all(|pool| pool.name().parse() == Ok(pool)));
        assert_eq!(Pool::ChesscomRapid.name(), "chesscom-rapid");
    }
}
