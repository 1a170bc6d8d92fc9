//! Writing lines and files. Unlike `println!`, none of this panics on a closed stream.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::net::{check_writable, write_atomically};

/// Arguments that are each sound but do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadUsage(pub(super) &'static str);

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
    let is_input = inputs.iter().any(|input| is_same_file(input, path));
    ensure!(!is_input, "{} is one of the inputs, and would be overwritten", path.display());
    Ok(())
}

/// Whether two paths lead to one file, which need not exist yet.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| {
        let in_folder = || Some(path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder)
    };
    resolve(one).is_some_and(|one| Some(one) == resolve(other))
}

pub(super) fn write_output(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

/// Counts positions on a terminal, towards a `total` if one is known.
pub(super) fn position_counter(total: Option<u64>) -> ProgressBar {
    let template = if total.is_some() {
        "{bar:24} {human_pos} positions, {eta} left"
    } else {
        "{spinner} {human_pos} positions in {elapsed}"
    };
    let style = ProgressStyle::with_template(template).expect("the template is fixed");
    total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style).with_finish(ProgressFinish::AndClear)
}
