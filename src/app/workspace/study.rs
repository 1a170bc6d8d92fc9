//! A plan of study that grows as a page has its games analysed, one by one.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
};

use serde::{Deserialize, Serialize};
use shakmaty::ByColor;

use super::{
    cards::Cards,
    library::{Entry, Index},
    storage::{Files, locked},
};
use crate::{
    app::{AnalysedGame, Error, GameCount, GameTask, PlayerGames, ReportBuilder},
    forecast::Nets,
    games::PlayerGamesBuilder,
    hint::Repertoire,
    render::web::StudyView,
    review::report::Drill,
};

/// Games are read so many at a time, as their notes take room until the clock times are drawn from them.
const READ_AT_ONCE: usize = 4000;

/// Whose games to study, and how many of the latest.
#[derive(Deserialize)]
pub(super) struct Subject {
    names: Vec<String>,
    latest: usize,
}

#[derive(Serialize)]
pub(super) struct Progress {
    /// How many games the player has, and how many of them the study takes.
    available: usize,
    wanted: usize,
    /// The ids of those that are still to be analysed, the latest first.
    pending: Vec<String>,
    study: Option<StudyView>,
    #[serde(flatten)]
    cards: Cards,
}

/// The study that was last asked for.
#[derive(Default)]
pub(super) struct Studies(Mutex<Option<Arc<Study>>>);

pub(super) struct Study {
    names: Vec<String>,
    /// The latest games, newest first, and then any older ones whose drills have been begun.
    ids: Vec<String>,
    latest: HashSet<String>,
    available: usize,
    builder: ReportBuilder,
    /// Analyses by their keys, where there was no room to cache them.
    unsaved: Mutex<HashMap<String, Vec<u8>>>,
}

impl Studies {
    pub(super) fn of(&self, nets: &Nets, files: &Files, index: &Index, subject: &Subject) -> Result<Arc<Study>, Error> {
        let cards: Cards = files.load()?;
        let drilled: HashSet<&str> = cards.cards.values().map(|card| card.game.as_str()).collect();
        let own = games_of(index, &subject.names);
        let (latest, older) = own.split_at(subject.latest.clamp(1, Repertoire::MAX_GAMES).min(own.len()));
        let entries: Vec<_> =
            latest.iter().chain(older.iter().filter(|entry| drilled.contains(&*entry.id))).copied().collect();
        let ids: Vec<String> = entries.iter().map(|entry| entry.id.clone()).collect();
        let mut last = locked(&self.0);
        let is_same = |study: &Arc<Study>| {
            (&study.names, &study.ids, study.latest.len(), study.available)
                == (&subject.names, &ids, latest.len(), own.len())
        };
        if let Some(study) = last.clone().filter(is_same) {
            return Ok(study);
        }
        let study = Study {
            names: subject.names.clone(),
            latest: ids[..latest.len()].iter().cloned().collect(),
            ids,
            available: own.len(),
            builder: ReportBuilder::new(nets, player_games(files, &entries, &subject.names)?, None, None),
            unsaved: Mutex::default(),
        };
        Ok(last.insert(study.into()).clone())
    }
}

impl Study {
    pub(super) fn progress(&self, files: &Files) -> Result<Progress, Error> {
        let cards: Cards = files.load()?;
        let (analysed, pending) = self.analysed(files);
        let drills = Drill::choose(&analysed, |drill| cards.cards.contains_key(&drill.id()));
        let study = self.builder.report(self.recent(&analysed)).ok().map(|report| StudyView::new(&report, &drills));
        Ok(Progress { available: self.available, wanted: self.ids.len(), pending, study, cards })
    }

    pub(super) fn page(&self, files: &Files) -> Result<String, Error> {
        Ok(self.builder.report(self.recent(&self.analysed(files).0))?.html())
    }

    /// A game that has left the study since the page asked needs no analysis.
    pub(super) fn analyse(&self, files: &Files, id: &str) {
        let task = self.builder.tasks().find(|task| task.game_id() == id);
        if let Some(task) = task.filter(|&task| self.restore(files, task).is_none()) {
            let bytes = task.run().to_bytes();
            if files.cache(&task.key(), &bytes).is_err() {
                locked(&self.unsaved).insert(task.key(), bytes);
            }
        }
    }

    /// The games that are done, oldest first, and the ids of the others.
    fn analysed(&self, files: &Files) -> (Vec<AnalysedGame<'_>>, Vec<String>) {
        let (mut analysed, mut pending) = (Vec::new(), Vec::new());
        for task in self.builder.tasks() {
            match self.restore(files, task) {
                Some(game) => analysed.push(game),
                None => pending.push(task.game_id()),
            }
        }
        pending.reverse();
        (analysed, pending)
    }

    fn recent<'s, 'a>(&self, analysed: &'s [AnalysedGame<'a>]) -> &'s [AnalysedGame<'a>] {
        &analysed[analysed.iter().take_while(|game| !self.latest.contains(&game.player_game.id())).count()..]
    }

    fn restore<'a>(&self, files: &Files, task: GameTask<'a>) -> Option<AnalysedGame<'a>> {
        let unsaved = locked(&self.unsaved).get(&task.key()).cloned();
        task.restore(&unsaved.or_else(|| files.cached(&task.key()))?)
    }
}

/// Newest first.
fn games_of<'a>(index: &'a Index, names: &[String]) -> Vec<&'a Entry> {
    index.games.iter().map(Arc::as_ref).filter(|entry| entry.plies > 0 && entry.side_of(names).is_some()).collect()
}

/// As many of those as say anything of their openings.
pub(super) fn latest_games_of<'a>(index: &'a Index, names: &[String]) -> Vec<&'a Entry> {
    let mut entries = games_of(index, names);
    entries.truncate(Repertoire::MAX_GAMES);
    entries
}

/// The `entries` are games of the person with these `names`.
pub(super) fn player_games(files: &Files, entries: &[&Entry], names: &[String]) -> Result<PlayerGames, Error> {
    let mut builder = PlayerGamesBuilder::new();
    for entries in entries.rchunks(READ_AT_ONCE) {
        for (entry, mut record) in entries.iter().zip(Entry::records(files, entries)?).rev() {
            record.sides = ByColor::new_with(|side| entry.side_of(names) == Some(side));
            let _ = builder.add(record);
        }
    }
    let player = builder.finish(true, Repertoire::MAX_GAMES, &mut GameCount::default());
    player.map_err(|_| Error::NoGame("none of the games is that player's".into()))
}
