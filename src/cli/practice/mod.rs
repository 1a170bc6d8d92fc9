//! A practice game in the terminal.

mod keyboard;
mod saved_game;

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use keyboard::{Keyboard, Typed};
use saved_game::SavedGame;
use shakmaty::Color;

use super::output::print;
use crate::{
    app::{Action, Error, Event, EventKind, Player, PracticeGame},
    render::{
        BoardView, diagram,
        english::{self, LACKS_PROMOTION, practice as words},
    },
};

const HELP: &str = "Type a move (Nf3, g1f3 or 7163), or one of these:
  hint    the piece to move; again for the reason; again for the move
  undo    take back your last move
  moves   list the legal moves
  board   show the board and its FEN
  draw    offer a draw, or accept one
  resign  give up, and save the game
  quit    save the game and leave (so do Ctrl-C and Ctrl-D)";

/// The game is kept in the file at `path`.
pub(super) fn play(mut practice: PracticeGame, path: &Path) -> Result<()> {
    let saved = SavedGame::open(path);
    let played = take_turns(&mut practice, &saved);
    saved.close().and(played)
}

fn take_turns(practice: &mut PracticeGame, saved: &SavedGame) -> Result<()> {
    match [practice.sheet.mover(), practice.sheet.other_player()] {
        [Player::Engine, Player::Engine] => {}
        [Player::Human, Player::Human] => print(format_args!("{HELP}\n"))?,
        _ => print(format_args!("{HELP}\n\n{}\n", words::introduction(&practice.sheet.opponent)))?,
    }
    let (mut keyboard, mut shown) = (Keyboard::default(), None);
    while let Some(mover) = practice.mover() {
        if mover == Player::Human && shown.replace(practice.game().fen()) != shown {
            show_board(practice)?;
        }
        let events = match mover {
            Player::Engine => {
                // With nobody to watch, the time only comes off its clock.
                if io::stdout().is_terminal() {
                    thread::sleep(practice.engine_wait());
                }
                practice.act(Action::EngineMove, Duration::ZERO)?
            }
            Player::Human => match human_turn(practice, &mut keyboard)? {
                Some(events) => events,
                None => return Ok(()),
            },
        };
        saved.update(practice);
        for Event { kind, text, .. } in events {
            match kind {
                EventKind::Moved if mover == Player::Human => {}
                EventKind::Over => {}
                EventKind::Warning => print(format_args!("{text} Type it again to play it all the same."))?,
                EventKind::DrawOffered => print(format_args!("{text} To accept, type `draw` in place of a move."))?,
                _ => print(text)?,
            }
        }
    }
    show_board(practice)?;
    Ok(practice.sheet.conclusion().map(words::conclusion).map_or(Ok(()), print)?)
}

/// `None` if the person has left.
fn human_turn(practice: &mut PracticeGame, keyboard: &mut Keyboard) -> Result<Option<Vec<Event>>> {
    let (game, asked) = (practice.game(), Instant::now());
    let left = practice.time_left(game.turn());
    let time = left.map(|left| format!(", {}", words::time(left))).unwrap_or_default();
    let prompt = format!("{}, move {}{time}> ", english::side(game.turn()), game.fullmoves());
    let text = match keyboard.ask(&prompt, left).context("cannot read from the terminal")? {
        Typed::Line(text) => text,
        Typed::TooLate => String::new(),
        Typed::End => return Ok(None),
    };
    let action = match text.to_lowercase().as_str() {
        "quit" | "exit" => return Ok(None),
        "" => Action::Wait,
        "hint" => Action::Hint,
        "undo" => Action::Undo,
        "draw" => Action::Draw,
        "resign" => Action::Resign,
        "help" | "?" => print(HELP).map(|()| Action::Wait)?,
        "board" => show_board(practice).and_then(|()| print(game.fen())).map(|()| Action::Wait)?,
        "moves" => {
            let mut names: Vec<String> = game.legal_moves().into_iter().map(|mv| game.san(mv)).collect();
            names.sort();
            print(names.join(" ")).map(|()| Action::Wait)?
        }
        _ => Action::Move(&text),
    };
    match practice.act(action, asked.elapsed()) {
        Ok(events) => return Ok(Some(events)),
        Err(_) if practice.game().lacks_promotion(&text) => print(format_args!("Not played: {LACKS_PROMOTION}.")),
        Err(Error::Move(error)) => print(format_args!("Not played: {error}. Type `moves` or `help`.")),
        Err(error) => print(format_args!("Not done: {error}.")),
    }?;
    Ok(Some(Vec::new()))
}

fn show_board(practice: &PracticeGame) -> io::Result<()> {
    let game = practice.game();
    let board = BoardView::of(game).seen_by(practice.sheet.viewpoint()).with_last_move(game.moves().last().copied());
    writeln!(anstream::stdout(), "{}", diagram::draw(&board))?;
    let time = |side| practice.time_left(side).map(words::time);
    let times = time(Color::White).zip(time(Color::Black));
    times.map_or(Ok(()), |(white, black)| print(format_args!("White {white}, Black {black}")))
}
