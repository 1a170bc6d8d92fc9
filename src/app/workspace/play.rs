//! The game in progress. Every change is written before it is answered.

use std::{collections::BTreeMap, sync::Mutex, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    doubles,
    saved_game::{PlayFile, SavedGame, Terms},
    storage::{Document, Files, locked},
};
use crate::{
    app::{Action, Collection, Error, Event, EventKind, Player, PracticeGame},
    forecast::Nets,
    games::game_id,
    render::{
        english::practice as words,
        scoresheet,
        web::{BothSides, Frame, GameView, MoveView, PositionView},
    },
};

/// An [`Action`] as a page sends it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Act {
    Move(String),
    Touch(String),
    EngineMove,
    Hint,
    Undo,
    Draw,
    Resign,
    Wait,
}

#[derive(Default)]
pub(super) struct CurrentGame(Mutex<Loaded>);

#[derive(Default)]
struct Loaded {
    saved: PlayFile,
    /// `None` if there is no game, or its double cannot be read.
    practice: Option<PracticeGame>,
    /// `play.json` as it was last read or written. If it differs, another run has moved.
    bytes: Option<Vec<u8>>,
    /// Why the files are behind the game, if they are.
    unsaved: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayView {
    revision: u64,
    terms: Terms,
    opponent: String,
    introduction: String,
    rating: Option<u16>,
    game: GameView,
    frames: Vec<Frame>,
    position: PositionView,
    mover: Option<Player>,
    /// In milliseconds.
    clocks: BothSides<Option<u64>>,
    thought: u64,
    /// How much longer the engine takes over its move, as its person would.
    wait: u64,
    /// The square of the piece that the hand must move, and its name.
    named: Option<(String, String)>,
    /// While the engine thinks, where each of the user's pieces might go next.
    premoves: BTreeMap<String, Vec<String>>,
    can_undo: bool,
    is_draw_offered: bool,
    result: &'static str,
    conclusion: Option<String>,
    /// In the library, once the game has begun.
    id: Option<String>,
    pgn: String,
    unsaved: Option<String>,
    events: Vec<EventView>,
}

#[derive(Serialize)]
struct EventView {
    kind: EventKind,
    text: String,
    piece: Option<String>,
    r#move: Option<MoveView>,
}

impl CurrentGame {
    pub(super) fn show(&self, nets: &Nets, files: &Files) -> Result<Option<PlayView>, Error> {
        let mut state = locked(&self.0);
        state.catch_up(nets, files)?;
        Ok(state.view(Vec::new()))
    }

    /// A game that was not finished stays in the library as it stands.
    pub(super) fn begin(&self, nets: &Nets, files: &Files, terms: Terms) -> Result<Option<PlayView>, Error> {
        let (mut state, _lock) = (locked(&self.0), files.lock(PlayFile::NAME)?);
        state.catch_up(nets, files)?;
        if state.unsaved.is_some() {
            state.write(files)?;
        }
        let revision = state.saved.revision.wrapping_add(1);
        let game = SavedGame::new(terms, revision);
        state.practice = Some(game.resume(&opponent(nets, files, &game.terms)?)?);
        state.saved = PlayFile { revision, game: Some(game) };
        state.save(files);
        Ok(state.view(Vec::new()))
    }

    /// A page that has not seen the latest `revision` is only shown it.
    pub(super) fn act(
        &self,
        nets: &Nets,
        files: &Files,
        revision: u64,
        act: &Act,
        thought: Duration,
    ) -> Result<Option<PlayView>, Error> {
        let (mut state, _lock) = (locked(&self.0), files.lock(PlayFile::NAME)?);
        state.catch_up(nets, files)?;
        let Loaded { saved, practice: Some(practice), .. } = &mut *state else { return Ok(None) };
        if revision != saved.revision {
            return Ok(state.view(Vec::new()));
        }
        // Each tab counts the same time, so only what is beyond the furthest count is charged.
        let events = practice.act(act.action()?, thought.saturating_sub(practice.taken))?;
        let is_change = |event: &Event| matches!(event.kind, EventKind::Moved | EventKind::TakenBack | EventKind::Over);
        saved.revision = revision.wrapping_add(events.iter().any(is_change).into());
        saved.game.iter_mut().for_each(|game| game.update(practice));
        state.save(files);
        Ok(state.view(events))
    }
}

impl Act {
    fn action(&self) -> Result<Action<'_>, Error> {
        Ok(match self {
            Self::Move(text) => Action::Move(text),
            Self::Touch(square) => {
                Action::Touch(square.parse().map_err(|_| Error::Refused("name the piece by its square, such as g1"))?)
            }
            Self::EngineMove => Action::EngineMove,
            Self::Hint => Action::Hint,
            Self::Undo => Action::Undo,
            Self::Draw => Action::Draw,
            Self::Resign => Action::Resign,
            Self::Wait => Action::Wait,
        })
    }
}

