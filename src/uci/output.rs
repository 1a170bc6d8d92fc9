//! Standard output, a whole line at a time.

use std::{
    fmt::Display,
    io::{self, Write},
    process,
};

/// Sends one or more lines at once. A closed output means that the GUI has gone, so the program ends.
pub(super) fn send(lines: impl Display) {
    let text = format!("{lines}\n");
    let mut out = io::stdout().lock();
    if out.write_all(text.as_bytes()).and_then(|()| out.flush()).is_err() {
        process::exit(0);
    }
}

/// Free text, reduced to the single-spaced ASCII that every client can read.
pub(super) fn remark(text: impl Display) {
    let text = text.to_string();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let ascii: String = words
        .chars()
        .take(400)
        .map(|character| if character.is_ascii() && !character.is_control() { character } else { '?' })
        .collect();
    send(format_args!("info string {}", ascii.trim_end()));
}
