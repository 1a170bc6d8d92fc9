//! Progress in the drills. `web/study/schedule.js` decides when each comes back, as exported pages must too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::storage::Document;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Cards {
    /// By the drill's id.
    pub(super) cards: BTreeMap<String, Card>,
}

impl Cards {
    /// If another tab has changed the drill's card from what it `was`, that one stays, and is returned.
    pub(super) fn replace(&mut self, id: String, was: Option<&Card>, card: Card) -> Option<Card> {
        let newer = self.cards.get(&id).filter(|&stored| Some(stored) != was).cloned();
        if newer.is_none() {
            self.cards.insert(id, card);
        }
        newer
    }

    /// Of two cards for a drill, it keeps the one that is due later.
    pub(super) fn merge(&mut self, other: Self) {
        for (id, card) in other.cards {
            if self.cards.get(&id).is_none_or(|own| own.due < card.due) {
                self.cards.insert(id, card);
            }
        }
    }
}

impl Document for Cards {
    const NAME: &str = "drills.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Card {
    /// The id of the game that the drill is from.
    pub(super) game: String,
    /// How many times running it was solved when it was due.
    streak: u32,
    /// In milliseconds since 1970.
    due: u64,
}
