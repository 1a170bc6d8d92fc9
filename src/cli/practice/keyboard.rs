//! Lines that are typed, waited for no longer than the clock allows.

use std::{
    io::{self, BufRead, IsTerminal, Read, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

const MAX_LINE_BYTES: u64 = 1 << 16;

pub(super) enum Typed {
    Line(String),
    TooLate,
    End,
}

/// The terminal does the editing, so it is never left in a mode of ours.
#[derive(Default)]
pub(super) struct Keyboard {
    /// Standard input is left alone until it is first wanted.
    lines: Option<Receiver<io::Result<String>>>,
}

impl Keyboard {
    pub(super) fn ask(&mut self, prompt: &str, patience: Option<Duration>) -> io::Result<Typed> {
        let is_seen = io::stdin().is_terminal();
        if is_seen {
            write!(io::stdout(), "{prompt}")?;
            io::stdout().flush()?;
        }
        let lines = match &self.lines {
            Some(lines) => lines,
            None => self.lines.insert(listen()?),
        };
        let typed = match lines.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(line) => return Ok(Typed::Line(line?.trim_start_matches('\u{feff}').trim().into())),
            Err(RecvTimeoutError::Timeout) => Typed::TooLate,
            Err(RecvTimeoutError::Disconnected) => Typed::End,
        };
        if is_seen {
            writeln!(io::stdout())?;
        }
        Ok(typed)
    }
}

fn listen() -> io::Result<Receiver<io::Result<String>>> {
    let (sender, lines) = mpsc::sync_channel(0);
    let read = || {
        let mut line = Vec::new();
        let bytes = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
        Ok((bytes > 0).then(|| String::from_utf8_lossy(&line).into()))
    };
    thread::Builder::new().spawn(move || while read().transpose().is_some_and(|line| sender.send(line).is_ok()) {})?;
    Ok(lines)
}
