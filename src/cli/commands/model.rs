//! `touchmove model`: what is in a model file.

use std::path::PathBuf;

use anyhow::Result;

use crate::{cli::output::print, eval::Nnue, forecast::SecondStage, hint::HintModel};

/// Check a model file, and show how its net was trained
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
    match file.architecture.as_str() {
        Nnue::ARCHITECTURE => Nnue::from_file(&file).map(drop),
        SecondStage::ARCHITECTURE => SecondStage::from_file(&file).map(drop),
        _ => HintModel::from_file(&file).map(drop),
    }?;
    let shapes: Vec<_> =
        file.matrices.iter().map(|(name, matrix)| format!("{name} {}x{}", matrix.rows(), matrix.columns)).collect();
    let structure = [
        ("architecture", file.architecture.clone()),
        ("format version", file.format.to_string()),
        ("weights", file.matrices.values().map(|matrix| matrix.values.len()).sum::<usize>().to_string()),
        ("tensors", shapes.join(", ")),
    ];
    for (fact, value) in
        structure.into_iter().chain(file.training.iter().map(|(fact, value)| (fact.as_str(), value.clone())))
    {
        // The file's text must not steer the terminal.
        print(format!("{:18}{value}", format!("{fact}: ")).replace(char::is_control, "\u{fffd}"))?;
    }
    Ok(())
}
