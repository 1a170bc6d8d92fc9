//! `touchmove model`: what is in a model file.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    cli::output::{print, print_facts},
    eval::Nnue,
    forecast::{Nets, Target},
    net::ModelFile,
    render::english,
    store::hint_file,
};

/// Check a model file, and show how its net was trained, or what a profile has learnt
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove model tal.safetensors")]
pub(crate) struct Args {
    /// A model file, or an embedded net: board, paper, eval, forecast, time or outcome
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let embedded = args.file.to_str().filter(|&name| name == Nnue::ARCHITECTURE || name.parse::<Target>().is_ok());
    let file = embedded.map_or_else(|| hint_file(&args.file), ModelFile::builtin)?;
    let nets = Nets::default().with(&file)?;
    let shapes: Vec<_> =
        file.matrices.iter().map(|(name, matrix)| format!("{name} {}x{}", matrix.rows(), matrix.columns)).collect();
    let structure = [
        ("architecture", file.architecture.clone()),
        ("format version", file.format.to_string()),
        ("weights", file.matrices.values().map(|matrix| matrix.values.len()).sum::<usize>().to_string()),
        ("tensors", shapes.join(", ")),
    ];
    print_facts(structure.into_iter().chain(file.training.iter().map(|(fact, value)| (fact.as_str(), value.clone()))))?;
    if let Some(profile) = nets.hint.profile() {
        print(english::profile::openings(&profile.repertoire).trim_end())?;
    }
    Ok(())
}
