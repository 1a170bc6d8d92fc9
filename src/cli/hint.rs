//! `touchmove hint`: which piece to move, and where.

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::Result;
use serde_json::json;

use super::{diagram, output::print, position::PositionArgs};
use crate::{
    chess::{Ending, Game, Move, Slot, role_name},
    engine::{Analysis, Engine, HintMode},
    hint::{Hint, HintModel},
    search::{Limits, Line},
};

const DEFAULT_MOVETIME: Duration = Duration::from_millis(500);
const LISTED_PIECES: usize = 5;
const LISTED_PLIES: usize = 8;

/// Show which piece a grandmaster would move, and the engine's move
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove hint e4 e5 Nf3\n  touchmove hint 5254 5755 7163\n  touchmove hint --pgn games.pgn --game 3 --ply 20"
)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// How far the hint binds the search
    #[arg(long, value_enum, default_value_t, value_name = "MODE", ignore_case = true)]
    mode: HintMode,
    /// By how many centipawns a move must be better to overrule a guarded hint
    #[arg(long, value_name = "CP", default_value_t = Engine::DEFAULT_MARGIN, value_parser = clap::value_parser!(u16).range(..=i64::from(Engine::MAX_MARGIN)))]
    margin: u16,
    /// How many of the likeliest pieces count as hinted
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=Slot::COUNT as i64))]
    pieces: u8,
    /// Search for this many milliseconds [default: 500]
    #[arg(long, value_name = "MS", group = "limit")]
    movetime: Option<u64>,
    /// Search to this depth instead
    #[arg(long, value_name = "N", group = "limit", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes instead
    #[arg(long, value_name = "N", group = "limit")]
    nodes: Option<u64>,
    /// A model file from `touchmove train`, or an embedded net: board or paper
    #[arg(long, value_name = "FILE", default_value = "board")]
    model: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (game, model) = (args.position.game()?, HintModel::load(&args.model)?);
    if let Some(ending) = game.ending() {
        return show_ending(&game, ending, args.json);
    }
    let mut engine = Engine::new();
    engine.set_hint_model(model);
    engine.set_hint_mode(args.mode);
    engine.set_hint_margin(args.margin);
    engine.set_hint_pieces(args.pieces.into());
    let limits = (args.depth.map(Limits::depth).or(args.nodes.map(Limits::nodes)))
        .unwrap_or_else(|| Limits::movetime(args.movetime.map_or(DEFAULT_MOVETIME, Duration::from_millis)));
    let (hint, analysis) = (engine.hint(&game), engine.search(&game, &limits));
    let Some(line) = analysis.lines.first() else { return Ok(()) };
    let followed_hint = hint.pieces().iter().take(args.pieces.into()).any(|piece| piece.square == line.moves[0].from());
    let answer = Answer { game: &game, hint: &hint, analysis: &analysis, line, followed_hint };
    if args.json { Ok(print(answer.json())?) } else { answer.show(args.mode) }
}

fn show_ending(game: &Game, ending: Ending, as_json: bool) -> Result<()> {
    if as_json {
        let ending = ending.to_string();
        return Ok(print(
            json!({"fen": game.fen(), "pieces": [], "move": null, "score": null, "pv": [], "followed_hint": false, "ending": ending}),
        )?);
    }
    Ok(writeln!(anstream::stdout(), "{}\nThe game is over: {ending}.", diagram::draw(game, None, None))?)
}

struct Answer<'a> {
    game: &'a Game,
    hint: &'a Hint,
    analysis: &'a Analysis,
    line: &'a Line,
    followed_hint: bool,
}

impl Answer<'_> {
    fn json(&self) -> serde_json::Value {
        let (game, best, score) = (self.game, self.line.moves[0], self.line.score);
        let pieces = self.hint.pieces().iter().map(|piece| {
            json!({"square": piece.square.to_string(), "role": role_name(piece.role), "slot": piece.slot.index(), "probability": piece.probability})
        });
        json!({
            "fen": game.fen(),
            "pieces": pieces.collect::<Vec<_>>(),
            "move": {"uci": game.uci(best), "san": game.san(best), "numeric": game.numeric(best).to_string()},
            "score": score.mate_in().map_or_else(|| json!({"cp": score.raw()}), |moves| json!({"mate": moves})),
            "pv": self.line.moves.iter().map(|&legal| game.uci(legal)).collect::<Vec<_>>(),
            "followed_hint": self.followed_hint,
            "depth": self.analysis.depth,
            "nodes": self.analysis.nodes,
        })
    }

    fn show(&self, mode: HintMode) -> Result<()> {
        let (game, best, first) = (self.game, self.line.moves[0], self.hint.pieces().first());
        let (mut out, mover) = (anstream::stdout().lock(), game.turn().fold_wb("White", "Black"));
        writeln!(out, "{}", diagram::draw(game, first.map(|piece| piece.square), Some(best)))?;
        writeln!(out, "{mover} to move. A grandmaster would touch:")?;
        for piece in self.hint.pieces().iter().take(LISTED_PIECES) {
            writeln!(out, "  {:<13}{:>5.1}%", piece.to_string(), 100.0 * piece.probability)?;
        }
        if let Some(piece) = first.filter(|_| !self.followed_hint) {
            let why = if mode == HintMode::Off { "Searching without the hint" } else { "The hint is overruled" };
            writeln!(out, "\n{why}: the search found better than moving the {piece}.")?;
        }
        let (san, numeric, score) = (game.san(best), game.numeric(best), self.line.score);
        let side = if score.mate_in().is_some() { String::new() } else { format!(" for {mover}") };
        writeln!(out, "\nMove: {san} ({numeric}), {score}{side} at depth {}", self.analysis.depth)?;
        Ok(writeln!(out, "Line: {}", numbered(game, &self.line.moves))?)
    }
}

/// `2... Nc6 3. Bb5 a6`
fn numbered(game: &Game, moves: &[Move]) -> String {
    let (mut game, mut words) = (game.clone(), Vec::new());
    for &legal in moves.iter().take(LISTED_PLIES) {
        if game.turn().is_white() || words.is_empty() {
            words.push(format!("{}{}", game.fullmoves(), game.turn().fold_wb(".", "...")));
        }
        words.push(game.san(legal));
        game.push(legal);
    }
    words.join(" ")
}
