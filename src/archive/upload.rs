//! Files that a page hands to a workspace.

use serde::Deserialize;

use crate::{
    app::{Arrival, Collection, Error, Workspace, transcribe},
    render::json,
};

/// What a page says of a file that it sends.
#[derive(Debug, Deserialize)]
pub struct Upload {
    kind: Kind,
    /// The file's, or for a download the account's.
    name: String,
    encoding: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Games,
    Download,
    /// It is only read, and its text comes back.
    Repertoire,
    Double,
    Backup,
}

impl Workspace {
    /// Keeps what is in the `bytes`, which may be compressed, and answers in JSON.
    ///
    /// # Errors
    /// If they are not what the `upload` says, or cannot be stored.
    pub fn receive(&self, Upload { kind, name, encoding }: &Upload, bytes: &[u8]) -> Result<String, Error> {
        let games = || {
            let games = Collection::from_packed(name, bytes);
            let Some(encoding) = encoding else { return Ok(games) };
            games.in_encoding(encoding).ok_or(Error::Refused("there is no such encoding"))
        };
        match kind {
            Kind::Games => Ok(json::line(&self.add_games(Arrival::File(name), games()?)?)),
            Kind::Download => Ok(json::line(&self.add_games(Arrival::Download(name), games()?)?)),
            Kind::Repertoire => Ok(json::line(&transcribe(games()?)?)),
            Kind::Double => self.add_double(name, bytes),
            Kind::Backup => self.restore(bytes),
        }
    }
}
