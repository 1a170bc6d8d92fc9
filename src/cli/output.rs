//! Writing lines. Unlike `println!`, none of this panics on a closed stream.

use std::{
    fmt::Display,
    io::{self, Write},
};

pub(super) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A result, on standard output.
pub(super) fn print(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}
