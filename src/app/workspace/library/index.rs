//! What is in the files, kept in memory.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    fmt::Display,
    ops::ControlFlow,
    sync::{Arc, Mutex, OnceLock},
};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    entry::{Entry, read_file},
    source::{is_ours, source_of},
};
use crate::app::{
    Error,
    workspace::storage::{Files, StoredFile, locked},
};

const MAX_FAULTS: usize = 20;

#[derive(Default)]
pub(in crate::app::workspace) struct Library(Mutex<Arc<Index>>);

/// What was in the files when they were last looked at.
#[derive(Default)]
pub(in crate::app::workspace) struct Index {
    files: Vec<(StoredFile, Arc<Contents>)>,
    /// Each game once, the newest first.
    pub(crate) games: Vec<Arc<Entry>>,
}

struct Contents {
    games: Vec<Arc<Entry>>,
    /// The first, if any of it cannot be read.
    fault: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SourceView {
    games: usize,
    is_removable: bool,
}

impl Library {
    /// Only files that have changed are read again.
    pub(crate) fn index(&self, files: &Files) -> Result<Arc<Index>, Error> {
        let mut index = locked(&self.0);
        let listed = files.list("games", ".pgn")?;
        if !listed.iter().eq(index.files.iter().map(|(file, _)| file)) {
            let known: HashMap<_, _> = index.files.iter().map(|(file, contents)| (file, contents)).collect();
            let contents = |file: StoredFile| {
                let contents =
                    known.get(&file).map_or_else(|| Contents::read(files, &file.name).into(), |&known| known.clone());
                (file, contents)
            };
            *index = Index::new(listed.into_par_iter().map(contents).collect()).into();
        }
        Ok(index.clone())
    }

    pub(crate) fn remove(&self, files: &Files, source: &str) -> Result<(), Error> {
        let index = self.index(files)?;
        let names = index.files.iter().map(|(file, _)| &file.name);
        names.filter(|name| source_of(name) == source && is_ours(name)).try_for_each(|name| files.remove(name))
    }
}

impl Contents {
    fn read(files: &Files, name: &str) -> Self {
        let (file, mut games, warning) = (Arc::<str>::from(name), Vec::new(), OnceLock::new());
        let on_warning = |found: &dyn Display| drop(warning.set(found.to_string()));
        let read = read_file(files, name, &on_warning, |record| {
            games.push(Entry::new(file.clone(), record).into());
            ControlFlow::Continue(())
        });
        Self { games, fault: warning.into_inner().or(read.err().map(|error| format!("{name}: {error}"))) }
    }
}

impl Index {
    /// Of two records of a game, it has the one that says more, and of two such the later.
    fn new(files: Vec<(StoredFile, Arc<Contents>)>) -> Self {
        let mut all: Vec<_> = files
            .iter()
            .flat_map(|(file, contents)| contents.games.iter().map(|entry| (entry, file.modified)))
            .collect();
        all.sort_by_key(|&(entry, modified)| Reverse((entry.notes, modified)));
        let mut seen = HashSet::new();
        let mut games: Vec<_> =
            all.into_iter().map(|(entry, _)| entry).filter(|entry| seen.insert(&entry.id)).cloned().collect();
        games.sort_by_key(|entry| Reverse(entry.start));
        Self { files, games }
    }

    pub(super) fn ids_from(&self, source: &str) -> HashSet<&str> {
        let files = self.files.iter().filter(|(file, _)| source_of(&file.name) == source);
        files.flat_map(|(_, contents)| &contents.games).map(|entry| entry.id.as_str()).collect()
    }

    pub(super) fn sources(&self) -> BTreeMap<String, SourceView> {
        let mut sources = BTreeMap::<_, (HashSet<_>, bool)>::new();
        for (file, contents) in &self.files {
            let (ids, is_removable) = sources.entry(source_of(&file.name)).or_default();
            ids.extend(contents.games.iter().map(|entry| &entry.id));
            *is_removable |= is_ours(&file.name);
        }
        let view = |(ids, is_removable): (HashSet<_>, _)| SourceView { games: ids.len(), is_removable };
        sources.into_iter().map(|(source, found)| (source.into(), view(found))).collect()
    }

    pub(super) fn faults(&self) -> Vec<String> {
        self.files.iter().filter_map(|(_, contents)| contents.fault.clone()).take(MAX_FAULTS).collect()
    }

    pub(crate) fn find(&self, id: &str) -> Result<&Arc<Entry>, Error> {
        self.games.iter().find(|entry| entry.id == id).ok_or(Error::NoGame("that game is no longer among yours".into()))
    }
}
