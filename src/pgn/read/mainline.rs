//! Plays a game's words on a board.

use std::ops::ControlFlow;

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{CastlingMode, Role, san::San};

use super::{draft::RawGame, words};
use crate::{
    chess::{DroppedCastling, FenError, Game, Language, MoveError, SpeltMove},
    pgn::{
        Tags,
        error::{SkipReason, excerpt},
    },
};

const STANDARD_NAMES: &str = "standard chess normal classical fromposition orthodox odds oddschess handicap thematic";
const CHESS960_NAMES: &str =
    "chess960 960 fischerandom fischerrandom fischerrandomchess frc dfrc wildfr freestyle freestylechess chess9lx";

/// A game's moves, as far as they could be played.
pub(super) struct Played {
    pub(super) game: Game,
    pub(super) language: Language,
    pub(super) dropped: Option<DroppedCastling>,
    /// The line and cause of the first word that could not be.
    pub(super) fault: Option<(u64, SkipReason)>,
}

/// Fails if the game has a fault that is not one move's.
pub(super) fn play(raw: &RawGame) -> Result<Played, (u64, SkipReason)> {
    let mode = castling_mode(&raw.tags).map_err(|cause| (raw.first_line, cause))?;
    let played = play_as(raw, mode)?;
    // Legal moves outrank a missing tag: a game that castles by Chess960's rules is Chess960.
    let retried = (played.fault.is_some() && played.dropped.is_some()).then(|| play_as(raw, CastlingMode::Chess960));
    Ok(retried.and_then(Result::ok).filter(|retried| retried.fault.is_none()).unwrap_or(played))
}

fn play_as(raw: &RawGame, mode: CastlingMode) -> Result<Played, (u64, SkipReason)> {
    let (start, dropped) = starting_game(&raw.tags, mode).map_err(|cause| (raw.first_line, SkipReason::Fen(cause)))?;
    if let Some(fault) = &raw.fault {
        return Err(fault.clone());
    }
    let played = match play_standard(start.clone(), raw) {
        Some(game) => Played { game, language: Language::ENGLISH, dropped: None, fault: None },
        None => play_any_spelling(&start, raw)?,
    };
    Ok(Played { dropped, ..played })
}

fn castling_mode(tags: &Tags) -> Result<CastlingMode, SkipReason> {
    let variant = tags.variant.as_deref().unwrap_or_default();
    match variant.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "").as_str() {
        name if name.is_empty() || STANDARD_NAMES.split(' ').any(|known| known == name) => Ok(CastlingMode::Standard),
        name if CHESS960_NAMES.split(' ').any(|known| known == name) => Ok(CastlingMode::Chess960),
        _ => Err(SkipReason::Variant(excerpt(variant))),
    }
}

fn starting_game(tags: &Tags, mode: CastlingMode) -> Result<(Game, Option<DroppedCastling>), FenError> {
    let Some(fen) = &tags.fen else {
        let mut game = Game::new();
        if mode.is_chess960() {
            game.set_chess960();
        }
        return Ok((game, None));
    };
    // A line may have been broken between two fields, or within one.
    Game::set_up(fen, mode).or_else(|error| Game::set_up(&fen.replace('\n', ""), mode).map_err(|_| error))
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
fn play_any_spelling(start: &Game, raw: &RawGame) -> Result<Played, (u64, SkipReason)> {
    let words = || raw.movetext.split_terminator(' ');
    let read = |language| {
        let mut game = start.clone();
        let play = |(word, &line)| match game.position().parse_move(word, language) {
            Ok(mv) => {
                game.push(mv);
                None
            }
            Err(_) if words::is_null_move(word) => Some((line, SkipReason::NullMove(word.into()))),
            Err(error) => Some((line, SkipReason::Move(error))),
        };
        let fault = words().zip(&raw.word_lines).find_map(play);
        Played { game, language, dropped: None, fault }
    };
    let progress = |played: &Played| {
        (played.game.moves().len(), !matches!(played.fault, Some((_, SkipReason::Move(MoveError::Unreadable(_))))))
    };
    let mut furthest = read(Language::ENGLISH);
    if furthest.fault.is_some() && words().any(|word| SpeltMove::parse(word, Language::ENGLISH).is_none()) {
        for other in Language::FOREIGN.map(read) {
            if other.fault.is_none() && furthest.fault.is_none() && other.game != furthest.game {
                return Err((raw.first_line, SkipReason::TwoLanguages(furthest.language.name, other.language.name)));
            } else if progress(&other) > progress(&furthest) {
                furthest = other;
            }
        }
    }
    Ok(furthest)
}
