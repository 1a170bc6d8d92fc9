//! Reviews that fill in as they are asked for, and are kept once they are done.

use std::{
    sync::{Arc, Mutex, OnceLock},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use shakmaty::Color;
use web_time::Instant;

use super::{
    library::Entry,
    storage::{Files, locked},
};
use crate::{
    app::{Error, report::edition},
    chess::Key,
    eval::Score,
    forecast::Nets,
    render::{
        json,
        web::{ReviewView, raw},
    },
    review::{ReviewBuilder, ReviewOptions},
    search::Control,
};

/// How long one request works.
const STEP: Duration = Duration::from_millis(400);
/// So many reviews are remembered, finished or not.
const REMEMBERED: usize = 8;

#[derive(Serialize, Deserialize)]
pub(super) struct Reviewed {
    /// A [`ReviewView`].
    pub(super) review: Box<RawValue>,
    /// The annotated game, once the review is done.
    pub(super) pgn: Option<String>,
}

#[derive(Default)]
pub(super) struct Reviews {
    /// The latest last.
    begun: Mutex<Vec<Arc<Begun>>>,
    edition: OnceLock<u32>,
}

struct Begun {
    /// It is replaced when its file changes.
    entry: Arc<Entry>,
    side: Option<Color>,
    cache_key: String,
    work: Mutex<Work>,
}

struct Work {
    builder: ReviewBuilder,
    sketch: Vec<Score>,
}

impl Reviews {
    /// The first request gets the bare game, the second a graph, and each further one some more of the judge's verdicts.
    pub(super) fn advance(
        &self,
        nets: &Nets,
        files: &Files,
        entry: &Arc<Entry>,
        side: Option<Color>,
        control: &Control,
    ) -> Result<Reviewed, Error> {
        let is_this = |begun: &&Arc<Begun>| Arc::ptr_eq(&begun.entry, entry) && begun.side == side;
        let known = locked(&self.begun).iter().find(is_this).cloned();
        if let Some(begun) = known {
            locked(&begun.work).advance(control);
            return Ok(begun.show(files));
        }
        let record = entry.record(files)?;
        // The same moves may come again with other notes.
        let content =
            Key::hash(0, format!("{:?}{:?}{side:?}", record.tags.written, record.tree).bytes().map(u64::from));
        let edition = self.edition.get_or_init(|| edition(nets));
        let cache_key = format!("review-{}-{content:016x}-{edition:08x}", entry.id);
        if let Some(done) = files.cached(&cache_key).and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(done);
        }
        let builder = ReviewBuilder::new(nets, record, &ReviewOptions::default());
        let work = Mutex::new(Work { builder, sketch: Vec::new() });
        let (new, mut begun) = (Arc::new(Begun { entry: entry.clone(), side, cache_key, work }), locked(&self.begun));
        if begun.len() == REMEMBERED {
            begun.remove(0);
        }
        begun.push(new.clone());
        Ok(new.show(files))
    }
}

impl Begun {
    fn show(&self, files: &Files) -> Reviewed {
        let work = locked(&self.work);
        let review = &work.builder.review;
        let view = raw(&ReviewView::new(review, &work.sketch, self.side));
        let reviewed = Reviewed { review: view, pgn: review.is_done().then(|| review.pgn()) };
        if review.is_done() {
            // Without the room to keep it, it is only worked out again.
            let _ = files.cache(&self.cache_key, json::line(&reviewed).as_bytes());
        }
        reviewed
    }
}

impl Work {
    fn advance(&mut self, control: &Control) {
        if self.sketch.is_empty() {
            self.sketch = self.builder.sketch();
            return;
        }
        let started = Instant::now();
        if !self.builder.review.is_done() {
            self.builder.advance(|_| started.elapsed() < STEP && !control.is_stopped());
        }
    }
}
