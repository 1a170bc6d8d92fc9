//! Examined games on disk, a file for each, so that a run costs only its new games. It can always be deleted.

use std::{fs, io, path::PathBuf};

use super::examiner::Decision;
use crate::{corpus::Appearance, net::write_atomically};

/// To be raised with any change to the search, the nets or the rules that changes what an examiner finds.
const REVISION: u32 = 1;

pub(crate) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// `None` if the game is not there, or its file is damaged.
    pub(crate) fn load(&self, appearance: &Appearance, rating: u16) -> Option<Vec<Decision>> {
        let decisions: Vec<Decision> = serde_json::from_slice(&fs::read(self.path(appearance, rating)).ok()?).ok()?;
        decisions.iter().all(|decision| decision.fits(&appearance.game)).then_some(decisions)
    }

    pub(crate) fn store(&self, appearance: &Appearance, rating: u16, decisions: &[Decision]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        write_atomically(&self.path(appearance, rating), &serde_json::to_vec(decisions)?)
    }

    fn path(&self, Appearance { fingerprint, side, .. }: &Appearance, rating: u16) -> PathBuf {
        self.folder.join(format!("{fingerprint:016x}-{}{rating}-{REVISION}.json", side.char()))
    }
}
