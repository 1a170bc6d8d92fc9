//! Writing a file so that a crash leaves the old content or the new, never a part.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Where `path` leads, even if nothing is there yet.
pub(crate) fn past_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its links form a loop"))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `make_in` gives the file the user's usual permissions, not a temporary file's private ones.
    tempfile::Builder::new().prefix(".touchmove-").make_in(folder, |draft| File::create_new(draft))
}

/// Whether [`write_atomically`] could write `path`. It changes nothing.
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    let names_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    match path.metadata() {
        Ok(existing) if !existing.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(existing) if existing.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ if names_folder => Err(io::Error::other("it names a folder, not a file")),
        _ => draft_beside(&past_links(path)?).map(drop),
    }
}

/// A file that is replaced keeps its permissions, and a link goes on leading to it.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, |draft| draft.write_all(bytes))
}

pub(super) fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let path = past_links(path)?;
    let mut draft = draft_beside(&path)?;
    if let Ok(replaced) = path.metadata() {
        draft.as_file().set_permissions(replaced.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}
