//! Where games come from, and the names of their files.

use crate::{app::workspace::storage::file_name, chess::Key};

const PLAYED: &str = "played";
const FILE_PREFIX: &str = "file-";
const EXTENSIONS: [&str; 7] = ["pgn", "txt", "zst", "gz", "bz2", "xz", "zip"];

/// Where games come from.
#[derive(Clone, Copy, Debug)]
pub enum Arrival<'a> {
    /// A file of this name. Its games stand in for older records of them, unless those have notes and they have none.
    File(&'a str),
    /// An account, such as `lichess-ann`. Games that it has given before are passed over.
    Download(&'a str),
}

impl Arrival<'_> {
    pub(super) fn source(self) -> String {
        match self {
            Self::File(name) => format!("{FILE_PREFIX}{}", file_name(stem(name))),
            Self::Download(account) => file_name(account),
        }
    }
}

fn stem(name: &str) -> &str {
    let is_known = |(_, extension): &(&str, &str)| EXTENSIONS.contains(&extension.to_lowercase().as_str());
    name.rsplit_once('.').filter(is_known).map_or(name, |(rest, _)| stem(rest))
}

/// The folder that a file is in, or its own name if it lies in `games/` itself.
pub(super) fn source_of(file: &str) -> &str {
    file.split('/').nth(1).unwrap_or(file)
}

/// It is named after its `text`, so giving the same games again changes nothing.
pub(super) fn added_file(source: &str, text: &[u8]) -> String {
    format!("games/{source}/{:016x}.pgn", Key::hash(0, text.iter().copied().map(u64::from)))
}

/// A name of the app's own for a copy of a `file`.
pub(in crate::app::workspace) fn copied_file(file: &str, text: &[u8]) -> String {
    let source = source_of(file);
    added_file(&if is_ours(file) { source.into() } else { Arrival::File(source).source() }, text)
}

/// That of a game which was played in the app.
pub(in crate::app::workspace) fn played_file(began: &str, number: u64) -> String {
    format!("games/{PLAYED}/{}-{number}.pgn", file_name(began))
}

pub(in crate::app::workspace) fn is_played(file: &str) -> bool {
    source_of(file) == PLAYED
}

/// Whether the app wrote it. Any other file is the user's own, and may be their only copy.
pub(in crate::app::workspace) fn is_ours(file: &str) -> bool {
    let stem = file.splitn(3, '/').nth(2).and_then(|name| name.strip_suffix(".pgn")).unwrap_or_default();
    let is_hash = stem.len() == 16 && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash || is_played(file) && stem.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') && !stem.is_empty()
}
