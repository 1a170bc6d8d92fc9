//! A chess engine in which a network trained on grandmaster games hints which piece to move, and
//! alpha-beta finds where it goes.
//!
//! [`app`] has a call for everything that the program does for a player. Beneath it, build a [`Game`], or read some with [`read_pgn`], and hand it to an [`Engine`]:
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

#![cfg_attr(
    any(not(feature = "train"), target_family = "wasm"),
    allow(dead_code, unused_imports, reason = "what only the trainers or the command line use")
)]

mod accuracy;
pub mod app;
mod archive;
mod chess;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod coach;
mod engine;
mod eval;
mod forecast;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod hint;
mod labels;
mod motif;
mod net;
mod pgn;
mod player;
mod practical;
mod prepare;
mod rating;
pub mod reference;
mod render;
mod review;
mod samples;
mod search;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
mod store;
mod strength;
#[cfg(all(feature = "train", not(target_family = "wasm")))]
mod train;
#[cfg(not(target_family = "wasm"))]
mod uci;

pub use archive::{Upload, read_pgn};
pub use chess::{Ending, FenError, Game, Move, MoveError, NumericMove, Slot};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main;
pub use coach::plan::fuzzy;
pub use engine::{Engine, HintMode, SearchOptions};
pub use eval::Score;
pub use forecast::{Chances, Forecaster, Nets, ThinkingTime};
pub use hint::{Conditions, Hint, HintModel, PieceHint};
pub use net::ModelError;
pub use pgn::{PgnError, SkippedGame};
pub use rating::{Pool, Rating};
pub use search::{Analysis, Bound, Clock, Control, Limits, Line, SetupError};
pub use shakmaty::{Color, Piece, Role, Square};
#[cfg(not(target_family = "wasm"))]
pub use store::Folder;
pub use strength::Estimate;
