//! Keeps a practice game in its PGN file as it is played, so that no way of ending the program loses it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};

use crate::{
    cli::{
        interrupt,
        output::{note, print, warn},
    },
    player::Practice,
    render::scoresheet,
    store::replace_game,
};

#[derive(Clone)]
pub(crate) struct Scorebook {
    path: PathBuf,
    date: String,
    pages: Arc<Mutex<Pages>>,
}

/// The game's record, which is empty until it has begun.
#[derive(Default)]
struct Pages {
    latest: String,
    /// As it stands in the file.
    saved: String,
    has_warned: bool,
}

impl Scorebook {
    pub(crate) fn open(path: &Path) -> Self {
        let date = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        let scorebook = Self { path: path.into(), date, pages: Arc::default() };
        let copy = scorebook.clone();
        interrupt::exit_after(move || {
            let closed = copy.close().inspect_err(|error| note(format_args!("error: {error:#}")));
            // No later move may start to be written.
            std::mem::forget(copy.pages());
            closed.is_err().into()
        });
        scorebook
    }

    pub(super) fn update(&self, practice: &Practice) {
        let mut pages = self.pages();
        pages.latest = if practice.has_begun() { scoresheet(practice, &self.date) } else { String::new() };
        if let Err(error) = self.save(&mut pages)
            && !std::mem::replace(&mut pages.has_warned, true)
        {
            warn(format_args!("{error:#}"));
        }
    }

    /// A game that cannot be saved is printed instead.
    pub(crate) fn close(&self) -> Result<()> {
        let mut pages = self.pages();
        self.save(&mut pages).inspect_err(|_| drop(print(&pages.latest)))?;
        if !pages.saved.is_empty() {
            note(format_args!("The game is saved in {}.", self.path.display()));
        }
        Ok(())
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self, pages: &mut Pages) -> Result<()> {
        if pages.saved != pages.latest {
            replace_game(&self.path, &pages.saved, &pages.latest)
                .with_context(|| format!("cannot write {}", self.path.display()))?;
            pages.saved.clone_from(&pages.latest);
        }
        Ok(())
    }
}
