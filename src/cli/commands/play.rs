//! `touchmove play`: a practice game in the terminal.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::{Context, Result};
use rustyline::{DefaultEditor, error::ReadlineError};
use shakmaty::ByColor;

use super::hint::DEFAULT_MOVETIME;
use crate::cli::{
    output::print,
    position::{LACKS_PROMOTION, PositionArgs, lacks_promotion},
    scorebook::Scorebook,
    settings::{LimitArgs, ModeArgs, ModelArgs},
};
use crate::{
    coach::{Advice, plan::Plan},
    engine::Engine,
    player::{Elo, Player, Practice, Style},
    render::{BoardView, diagram, english},
    search::Limits,
};

const HELP: &str = "Type a move (Nf3, g1f3 or 7163), or one of these:
  hint    the piece to move; again for the reason; again for the move
  undo    take back your last move
  moves   list the legal moves
  board   show the board and its FEN
  resign  give up, and save the game
  quit    save the game and leave (so do Ctrl-C and Ctrl-D)";

/// Play a practice game in the terminal, with hints on request
///
/// The engine takes half a second a move unless a limit is given.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove play --elo 1500\n  touchmove play --black human e4 c5\n  \
    touchmove play --white engine --black engine")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Who plays White [default: human, or engine if only Black is said to be human]
    #[arg(long, value_enum, value_name = "WHO", ignore_case = true)]
    white: Option<Player>,
    /// Who plays Black [default: the other kind]
    #[arg(long, value_enum, value_name = "WHO", ignore_case = true)]
    black: Option<Player>,
    /// The engine's rating, from 1200 to 2800 [default: full strength]
    #[arg(long, value_parser = clap::value_parser!(u16).range(i64::from(Elo::MIN)..=i64::from(Elo::MAX)))]
    elo: Option<u16>,
    /// The engine's style, as for `hint --plan`
    #[arg(long)]
    plan: Option<Plan>,
    /// For how many opening moves the engine draws its choice from the hint
    #[arg(long, value_name = "MOVES", default_value_t = 6)]
    variety: u32,
    /// Makes the engine's draws repeatable; 0 does not
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The PGN file to add the game to
    #[arg(long, value_name = "FILE", default_value = "touchmove-games.pgn")]
    out: PathBuf,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    model: ModelArgs,
}

struct Table {
    practice: Practice,
    opponent: Engine,
    style: Style,
    /// An engine of its own, so that what a hint finds does not strengthen the opponent.
    coach: Engine,
    limits: Limits,
    /// The advice on the current position, and how many of its steps have been shown.
    advice: Option<(Advice, usize)>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let other = |player| if player == Player::Human { Player::Engine } else { Player::Human };
    let white = args.white.or(args.black.map(other)).unwrap_or(Player::Human);
    let players = ByColor { white, black: args.black.unwrap_or(other(white)) };
    let elo = args.elo.map(Elo::new);
    let model = args.model.load()?;
    let mut table = Table {
        practice: Practice::new(args.position.game()?, players, elo),
        opponent: args.mode.engine(model.clone()),
        style: Style::default(),
        coach: args.mode.engine(model),
        limits: args.limit.or(Limits::movetime(DEFAULT_MOVETIME)),
        advice: None,
    };
    table.style.plan.clone_from(&args.plan);
    table.style.elo = elo;
    table.style.variety = args.variety;
    table.style.seed(args.seed);
    let scorebook = Scorebook::open(&args.out)?;
    if players.iter().any(|&player| player == Player::Human) {
        print(format_args!("{HELP}\n"))?;
    }
    let played = table.play(&scorebook);
    scorebook.save().and(played)
}

impl Table {
    fn play(&mut self, scorebook: &Scorebook) -> Result<()> {
        let mut editor = DefaultEditor::new().context("cannot read from the terminal")?;
        let mut shown = None;
        loop {
            scorebook.update(&self.practice);
            let is_of_interest = self.practice.mover() == Player::Human || self.practice.conclusion().is_some();
            if is_of_interest && shown.replace(self.practice.game.fen()) != shown {
                self.advice = None;
                self.show_board()?;
            }
            if let Some(conclusion) = self.practice.conclusion() {
                return Ok(print(format_args!("The game is over: {}.", english::conclusion(conclusion)))?);
            }
            if self.practice.mover() == Player::Engine {
                self.engine_move()?;
            } else if self.human_turn(&mut editor)?.is_break() {
                return Ok(());
            }
        }
    }

    fn show_board(&self) -> io::Result<()> {
        let game = &self.practice.game;
        let board = BoardView::of(game).seen_by(self.practice.viewpoint()).with_last_move(game.moves().last().copied());
        writeln!(anstream::stdout(), "{}", diagram::draw(&board))
    }

    fn engine_move(&mut self) -> Result<()> {
        let game = &mut self.practice.game;
        let mut limits = self.limits.clone();
        self.style.steer(&mut self.opponent, game, &mut limits);
        let best = self.opponent.search(game, &limits).best_move().context("the engine has no move")?;
        print(format_args!("Touchmove plays {} ({})", game.numbered(&[best]), game.numeric(best)))?;
        game.push(best);
        Ok(())
    }

    fn human_turn(&mut self, editor: &mut DefaultEditor) -> Result<ControlFlow<()>> {
        let game = &self.practice.game;
        let line = match editor.readline(&format!("{}, move {}> ", english::side(game.turn()), game.fullmoves())) {
            Ok(line) => line,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => "\u{fffd}".into(),
            Err(ReadlineError::Eof | ReadlineError::Interrupted | ReadlineError::Signal(_)) => "quit".into(),
            Err(error) => return Err(error).context("cannot read from the terminal"),
        };
        let _ = editor.add_history_entry(&line);
        let text = line.trim_start_matches('\u{feff}').trim();
        match text.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(ControlFlow::Break(())),
            "help" | "?" => print(HELP)?,
            "hint" => print(self.next_hint())?,
            "undo" if self.practice.undo() => print("Taken back.")?,
            "undo" => print("There is no move of yours to take back.")?,
            "resign" => self.practice.resign(),
            "moves" => print(self.legal_moves())?,
            "board" => self.show_board().and_then(|()| print(self.practice.game.fen()))?,
            _ => self.human_move(text)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn human_move(&mut self, text: &str) -> io::Result<()> {
        match self.practice.game.play(text) {
            Ok(_) => Ok(()),
            Err(_) if lacks_promotion(&self.practice.game, text) => {
                print(format_args!("Not played: {LACKS_PROMOTION}."))
            }
            Err(error) => print(format_args!("Not played: {error}. Type `moves` or `help`.")),
        }
    }

    fn legal_moves(&self) -> String {
        let game = &self.practice.game;
        let mut names: Vec<String> = game.legal_moves().into_iter().map(|mv| game.san(mv)).collect();
        names.sort();
        names.join(" ")
    }

    /// The piece, then the reason, then the move.
    fn next_hint(&mut self) -> String {
        let game = &self.practice.game;
        if self.advice.is_none() {
            self.advice = Advice::seek(&mut self.coach, game, None, &self.limits, None).map(|advice| (advice, 0));
        }
        let Some((advice, steps)) = &mut self.advice else { return String::new() };
        *steps += 1;
        match *steps {
            1 => english::advice::piece(advice),
            2 => english::advice::motive(advice),
            _ => format!("Play {} ({}).", game.san(advice.best()), game.numeric(advice.best())),
        }
    }
}
