//! The Universal Chess Interface. This thread reads commands; another obeys each `go`.

mod command;
mod genfens;
mod info;
mod options;
mod output;
mod search_thread;
mod session;
#[cfg(feature = "tune")]
mod tuning;
mod wdl;

use std::io::{self, BufRead, Read};

use session::Session;

/// A game of the greatest possible length takes a tenth of this.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Obeys standard input until `quit` or its end.
pub(crate) fn run() {
    let mut session = Session::default();
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    loop {
        line.clear();
        match (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return session.end_of_input(),
            Ok(length) if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") => {
                output::remark("ignored a line of more than 1 MiB");
                let _ = input.skip_until(b'\n');
            }
            Ok(_) if session.obey(&decode(&line)).is_break() => return,
            Ok(_) => {}
        }
    }
}

/// Obeys `lines` instead of standard input, and fails if a `genfens` among them does.
pub(crate) fn run_script(lines: &[String]) -> Result<(), String> {
    let mut session = Session::default();
    for line in lines {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["genfens", ref rest @ ..] => genfens::run(rest, session.idle_setup())?,
            _ if session.obey(line).is_break() => return Ok(()),
            _ => {}
        }
    }
    session.end_of_input();
    Ok(())
}

/// Reads each line as the arguments of every command, and obeys none.
#[cfg(feature = "fuzz")]
pub(crate) fn parse_only(text: &str) {
    let mut game = crate::chess::Game::new();
    for (line, mode) in text.lines().zip([false, true].map(shakmaty::CastlingMode::from_chess960).into_iter().cycle()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        game = command::position(&words, mode).0.unwrap_or(game);
        command::go(&words, &game);
        let _ = command::option(line).map(|(_, value)| value.parse::<crate::coach::plan::Plan>());
    }
}

/// Cute Chess may send a path or a name in Latin-1.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::mem::decode_latin1(bytes), Into::into)
}
