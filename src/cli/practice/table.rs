//! The course of the game: whose turn it is, and what each command does.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use shakmaty::Color;

use super::{
    Rival, Scorebook, Second,
    keyboard::{Keyboard, Typed},
};
use crate::{
    cli::{
        output::print,
        position::{LACKS_PROMOTION, lacks_promotion},
    },
    player::{Player, Practice},
    render::{
        BoardView, diagram,
        english::{self, practice as words},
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

pub(crate) struct Table {
    practice: Practice,
    rival: Rival,
    second: Second,
    keyboard: Keyboard,
    /// When the mover's clock was started. It is put forward by any time that the second or the rival takes meanwhile.
    turn_started: Instant,
    /// Whose draw offer stands. The other side declines it by moving.
    offer: Option<Color>,
}

impl Table {
    pub(crate) fn new(practice: Practice, rival: Rival, second: Second) -> Self {
        Self { practice, rival, second, keyboard: Keyboard::default(), turn_started: Instant::now(), offer: None }
    }

    pub(crate) fn play(&mut self, scorebook: &Scorebook) -> Result<()> {
        match [self.practice.mover(), self.practice.waiter()] {
            [Player::Engine, Player::Engine] => {}
            [Player::Human, Player::Human] => print(format_args!("{HELP}\n"))?,
            _ => print(format_args!("{HELP}\n\n{}\n", words::introduction(&self.practice.opponent)))?,
        }
        let mut current = None;
        loop {
            scorebook.update(&self.practice);
            let conclusion = self.practice.conclusion();
            if current.replace(self.practice.game().fen()) != current {
                if self.practice.mover() == Player::Human || conclusion.is_some() {
                    self.show_board()?;
                }
                self.second.new_position();
                self.offer.take_if(|&mut side| side == self.practice.game().turn());
                self.turn_started = Instant::now();
            }
            if let Some(conclusion) = conclusion {
                return Ok(print(format_args!("The game is over: {}.", words::conclusion(conclusion)))?);
            }
            if self.practice.mover() == Player::Engine {
                self.engine_turn(scorebook)?;
            } else if self.human_turn()?.is_break() {
                return Ok(());
            }
        }
    }

    fn show_board(&self) -> io::Result<()> {
        let game = self.practice.game();
        let board = BoardView::of(game).seen_by(self.practice.viewpoint()).with_last_move(game.moves().last().copied());
        writeln!(anstream::stdout(), "{}", diagram::draw(&board))?;
        let time = |side| Some(words::time(self.practice.clock(side)?.remaining));
        let times = time(Color::White).zip(time(Color::Black));
        times.map_or(Ok(()), |(white, black)| print(format_args!("White {white}, Black {black}")))
    }

    /// Between two engines, a game is played to its end.
    fn engine_turn(&mut self, scorebook: &Scorebook) -> Result<()> {
        let game = self.practice.game();
        let side = game.turn();
        let mv = self.rival.think(game, self.practice.clock(side)).context("the engine has no move")?.moves[0];
        let faces_human = self.practice.waiter() == Player::Human;
        if faces_human && self.rival.may_resign && self.rival.etiquette.resigns() {
            self.practice.resign();
            return Ok(());
        }
        let name = words::name(&self.rival.identity);
        let mut announcement = format!("{name} plays {} ({})", game.numbered(&[mv]), game.numeric(mv));
        if !self.practice.play(mv, self.turn_started.elapsed()) {
            return Ok(());
        }
        if faces_human && self.practice.conclusion().is_none() && self.rival.etiquette.offers_draw(self.practice.game())
        {
            self.offer = Some(side);
            announcement += " and offers a draw: type `draw` to accept, or play on.";
        }
        scorebook.update(&self.practice);
        Ok(print(announcement)?)
    }

    fn time_left(&self) -> Option<Duration> {
        let clock = self.practice.clock(self.practice.game().turn())?;
        Some(clock.remaining.saturating_sub(self.turn_started.elapsed()))
    }

    fn human_turn(&mut self) -> Result<ControlFlow<()>> {
        let game = self.practice.game();
        let left = self.time_left();
        let time = left.map(|left| format!(", {}", words::time(left))).unwrap_or_default();
        let prompt = format!("{}, move {}{time}> ", english::side(game.turn()), game.fullmoves());
        let text = match self.keyboard.ask(&prompt, left).context("cannot read from the terminal")? {
            Typed::Line(text) => text,
            Typed::TooLate => {
                self.practice.lose_on_time();
                return Ok(ControlFlow::Continue(()));
            }
            Typed::End => return Ok(ControlFlow::Break(())),
        };
        let typed = Instant::now();
        match text.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(ControlFlow::Break(())),
            "help" | "?" => print(HELP)?,
            "hint" => print(self.second.next_hint(self.practice.game()))?,
            "undo" => self.undo()?,
            "draw" => self.offer_draw()?,
            "resign" => self.practice.resign(),
            "moves" => print(self.legal_moves())?,
            "board" => self.show_board().and_then(|()| print(self.practice.game().fen()))?,
            _ => self.human_move(&text, typed - self.turn_started)?,
        }
        self.turn_started += typed.elapsed();
        Ok(ControlFlow::Continue(()))
    }

    fn human_move(&mut self, text: &str, taken: Duration) -> io::Result<()> {
        let game = self.practice.game();
        match game.parse_move(text).map(|mv| (mv, self.second.warning(game, mv))) {
            Ok((_, Some(warning))) => print(warning),
            Ok((mv, None)) => {
                self.practice.play(mv, taken);
                Ok(())
            }
            Err(_) if lacks_promotion(game, text) => print(format_args!("Not played: {LACKS_PROMOTION}.")),
            Err(error) => print(format_args!("Not played: {error}. Type `moves` or `help`.")),
        }
    }

    fn undo(&mut self) -> io::Result<()> {
        if !self.practice.undo() {
            return print("There is no move of yours to take back.");
        }
        self.offer = None;
        print("Taken back.")
    }

    fn offer_draw(&mut self) -> io::Result<()> {
        let side = self.practice.game().turn();
        let faces_engine = self.practice.waiter() == Player::Engine;
        if self.offer == Some(!side) || faces_engine && self.rival.accepts_draw(self.practice.game()) {
            self.practice.agree_draw();
            Ok(())
        } else if faces_engine {
            print(format_args!("{} declines, and plays on.", words::name(&self.rival.identity)))
        } else {
            self.offer = Some(side);
            print(format_args!("Now make your move. {} may then type `draw` to accept.", english::side(!side)))
        }
    }

    fn legal_moves(&self) -> String {
        let game = self.practice.game();
        let mut names: Vec<String> = game.legal_moves().into_iter().map(|mv| game.san(mv)).collect();
        names.sort();
        names.join(" ")
    }
}
