//! Examined games on disk, a file for each, so that a run costs only its new games. It can always be deleted.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::PathBuf,
};

use super::examiner::{Analysis, Examiner};
use crate::{corpus::Appearance, net::write_atomically};

/// To be raised with any change to the rules that changes what an examiner finds.
const REVISION: u32 = 1;

pub(crate) struct Cache {
    folder: PathBuf,
    /// Another release, search or net has other files.
    edition: u32,
}

impl Cache {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let mut hasher = DefaultHasher::new();
        (REVISION, env!("CARGO_PKG_VERSION"), Examiner::new().fingerprint()).hash(&mut hasher);
        Self { folder, edition: hasher.finish() as u32 }
    }

    /// `None` if the game is not there, or its file is damaged. A game with no `rating` keeps the one first guessed.
    pub(crate) fn load(&self, appearance: &Appearance, rating: Option<u16>) -> Option<Analysis> {
        let analysis: Analysis = serde_json::from_slice(&fs::read(self.path(appearance, rating)).ok()?).ok()?;
        analysis.decisions.iter().all(|decision| decision.fits(&appearance.game)).then_some(analysis)
    }

    pub(crate) fn store(&self, appearance: &Appearance, rating: Option<u16>, analysis: &Analysis) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        write_atomically(&self.path(appearance, rating), &serde_json::to_vec(analysis)?)
    }

    fn path(&self, Appearance { fingerprint, side, .. }: &Appearance, rating: Option<u16>) -> PathBuf {
        self.folder.join(format!("{fingerprint:016x}-{}{}-{:08x}.json", side.char(), rating.unwrap_or(0), self.edition))
    }
}
