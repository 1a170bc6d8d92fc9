//! The one check that every output passes before any work is done: it may replace only a file of its own kind.

use std::{
    fs::{self, File},
    io::Read,
    ops::ControlFlow,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{check_writable, drills::is_untouched_study, models, past_links, read_paths};
use crate::{
    hint::Architecture,
    pgn::{Found, Reading},
};

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Page,
    Picture,
    HintNet,
    /// Any other net, by its architecture.
    Net(&'static str),
    /// Plain PGN, which is added to.
    Games,
    /// PGN that is replaced, so it must be an earlier export and not the user's games.
    Drills,
    Preparation,
}

/// Fails if `path` cannot be written, is among the `inputs`, or holds something else and is not `forced`.
pub(crate) fn check_output(path: &Path, kind: Kind, inputs: &[PathBuf], forced: bool) -> Result<()> {
    let name = path.display();
    check_writable(path).with_context(|| format!("cannot write {name}"))?;
    let is_foreign = path.metadata().is_ok_and(|file| file.len() > 0) && !kind.is_in(path);
    let lies_in =
        |input: &PathBuf| resolved(path).zip(resolved(input)).is_some_and(|(path, input)| path.starts_with(input));
    let is_input = inputs.iter().any(|input| is_same_file(input, path) || is_foreign && lies_in(input));
    ensure!(!is_input, "{name} is one of the inputs, and would be overwritten; not even --force allows that");
    ensure!(!is_foreign || forced, "{name} exists and is not {}: choose another name, or add --force", kind.name());
    Ok(())
}

impl Kind {
    fn name(self) -> String {
        match self {
            Self::Page => "a web page".into(),
            Self::Picture => "an SVG picture".into(),
            Self::HintNet => "a hint net".into(),
            Self::Net(architecture) => format!("a net of the kind {architecture:?}"),
            Self::Games => "plain PGN".into(),
            Self::Drills => "an export of drills that nothing was added to".into(),
            Self::Preparation => "a preparation that nothing was added to".into(),
        }
    }

    fn is_in(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
        let text = String::from_utf8_lossy(&head).trim_start_matches('\u{feff}').trim_start().to_lowercase();
        match self {
            Self::Page => text.starts_with("<!doctype html") || text.starts_with("<html"),
            Self::Picture => text.starts_with("<svg") || text.starts_with("<?xml") && text.contains("<svg"),
            Self::HintNet => models::read(path).and_then(|file| Architecture::of(&file)).is_ok(),
            Self::Net(architecture) => models::read(path).is_ok_and(|file| file.architecture == architecture),
            Self::Drills | Self::Preparation => {
                // Only drills start from a position.
                let is_same_kind = text.contains("[fen ") == matches!(self, Self::Drills);
                text.starts_with('[')
                    && is_same_kind
                    && fs::read_to_string(path).is_ok_and(|text| is_untouched_study(&text))
            }
            Self::Games => {
                head.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace())
                    && (text.is_empty() || holds_a_game(path))
            }
        }
    }
}

fn holds_a_game(path: &Path) -> bool {
    let mut stop_at_game =
        |found| if matches!(found, Found::Game(_)) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    read_paths(&[path], Reading::LOSSLESS, &mut stop_at_game).is_ok_and(|flow| flow.is_break())
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

fn resolved(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(past_links(path).ok()?).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}
