//! Why a call could not be answered.

use serde::{Serialize, Serializer};

use crate::{
    chess::{Ending, FenError, MoveError},
    net::ModelError,
    pgn::PgnError,
    render::english,
};

/// Why a call could not be answered. It serialises as its message, in `error`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The games could not be read to their end.
    #[error(transparent)]
    Pgn(#[from] PgnError),
    /// There is no game to work on, for this reason.
    #[error("{0}")]
    NoGame(String),
    /// No one name is in nearly every game. These are the commonest, with their numbers of games.
    #[error("{}", english::profile::candidates(.0))]
    NoPlayer(Vec<(String, usize)>),
    /// The rules have ended the game.
    #[error("the game is over: {0}")]
    GameOver(Ending),
    /// The text names no legal move.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The text describes no legal position.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// A row gives no position, for this reason.
    #[error("{0}")]
    Row(String),
    /// The bytes hold no net.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// A net could not be fitted, for this reason.
    #[error("{0}")]
    Training(String),
    /// A stored file cannot be read, understood or written.
    #[error("{name} {fault}")]
    Stored {
        /// The file, with its folder.
        name: String,
        /// What is wrong, in words that follow the name.
        fault: String,
    },
    /// A page has sent something that is no request.
    #[error("bad request: {0}")]
    Request(String),
    /// That cannot be done now, for this reason.
    #[error("{0}")]
    Refused(&'static str),
    /// The caller asked to stop.
    #[error("stopped")]
    Stopped,
}

#[derive(Serialize)]
struct ErrorJson {
    error: String,
    /// One in which the file could be read.
    encoding: Option<&'static str>,
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encoding = if let Self::Pgn(error) = self { error.encoding } else { None };
        ErrorJson { error: self.to_string(), encoding }.serialize(serializer)
    }
}
