//! What can go wrong with a file, and with one game in it.

use std::io;

use crate::chess::{DroppedCastling, FenError, MoveError};

/// A PGN source could not be read to its end.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {message}")]
pub struct PgnError {
    name: String,
    message: String,
    /// The encoding that the text seems to be in, if that is the fault.
    pub(crate) encoding: Option<&'static str>,
}

impl PgnError {
    pub(crate) fn new(name: &str, message: impl Into<String>) -> Self {
        Self { name: printable(name), message: message.into(), encoding: None }
    }

    pub(super) fn in_encoding(name: &str, guess: &'static str) -> Self {
        let message = format!("it seems to be in {guess}: add --encoding {guess}, or else --encoding windows-1252");
        Self { encoding: Some(guess), ..Self::new(name, message) }
    }

    #[expect(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
    pub(crate) fn reading(name: &str, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::new(name, "the archive is truncated"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                Self::new(name, format!("the archive is damaged, or has bytes added: {cause}"))
            }
            _ => Self::new(name, format!("cannot be read: {cause}")),
        }
    }
}

/// A game that could not be read whole. It displays as its file, line and cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}:{line}: game skipped: {cause}")]
pub struct SkippedGame {
    name: String,
    line: u64,
    cause: SkipReason,
}

impl SkippedGame {
    pub(super) fn new(name: &str, line: u64, cause: SkipReason) -> Self {
        Self { name: printable(name), line, cause }
    }

    /// The kind of fault, for counting games by.
    pub(crate) fn reason(&self) -> &'static str {
        match self.cause {
            SkipReason::Move(MoveError::Illegal(_)) => "illegal move",
            SkipReason::Move(MoveError::Unreadable(_)) => "unreadable move",
            SkipReason::Move(MoveError::Ambiguous(_)) => "ambiguous move",
            SkipReason::NullMove(_) => "null move",
            SkipReason::TwoLanguages(..) => "ambiguous piece letters",
            SkipReason::Fen(_) => "bad FEN",
            SkipReason::Variant(_) => "other variant",
            SkipReason::UnclosedComment(_) => "unclosed comment",
            SkipReason::UnclosedVariation(_) => "unclosed variation",
            SkipReason::StrayMoves(_) => "moves outside a game",
            SkipReason::MissingMoves(_) => "missing moves",
            SkipReason::OverLimit(_) => "over a limit",
            SkipReason::NoMoves => "no moves",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum SkipReason {
    #[error(transparent)]
    Move(MoveError),
    #[error("null move {0:?}")]
    NullMove(String),
    #[error("the piece letters make one legal game in {0} and another in {1}")]
    TwoLanguages(&'static str, &'static str),
    #[error(transparent)]
    Fen(FenError),
    #[error("variant {0:?} is neither chess nor Chess960")]
    Variant(String),
    #[error("unclosed comment {0:?}")]
    UnclosedComment(String),
    #[error("unclosed variation {0:?}")]
    UnclosedVariation(String),
    #[error("moves outside a game: {0:?}")]
    StrayMoves(String),
    #[error("moves are missing before move {0}")]
    MissingMoves(u32),
    #[error("{0}")]
    OverLimit(&'static str),
    #[error("it has no moves")]
    NoMoves,
}

/// Something amiss in a game that was read all the same.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{name}:{line}: {caveat}")]
pub(crate) struct Warning {
    name: String,
    line: u64,
    caveat: Caveat,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Caveat {
    #[error("{0}; if the game is Chess960, it needs a Variant tag")]
    Castling(DroppedCastling),
    #[error("{0}: the game is taken up to there")]
    CutShort(SkipReason),
    #[error("a variation has {0:?}, which is no legal move there")]
    Variation(String),
    #[error("{0} is {1:?}, which is no rating: the player counts as unrated")]
    Rating(&'static str, String),
    #[error("the Result tag says {0}, but the moves end in {1}, which is taken for the result")]
    Result(&'static str, &'static str),
}

impl Warning {
    pub(super) fn new(name: &str, line: u64, caveat: Caveat) -> Self {
        Self { name: printable(name), line, caveat }
    }
}

/// The start of the first line of `text`, short enough to quote.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take_while(|&character| character != '\n').take(40).collect()
}

/// A file name can come out of an archive, and must not steer the terminal.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}
