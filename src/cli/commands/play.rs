//! `touchmove play`: a practice game in the terminal.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::{Context, Result};
use shakmaty::ByColor;

use super::hint::DEFAULT_MOVETIME;
use crate::{
    cli::{
        output::print,
        overwrite::{Kind, Overwrite},
        position::{LACKS_PROMOTION, PositionArgs, lacks_promotion},
        scorebook::Scorebook,
        settings::{LimitArgs, ModeArgs, ModelArgs},
    },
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
    overwrite: Overwrite,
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
    args.overwrite.check(&args.out, Kind::Games, std::slice::from_ref(&args.model.model))?;
    let scorebook = Scorebook::open(&args.out);
    if players.iter().any(|&player| player == Player::Human) {
        print(format_args!("{HELP}\n"))?;
    }
    let played = table.play(&scorebook);
    scorebook.close().and(played)
}

impl Table {
    fn play(&mut self, scorebook: &Scorebook) -> Result<()> {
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
                self.engine_move(scorebook)?;
            } else if self.human_turn()?.is_break() {
                return Ok(());
            }
        }
    }

    fn show_board(&self) -> io::Result<()> {
        let game = &self.practice.game;
        let board = BoardView::of(game).seen_by(self.practice.viewpoint()).with_last_move(game.moves().last().copied());
        writeln!(anstream::stdout(), "{}", diagram::draw(&board))
    }

    fn engine_move(&mut self, scorebook: &Scorebook) -> Result<()> {
        let game = &mut self.practice.game;
        let mut limits = self.limits.clone();
        self.style.steer(&mut self.opponent, game, &mut limits);
        let best = self.opponent.search(game, &limits).best_move().context("the engine has no move")?;
        let announcement = format!("Touchmove plays {} ({})", game.numbered(&[best]), game.numeric(best));
        game.push(best);
        scorebook.update(&self.practice);
        Ok(print(announcement)?)
    }

    fn human_turn(&mut self) -> Result<ControlFlow<()>> {
        let game = &self.practice.game;
        let prompt = format!("{}, move {}> ", english::side(game.turn()), game.fullmoves());
        let Some(line) = read_line(&prompt).context("cannot read from the terminal")? else {
            return Ok(ControlFlow::Break(()));
        };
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

/// `None` at the end of the input. The terminal does the editing, so it is never left in a mode of ours.
fn read_line(prompt: &str) -> io::Result<Option<String>> {
    const MAX_BYTES: u64 = 1 << 16;
    if io::stdin().is_terminal() {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
    }
    let mut line = Vec::new();
    let bytes = io::stdin().lock().take(MAX_BYTES).read_until(b'\n', &mut line)?;
    Ok((bytes > 0).then(|| String::from_utf8_lossy(&line).into()))
}
