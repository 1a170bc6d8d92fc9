//! Unpacks archives, which are told by their content.

use std::{
    io::{self, BufReader, Cursor, Read, Seek},
    ops::ControlFlow,
};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;

use super::zstd;
use crate::{
    app::Collection,
    chess::Game,
    pgn::{self, Found, PgnError, Reading, SkippedGame, Stream, Visit},
};

/// How many archives deep a stream may lie.
const MAX_LAYERS: usize = 4;

type Progress = Result<ControlFlow<()>, PgnError>;
type Consume<'a> = &'a mut dyn FnMut(Stream) -> Progress;

/// Reads every game of a PGN stream, which may be compressed with zstd, gzip, bzip2, xz or zip.
/// `name` is what messages call the stream.
///
/// ```
/// let mut games = Vec::new();
/// touchmove::read_pgn("club.pgn", "1. e4 e5 2. Nf3 1-0".as_bytes(), |game| games.push(game))?;
/// assert_eq!(games[0].as_ref().map(|game| game.moves().len()), Ok(3));
/// # Ok::<_, touchmove::PgnError>(())
/// ```
///
/// # Errors
/// If the stream cannot be read, or is a truncated or damaged archive. The games before the fault
/// have been visited by then.
pub fn read_pgn(
    name: &str,
    mut input: impl Read,
    mut visit: impl FnMut(Result<Game, SkippedGame>),
) -> Result<(), PgnError> {
    let mut visit_found = |found| {
        match found {
            Found::Game(record) => visit(Ok(record.game)),
            Found::Skipped(skipped) => visit(Err(skipped)),
            Found::OtherFile | Found::Warning(_) => {}
        }
        ControlFlow::Continue(())
    };
    read_packed(Stream { name, bytes: &mut input, is_meant_as_pgn: true }, Reading::default(), &mut visit_found)
        .map(drop)
}

impl<'a> Collection<'a> {
    /// As [`Self::from_bytes`], for those of a file that may be compressed.
    pub fn from_packed(name: &'a str, bytes: &'a [u8]) -> Self {
        Self::new(Box::new(move |reading, visit| {
            read_packed(Stream { name, bytes: &mut { bytes }, is_meant_as_pgn: true }, reading, visit)
        }))
    }
}

pub(crate) fn read_packed(stream: Stream, reading: Reading, visit: Visit) -> Progress {
    unpack(stream, 0, &mut |stream| pgn::read_stream(stream, reading, visit))
}

pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

pub(crate) fn is_called_pgn(name: &str) -> bool {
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
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Box::new(zstd::decoder(whole).map_err(failed)?),
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(whole)),
        [b'B', b'Z', b'h', b'1'..=b'9'] => Box::new(MultiBzDecoder::new(whole)),
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => return unzip(name, &mut whole, layers, consume),
        [0xfd, b'7', b'z', b'X'] => Box::new(XzReader::new(BufReader::new(whole), true)),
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
    #[cfg(not(target_family = "wasm"))]
    let mut copy = tempfile::tempfile().map_err(failed)?;
    #[cfg(target_family = "wasm")]
    let mut copy = Cursor::new(Vec::new());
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const GAME: &str = "[Event \"a\"]\n\n1. f3 {fine} e6 2. g4 Qh4# 0-1\n\n";
    const WHOLE: &str = "4 plies";

    fn read(bytes: &[u8]) -> Vec<String> {
        let mut found = Vec::new();
        let outcome = read_pgn("f", bytes, |game| found.push(format!("{} plies", game.unwrap().moves().len())));
        found.extend(outcome.err().map(|error| error.to_string()));
        found
    }

    fn archives(text: &[u8]) -> [Vec<u8>; 5] {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        let mut bzip = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        let mut xz = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        zip.start_file("readme.txt", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"1. d4 is not in here").unwrap();
        zip.start_file("games.pgn", zip::write::SimpleFileOptions::default()).unwrap();
        for archive in [&mut gzip as &mut dyn Write, &mut bzip, &mut zip, &mut xz] {
            archive.write_all(text).unwrap();
        }
        [
            ::zstd::encode_all(text, 1).unwrap(),
            gzip.finish().unwrap(),
            bzip.finish().unwrap(),
            zip.finish().unwrap().into_inner(),
            xz.finish().unwrap(),
        ]
    }

    #[test]
    fn archives_are_told_by_content_and_reported_if_truncated() {
        for archive in archives(GAME.repeat(50).as_bytes()) {
            assert_eq!(read(&archive), [WHOLE; 50]);
            let mut found = read(&archive[..archive.len() - 12]);
            assert!(found.pop().unwrap().contains("truncated"));
            assert!(found.iter().all(|game| game == WHOLE), "{found:?}");
        }
    }

    #[test]
    fn an_archive_may_have_several_members_and_padding_after_them_is_named() {
        let [zstd, gzip, bzip, _, xz] = archives(GAME.as_bytes());
        assert!([zstd, xz].iter().all(|member| read(&member.repeat(2)) == [WHOLE; 2]));
        for member in [gzip, bzip] {
            assert_eq!(read(&member.repeat(2)), [WHOLE; 2]);
            let padded = read(&[&member[..], &[0; 512]].concat());
            assert!(padded[0] == WHOLE && padded[1].contains("damaged, or has bytes added"), "{padded:?}");
        }
    }
}
