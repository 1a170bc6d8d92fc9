//! Reviews that fill in as they are asked for, and are kept once they are done.

use std::{
    sync::{Arc, Mutex, OnceLock},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use shakmaty::Color;
use web_time::Instant;

use super::{
    library::Entry,
    storage::{Files, locked},
};
use crate::{
    app::{Error, RatingSource, report::edition},
    chess::Key,
    eval::Score,
    forecast::Nets,
    render::{json, web::ReviewView},
    review::{REVIEW_NODES, ReviewBuilder},
    search::{Control, Limits},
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
    /// Each with its key in the cache, the latest last.
    begun: Mutex<Vec<(String, Arc<Mutex<Work>>)>>,
    edition: OnceLock<u32>,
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
        entry: &Entry,
        side: Option<Color>,
        control: &Control,
    ) -> Result<Reviewed, Error> {
        let record = entry.record(files)?;
        // The same moves may come again with other notes.
        let content =
            Key::hash(0, format!("{:?}{:?}{side:?}", record.tags.written, record.tree).bytes().map(u64::from));
        let key = format!("review-{}-{content:016x}-{:08x}", entry.id, self.edition.get_or_init(|| edition(nets)));
        if let Some(done) = files.cached(&key).and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(done);
        }
        let (shared, is_new) = self
            .work_for(&key, || ReviewBuilder::new(nets, record, &Limits::nodes(REVIEW_NODES), RatingSource::default()));
        let mut work = locked(&shared);
        if !is_new {
            work.advance(control);
        }
        let review = &work.builder.review;
        let view = to_raw_value(&ReviewView::new(review, &work.sketch, side)).expect("every key is a string");
        let reviewed = Reviewed { review: view, pgn: review.is_done().then(|| review.pgn()) };
        if review.is_done() {
            // Without the room to keep it, it is only worked out again.
            let _ = files.cache(&key, json::line(&reviewed).as_bytes());
        }
        Ok(reviewed)
    }

    fn work_for(&self, key: &str, start: impl FnOnce() -> ReviewBuilder) -> (Arc<Mutex<Work>>, bool) {
        let mut begun = locked(&self.begun);
        if let Some((_, work)) = begun.iter().find(|(known, _)| known == key) {
            return (work.clone(), false);
        }
        let work = Arc::new(Mutex::new(Work { builder: start(), sketch: Vec::new() }));
        begun.push((key.into(), work.clone()));
        if begun.len() > REMEMBERED {
            begun.remove(0);
        }
        (work, true)
    }
}

impl Work {
    fn advance(&mut self, control: &Control) {
        if self.sketch.is_empty() {
            self.sketch = self.builder.sketch();
            return;
        }
        let started = Instant::now();
        while !self.builder.review.is_done() && started.elapsed() < STEP && !control.is_stopped() {
            self.builder.step();
        }
    }
}
