//! Hands each request to the part that answers it.

use std::{sync::Arc, time::Duration};

use serde::Serialize;

use super::{
    analysis::{self, Engines},
    backup,
    cards::Cards,
    doubles::{self, Tuner},
    given::game_of,
    library::{self, Added, Arrival, Library, Overview, Players, own_names},
    openings::{Preparations, Prepared, Repertoires, Target},
    play::CurrentGame,
    request::Request,
    reviews::{Reviewed, Reviews},
    storage::{Files, Storage},
    study::{self, Studies, Study, Subject},
};
use crate::{
    app::{Collection, Error, Odds, predict_under},
    forecast::{ByRating, Forecaster, Nets},
    games::is_same_person,
    player::PLAYABLE_RATINGS,
    rating::{Pool, Rating},
    render::{
        json::line as json,
        web::{ByRatingView, ExportedPage, ForecastView, GameView, PositionView, TreeView},
    },
    search::Control,
};

/// Answers the pages of `touchmove app`, from any number of threads. The requests and their answers belong to those pages,
/// and change with them.
///
/// ```
/// use touchmove::{Control, Folder, Nets, app::{Arrival, Collection, Workspace}};
///
/// let place = tempfile::tempdir()?;
/// let workspace = Workspace::new(&Nets::default(), Folder::create(place.path())?);
/// workspace.add_games(Arrival::File("club.pgn"), Collection::from_bytes("club.pgn", b"1. e4 c5 0-1"))?;
/// let answer = workspace.answer(br#"{"type": "games", "result": "black"}"#, &Control::new())?;
/// assert!(answer.contains("Sicilian Defense"));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub struct Workspace {
    nets: Nets,
    files: Files,
    pub(crate) tuner: Option<Tuner>,
    engines: Engines,
    library: Library,
    reviews: Reviews,
    studies: Studies,
    preparations: Preparations,
    play: CurrentGame,
}

#[derive(Serialize)]
struct About {
    folder: String,
    pools: Vec<PoolView>,
}

/// How many of each are new.
#[derive(Serialize)]
struct Restored {
    games: usize,
    doubles: usize,
    drills: usize,
}

/// With the ratings at which the engine can play in it.
#[derive(Serialize)]
struct PoolView {
    name: Pool,
    label: String,
    least: u16,
    most: u16,
}

#[expect(clippy::missing_errors_doc, reason = "an error is a message for the user")]
impl Workspace {
    /// Everything that the user does is kept in the `storage`.
    pub fn new(nets: &Nets, storage: impl Storage + 'static) -> Self {
        let (engines, library, reviews, studies, preparations, play) = Default::default();
        Self {
            nets: nets.impersonal(),
            files: Files(Box::new(storage)),
            tuner: None,
            engines,
            library,
            reviews,
            studies,
            preparations,
            play,
        }
    }

    /// JSON in, and JSON out. The `control` stops a search whose answer is no longer wanted.
    pub fn answer(&self, request: &[u8], control: &Control) -> Result<String, Error> {
        let Self { nets, files, .. } = self;
        Ok(match serde_json::from_slice(request).map_err(|cause| Error::Request(cause.to_string()))? {
            Request::About => {
                json(&About { folder: files.0.to_string(), pools: Pool::all().map(PoolView::new).collect() })
            }

            Request::Position { game } => json(&PositionView::of(&game_of(&game)?)),
            Request::Forecast(person) => {
                let (game, rating, conditions) = person.read()?;
                json(&ForecastView::new(
                    &game,
                    &predict_under(&mut Forecaster::with(nets), &game, Some(rating), conditions),
                ))
            }
            Request::Challenge(person) => {
                let (game, rating, conditions) = person.read()?;
                json(&analysis::challenge(nets, &game, rating, conditions, control)?)
            }
            Request::ByRating { game, pool } => {
                json(&ByRatingView::new(&ByRating::new(&mut Forecaster::with(nets), &game_of(&game)?, pool)))
            }
            Request::Lines { game, millis } => {
                json(&self.engines.lines(nets, &game_of(&game)?, Duration::from_millis(millis), control))
            }
            Request::Judge { game, moves } => json(&analysis::judge(nets, &game_of(&game)?, &moves, control)?),
            Request::Lesson { game, played } => json(&analysis::lesson(nets, &game_of(&game)?, &played)?),
            Request::Tree { id, text, path } => json(&self.tree(id.as_deref(), &text, path.as_deref())?),
            Request::Openings { words } => json(&analysis::openings(&words)),
            Request::Odds { odds, giver } => {
                json(&GameView::of(&odds.parse::<Odds>().map_err(Error::Refused)?.start(giver.into())))
            }

            Request::Library => json(&Overview::new(&*self.library.index(files)?, files.load()?)),
            Request::Games(query) => {
                let index = self.library.index(files)?;
                json(&query.run(&index, &own_names(&index, &files.load()?)))
            }
            Request::Claim { name, is_mine } => json(&self.claim(name, is_mine)?),
            Request::Account { account } => json(&files.update(|players: &mut Players| players.keep(account))?),
            Request::RemoveSource { source } => {
                files.update(|players: &mut Players| players.accounts.retain(|account| account.source() != source))?;
                json(&self.library.remove(files, &source)?)
            }

            Request::Review { id } => json(&self.review(&id, control)?),
            Request::ReviewPage { id } => {
                let done = Some(self.review(&id, control)?).filter(|reviewed| reviewed.pgn.is_some());
                json(
                    &ExportedPage::of_review(done.ok_or(Error::Refused("the review is not done yet"))?.review)
                        .to_string(),
                )
            }

            Request::Study { subject } => json(&self.study(&subject)?.progress(files)?),
            Request::StudyGame { subject, id } => json(&self.study(&subject).map(|study| study.analyse(files, &id))?),
            Request::StudyPage { subject } => json(&self.study(&subject)?.page(files)?),
            Request::Card { id, was, card } => {
                json(&files.update(|cards: &mut Cards| cards.replace(id, was.as_ref(), card))?)
            }

            Request::Prepare { target } => json(&self.prepare(&target)?),
            Request::PreparationPage { target } => json(&self.prepare(&target)?.page()?),
            Request::Repertoires => json(&files.load::<Repertoires>()?.list()),
            Request::Repertoire { id } => json(&Repertoires::open(nets, files, &*self.library.index(files)?, &id)?),
            Request::AddRepertoire(new) => {
                let index = self.library.index(files)?;
                json(&Repertoires::add(nets, files, &index, &own_names(&index, &files.load()?), new)?)
            }
            Request::RemoveRepertoire { id } => json(&Repertoires::remove(files, &id)?),

            Request::Doubles => json(&doubles::list(files)?),
            Request::MakeDouble { names } => {
                let index = self.library.index(files)?;
                let entries = study::latest_games_of(&index, &names);
                json(&doubles::make(files, study::player_games(files, &entries, &names)?, self.tuner)?)
            }
            Request::RemoveDouble { id } => json(&doubles::remove(files, &id)?),

            Request::CurrentGame => json(&self.play.show(nets, files)?),
            Request::NewGame { terms } => json(&self.play.begin(nets, files, terms)?),
            Request::Act { revision, act, thought } => {
                json(&self.play.act(nets, files, revision, &act, Duration::from_millis(thought))?)
            }
        })
    }

