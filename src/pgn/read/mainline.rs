//! Plays a game's words on a board.

use std::ops::ControlFlow;

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Role, san::San};

use super::{split::RawGame, words};
use crate::chess::{Game, Language, MoveError, SpeltMove};
use crate::pgn::{
    Tags,
    error::{Cause, excerpt},
};

const STANDARD_NAMES: [&str; 7] = ["", "standard", "chess", "normal", "classical", "fromposition", "orthodox"];
const CHESS960_NAMES: [&str; 11] = [
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "dfrc",
    "wildfr",
    "freestyle",
    "freestylechess",
    "chess9lx",
];

/// The game, or the line and cause of its first fault.
pub(super) fn play(raw: &RawGame) -> Result<Game, (u64, Cause)> {
    let start = starting_game(&raw.tags).map_err(|cause| (raw.first_line, cause))?;
    if let Some(fault) = &raw.fault {
        return Err(fault.clone());
    }
    if raw.word_lines.is_empty() {
        return Err((raw.first_line, Cause::NoMoves(Box::new(start))));
    }
    play_standard(start.clone(), raw).map_or_else(|| play_any_spelling(&start, raw), Ok)
}

fn starting_game(tags: &Tags) -> Result<Game, Cause> {
    let variant = tags.variant.as_deref().unwrap_or_default();
    let name = variant.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
    let is_chess960 = CHESS960_NAMES.contains(&name.as_str());
    if !is_chess960 && !STANDARD_NAMES.contains(&name.as_str()) {
        return Err(Cause::Variant(excerpt(variant)));
    }
    let mut game = tags.fen.as_deref().map_or_else(|| Ok(Game::new()), Game::from_fen).map_err(Cause::Fen)?;
    if is_chess960 {
        game.set_chess960();
    }
    Ok(game)
}

/// The usual case: a legal game in standard SAN.
fn play_standard(game: Game, raw: &RawGame) -> Option<Game> {
    let mut visitor = Standard { unread: raw.movetext.as_bytes(), moves: Vec::with_capacity(raw.word_lines.len()) };
    let all_arrived = Reader::new(raw.movetext.as_bytes()).read_game(&mut visitor).ok()??;
    all_arrived.then(|| game.with_moves(&visitor.moves))?
}

/// pgn-reader passes over what it cannot read, so each move that it gives must account for the whole of the next word.
struct Standard<'a> {
    unread: &'a [u8],
    moves: Vec<San>,
}

impl Visitor for Standard<'_> {
    type Tags = ();
    type Movetext = ();
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<bool> {
        ControlFlow::Continue(())
    }

    fn san(&mut self, (): &mut (), san_plus: SanPlus) -> ControlFlow<bool> {
        let Some([b' ', rest @ ..]) = self.unread.get(spelt_length(san_plus)..) else {
            return ControlFlow::Break(false);
        };
        self.unread = rest;
        self.moves.push(san_plus.san);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (): ()) -> bool {
        self.unread.is_empty()
    }
}

/// The length of the move's standard spelling, which is much cheaper to find than the spelling.
fn spelt_length(SanPlus { san, suffix }: SanPlus) -> usize {
    let count = |parts: [bool; 5]| parts.into_iter().map(usize::from).sum::<usize>();
    usize::from(suffix.is_some())
        + match san {
            San::Normal { role, file, rank, capture, promotion, .. } => {
                2 + count([role != Role::Pawn, file.is_some(), rank.is_some(), capture, promotion.is_some()])
                    + usize::from(promotion.is_some())
            }
            San::Castle(side) => {
                if side.is_king_side() {
                    "O-O".len()
                } else {
                    "O-O-O".len()
                }
            }
            San::Put { .. } | San::Null => usize::MAX / 2,
        }
}

/// English is PGN's language, so it has the first say. Others are tried only for a game that has a
/// word which is not English at all; otherwise a mistyped `Nc4` could pass as a Romanian bishop's move.
fn play_any_spelling(start: &Game, raw: &RawGame) -> Result<Game, (u64, Cause)> {
    let words = || raw.movetext.split_terminator(' ');
    let read = |language| {
        let mut game = start.clone();
        for (index, word) in words().enumerate() {
            match game.position().parse_move(word, language) {
                Ok(mv) => game.push(mv),
                Err(_) if words::is_null_move(word) => return Err((index, Cause::NullMove(word.into()))),
                Err(error) => return Err((index, Cause::Move(error))),
            }
        }
        Ok(game)
    };
    let mut furthest_fault = match read(Language::ENGLISH) {
        Ok(game) => return Ok(game),
        Err(fault) => fault,
    };
    let progress = |(index, cause): &(usize, Cause)| (*index, !matches!(cause, Cause::Move(MoveError::Unreadable(_))));
    let is_foreign = words().any(|word| SpeltMove::parse(word, Language::ENGLISH).is_none());
    let mut reading: Option<(Game, Language)> = None;
    for language in Language::FOREIGN.into_iter().filter(|_| is_foreign) {
        match (read(language), &reading) {
            (Ok(game), None) => reading = Some((game, language)),
            (Ok(game), Some((other_game, other))) if game != *other_game => {
                return Err((raw.first_line, Cause::TwoLanguages(other.name, language.name)));
            }
            (Err(fault), _) if progress(&fault) > progress(&furthest_fault) => furthest_fault = fault,
            _ => {}
        }
    }
    let (index, cause) = furthest_fault;
    reading.map(|(game, _)| game).ok_or((raw.word_lines.get(index).copied().unwrap_or(raw.first_line), cause))
}
