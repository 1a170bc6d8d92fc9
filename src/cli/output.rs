//! Writing lines and files. Unlike `println!`, none of this panics on a closed stream.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::net::{check_writable, write_atomically};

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

/// Fails now, not after the work, if `path` cannot be written or is one of the `inputs`.
pub(super) fn check_output(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
    let is_same =
        |input: &PathBuf| input.canonicalize().is_ok_and(|input| path.canonicalize().is_ok_and(|path| path == input));
    ensure!(!inputs.iter().any(is_same), "{} is one of the inputs, and would be overwritten", path.display());
    Ok(())
}

pub(super) fn write_output(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}
