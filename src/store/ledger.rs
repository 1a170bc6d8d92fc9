//! What each of `datagen`'s files was made from, so that a short one can be completed and a foreign one is not kept.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

/// Each line is a number of games, a file's name, and perhaps its recipe. Later lines outrank earlier ones.
const NAME: &str = ".touchmove-games";

pub(crate) struct Ledger {
    file: File,
    entries: HashMap<String, Entry>,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) games: u64,
    /// A hash of those games and of the settings.
    pub(crate) recipe: Option<u64>,
}

impl Ledger {
    /// Makes the folder if need be, and so fails if it cannot be written to.
    pub(crate) fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        super::check_writable(&folder.join(NAME))?;
        let file = File::options().read(true).append(true).create(true).open(folder.join(NAME))?;
        let entry = |line: &str| {
            let mut words = line.split(' ');
            let (games, name) = (words.next()?.parse().ok()?, words.next()?.to_owned());
            let recipe = words.next().filter(|hex| hex.len() == 16).and_then(|hex| u64::from_str_radix(hex, 16).ok());
            Some((name, Entry { games, recipe }))
        };
        Ok(Self { entries: io::read_to_string(&file)?.lines().filter_map(entry).collect(), file })
    }

    /// As it stood when it was opened. `None` for a file that was copied in.
    pub(crate) fn entry(&self, name: &str) -> Option<Entry> {
        self.entries.get(name).copied()
    }

    /// The line end comes first, so that a line which a full disk cut off does not run into the next.
    pub(crate) fn record(&self, name: &str, games: u64, recipe: u64) -> io::Result<()> {
        (&self.file).write_all(format!("\n{games} {name} {recipe:016x}").as_bytes())
    }
}
