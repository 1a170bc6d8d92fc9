//! All of a user's files as one zip, which unpacks into a data folder. Restoring one adds to what is there.

use std::io::{self, Cursor, Read, Write};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{
    cards::Cards,
    doubles,
    library::{Players, copied_file, is_ours, is_played},
    openings::Repertoires,
    saved_game::PlayFile,
    storage::{Document, Files},
};
use crate::app::{Collection, Error};

const FOLDERS: [(&str, &str); 2] = [("games", ".pgn"), ("doubles", ".safetensors")];
const DOCUMENTS: [&str; 4] = [Players::NAME, Cards::NAME, Repertoires::NAME, PlayFile::NAME];
/// Unpacked, for one file and for all.
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_BYTES: u64 = 2 << 30;
/// Lower than usual, as the user is waiting.
const LEVEL: i64 = 3;
const NO_BACKUP: &str = "that is no whole backup of Touchmove's. If it holds games, add it as games";

/// Where a file of a backup has gone.
#[derive(PartialEq)]
enum Kept {
    InPlace,
    /// Its name is not to be had.
    Apart,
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

pub(super) fn restore(files: &Files, bytes: &[u8]) -> Result<(), Error> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::Refused(NO_BACKUP))?;
    let (mut documents, mut apart, mut total) = (Vec::new(), Vec::new(), 0);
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
        } else if keep(files, &name, &bytes)? == Kept::Apart {
            apart.push(name);
        }
    }
    if total == 0 {
        return Err(Error::Refused(NO_BACKUP));
    }
    // They come last, as they say which games are here.
    for (name, bytes) in documents {
        match name.as_str() {
            Players::NAME => merge(files, &bytes, Players::merge)?,
            Cards::NAME => merge(files, &bytes, Cards::merge)?,
            Repertoires::NAME => merge(files, &bytes, Repertoires::merge)?,
            _ => merge(files, &bytes, |own: &mut PlayFile, other| own.merge(other, &apart))?,
        }
    }
    Ok(())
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

fn keep(files: &Files, name: &str, bytes: &[u8]) -> Result<Kept, Error> {
    let goes_on = |shorter: &[u8], longer: &[u8]| is_played(name) && is_continued(shorter, longer);
    let double = name.strip_prefix("doubles/");
    let is_name_free = match files.read(name)?.as_deref() {
        Some(stored) if stored == bytes => return Ok(Kept::InPlace),
        Some(stored) if goes_on(bytes, stored) => return Ok(Kept::Apart),
        Some(stored) => goes_on(stored, bytes),
        // Any other game file gets a name of the app's, so that it can be removed there.
        None => is_ours(name) || double.is_some(),
    };
    if is_name_free {
        return files.write(name, bytes).map(|()| Kept::InPlace);
    }
    let other_name = match double {
        Some(own) => format!("doubles/{}", doubles::id_for(own, bytes)),
        None => copied_file(name, bytes),
    };
    files.write(&other_name, bytes).map(|()| Kept::Apart)
}

/// Whether the `shorter` is an unfinished game, and the `longer` goes on from it.
fn is_continued(shorter: &[u8], longer: &[u8]) -> bool {
    let game = |bytes| Collection::from_bytes("", bytes).games().ok()?.pop();
    game(shorter).zip(game(longer)).is_some_and(|(shorter, longer)| {
        shorter.tags.outcome.is_none() && longer.game.moves().starts_with(shorter.game.moves())
    })
}

fn merge<D: Document>(files: &Files, bytes: &[u8], merge: impl FnOnce(&mut D, D)) -> Result<(), Error> {
    let other = D::parse(bytes).map_err(|fault| Error::Stored { name: format!("{} in the backup", D::NAME), fault })?;
    files.update(|own| merge(own, other))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Stored { name: "the backup".into(), fault: format!("is damaged: {cause}") }
}
