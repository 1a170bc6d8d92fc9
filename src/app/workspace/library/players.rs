//! Who the user is, and how far the download of each account has got.

use serde::{Deserialize, Serialize};

use crate::{app::workspace::storage::Document, games::is_same_person};

#[derive(Default, Serialize, Deserialize)]
pub(in crate::app::workspace) struct Players {
    /// The user's, on every site. Until they say, the name that is in nearly every game is taken.
    pub(crate) names: Option<Vec<String>>,
    pub(crate) accounts: Vec<Account>,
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
#[serde(rename_all = "camelCase")]
pub(in crate::app::workspace) struct Account {
    site: Site,
    name: String,
    /// On Lichess, the games that began from `oldest` to `newest` are in hand. Both are milliseconds since 1970.
    newest: Option<u64>,
    oldest: Option<u64>,
    /// Whether a download has ever run to its end.
    is_whole: bool,
    /// On Chess.com, the months that are whole, such as `2025/03`.
    #[serde(default)]
    months: Vec<String>,
}

impl Account {
    /// That of its games in the library.
    pub(crate) fn source(&self) -> String {
        format!("{}-{}", self.site, self.name.to_lowercase())
    }

    /// As if nothing had been downloaded.
    pub(crate) fn afresh(self) -> Self {
        Self { newest: None, oldest: None, is_whole: false, months: Vec::new(), ..self }
    }
}

impl Players {
    /// What is known here of an account stays, as its games do.
    pub(crate) fn merge(&mut self, other: Self) {
        for name in other.names.into_iter().flatten() {
            let names = self.names.get_or_insert_default();
            names.extend((!names.iter().any(|own| is_same_person(own, &name))).then_some(name));
        }
        for account in other.accounts {
            let is_known = self.accounts.iter().any(|own| own.source() == account.source());
            self.accounts.extend((!is_known).then_some(account));
        }
    }

    pub(crate) fn keep(&mut self, account: Account) {
        match self.accounts.iter_mut().find(|known| known.source() == account.source()) {
            Some(known) => *known = account,
            None => self.accounts.push(account),
        }
    }
}
