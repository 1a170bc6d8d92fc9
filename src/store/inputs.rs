//! Finds the files that paths stand for, and reads them as they were when the program was started on them.

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use same_file::Handle;
use walkdir::WalkDir;

use crate::{
    app::Collection,
    archive::{is_called_pgn, is_hidden, read_packed},
    pgn::{Found, PgnError, Reading, Stream, Visit},
};

/// A file, or `-` for standard input.
pub(crate) struct Input {
    path: PathBuf,
    /// Whatever is added later may be our own output, come back through `tee`, and would be read without end.
    length: u64,
    is_named: bool,
}

impl Input {
    pub(crate) fn named(path: &Path) -> Self {
        let length = path.metadata().ok().filter(|file| file.is_file() && path != "-").map(|file| file.len());
        Self { path: path.into(), length: length.unwrap_or(u64::MAX), is_named: true }
    }

    pub(crate) fn name(&self) -> String {
        if self.path == Path::new("-") { "standard input".into() } else { self.path.display().to_string() }
    }

    /// `None` if it is where standard output goes.
    pub(crate) fn open(&self) -> io::Result<Option<impl Read + use<>>> {
        let (handle, bytes): (_, Box<dyn Read>) = if self.path == Path::new("-") {
            (Handle::stdin(), Box::new(io::stdin().lock()))
        } else {
            let file = File::open(&self.path)?;
            (file.try_clone().and_then(Handle::from_file), Box::new(file))
        };
        let is_plain = |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        let is_output = handle.ok().filter(is_plain).is_some_and(|handle| Some(handle) == Handle::stdout().ok());
        Ok((!is_output).then(|| bytes.take(self.length)))
    }
}

fn list(path: &Path, inputs: &mut Vec<Input>) -> Result<(), PgnError> {
    // A pipe is read when it is named, but one that lies in a folder would block for ever.
    if path == "-" || !path.metadata().map_err(|cause| PgnError::reading(&path.display().to_string(), cause))?.is_dir()
    {
        inputs.push(Input::named(path));
        return Ok(());
    }
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(|error| {
            let name = error.path().unwrap_or(path).display().to_string();
            PgnError::reading(&name, error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop")))
        })?;
        inputs.extend(entry.file_type().is_file().then(|| Input { is_named: false, ..Input::named(entry.path()) }));
    }
    Ok(())
}

impl<'a> Collection<'a> {
    /// From files and folders, which may be compressed, or from `-` for standard input.
    pub fn from_paths(paths: &'a [impl AsRef<Path> + Sync]) -> Self {
        Self::new(Box::new(|reading, visit| read_paths(paths, reading, visit)))
    }

    /// The same, keeping count of the `bytes`.
    pub(crate) fn from_paths_counting(paths: &'a [PathBuf], bytes: &'a BytesRead) -> Self {
        Self::new(Box::new(|reading, visit| read_counting(paths, bytes, reading, visit)))
    }
}

/// How far the reading of some files has got, in the bytes that they take on disk.
#[derive(Default)]
pub(crate) struct BytesRead {
    done: AtomicU64,
    total: AtomicU64,
}

impl BytesRead {
    /// `None` if a pipe is among them, or if all are taken in before their games are read, as a zip is.
    pub(crate) fn share(&self) -> Option<f64> {
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        (total < u64::MAX && done < total).then(|| done as f64 / total as f64)
    }
}

struct Counted<'a, R>(R, &'a BytesRead);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.done.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

/// Reads files, folders, or `-` for standard input, until `visit` breaks.
pub(crate) fn read_paths(
    paths: &[impl AsRef<Path>],
    reading: Reading,
    visit: Visit,
) -> Result<ControlFlow<()>, PgnError> {
    read_counting(paths, &BytesRead::default(), reading, visit)
}

fn read_counting(
    paths: &[impl AsRef<Path>],
    count: &BytesRead,
    reading: Reading,
    visit: Visit,
) -> Result<ControlFlow<()>, PgnError> {
    let mut inputs = Vec::new();
    paths.iter().try_for_each(|path| list(path.as_ref(), &mut inputs))?;
    count.total.store(inputs.iter().fold(0, |total, input| input.length.saturating_add(total)), Relaxed);
    for input in inputs {
        let name = &input.name();
        let is_meant_as_pgn = input.is_named || is_called_pgn(name);
        let flow = match input.open().map_err(|cause| PgnError::reading(name, cause))? {
            Some(bytes) => {
                read_packed(Stream { name, bytes: &mut Counted(bytes, count), is_meant_as_pgn }, reading, visit)?
            }
            None => visit(Found::Warning(format!("{name:?} is this command's output, so it is not read"))),
        };
        if flow.is_break() {
            return Ok(flow);
        }
    }
    Ok(ControlFlow::Continue(()))
}
