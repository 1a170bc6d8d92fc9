//! Unpacks zstd: with its own library, or in a browser with one in Rust, which is slower.

use std::io::{self, Read};

/// That of `--long=30`, which a decoder would refuse by default.
const MAX_WINDOW_LOG: u32 = 30;

#[cfg(not(target_family = "wasm"))]
pub(super) fn decoder(packed: impl Read) -> io::Result<impl Read> {
    let mut decoder = zstd::Decoder::new(packed)?;
    decoder.window_log_max(MAX_WINDOW_LOG)?;
    Ok(decoder)
}

#[cfg(target_family = "wasm")]
pub(super) use frames::decoder;

#[cfg(any(target_family = "wasm", test))]
mod frames {
    use std::io::{self, BufRead, BufReader, ErrorKind, Read};

    use ruzstd::decoding::{
        BlockDecodingStrategy, FrameDecoder,
        errors::{FrameDecoderError, ReadFrameHeaderError},
    };

    /// The library reads one frame, and a file may have many.
    struct Frames<R> {
        packed: BufReader<R>,
        frame: FrameDecoder,
    }

    #[expect(clippy::unnecessary_wraps, reason = "the other decoder can fail")]
    pub(in crate::archive) fn decoder(packed: impl Read) -> io::Result<impl Read> {
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(1 << super::MAX_WINDOW_LOG);
        Ok(Frames { packed: BufReader::new(packed), frame })
    }

    impl<R: Read> Read for Frames<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let Self { packed, frame } = self;
            while frame.can_collect() == 0 {
                let step = if !frame.is_finished() {
                    frame.decode_blocks(&mut *packed, BlockDecodingStrategy::UptoBlocks(1)).map(drop)
                } else if frame.get_checksum_from_data().is_some_and(|sum| Some(sum) != frame.get_calculated_checksum())
                {
                    return Err(io::Error::new(ErrorKind::InvalidData, "its checksum is wrong"));
                } else if packed.fill_buf()?.is_empty() {
                    return Ok(0);
                } else {
                    frame.reset(&mut *packed)
                };
                match step {
                    Ok(()) => {}
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length, ..
                    })) => {
                        io::copy(&mut packed.take(length.into()), &mut io::sink())?;
                    }
                    Err(_) if packed.fill_buf()?.is_empty() => return Err(ErrorKind::UnexpectedEof.into()),
                    Err(cause) => return Err(io::Error::new(ErrorKind::InvalidData, cause)),
                }
            }
            frame.read(buffer)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn both_decoders_read_many_frames_and_find_damage() {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.include_checksum(true).and_then(|()| encoder.write_all(b"1. e4 * ")).unwrap();
        let (frame, skipped) = (encoder.finish().unwrap(), [0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7]);
        let whole = [&skipped[..], &frame, &skipped, &frame].concat();
        let mut damaged = frame.clone();
        damaged[frame.len() - 7] ^= 1;
        for (packed, expected) in
            [(&whole[..], Some("1. e4 * 1. e4 * ")), (&whole[..whole.len() - 6], None), (&damaged, None)]
        {
            assert_eq!(io::read_to_string(decoder(packed).unwrap()).ok().as_deref(), expected);
            assert_eq!(io::read_to_string(frames::decoder(packed).unwrap()).ok().as_deref(), expected);
        }
    }
}
