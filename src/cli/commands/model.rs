//! `touchmove model`: what is in a model file.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    cli::output::{print, print_facts},
    eval::Nnue,
    forecast::SecondStage,
    hint::HintModel,
    render::english,
};

/// Check a model file, and show how its net was trained, or what a profile has learnt
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove model tal.safetensors")]
pub(crate) struct Args {
    /// A model file, or an embedded net: board, paper, eval or forecast
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let file = match args.file.to_str() {
        Some(Nnue::ARCHITECTURE) => Nnue::find_file("builtin".as_ref()),
        Some(SecondStage::ARCHITECTURE) => SecondStage::find_file("builtin".as_ref()),
        _ => HintModel::find_file(&args.file),
    }?;
    let model = match file.architecture.as_str() {
        Nnue::ARCHITECTURE => Nnue::from_file(&file).map(|_| None),
        SecondStage::ARCHITECTURE => SecondStage::from_file(&file).map(|_| None),
        _ => HintModel::from_file(&file).map(Some),
    }?;
    let shapes: Vec<_> =
        file.matrices.iter().map(|(name, matrix)| format!("{name} {}x{}", matrix.rows(), matrix.columns)).collect();
    let structure = [
        ("architecture", file.architecture.clone()),
        ("format version", file.format.to_string()),
        ("weights", file.matrices.values().map(|matrix| matrix.values.len()).sum::<usize>().to_string()),
        ("tensors", shapes.join(", ")),
    ];
    print_facts(structure.into_iter().chain(file.training.iter().map(|(fact, value)| (fact.as_str(), value.clone()))))?;
    if let Some(profile) = model.as_ref().and_then(HintModel::profile) {
        print(english::profile::openings(&profile.repertoire).trim_end())?;
    }
    Ok(())
}
