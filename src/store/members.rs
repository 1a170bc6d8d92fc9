//! Gzip and bzip2 streams of several members, which tape and some downloaders pad with zeros.

use std::io::{self, BufRead, Read};

/// Decodes one member after another.
pub(super) struct Members<Source, Decoder> {
    /// The source is in one of these until its end, so that a read that was interrupted can be tried again.
    decoder: Option<Decoder>,
    between: Option<Source>,
    open: fn(Source) -> Decoder,
    close: fn(Decoder) -> Source,
}

impl<Source: BufRead, Decoder: Read> Members<Source, Decoder> {
    pub(super) fn new(source: Source, open: fn(Source) -> Decoder, close: fn(Decoder) -> Source) -> Self {
        Self { decoder: Some(open(source)), between: None, open, close }
    }
}

impl<Source: BufRead, Decoder: Read> Read for Members<Source, Decoder> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(decoder) = &mut self.decoder {
                let bytes = decoder.read(buffer)?;
                if bytes > 0 || buffer.is_empty() {
                    return Ok(bytes);
                }
                self.between = self.decoder.take().map(self.close);
            }
            let Some(source) = &mut self.between else { break };
            while let zeros @ 1.. = source.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                source.consume(zeros);
            }
            let has_more = !source.fill_buf()?.is_empty();
            self.decoder = self.between.take().filter(|_| has_more).map(self.open);
        }
        Ok(0)
    }
}
