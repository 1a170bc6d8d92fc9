//! Bytes in any usual encoding to a sliding window of clean text.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    Encoding, ISO_8859_2, ISO_8859_4, ISO_8859_13, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254, WINDOWS_1257, WINDOWS_1258,
};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much text is always in view, unless the input ends sooner.
pub(super) const LOOKAHEAD: usize = 1 << 20;
pub(super) const READ_SIZE: u64 = 1 << 16;
/// The kind of fault that shows bytes to be no text.
pub(super) const NOT_TEXT: io::ErrorKind = io::ErrorKind::Unsupported;
/// A few names are too little to tell these apart by.
const LATIN: [&Encoding; 8] =
    [WINDOWS_1252, WINDOWS_1250, WINDOWS_1254, WINDOWS_1257, WINDOWS_1258, ISO_8859_2, ISO_8859_4, ISO_8859_13];

/// Text in which every line ends in `\n` and every kind of blank is a space.
pub(super) struct Text<'a> {
    /// `None` once the input has ended or failed.
    bytes: Option<Box<dyn BufRead + 'a>>,
    /// Held back until the text before the fault has been read.
    fault: Option<io::Error>,
    /// The first words that were not UTF-8.
    legacy: Vec<u8>,
    after_carriage_return: bool,
    window: Cow<'a, str>,
    offset: usize,
    line: u64,
}

impl<'a> Text<'a> {
    /// A byte order mark outranks the `encoding` given.
    pub(super) fn new(bytes: &'a mut dyn Read, encoding: Option<&'static Encoding>) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).utf8_passthru(true).build(bytes);
        let mut text = Self { bytes: Some(Box::new(BufReader::new(decoded))), ..Self::of_clean("", 1) };
        text.refill(2 * LOOKAHEAD);
        text
    }

    /// Some of another's text, which starts on this `line`.
    pub(super) fn of_clean(text: &'a str, line: u64) -> Self {
        Self {
            bytes: None,
            fault: None,
            legacy: Vec::new(),
            after_carriage_return: false,
            window: text.into(),
            offset: 0,
            line,
        }
    }

    /// Brings so many `bytes` into view. Returns how many of those in view have all their lookahead.
    pub(super) fn look_further(&mut self, bytes: usize) -> usize {
        self.refill(bytes);
        self.ahead().floor_char_boundary(self.ahead().len() - if self.bytes.is_some() { LOOKAHEAD } else { 0 })
    }

    /// The encoding of another script, if what was read so far as Windows-1252 seems to be in one.
    pub(super) fn other_encoding(&self) -> Option<&'static Encoding> {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.legacy, true);
        Some(detector.guess(None, Utf8Detection::Deny)).filter(|guess| !LATIN.contains(guess))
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
            self.refill(2 * LOOKAHEAD);
        }
    }

    /// Reports any fault that cut the input short.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    fn refill(&mut self, length: usize) {
        self.window.to_mut().drain(..self.offset);
        self.offset = 0;
        while self.window.len() < length
            && let Some(bytes) = &mut self.bytes
        {
            // Reading on to a space leaves no character cut in two.
            let mut chunk = Vec::new();
            let read = bytes
                .take(READ_SIZE)
                .read_to_end(&mut chunk)
                .and_then(|_| bytes.take(READ_SIZE).read_until(b' ', &mut chunk));
            self.fault = read.err();
            if let Some(zero) = memchr::memchr(0, &chunk) {
                chunk.truncate(zero);
                self.fault = Some(io::Error::new(
                    NOT_TEXT,
                    "it has zero bytes, so it is damaged or needs --encoding, such as utf-16le",
                ));
            }
            self.bytes.take_if(|_| chunk.is_empty() || self.fault.is_some());
            if let Ok(text) = str::from_utf8(&chunk) {
                text.split_inclusive('\n').for_each(|line| self.append(line));
                continue;
            }
            // Pasted text mixes the two encodings, even within a line.
            for word in chunk.split_inclusive(|&byte| byte <= b' ') {
                if let Ok(text) = str::from_utf8(word) {
                    self.append(text);
                } else {
                    self.legacy.extend(word.iter().take((READ_SIZE as usize).saturating_sub(self.legacy.len())));
                    self.append(&WINDOWS_1252.decode_without_bom_handling(word).0);
                }
            }
        }
    }

    fn append(&mut self, text: &str) {
        let is_clean = text.bytes().fold(true, |clean, byte| clean & matches!(byte, b' '..=b'~' | b'\n'));
        let window = self.window.to_mut();
        if is_clean && !self.after_carriage_return {
            window.push_str(text);
            return;
        }
        for character in text.chars() {
            match character {
                '\n' if self.after_carriage_return => {}
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
                '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => window.push('\n'),
                _ if character.is_whitespace() || character.is_control() => window.push(' '),
                _ => window.push(character),
            }
            self.after_carriage_return = character == '\r';
        }
    }
}
