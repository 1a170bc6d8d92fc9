//! Which games are kept out of training.

use crate::{chess::Key, net::Provenance};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Holdout {
    pub(crate) share: f64,
    pub(crate) seed: u64,
}

impl Holdout {
    /// The one that a net was trained with, if its file says.
    pub(crate) fn of(training: &Provenance) -> Option<Self> {
        Some(Self { share: training.get("holdout")?.parse().ok()?, seed: training.get("seed")?.parse().ok()? })
    }

    /// The moves decide, so a game is held out wherever it stands, and all its copies with it.
    pub(crate) fn contains(self, fingerprint: u64) -> bool {
        (Key::numbered(fingerprint ^ self.seed).0 as f64 / u64::MAX as f64) < self.share
    }
}
