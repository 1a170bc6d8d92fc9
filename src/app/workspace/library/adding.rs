//! Keeping a copy of games.

use std::{collections::HashSet, fmt::Display, mem, ops::ControlFlow, sync::Mutex};

use serde::Serialize;

use super::{
    index::Index,
    source::{Arrival, added_file},
};
use crate::{
    app::{
        Collection, Error, GameRecord,
        workspace::storage::{Files, locked},
    },
    games::game_id,
    pgn::{Reading, Transcript},
};

const MAX_GAMES: usize = 200_000;
/// A game is opened by reading its file, so files are small.
const GAMES_IN_A_FILE: usize = 250;
const MAX_WARNINGS: usize = 20;

/// What became of the games that were given.
#[derive(Debug, Default, Serialize)]
pub struct Added {
    /// How many were new.
    pub added: usize,
    /// How many were there already.
    pub known: usize,
    /// How many were skipped, or have a flaw.
    pub flawed: usize,
    /// What is wrong with the first few of those.
    pub warnings: Vec<String>,
    /// The id of the first game.
    first: Option<String>,
}

/// Games are written as they are read, so those before any fault are kept.
pub(in crate::app::workspace) fn add(
    files: &Files,
    index: &Index,
    arrival: Arrival,
    games: Collection,
) -> Result<Added, Error> {
    let source = arrival.source();
    let skipped = if matches!(arrival, Arrival::Download(_)) { index.ids_from(&source) } else { HashSet::new() };
    let mut known: HashSet<String> = index.games.iter().map(|entry| entry.id.clone()).collect();
    let warnings = Mutex::new((Vec::new(), 0));
    let on_warning = |warning: &dyn Display| {
        let (first, count) = &mut *locked(&warnings);
        first.extend((first.len() < MAX_WARNINGS).then(|| warning.to_string()));
        *count += 1;
    };
    let reading = Reading { encoding: games.reading.encoding, is_strict_on_encoding: true, ..Reading::LOSSLESS };
    let (mut added, mut batch) = (Added::default(), Vec::new());
    let read = games.with(reading, &on_warning).for_each(|record| {
        let id = game_id(&record.game, &record.tags);
        if known.len() >= MAX_GAMES && !known.contains(&id) {
            return Err(Error::Refused("the app holds no more than 200,000 games: remove some first"));
        }
        let GameRecord { tags, game, tree, .. } = record;
        let transcript = Transcript { tags: tags.written, game: &game, tree: &tree, outcome: tags.outcome };
        batch.extend((!skipped.contains(id.as_str())).then(|| transcript.to_string()));
        added.first.get_or_insert_with(|| id.clone());
        *(if known.insert(id) { &mut added.added } else { &mut added.known }) += 1;
        if batch.len() == GAMES_IN_A_FILE {
            write(files, &source, &mem::take(&mut batch))?;
        }
        Ok(ControlFlow::Continue(()))
    });
    write(files, &source, &batch)?;
    (added.warnings, added.flawed) = mem::take(&mut *locked(&warnings));
    match read {
        // A batch of a download may well hold only games that were aborted.
        Err(Error::NoGame(_)) if matches!(arrival, Arrival::Download(_)) => Ok(added),
        Err(Error::NoGame(_)) => Err(Error::NoGame(added.warnings.pop().unwrap_or("there is no game in it".into()))),
        read => read.map(|_| added),
    }
}

fn write(files: &Files, source: &str, games: &[String]) -> Result<(), Error> {
    let text = games.concat();
    if games.is_empty() { Ok(()) } else { files.write(&added_file(source, text.as_bytes()), text.as_bytes()) }
}