impl Loaded {
    fn catch_up(&mut self, nets: &Nets, files: &Files) -> Result<(), Error> {
        let bytes = files.read(PlayFile::NAME)?;
        if bytes != self.bytes {
            let saved: PlayFile = files.load()?;
            // The list of doubles says what is wrong with one, and the game stays in the library.
            let resume = |game: &SavedGame| Some(game.resume(&opponent(nets, files, &game.terms).ok()?));
            let practice = saved.game.as_ref().and_then(resume).transpose();
            let practice = practice.map_err(|cause| files.damaged::<PlayFile>(cause))?;
            *self = Self { saved, practice, bytes, unsaved: None };
        }
        Ok(())
    }

    /// On a full disk the game goes on in memory, and the next change tries again.
    fn save(&mut self, files: &Files) {
        self.unsaved = self.write(files).err().map(|error| error.to_string());
    }

    fn write(&mut self, files: &Files) -> Result<(), Error> {
        if let Some((game, practice)) = self.saved.game.as_ref().zip(self.practice.as_ref()) {
            if practice.sheet.has_begun() {
                files.write(&game.file(), pgn(practice, &game.terms).as_bytes())?;
            } else {
                files.remove(&game.file())?;
            }
        }
        files.save(&self.saved)?;
        self.bytes = files.read(PlayFile::NAME)?;
        Ok(())
    }

    fn view(&mut self, events: Vec<Event>) -> Option<PlayView> {
        let wait = self.practice.as_mut()?.engine_wait().as_millis() as u64;
        let (terms, practice) = (&self.saved.game.as_ref()?.terms, self.practice.as_ref()?);
        let (sheet, game, mover, pgn) = (&practice.sheet, practice.game(), practice.mover(), pgn(practice, terms));
        let record = Collection::from_bytes("", pgn.as_bytes()).games().ok().and_then(|mut games| games.pop());
        let event = |Event { kind, text, piece, mv }| EventView {
            kind,
            text,
            piece: piece.as_ref().map(ToString::to_string),
            r#move: mv.map(|mv| MoveView::new(game, mv)),
        };
        let allowed = if mover == Some(Player::Human) { practice.allowed_moves() } else { Vec::new() };
        let premoves = game.position().premoves().filter(|_| mover == Some(Player::Engine));
        Some(PlayView {
            revision: self.saved.revision,
            terms: terms.clone(),
            opponent: words::name(&sheet.opponent).into(),
            introduction: words::introduction(&sheet.opponent),
            rating: sheet.opponent.rating.map(|rating| rating.points),
            game: GameView::of(game),
            frames: Frame::all(game),
            position: PositionView::with_moves(game, &allowed),
            mover,
            clocks: BothSides::new(|side| practice.time_left(side).map(|time| time.as_millis() as u64)),
            thought: practice.taken.as_millis() as u64,
            wait,
            named: practice.named_piece().map(|piece| (piece.square.to_string(), piece.to_string())),
            premoves: premoves
                .map(|(from, targets)| (from.to_string(), targets.into_iter().map(|to| to.to_string()).collect()))
                .collect(),
            can_undo: mover == Some(Player::Human) && sheet.can_undo(),
            is_draw_offered: practice.offer.is_some(),
            result: practice.result(),
            conclusion: sheet.conclusion().map(words::conclusion),
            id: record.filter(|_| sheet.has_begun()).map(|record| game_id(&record.game, &record.tags)),
            pgn,
            unsaved: self.unsaved.clone(),
            events: events.into_iter().map(event).collect(),
        })
    }
}

fn opponent(nets: &Nets, files: &Files, terms: &Terms) -> Result<Nets, Error> {
    terms.double.as_ref().map_or(Ok(nets.clone()), |id| Ok(nets.clone().with(&doubles::open(files, id)?)?))
}

fn pgn(practice: &PracticeGame, terms: &Terms) -> String {
    scoresheet(&practice.sheet, &terms.date, Some(&terms.time))
}
