//! Bytes in any usual encoding to a sliding window of clean text.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much text is always in view, unless the input ends sooner.
pub(super) const LOOKAHEAD: usize = 1 << 20;
pub(super) const READ_SIZE: u64 = 1 << 16;

/// Text in which every line ends in `\n` and every kind of blank is a space.
pub(super) struct Text<'a> {
    /// `None` once the input has ended or failed.
    bytes: Option<Box<dyn Read + 'a>>,
    /// Held back until the text before the fault has been read.
    fault: Option<io::Error>,
    undecoded: Vec<u8>,
    after_carriage_return: bool,
    window: String,
    offset: usize,
    line: u64,
}

impl<'a> Text<'a> {
    /// A byte order mark outranks the `encoding` given.
    pub(super) fn new(bytes: &'a mut dyn Read, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        let mut head = Vec::new();
        bytes.take(16).read_to_end(&mut head)?;
        let zeros = |parity| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
        let encoding = match head[..] {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(io::Error::other("it is UTF-32; save it as UTF-8"));
            }
            [0xff, 0xfe, ..] => Some(UTF_16LE),
            [0xfe, 0xff, ..] => Some(UTF_16BE),
            _ if encoding.is_some() => encoding,
            _ if zeros(1) >= 4 && zeros(0) == 0 => Some(UTF_16LE),
            _ if zeros(0) >= 4 && zeros(1) == 0 => Some(UTF_16BE),
            _ => None,
        };
        let whole = Cursor::new(head).chain(bytes);
        let bytes: Box<dyn Read> = match encoding {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).build(whole)),
            None => Box::new(whole),
        };
        let mut text = Self {
            bytes: Some(bytes),
            fault: None,
            undecoded: Vec::new(),
            after_carriage_return: false,
            window: String::new(),
            offset: 0,
            line: 1,
        };
        text.refill();
        Ok(text)
    }

    /// The unread text: at least [`LOOKAHEAD`] bytes of it, or all.
    pub(super) fn ahead(&self) -> &str {
        &self.window[self.offset..]
    }

    /// The number of the line on which [`Self::ahead`] starts.
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    pub(super) fn advance(&mut self, bytes: usize) {
        let passed = &self.window.as_bytes()[self.offset..self.offset + bytes];
        self.line += passed.iter().map(|&byte| u64::from(byte == b'\n')).sum::<u64>();
        self.advance_within_line(bytes);
    }

    pub(super) fn advance_within_line(&mut self, bytes: usize) {
        self.offset += bytes;
        if self.window.len() - self.offset < LOOKAHEAD && self.bytes.is_some() {
            self.refill();
        }
    }

    /// Reports any fault that cut the input short.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    fn refill(&mut self) {
        self.window.drain(..self.offset);
        self.offset = 0;
        while self.window.len() < 2 * LOOKAHEAD
            && let Some(bytes) = &mut self.bytes
        {
            let read = bytes.take(READ_SIZE).read_to_end(&mut self.undecoded);
            if !matches!(read, Ok(1..)) {
                self.fault = read.err();
                self.bytes = None;
            }
            self.decode();
        }
    }

    /// Whatever is not UTF-8 is taken for Windows-1252, byte by byte, as joined files mix the two.
    fn decode(&mut self) {
        let undecoded = std::mem::take(&mut self.undecoded);
        if let Ok(text) = str::from_utf8(&undecoded) {
            return self.append(text);
        }
        let mut chunks = undecoded.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            self.append(chunk.valid());
            if chunks.peek().is_none() && self.bytes.is_some() {
                // The next read may complete this character.
                self.undecoded.extend(chunk.invalid());
            } else {
                self.append(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }
        }
    }

    fn append(&mut self, text: &str) {
        let is_clean = text.bytes().fold(true, |clean, byte| clean & matches!(byte, b' '..=b'~' | b'\n'));
        if is_clean && !self.after_carriage_return {
            self.window.push_str(text);
            return;
        }
        for character in text.chars() {
            match character {
                '\n' if self.after_carriage_return => {}
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
                '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => self.window.push('\n'),
                _ if character.is_whitespace() || character.is_control() => self.window.push(' '),
                _ => self.window.push(character),
            }
            self.after_carriage_return = character == '\r';
        }
    }
}