    /// Keeps a copy of the `games`.
    pub fn add_games(&self, arrival: Arrival, games: Collection) -> Result<Added, Error> {
        self.settle_names()?;
        library::add(&self.files, &*self.library.index(&self.files)?, arrival, games)
    }

    /// Keeps a copy of a profile, from a file with this `name`. It answers in JSON.
    pub fn add_double(&self, name: &str, bytes: &[u8]) -> Result<String, Error> {
        Ok(json(&doubles::add(&self.files, name, bytes)?))
    }

    /// All the games, doubles and progress, as a zip file.
    pub fn backup(&self) -> Result<Vec<u8>, Error> {
        // A full disk is just when a backup is wanted.
        let _ = self.settle_names();
        backup::pack(&self.files)
    }

    /// Adds all that is in a [backup](Self::backup), and says in JSON how much is new.
    pub fn restore(&self, bytes: &[u8]) -> Result<String, Error> {
        let counts = || {
            let (index, Cards { cards }) = (self.library.index(&self.files)?, self.files.load()?);
            Ok::<_, Error>([index.games.len(), doubles::ids(&self.files)?.len(), cards.len()])
        };
        let before = self.settle_names().and_then(|()| counts())?;
        let after = backup::restore(&self.files, bytes).and_then(|()| counts())?;
        let [games, doubles, drills] = std::array::from_fn(|kind| after[kind].saturating_sub(before[kind]));
        Ok(json(&Restored { games, doubles, drills }))
    }

    /// Among other people's games, the user's name could no longer be guessed.
    fn settle_names(&self) -> Result<(), Error> {
        let players: Players = self.files.load()?;
        let names = own_names(&*self.library.index(&self.files)?, &players);
        if players.names.is_some() || names.is_empty() {
            return Ok(());
        }
        self.files.update(|players: &mut Players| players.names = players.names.take().or(Some(names)))
    }

    fn tree(&self, id: Option<&str>, text: &str, path: Option<&[String]>) -> Result<TreeView, Error> {
        let Some(id) = id else { return analysis::read(text, path) };
        let record = self.library.index(&self.files)?.find(id)?.record(&self.files)?;
        Ok(analysis::tree(&record.game, &record.tree, path)?.with_tags(&record.tags))
    }

    fn claim(&self, name: String, is_mine: bool) -> Result<(), Error> {
        let index = self.library.index(&self.files)?;
        self.files.update(|players: &mut Players| {
            let mut names = own_names(&index, players);
            names.retain(|known| !is_same_person(known, &name));
            names.extend(is_mine.then_some(name));
            players.names = Some(names);
        })
    }

    fn review(&self, id: &str, control: &Control) -> Result<Reviewed, Error> {
        let index = self.library.index(&self.files)?;
        let entry = index.find(id)?;
        let side = entry.own_side(&own_names(&index, &self.files.load()?));
        self.reviews.advance(&self.nets, &self.files, entry, side, control)
    }

    fn prepare(&self, target: &Target) -> Result<Prepared, Error> {
        let index = self.library.index(&self.files)?;
        self.preparations.advance(&self.nets, &self.files, &index, &own_names(&index, &self.files.load()?), target)
    }

    fn study(&self, subject: &Subject) -> Result<Arc<Study>, Error> {
        self.studies.of(&self.nets, &self.files, &*self.library.index(&self.files)?, subject)
    }
}

impl PoolView {
    fn new(pool: Pool) -> Self {
        let [least, most] =
            [PLAYABLE_RATINGS.start(), PLAYABLE_RATINGS.end()].map(|&points| Rating::from(points).in_pool(pool).points);
        Self { name: pool, label: pool.to_string(), least, most }
    }
}
