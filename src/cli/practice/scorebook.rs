//! Keeps a practice game in its PGN file as it is played, so that no way of ending the program loses it.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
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
};

/// Games that others are playing into the same file may come after ours, but not this many bytes of them.
const TAIL_BYTES: u64 = 1 << 20;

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
            self.replace(&pages.saved, &pages.latest)
                .with_context(|| format!("cannot write {}", self.path.display()))?;
            pages.saved.clone_from(&pages.latest);
        }
        Ok(())
    }

    /// Puts `new` in the place of `old`, or at the end if that is not there. Nothing before it is written.
    fn replace(&self, old: &str, new: &str) -> io::Result<()> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        // Some file systems have no locks, and the game is still better saved.
        let _ = file.lock();
        let tail_start =
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES + old.len() as u64)))?;
        let mut tail = Vec::new();
        file.read_to_end(&mut tail)?;
        let (start, text) = match memchr::memmem::rfind(&tail, old.as_bytes()).filter(|_| !old.is_empty()) {
            Some(start) => (start, [new.as_bytes(), &tail[start + old.len()..]].concat()),
            None if tail.is_empty() || tail.ends_with(b"\n\n") => (tail.len(), new.into()),
            None => (tail.len(), format!("\n\n{new}").into()),
        };
        let start = file.seek(SeekFrom::Start(tail_start + start as u64))?;
        file.write_all(&text)?;
        file.set_len(start + text.len() as u64)?;
        file.sync_all()
    }
}
