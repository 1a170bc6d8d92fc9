//! Keeps a game in a PGN file while it is played. Other runs may keep theirs in the same file.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use super::{Lock, atomic};

/// Others' games may come after ours, but not this many bytes of them.
const TAIL_BYTES: u64 = 1 << 20;

/// Puts the record `new` in the place of `old`, or at the end if that is not there. If it fails, as on a full disk,
/// the file is as it was.
pub(crate) fn replace_game(path: &Path, old: &str, new: &str) -> io::Result<()> {
    let _lock = Lock::wait_for(path)?;
    atomic::replace(path, |draft| {
        let mut file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return draft.write_all(new.as_bytes()),
            opened => opened?,
        };
        let head = file.metadata()?.len().saturating_sub(TAIL_BYTES + old.len() as u64);
        io::copy(&mut (&mut file).take(head), draft)?;
        let mut tail = Vec::new();
        file.seek(SeekFrom::Start(head)).and_then(|_| file.read_to_end(&mut tail))?;
        let parts: [&[u8]; 3] = match memchr::memmem::rfind(&tail, old.as_bytes()).filter(|_| !old.is_empty()) {
            Some(start) => [&tail[..start], new.as_bytes(), &tail[start + old.len()..]],
            None if tail.is_empty() || tail.ends_with(b"\n\n") => [&tail, b"", new.as_bytes()],
            None => [&tail, b"\n\n", new.as_bytes()],
        };
        draft.write_all(&parts.concat())
    })
}
