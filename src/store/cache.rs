//! Examined games on disk, a file for each, so that a run costs only its new games. It can always be deleted.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::PathBuf,
};

use super::write_atomically;
use crate::{
    games::Appearance,
    rating::{Pool, Rating},
    review::report::{Decision, Examiner},
};

/// To be raised with any change to the rules that changes what an examiner finds.
const REVISION: u32 = 2;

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

    /// The player's decisions, beside those of peers with this `rating`. `None` if they are not there, or are damaged.
    pub(crate) fn load(&self, appearance: &Appearance, rating: Rating) -> Option<Vec<Decision>> {
        let decisions: Vec<Decision> = serde_json::from_slice(&fs::read(self.path(appearance, rating)).ok()?).ok()?;
        decisions.iter().all(|decision| decision.fits(&appearance.game)).then_some(decisions)
    }

    pub(crate) fn store(&self, appearance: &Appearance, rating: Rating, decisions: &[Decision]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        write_atomically(&self.path(appearance, rating), &serde_json::to_vec(decisions)?)
    }

    fn path(&self, Appearance { fingerprint, side, .. }: &Appearance, Rating { points, pool }: Rating) -> PathBuf {
        let (side, pool) = (side.char(), pool.map_or("", Pool::name));
        self.folder.join(format!("{fingerprint:016x}-{side}{points}{pool}-{:08x}.json", self.edition))
    }
}
