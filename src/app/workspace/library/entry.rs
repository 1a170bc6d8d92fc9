//! One game of the library, and the way back to its file.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Display,
    ops::ControlFlow,
    sync::Arc,
};

use rayon::prelude::*;
use shakmaty::{ByColor, Color};

use super::source::is_played;
use crate::{
    app::{Collection, Error, GameRecord, Speed, workspace::storage::Files},
    games::{StartTime, game_id, is_same_person},
    pgn::{Node, Outcome, Reading, Variation},
    player::Scoresheet,
    rating::Rating,
    review::OpeningName,
};

/// All that a list needs of a game.
pub(in crate::app::workspace) struct Entry {
    pub(crate) id: String,
    file: Arc<str>,
    /// Its place in the file.
    number: u64,
    pub(super) notes: Notes,
    pub(super) names: ByColor<String>,
    pub(super) ratings: ByColor<Option<Rating>>,
    pub(super) outcome: Option<Outcome>,
    pub(super) start: Option<StartTime>,
    pub(super) date: Option<String>,
    pub(super) speed: Option<Speed>,
    pub(super) opening: Option<OpeningName>,
    pub(crate) plies: usize,
}

/// How much a record says beside its moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Notes {
    None,
    /// Such as clock times.
    Commands,
    Words,
}

impl Notes {
    fn of(tree: &Variation) -> Self {
        let has_words = |node: &Node| {
            let is_prose = |comment: &str| !comment.starts_with("[%") || !comment.ends_with(']');
            !node.nags.is_empty() || node.variations().next().is_some() || node.comments().any(is_prose)
        };
        if !tree.preface.is_empty() || tree.nodes.iter().any(has_words) {
            Self::Words
        } else if tree.nodes.iter().any(|node| !node.notes.is_empty()) {
            Self::Commands
        } else {
            Self::None
        }
    }
}

/// The games of a file, in which a bad move ends a game as it does in a review.
pub(super) fn read_file(
    files: &Files,
    name: &str,
    on_warning: &(dyn Fn(&dyn Display) + Sync),
    mut visit: impl FnMut(GameRecord) -> ControlFlow<()>,
) -> Result<(), Error> {
    let bytes = files.read(name)?.unwrap_or_default();
    let games = Collection::from_bytes(name, &bytes).with(Reading::LOSSLESS, on_warning);
    games.for_each(|record| Ok::<_, Error>(visit(record))).map(drop)
}

impl Entry {
    pub(super) fn new(file: Arc<str>, record: GameRecord) -> Self {
        Self {
            id: game_id(&record.game, &record.tags),
            file,
            number: record.number,
            notes: Notes::of(&record.tree),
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
        is_played(&self.file)
    }

    /// That of the person with these `names`.
    pub(crate) fn side_of(&self, names: &[String]) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| names.iter().any(|name| is_same_person(name, self.names.get(side).trim())))
    }

    /// That of the user, who has these `names`, and another in practice games.
    pub(crate) fn own_side(&self, names: &[String]) -> Option<Color> {
        if self.is_practice() { self.side_of(&[Scoresheet::HUMAN.into()]) } else { self.side_of(names) }
    }

    pub(crate) fn record(&self, files: &Files) -> Result<GameRecord, Error> {
        Ok(Self::records(files, &[self])?.swap_remove(0))
    }

    /// The games with all their notes, in the order of the `entries`.
    pub(crate) fn records(files: &Files, entries: &[&Self]) -> Result<Vec<GameRecord>, Error> {
        let mut wanted = BTreeMap::<&str, HashMap<u64, usize>>::new();
        for (place, entry) in entries.iter().enumerate() {
            wanted.entry(&entry.file).or_default().insert(entry.number, place);
        }
        let read = |(file, mut places): (&str, HashMap<u64, usize>)| {
            let mut found = Vec::new();
            read_file(files, file, &|_| {}, |record| {
                let is_same = |&place: &usize| entries[place].id == game_id(&record.game, &record.tags);
                found.extend(places.remove(&record.number).filter(is_same).map(|place| (place, record)));
                if places.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
            .map(|()| found)
        };
        let found = wanted.into_par_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let found: BTreeMap<_, _> = found.into_iter().flatten().collect();
        if found.len() < entries.len() {
            return Err(Error::NoGame("a file of games has just changed: try again".into()));
        }
        Ok(found.into_values().collect())
    }
}
