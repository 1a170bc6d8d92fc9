//! Files that a page hands to a workspace.

use serde::Deserialize;

use crate::{
    app::{Arrival, Collection, Error, Workspace},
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
    Double,
    Backup,
}

impl Workspace {
    /// Keeps what is in the `bytes`, which may be compressed, and answers in JSON.
    ///
    /// # Errors
    /// If they are not what the `upload` says, or cannot be stored.
    pub fn receive(&self, Upload { kind, name, encoding }: &Upload, bytes: &[u8]) -> Result<String, Error> {
        let arrival = match kind {
            Kind::Games => Arrival::File(name),
            Kind::Download => Arrival::Download(name),
            Kind::Double => return self.add_double(name, bytes),
            Kind::Backup => return self.restore(bytes),
        };
        let mut games = Collection::from_packed(name, bytes);
        if let Some(encoding) = encoding {
            games = games.in_encoding(encoding).ok_or(Error::Refused("there is no such encoding"))?;
        }
        Ok(json::line(&self.add_games(arrival, games)?))
    }
}
