//! Keeps a practice game safe: it is added to a PGN file once, however the program ends.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    process,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::{Context, Result, ensure};

use super::{
    output::{check_output, note, print, warn},
    terminal,
};
use crate::{player::Practice, render::annotation};

#[derive(Clone)]
pub(super) struct Scorebook {
    path: PathBuf,
    date: String,
    /// The game so far, until it is saved.
    unsaved: Arc<Mutex<Option<String>>>,
}

impl Scorebook {
    /// From here on, Ctrl-C or a closed terminal saves the game and ends the program.
    pub(super) fn open(path: &Path) -> Result<Self> {
        check_output(path, &[])?;
        let mut head = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
        let is_text = head.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace());
        ensure!(is_text, "cannot add a game to {}: it is not plain text in UTF-8", path.display());
        let date = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        let scorebook = Self { path: path.into(), date, unsaved: Arc::default() };
        let copy = scorebook.clone();
        let restore_terminal = terminal::restorer();
        let on_signal = move || {
            restore_terminal();
            let saved = copy.save().inspect_err(|error| note(format_args!("error: {error:#}")));
            process::exit(saved.is_err().into());
        };
        if let Err(error) = ctrlc::set_handler(on_signal) {
            warn(format_args!("Ctrl-C will not save the game: {error}"));
        }
        Ok(scorebook)
    }

    pub(super) fn update(&self, practice: &Practice) {
        *self.unsaved.lock().unwrap_or_else(PoisonError::into_inner) =
            practice.has_begun().then(|| annotation::practice_game(practice, &self.date));
    }

    /// A game that cannot be saved is printed instead.
    pub(super) fn save(&self) -> Result<()> {
        let mut unsaved = self.unsaved.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(record) = unsaved.take() else { return Ok(()) };
        let saved = self.append(&record).inspect_err(|_| drop(print(&record)));
        saved.with_context(|| format!("cannot write {}", self.path.display()))?;
        note(format_args!("The game is saved in {}.", self.path.display()));
        Ok(())
    }

    fn append(&self, record: &str) -> io::Result<()> {
        let mut file = File::options().read(true).append(true).create(true).open(&self.path)?;
        let mut end = *b"\n\n";
        let _ = file.seek(SeekFrom::End(-2)).and_then(|_| file.read_exact(&mut end));
        let gap = if end == *b"\n\n" { "" } else { "\n\n" };
        file.write_all(format!("{gap}{record}").as_bytes())?;
        file.sync_all()
    }
}
