//! All of a user's files as one zip, which unpacks into a data folder. Restoring one adds to what is there.

use std::io::{self, Cursor, Read, Write};

use serde::Serialize;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{
    cards::Cards,
    library::Players,
    saved_game::PlayFile,
    storage::{Document, Files},
};
use crate::{app::Error, chess::Key};

const FOLDERS: [(&str, &str); 2] = [("games", ".pgn"), ("doubles", ".safetensors")];
const DOCUMENTS: [&str; 3] = [Players::NAME, Cards::NAME, PlayFile::NAME];
/// Unpacked, for one file and for all. The most games that the app holds take about half of the latter.
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_BYTES: u64 = 2 << 30;
/// Lower than usual, as the user is waiting.
const LEVEL: i64 = 3;

#[derive(Serialize)]
pub(super) struct Restored {
    /// How many of each are new.
    pub(super) games: usize,
    doubles: usize,
    drills: usize,
}

pub(super) fn pack(files: &Files) -> Result<Vec<u8>, Error> {
    let mut names = DOCUMENTS.map(String::from).to_vec();
    for (folder, extension) in FOLDERS {
        names.extend(files.list(folder, extension)?.into_iter().map(|file| file.name));
    }
    let failed =
        |cause: io::Error| Error::Stored { name: "the backup".into(), fault: format!("cannot be made: {cause}") };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        let Some(bytes) = files.read(&name)? else { continue };
        let started = zip.start_file(name, SimpleFileOptions::default().compression_level(Some(LEVEL)));
        started.map_err(io::Error::from).and_then(|()| zip.write_all(&bytes)).map_err(failed)?;
    }
    Ok(zip.finish().map_err(|cause| failed(cause.into()))?.into_inner())
}

/// The games are left for the caller to count.
pub(super) fn restore(files: &Files, bytes: &[u8]) -> Result<Restored, Error> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut restored, mut documents, mut total) = (Restored { games: 0, doubles: 0, drills: 0 }, Vec::new(), 0);
    for index in 0..zip.len() {
        let mut member = zip.by_index(index).map_err(damaged)?;
        let Some(name) = own_name(&String::from_utf8_lossy(member.name_raw())) else { continue };
        let mut bytes = Vec::new();
        let length = member.by_ref().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)? as u64;
        total += length;
        if length > MAX_FILE_BYTES || total > MAX_BYTES {
            return Err(Error::Refused("a backup holds up to 2 GB, in files of up to 256 MB"));
        } else if DOCUMENTS.contains(&name.as_str()) {
            documents.push((name, bytes));
        } else if keep(files, &name, &bytes)? && name.starts_with("doubles/") {
            restored.doubles += 1;
        }
    }
    if total == 0 {
        return Err(Error::Refused("that is no backup of Touchmove's. If it holds games, add it as games"));
    }
    // They come last, as they say which games are here.
    for (name, bytes) in documents {
        match name.as_str() {
            Players::NAME => merge(files, &bytes, Players::merge)?,
            Cards::NAME => restored.drills += merge(files, &bytes, Cards::merge)?,
            _ => merge(files, &bytes, PlayFile::merge)?,
        }
    }
    Ok(restored)
}

/// Where a member of a backup belongs, if anywhere. A data folder that was zipped by hand has its own name in front.
fn own_name(path: &str) -> Option<String> {
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(':');
    let parts: Vec<_> = path.trim_start_matches("./").split(['/', '\\']).collect();
    let belongs = |name: &String| {
        let is_in =
            |&(folder, extension)| name.starts_with(&format!("{folder}/")) && name.to_lowercase().ends_with(extension);
        DOCUMENTS.contains(&name.as_str()) || FOLDERS.iter().any(is_in)
    };
    parts.iter().copied().all(is_plain).then(|| [parts.join("/"), parts[1..].join("/")].into_iter().find(belongs))?
}

/// Whether it is new. A file of that name with other content is kept too.
fn keep(files: &Files, name: &str, bytes: &[u8]) -> Result<bool, Error> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    let other_name = format!("{stem}-{}.{extension}", Key::hash(0, bytes.iter().copied().map(u64::from)) as u32);
    for name in [name, &other_name] {
        match files.read(name)? {
            None => return files.write(name, bytes).map(|()| true),
            Some(stored) if stored == bytes => break,
            Some(_) => {}
        }
    }
    Ok(false)
}

fn merge<D: Document, T>(files: &Files, bytes: &[u8], merge: fn(&mut D, D) -> T) -> Result<T, Error> {
    let other = D::parse(bytes).map_err(|fault| Error::Stored { name: format!("{} in the backup", D::NAME), fault })?;
    files.update(|own| merge(own, other))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Stored { name: "the backup".into(), fault: format!("is no zip file, or is damaged: {cause}") }
}
