//! Preparations that go on as they are asked for, and are kept once they are done.

use std::{
    sync::{Mutex, OnceLock},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use web_time::Instant;

use crate::{
    app::{
        Error, PreparationBuilder, PrepareOptions,
        report::edition,
        workspace::{
            given::rating_of,
            library::{Entry, Index},
            storage::{Files, locked},
            study::{latest_games_of, player_games},
        },
    },
    chess::Key,
    forecast::Nets,
    rating::Rating,
    render::{
        json,
        web::{ExportedPage, PreparationView, Side, raw},
    },
};

/// How long one request works.
const STEP: Duration = Duration::from_millis(400);
/// The positions of a quick preparation.
const QUICK_POSITIONS: usize = 100;

/// Whom to prepare against: a player of the library, or else anybody of the rating.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::app::workspace) struct Target {
    player: Option<String>,
    rating: Option<Rating>,
    /// The user's.
    side: Side,
    is_quick: bool,
}

#[derive(Serialize, Deserialize)]
pub(in crate::app::workspace) struct Prepared {
    progress: f64,
    /// A [`PreparationView`], once it is done.
    preparation: Option<Box<RawValue>>,
}

#[derive(Default)]
pub(in crate::app::workspace) struct Preparations {
    /// The latest last, by their keys in the cache. Each side of two tabs has room.
    begun: Mutex<Vec<(String, Work)>>,
    edition: OnceLock<u32>,
}

enum Work {
    Going(Box<PreparationBuilder>),
    Done(Box<RawValue>),
}

impl Preparations {
    const REMEMBERED: usize = 4;

    /// The user has these `own_names`.
    pub(crate) fn advance(
        &self,
        nets: &Nets,
        files: &Files,
        index: &Index,
        own_names: &[String],
        target: &Target,
    ) -> Result<Prepared, Error> {
        let theirs = latest_games_of(index, target.player.as_slice());
        let is_themselves =
            theirs.first().is_some_and(|entry| entry.side_of(own_names) == entry.side_of(target.player.as_slice()));
        let mine = if is_themselves { Vec::new() } else { latest_games_of(index, own_names) };
        let key = self.key(nets, target, [&theirs, &mine]);
        if let Some(done) = files.cached(&key).and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(done);
        }
        let mut begun = locked(&self.begun);
        let mut work = match begun.iter().position(|(own, _)| *own == key) {
            Some(place) => begun.remove(place).1,
            None => Work::Going(target.builder(nets, files, &theirs, (&mine, own_names))?.into()),
        };
        let started = Instant::now();
        while let Work::Going(builder) = &mut work
            && started.elapsed() < STEP
        {
            work = builder.step().map_or(work, |done| Work::Done(raw(&PreparationView::new(&done))));
        }
        let prepared = match &work {
            Work::Going(builder) => Prepared { progress: builder.progress(), preparation: None },
            Work::Done(view) => Prepared { progress: 1.0, preparation: Some(view.clone()) },
        };
        // Without the room to keep it, it lasts only in memory.
        if prepared.preparation.is_none() || files.cache(&key, json::line(&prepared).as_bytes()).is_err() {
            let excess = (begun.len() + 1).saturating_sub(Self::REMEMBERED);
            begun.drain(..excess);
            begun.push((key, work));
        }
        Ok(prepared)
    }

    fn key(&self, nets: &Nets, Target { player, rating, side, is_quick }: &Target, games: [&[&Entry]; 2]) -> String {
        let terms = format!("{player:?}{rating:?}{side:?}{is_quick}{}", games[0].len());
        let ids = games.into_iter().flatten().flat_map(|entry| entry.id.bytes());
        let content = Key::hash(0, terms.bytes().chain(ids).map(u64::from));
        format!("preparation-{content:016x}-{:08x}", self.edition.get_or_init(|| edition(nets)))
    }
}

impl Target {
    fn builder(
        &self,
        nets: &Nets,
        files: &Files,
        theirs: &[&Entry],
        (mine, own_names): (&[&Entry], &[String]),
    ) -> Result<PreparationBuilder, Error> {
        let mine = (!mine.is_empty()).then(|| player_games(files, mine, own_names)).transpose()?;
        let mut options = PrepareOptions { side: Some(self.side.into()), mine, ..PrepareOptions::default() };
        if self.is_quick {
            options.positions = QUICK_POSITIONS;
        }
        if self.player.is_some() {
            return Ok(PreparationBuilder::new(
                nets,
                player_games(files, theirs, self.player.as_slice())?,
                None,
                None,
                options,
            ));
        }
        Ok(PreparationBuilder::against_rating(
            nets,
            rating_of(self.rating.ok_or(Error::Refused("name a player or a rating"))?)?,
            options,
        ))
    }
}

impl Prepared {
    pub(crate) fn page(self) -> Result<String, Error> {
        Ok(ExportedPage::of_preparation(self.preparation.ok_or(Error::Refused("the plan is not done yet"))?)
            .to_string())
    }
}
