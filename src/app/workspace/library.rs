//! The user's games: plain PGN files under `games/`, with a folder for each source. A file is never changed once it is
//! written, so adding games cannot lose any.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    fmt::Display,
    mem,
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use rayon::prelude::*;
use serde::Serialize;
use shakmaty::{ByColor, Color};

use super::storage::{Files, StoredFile, file_name, locked};
use crate::{
    app::{Collection, Error, GameRecord, Speed},
    chess::Key,
    games::{StartTime, game_id, is_same_person},
    pgn::{Outcome, Reading, Transcript},
    player::Scoresheet,
    rating::Rating,
    review::OpeningName,
};

pub(super) const MAX_GAMES: usize = 200_000;
/// The source of the games that were played in the app.
pub(super) const PLAYED: &str = "played";
/// A game is opened by reading its file, so files are small.
const GAMES_IN_A_FILE: usize = 250;
const MAX_WARNINGS: usize = 20;

/// Where games come from.
#[derive(Clone, Copy, Debug)]
pub enum Arrival<'a> {
    /// A file of this name. Its games stand in for older records of them, which may lack its notes.
    File(&'a str),
    /// An account, such as `lichess-ann`. Games that it has given before are passed over.
    Download(&'a str),
}

/// All that a list needs of a game.
pub(super) struct Entry {
    pub(super) id: String,
    file: Arc<str>,
    /// Its place in the file.
    number: u64,
    pub(super) names: ByColor<String>,
    pub(super) ratings: ByColor<Option<Rating>>,
    pub(super) outcome: Option<Outcome>,
    pub(super) start: Option<StartTime>,
    pub(super) date: Option<String>,
    pub(super) speed: Option<Speed>,
    pub(super) opening: Option<OpeningName>,
    pub(super) plies: usize,
}

/// What was in the files when they were last looked at.
#[derive(Default)]
pub(super) struct Index {
    files: Vec<(StoredFile, Arc<Contents>)>,
    /// Each game once, the newest first.
    pub(super) games: Vec<Arc<Entry>>,
}

#[derive(Default)]
struct Contents {
    games: Vec<Arc<Entry>>,
    /// The first, if any of it cannot be read.
    fault: Option<String>,
}

#[derive(Default)]
pub(super) struct Library(Mutex<Arc<Index>>);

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

impl Library {
    /// Only files that have changed are read again.
    pub(super) fn index(&self, files: &Files) -> Result<Arc<Index>, Error> {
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

    /// Games are written as they are read, so those before any fault are kept.
    pub(super) fn add(&self, files: &Files, arrival: Arrival, games: Collection) -> Result<Added, Error> {
        let index = self.index(files)?;
        let (source, skipped) = match arrival {
            Arrival::File(name) => {
                (format!("file-{}", file_name(name.split('.').next().unwrap_or(name))), HashSet::new())
            }
            Arrival::Download(account) => (file_name(account), index.ids_from(&file_name(account))),
        };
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
            let id = game_id(&record.tags, record.fingerprint);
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
            Err(Error::NoGame(_)) => {
                Err(Error::NoGame(added.warnings.pop().unwrap_or("there is no game in it".into())))
            }
            read => read.map(|_| added),
        }
    }

    pub(super) fn remove(&self, files: &Files, source: &str) -> Result<(), Error> {
        let index = self.index(files)?;
        let names = index.files.iter().map(|(file, _)| &file.name);
        names.filter(|name| source_of(name) == source).try_for_each(|name| files.remove(name))
    }
}

/// The file is named after its content, so giving the same games again changes nothing.
fn write(files: &Files, source: &str, games: &[String]) -> Result<(), Error> {
    let text = games.concat();
    let name = format!("games/{source}/{:016x}.pgn", Key::hash(0, text.bytes().map(u64::from)));
    if games.is_empty() { Ok(()) } else { files.write(&name, text.as_bytes()) }
}

/// The folder that a file is in, or its own name if it lies in `games/` itself.
fn source_of(file: &str) -> &str {
    file.split('/').nth(1).unwrap_or(file)
}

/// The games of a file, in which a bad move ends a game as it does in a review.
fn read_file(
    files: &Files,
    name: &str,
    on_warning: &(dyn Fn(&dyn Display) + Sync),
    mut keep: impl FnMut(GameRecord),
) -> Result<(), Error> {
    let bytes = files.read(name)?.unwrap_or_default();
    let visit = |record| {
        keep(record);
        Ok(ControlFlow::Continue(()))
    };
    Collection::from_bytes(name, &bytes).with(Reading::LOSSLESS, on_warning).for_each(visit).map(drop)
}

impl Contents {
    fn read(files: &Files, name: &str) -> Self {
        let (file, mut games, fault) = (Arc::<str>::from(name), Vec::new(), Mutex::new(None));
        let on_warning = |warning: &dyn Display| {
            locked(&fault).get_or_insert_with(|| warning.to_string());
        };
        let read = read_file(files, name, &on_warning, |record| games.push(Entry::new(file.clone(), record).into()));
        let warning = locked(&fault).take();
        Self { games, fault: warning.or(read.err().map(|error| format!("{name}: {error}"))) }
    }
}

impl Index {
    fn new(files: Vec<(StoredFile, Arc<Contents>)>) -> Self {
        // Of two records of a game, the one in the file that the user gave last has their latest notes.
        let mut preferred: Vec<_> = files.iter().collect();
        preferred.sort_by_key(|(file, _)| Reverse((source_of(&file.name).starts_with("file-"), file.modified)));
        let mut seen = HashSet::new();
        let all = preferred.iter().flat_map(|(_, contents)| &contents.games);
        let mut games: Vec<_> = all.filter(|entry| seen.insert(&entry.id)).cloned().collect();
        games.sort_by_key(|entry| Reverse(entry.start));
        Self { files, games }
    }

    fn ids_from(&self, source: &str) -> HashSet<&str> {
        let files = self.files.iter().filter(|(file, _)| source_of(&file.name) == source);
        files.flat_map(|(_, contents)| &contents.games).map(|entry| entry.id.as_str()).collect()
    }

    /// Each with its number of games.
    pub(super) fn sources(&self) -> BTreeMap<&str, usize> {
        let mut sources = BTreeMap::<_, HashSet<_>>::new();
        for (file, contents) in &self.files {
            sources.entry(source_of(&file.name)).or_default().extend(contents.games.iter().map(|entry| &entry.id));
        }
        sources.into_iter().map(|(source, ids)| (source, ids.len())).collect()
    }

    pub(super) fn faults(&self) -> Vec<String> {
        self.files.iter().filter_map(|(_, contents)| contents.fault.clone()).take(MAX_WARNINGS).collect()
    }

    pub(super) fn find(&self, id: &str) -> Result<&Entry, Error> {
        let found = self.games.iter().find(|entry| entry.id == id);
        found.map(Arc::as_ref).ok_or(Error::NoGame("that game is no longer among yours".into()))
    }
}

impl Entry {
    fn new(file: Arc<str>, record: GameRecord) -> Self {
        Self {
            id: game_id(&record.tags, record.fingerprint),
            file,
            number: record.number,
            ratings: ByColor::new_with(|side| record.rating(side)),
            outcome: record.tags.outcome,
            start: record.occasion.start,
            date: ["Date", "UTCDate"].into_iter().find_map(|tag| record.tags.known(tag)).map(String::from),
            speed: record.occasion.speed,
            opening: OpeningName::along(&record.game, record.game.moves()).map(|(opening, _)| opening),
            plies: record.game.moves().len(),
            names: record.tags.players,
        }
    }

    pub(super) fn is_practice(&self) -> bool {
        source_of(&self.file) == PLAYED
    }

    /// That of the person with these `names`.
    pub(super) fn side_of(&self, names: &[String]) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| names.iter().any(|name| is_same_person(name, self.names.get(side).trim())))
    }

    /// That of the user, who has these `names`, and another in practice games.
    pub(super) fn own_side(&self, names: &[String]) -> Option<Color> {
        if self.is_practice() { self.side_of(&[Scoresheet::HUMAN.into()]) } else { self.side_of(names) }
    }

    pub(super) fn record(&self, files: &Files) -> Result<GameRecord, Error> {
        Self::records(files, &[self])?.pop().ok_or(Error::NoGame("that game's file has just changed".into()))
    }

    /// The games with all their notes, in the order of the `entries`.
    pub(super) fn records(files: &Files, entries: &[&Self]) -> Result<Vec<GameRecord>, Error> {
        let mut wanted = BTreeMap::<&str, HashMap<u64, usize>>::new();
        for (place, entry) in entries.iter().enumerate() {
            wanted.entry(&entry.file).or_default().insert(entry.number, place);
        }
        let read = |(file, places): (&str, HashMap<u64, usize>)| {
            let mut found = Vec::new();
            let keep = |record: GameRecord| found.extend(places.get(&record.number).map(|&place| (place, record)));
            read_file(files, file, &|_| {}, keep).map(|()| found)
        };
        let mut found = wanted.into_par_iter().map(read).collect::<Result<Vec<_>, _>>()?.concat();
        found.sort_by_key(|&(place, _)| place);
        Ok(found.into_iter().map(|(_, record)| record).collect())
    }
}
