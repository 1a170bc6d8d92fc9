//! Keeping other runs away from a file that is replaced whole, and so cannot hold a lock itself.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::past_links;

/// A hidden file beside it, which is locked and exists for as long as this lives.
pub(crate) struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    pub(super) fn wait_for(target: &Path) -> io::Result<Self> {
        Self::take(target, |file| file.lock().map_err(TryLockError::Error))
    }

    /// Fails with [`io::ErrorKind::WouldBlock`] if another run has it.
    pub(crate) fn try_for(target: &Path) -> io::Result<Self> {
        Self::take(target, File::try_lock)
    }

    fn take(target: &Path, lock: fn(&File) -> Result<(), TryLockError>) -> io::Result<Self> {
        let target = past_links(target)?;
        let path = target.with_file_name(format!(".{}.lock", target.file_name().unwrap_or_default().display()));
        loop {
            // Windows locks only a file that is open for reading or writing, and not one for appending alone.
            let file = File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            // Where the file system has no locks, the work goes on without.
            if let Err(TryLockError::WouldBlock) = lock(&file) {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            // Whoever had it may have removed the file since it was opened.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_keeps_others_out_until_it_is_dropped_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("net");
        let held = Lock::try_for(&target).unwrap();
        assert_eq!(Lock::try_for(&target).err().map(|error| error.kind()), Some(io::ErrorKind::WouldBlock));
        drop(held);
        drop(Lock::wait_for(&target).unwrap());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
