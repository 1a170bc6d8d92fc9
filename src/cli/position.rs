//! The arguments that name a position: a FEN or a game in a file, and then any moves.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use shakmaty::CastlingMode;

use super::{input::EncodingArg, output::warn};
use crate::{
    chess::{Game, is_annotation, strip_move_number},
    pgn::{Found, Reading},
    render::english::LACKS_PROMOTION,
    store,
};

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// The moves played, in SAN (Nf3), UCI (g1f3) or numeric notation (7163), with or without move numbers
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Start from this position: a FEN or an EPD line
    #[arg(long, conflicts_with = "pgn")]
    fen: Option<String>,
    /// Start from a game in this PGN file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Which game of the file, counting from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "pgn", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// How many of its half-moves to play [default: all]
    #[arg(long, value_name = "N", requires = "pgn")]
    ply: Option<usize>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    encoding: EncodingArg,
}

pub(super) const IF_CHESS960: &str = "if this is Chess960, add --chess960";

#[derive(clap::Args)]
pub(super) struct VariantArg {
    /// The FEN is Chess960's, so its castling rights stand for the outermost rooks
    #[arg(long)]
    chess960: bool,
}

impl VariantArg {
    pub(super) fn mode(&self) -> CastlingMode {
        CastlingMode::from_chess960(self.chess960)
    }

    pub(super) fn game(&self, fen: &str) -> Result<Game> {
        let (game, dropped) = Game::set_up(fen, self.mode())?;
        if let Some(dropped) = dropped {
            warn(format_args!("{dropped}; {IF_CHESS960}"));
        }
        Ok(game)
    }
}

impl PositionArgs {
    /// The file that is read, if there is one.
    pub(super) fn file(&self) -> &[PathBuf] {
        self.pgn.as_slice()
    }

    pub(super) fn game(&self) -> Result<Game> {
        let mut game = match (&self.fen, &self.pgn) {
            (Some(fen), _) => self.variant.game(fen)?,
            (_, Some(path)) => self.nth_game(path)?,
            _ => Game::new(),
        };
        if let Some(ply) = self.ply {
            ensure!(
                ply <= game.moves().len(),
                "--ply {ply} is past the end: the game's last half-move is number {}",
                game.moves().len()
            );
            game = game.truncated(ply);
        }
        let words = self.moves.iter().flat_map(|text| text.split([',', ';']).flat_map(str::split_whitespace));
        for word in words.filter(|word| !matches!(*word, "1-0" | "0-1" | "1/2-1/2" | "*")) {
            // A number this long is no move number, but a numeric move with a digit missing.
            let bare = if word.len() > 2 && word.parse::<u32>().is_ok() { word } else { strip_move_number(word) };
            let is_number = word.ends_with('.') && word.trim_end_matches('.') == game.fullmoves().to_string();
            if !bare.is_empty() && !is_number && !is_annotation(bare) {
                game.play(bare).with_context(|| match game.ending().filter(|_| game.legal_moves().is_empty()) {
                    Some(ending) => format!("the game is already over ({ending})"),
                    None if word.matches('/').count() == 7 => "a FEN goes after --fen, in quotes".into(),
                    None if Path::new(word).is_file() => "a file goes after --pgn".into(),
                    None if game.lacks_promotion(bare) => LACKS_PROMOTION.into(),
                    None => format!("{}'s move {}", game.turn().fold_wb("White", "Black"), game.fullmoves()),
                })?;
            }
        }
        Ok(game)
    }

    /// Games that cannot be read count too, so that the number is the one that other programs show.
    fn nth_game(&self, path: &Path) -> Result<Game> {
        let wanted = self.game.unwrap_or(1);
        let reading = Reading { encoding: self.encoding.encoding, ..Reading::LOSSLESS };
        let mut count = 0;
        let mut chosen = None;
        let _ = store::read_paths(&[path], reading, &mut |found| {
            count += u64::from(matches!(found, Found::Game(_) | Found::Skipped(_)));
            if count < wanted {
                return ControlFlow::Continue(());
            }
            chosen = Some(found);
            ControlFlow::Break(())
        })?;
        match chosen {
            Some(Found::Game(record)) => {
                record.warnings.iter().for_each(warn);
                Ok(record.game)
            }
            Some(Found::Skipped(skipped)) => bail!("no usable game: {skipped}"),
            _ if count == 0 => bail!("no usable game in {}", path.display()),
            _ => bail!("there is no game {wanted}: {} holds {count}", path.display()),
        }
    }
}
