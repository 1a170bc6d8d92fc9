//! Keeps a practice game in its PGN file as it is played, so that no way of ending the program loses it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};

use crate::{
    app::PracticeGame,
    cli::{
        interrupt,
        output::{note, print, warn},
    },
    store::replace_game,
};

#[derive(Clone)]
pub(super) struct SavedGame {
    path: PathBuf,
    date: String,
    records: Arc<Mutex<Records>>,
}

/// The game's record, which is empty until it has begun.
#[derive(Default)]
struct Records {
    latest: String,
    /// As it stands in the file.
    saved: String,
    has_warned: bool,
}

impl SavedGame {
    pub(super) fn open(path: &Path) -> Self {
        let date = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        let saved = Self { path: path.into(), date, records: Arc::default() };
        let copy = saved.clone();
        interrupt::exit_after(move || {
            let closed = copy.close().inspect_err(|error| note(format_args!("error: {error:#}")));
            // No later move may start to be written.
            std::mem::forget(copy.records());
            closed.is_err().into()
        });
        saved
    }

    pub(super) fn update(&self, practice: &PracticeGame) {
        let mut records = self.records();
        records.latest = if practice.sheet.has_begun() { practice.pgn(&self.date) } else { String::new() };
        if let Err(error) = self.save(&mut records)
            && !std::mem::replace(&mut records.has_warned, true)
        {
            warn(format_args!("{error:#}"));
        }
    }

    /// A game that cannot be saved is printed instead.
    pub(super) fn close(&self) -> Result<()> {
        let mut records = self.records();
        self.save(&mut records).inspect_err(|_| drop(print(&records.latest)))?;
        if !records.saved.is_empty() {
            note(format_args!("The game is saved in {}.", self.path.display()));
        }
        Ok(())
    }

    fn records(&self) -> MutexGuard<'_, Records> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self, records: &mut Records) -> Result<()> {
        if records.saved != records.latest {
            replace_game(&self.path, &records.saved, &records.latest)
                .with_context(|| format!("cannot write {}", self.path.display()))?;
            records.saved.clone_from(&records.latest);
        }
        Ok(())
    }
}
