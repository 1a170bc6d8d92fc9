//! Who plays in a collection.

use std::collections::BTreeMap;

use super::Personas;
use crate::hint::Persona;

/// How many games each kind of player has.
#[derive(Default)]
pub(crate) struct PersonaCounts(BTreeMap<Persona, u64>);

impl PersonaCounts {
    pub(crate) fn add(&mut self, personas: Personas) {
        for persona in personas.into_iter().flatten() {
            *self.0.entry(persona.rounded()).or_default() += 1;
        }
    }

    /// The commonest kind of player among the strongest one in `parts`.
    pub(crate) fn typical(&self, parts: u64) -> Persona {
        let mut wanted = self.0.values().sum::<u64>().div_ceil(parts);
        let counted = self.0.iter().rev().map(|(&persona, &games)| {
            let taken = games.min(wanted);
            wanted -= taken;
            (taken, persona)
        });
        counted.max().map_or(Persona::GRANDMASTER, |(_, persona)| persona)
    }
}
