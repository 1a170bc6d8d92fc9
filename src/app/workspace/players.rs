//! Who the user is, and how far the download of each account has got.

use serde::{Deserialize, Serialize};

use super::storage::Document;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Players {
    /// The user's, on every site. Until they say, the name that is in nearly every game is taken.
    pub(super) names: Option<Vec<String>>,
    pub(super) accounts: Vec<Account>,
}

impl Document for Players {
    const NAME: &str = "players.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Site {
    Lichess,
    Chesscom,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Account {
    site: Site,
    name: String,
    /// On Lichess, the games from `until` to `since` are in hand. Both are milliseconds since 1970, and an `until` of 0
    /// means that there is no older game.
    since: Option<u64>,
    until: Option<u64>,
    /// On Chess.com, the months that are whole, such as `2025/03`.
    #[serde(default)]
    months: Vec<String>,
}

impl Account {
    /// That of its games in the library.
    pub(super) fn source(&self) -> String {
        format!("{}-{}", self.site, self.name.to_lowercase())
    }

    /// As if nothing had been downloaded.
    pub(super) fn afresh(self) -> Self {
        Self { since: None, until: None, months: Vec::new(), ..self }
    }
}

impl Players {
    pub(super) fn keep(&mut self, account: Account) {
        match self.accounts.iter_mut().find(|known| known.source() == account.source()) {
            Some(known) => *known = account,
            None => self.accounts.push(account),
        }
    }
}
