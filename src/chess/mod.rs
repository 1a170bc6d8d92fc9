//! The rules of chess as the engine needs them, on top of shakmaty.
//!
//! shakmaty supplies the attack tables and validates positions. [`Position`] repeats
//! its move generation in a form that inlines into the search, and is property-tested against it.

mod fen;
mod game;
mod movegen;
mod moves;
mod notation;
mod numeric;
mod position;
mod san;
mod see;
mod slots;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod zobrist;

pub(crate) use fen::DroppedCastling;
pub use fen::FenError;
pub use game::{Ending, Game};
pub(crate) use movegen::{MAX_MOVES, MoveList, perft};
pub(crate) use moves::MoveKind;
pub use moves::{Move, MoveError};
pub(crate) use notation::{Language, SpeltMove, is_annotation, role_name, strip_annotations, strip_move_number};
pub use numeric::NumericMove;
pub(crate) use position::{Position, attacks_of, pawn_attacks_of, squares_ahead};
pub(crate) use see::piece_value;
pub use slots::Slot;
pub(crate) use slots::Slots;
pub(crate) use zobrist::{Key, piece_index, role_index};
