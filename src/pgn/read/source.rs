//! Finds the byte streams in a path: walks folders, and unpacks archives by their content.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek},
    ops::ControlFlow,
    path::Path,
};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use liblzma::read::XzDecoder;
use walkdir::WalkDir;

use super::members::Members;
use crate::pgn::PgnError;

/// How many archives deep a stream may lie.
const MAX_LAYERS: usize = 4;
/// zstd's `--long=30` window; the decoder's default would refuse such files.
const MAX_ZSTD_WINDOW_LOG: u32 = 30;

/// Unpacked bytes.
pub(super) struct Stream<'a> {
    pub(super) name: &'a str,
    pub(super) bytes: &'a mut dyn Read,
    /// False for a file that only lay in a folder or archive, and is not called `.pgn`.
    pub(super) is_meant_as_pgn: bool,
}

type Progress = Result<ControlFlow<()>, PgnError>;
type Consume<'a> = &'a mut dyn FnMut(Stream) -> Progress;

pub(super) fn open_path(path: &Path, consume: Consume) -> Progress {
    if path == Path::new("-") {
        return open_reader("standard input", &mut io::stdin().lock(), consume);
    }
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(|error| {
            let name = error.path().unwrap_or(path).display().to_string();
            PgnError::reading(&name, error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop")))
        })?;
        // A pipe is read when it is named, but one that lies in a folder would block for ever.
        let is_named = entry.depth() == 0;
        if entry.file_type().is_file() || is_named && !entry.file_type().is_dir() {
            let name = entry.path().display().to_string();
            let mut file = File::open(entry.path()).map_err(|cause| PgnError::reading(&name, cause))?;
            let stream = Stream { name: &name, bytes: &mut file, is_meant_as_pgn: is_named || is_called_pgn(&name) };
            if unpack(stream, 0, consume)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

pub(super) fn open_reader(name: &str, bytes: &mut dyn Read, consume: Consume) -> Progress {
    unpack(Stream { name, bytes, is_meant_as_pgn: true }, 0, consume)
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn is_called_pgn(name: &str) -> bool {
    name.rsplit(['/', '\\']).next().is_some_and(|file| file.to_lowercase().contains(".pgn"))
}

fn unpack(stream: Stream, layers: usize, consume: Consume) -> Progress {
    let Stream { name, bytes, is_meant_as_pgn } = stream;
    let failed = |cause| PgnError::reading(name, cause);
    if layers > MAX_LAYERS {
        return Err(PgnError::new(name, format!("archives are nested more than {MAX_LAYERS} deep")));
    }
    let mut magic = Vec::new();
    bytes.take(4).read_to_end(&mut magic).map_err(failed)?;
    let mut whole = Cursor::new(magic.clone()).chain(bytes);
    let mut unpacked: Box<dyn Read> = match magic[..] {
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            let mut decoder = zstd::Decoder::new(whole).map_err(failed)?;
            decoder.window_log_max(MAX_ZSTD_WINDOW_LOG).map_err(failed)?;
            Box::new(decoder)
        }
        [0x1f, 0x8b, ..] => Box::new(Members::new(BufReader::new(whole), GzDecoder::new, GzDecoder::into_inner)),
        [b'B', b'Z', b'h', b'1'..=b'9'] => {
            Box::new(Members::new(BufReader::new(whole), BzDecoder::new, BzDecoder::into_inner))
        }
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => return unzip(name, &mut whole, layers, consume),
        [0xfd, b'7', b'z', b'X'] => Box::new(XzDecoder::new_multi_decoder(whole)),
        [b'7', b'z', 0xbc, 0xaf] | [b'R', b'a', b'r', b'!'] => {
            return Err(PgnError::new(name, "7z and rar archives are not read: unpack it first"));
        }
        _ => return consume(Stream { name, bytes: &mut whole, is_meant_as_pgn }),
    };
    unpack(Stream { name, bytes: &mut unpacked, is_meant_as_pgn }, layers + 1, consume)
}

fn unzip(name: &str, bytes: &mut dyn Read, layers: usize, consume: Consume) -> Progress {
    let failed = |cause| PgnError::reading(name, cause);
    // A zip's index is at its end, and the stream may be a pipe.
    let mut copy = tempfile::tempfile().map_err(failed)?;
    io::copy(bytes, &mut copy).and_then(|_| copy.rewind()).map_err(failed)?;
    let mut archive = zip::ZipArchive::new(BufReader::new(copy))
        .map_err(|cause| PgnError::new(name, format!("the archive is truncated or damaged ({cause})")))?;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(|cause| PgnError::new(name, cause.to_string()))?;
        let path = String::from_utf8_lossy(member.name_raw()).into_owned();
        if member.is_dir() || path.split('/').any(|part| part != "." && part != ".." && is_hidden(part)) {
            continue;
        }
        let name = format!("{name}/{path}");
        let stream = Stream { name: &name, bytes: &mut member, is_meant_as_pgn: is_called_pgn(&path) };
        if unpack(stream, layers + 1, consume)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}
