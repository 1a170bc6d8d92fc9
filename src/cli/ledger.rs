//! How many games each of `datagen`'s files holds, so that a short one can be completed.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

/// Each line is a number of games, a space and a file's name. Later lines outrank earlier ones.
const NAME: &str = ".touchmove-games";

pub(super) struct Ledger {
    file: File,
    games: HashMap<String, u64>,
}

impl Ledger {
    /// Makes the folder if need be, and so fails if it cannot be written to.
    pub(super) fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        crate::net::check_writable(&folder.join(NAME))?;
        let file = File::options().read(true).append(true).create(true).open(folder.join(NAME))?;
        let entry =
            |line: &str| line.split_once(' ').and_then(|(games, name)| Some((name.to_owned(), games.parse().ok()?)));
        Ok(Self { games: io::read_to_string(&file)?.lines().filter_map(entry).collect(), file })
    }

    /// As it stood when it was opened. `None` for a file that was copied in, or made by version 0.1.
    pub(super) fn games_in(&self, name: &str) -> Option<u64> {
        self.games.get(name).copied()
    }

    pub(super) fn record(&self, name: &str, games: u64) -> io::Result<()> {
        (&self.file).write_all(format!("{games} {name}\n").as_bytes())
    }
}
