//! The app's data folder.

use std::{
    any::Any,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use walkdir::{DirEntry, WalkDir};

use super::{Lock, write_atomically};
use crate::{
    app::{Storage, StoredFile},
    archive::is_hidden,
};

/// A folder on disk, as the [`Storage`] of a workspace.
#[derive(Debug, derive_more::Display)]
#[display("{}", _0.display())]
pub struct Folder(PathBuf);

impl Folder {
    /// # Errors
    /// If the folder is not there, and cannot be made.
    pub fn create(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        std::path::absolute(path).map(Self)
    }
}

impl Storage for Folder {
    fn list(&self, folder: &str) -> io::Result<Vec<StoredFile>> {
        let entries = WalkDir::new(self.0.join(folder)).follow_links(true).into_iter();
        let stored = |entry: Result<DirEntry, walkdir::Error>| -> io::Result<Option<StoredFile>> {
            let entry = entry?;
            let (file, parts) = (entry.metadata()?, entry.path().strip_prefix(&self.0).unwrap_or(entry.path()));
            let name = parts.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            let modified = file.modified()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            Ok(file.is_file().then_some(StoredFile { name, length: file.len(), modified }))
        };
        // A file may go while the folder is being read.
        let visible = entries.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
        visible.filter_map(|entry| unless_missing(stored(entry)).map(Option::flatten).transpose()).collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.0.join(name)))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.0.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(&path, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.0.join(name))).map(drop)
    }

    fn lock(&self, name: &str) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(Lock::wait_for(&self.0.join(name))?))
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
