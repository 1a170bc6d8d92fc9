//! Writing lines and files. Unlike `println!`, none of this panics on a closed stream.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::store::{Kind, check_output, write_atomically};

/// Arguments that are each sound but do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct BadUsage(pub(super) &'static str);

#[derive(clap::Args)]
pub(super) struct Overwrite {
    /// Write even to an existing file of another kind
    #[arg(long)]
    pub(super) force: bool,
}

impl Overwrite {
    pub(super) fn check(&self, path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<()> {
        check_output(path, kind, inputs, self.force)
    }
}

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

/// A line for each. The text is a file's or a user's, and must not steer the terminal.
pub(super) fn print_facts<'f>(facts: impl IntoIterator<Item = (&'f str, String)>) -> io::Result<()> {
    let line = |(fact, value)| format!("{:18}{value}", format!("{fact}: ")).replace(char::is_control, "\u{fffd}");
    facts.into_iter().map(line).try_for_each(print)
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
