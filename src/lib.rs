//! A chess engine in which a network trained on grandmaster games hints which piece to move, and
//! alpha-beta finds where it goes.
//!
//! Build a [`Game`], or read some with [`read_pgn`], and hand it to an [`Engine`]:
//!
//! ```
//! use touchmove::{Engine, Game, Limits};
//!
//! let mut game = Game::new();
//! for text in ["e4", "e5", "Nf3"] {
//!     game.play(text)?;
//! }
//! let mut engine = Engine::new();
//! let piece = engine.hint(&game).pieces()[0];
//! assert_eq!(piece.to_string(), "knight on b8");
//!
//! let analysis = engine.search(&game, &Limits::depth(8));
//! println!("{} scores {}", game.san(analysis.lines[0].moves[0]), analysis.lines[0].score);
//! # Ok::<_, touchmove::MoveError>(())
//! ```

#![cfg_attr(not(feature = "train"), allow(dead_code, unused_imports, reason = "what only the trainers use"))]

mod chess;
mod cli;
mod coach;
mod corpus;
mod engine;
mod eval;
mod forecast;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod hint;
mod motif;
mod net;
mod pgn;
mod player;
mod rating;
mod render;
mod review;
mod search;
mod store;
#[cfg(feature = "train")]
mod train;
mod uci;

pub use chess::{Ending, FenError, Game, Move, MoveError, NumericMove, Slot};
#[doc(hidden)]
pub use cli::main;
pub use coach::plan::fuzzy;
pub use engine::{Analysis, Engine, HintMode};
pub use eval::Score;
pub use forecast::Forecaster;
pub use hint::{Hint, HintModel, PieceHint};
pub use net::ModelError;
pub use pgn::{PgnError, SkippedGame};
pub use rating::{Pool, Rating};
pub use search::{Bound, Clock, Control, Limits, Line, SetupError, reference};
pub use shakmaty::{Color, Piece, Role, Square};
pub use store::read_pgn;
