//! Progress in the drills. `web/study/schedule.js` decides when each comes back, as exported pages must too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::storage::Document;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Cards {
    /// By the drill's id.
    pub(super) cards: BTreeMap<String, Card>,
}

impl Document for Cards {
    const NAME: &str = "drills.json";
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
pub(super) struct Card {
    /// The id of the game that the drill is from.
    pub(super) game: String,
    /// How many times running it was solved when it was due.
    streak: u32,
    /// In milliseconds since 1970.
    due: u64,
}
