//! A chess engine in which a network trained on grandmaster games hints which piece to move.

mod chess;
mod cli;
mod corpus;
mod eval;
mod hint;
mod net;
mod pgn;
mod search;
#[cfg(feature = "train")]
mod train;

pub use chess::{Ending, FenError, Game, Move, MoveError, NumericMove, Slot};
#[doc(hidden)]
pub use cli::main;
pub use eval::Score;
pub use hint::{Hint, HintModel, PieceHint};
pub use net::ModelError;
pub use pgn::{PgnError, SkippedGame, read_pgn};
pub use search::{Bound, Clock, Control, Limits, Line, SetupError, reference};
pub use shakmaty::{Color, Piece, Role, Square};
