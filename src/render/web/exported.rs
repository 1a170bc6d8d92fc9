//! Reviews, a report or a preparation as one file: the app's own modules and styles, with the data in place of an engine.

use std::{collections::BTreeMap, fmt};

use askama::Template;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use shakmaty::Color;

use super::{files::FILES, review::ReviewView, study::StudyView};
use crate::{
    render::english,
    review::{Review, report::Report},
};

const ENTRY: &str = "app/exported.js";
const STYLES: [&str; 6] = [
    "shared/base.css",
    "shared/stage.css",
    "board/board.css",
    "review/review.css",
    "study/study.css",
    "prepare/prepare.css",
];
/// What would end a `data:` address, or change its text.
const RESERVED: &AsciiSet = &CONTROLS.add(b'#').add(b'%').add(b'?');

/// Reviews as one web page that loads nothing. It displays as HTML.
#[derive(Default)]
pub struct ReviewPage(ExportedPage);

impl ReviewPage {
    /// They make a page of about 130 MB.
    pub const MAX_GAMES: usize = 500;

    pub(crate) fn is_empty(&self) -> bool {
        self.0.reviews.is_empty()
    }

    /// False if the page is full.
    pub fn add(&mut self, review: &Review) -> bool {
        let has_room = self.0.reviews.len() < Self::MAX_GAMES;
        let sides = review.record.sides;
        let chosen = (sides.white != sides.black).then_some(Color::from_white(sides.white));
        self.0.reviews.extend(has_room.then(|| raw(&ReviewView::new(review, &[], chosen))));
        has_room
    }
}

impl fmt::Display for ReviewPage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Default, Serialize, Template)]
#[template(path = "exported.html")]
pub(crate) struct ExportedPage {
    title: Option<String>,
    /// Each is a [`ReviewView`].
    reviews: Vec<Box<RawValue>>,
    study: Option<StudyView>,
    /// A [`PreparationView`](super::PreparationView).
    preparation: Option<Box<RawValue>>,
}

impl ExportedPage {
    pub(crate) fn of_review(view: Box<RawValue>) -> Self {
        Self { reviews: vec![view], ..Self::default() }
    }

    pub(crate) fn of_preparation(view: Box<RawValue>) -> Self {
        Self { preparation: Some(view), ..Self::default() }
    }

    /// With the games that it leads to.
    pub(crate) fn of_report(report: &Report) -> Self {
        let study = StudyView::new(report, &report.drills);
        let games = report.games.iter().rev().filter(|analysed| study.leads_to(&analysed.player_game.id()));
        let reviews = games.map(|analysed| raw(&ReviewView::of_analysed(analysed))).collect();
        Self { title: Some(english::report::title(report)), reviews, study: Some(study), preparation: None }
    }

    /// An import map of the entry and all that it imports. A module in a `data:` address has no neighbours, so each
    /// import is turned into a name in the map.
    fn import_map() -> BTreeMap<&'static str, BTreeMap<String, String>> {
        let (mut imports, mut wanted) = (BTreeMap::new(), vec![ENTRY.to_owned()]);
        while let Some(path) = wanted.pop() {
            let folder = path.split('/').next().unwrap_or_default();
            let source =
                text(&path).replace(" from \"./", &format!(" from \"{folder}/")).replace(" from \"../", " from \"");
            imports
                .insert(path, format!("data:text/javascript;charset=utf-8,{}", utf8_percent_encode(&source, RESERVED)));
            let paths = source.lines().filter_map(|line| line.strip_suffix("\";")?.split_once(" from \""));
            wanted.extend(paths.map(|(_, path)| path.to_owned()).filter(|path| !imports.contains_key(path)));
        }
        BTreeMap::from([("imports", imports)])
    }
}

pub(crate) fn raw(view: &impl Serialize) -> Box<RawValue> {
    to_raw_value(view).expect("every key is a string")
}

fn text(path: &str) -> &'static str {
    FILES.get_file(path).and_then(|file| file.contents_utf8()).expect("the exported pages are tested")
}
