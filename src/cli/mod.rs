//! The command line, with one file for each subcommand.

mod datagen;
mod encode;
mod input;
mod output;
mod perft;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "train")]
mod train_eval;
#[cfg(feature = "train")]
mod training;

use std::{io, process::ExitCode};

use clap::Parser;

/// A chess engine in which a network trained on grandmaster games hints which piece to move.
///
/// With no command, it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "touchmove", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    Encode(encode::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    Datagen(datagen::Args),
    #[cfg(feature = "train")]
    TrainEval(train_eval::Args),
    Perft(perft::Args),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        None => Ok(()),
        Some(Command::Encode(args)) => encode::run(&args),
        Some(Command::Datagen(args)) => datagen::run(&args),
        #[cfg(feature = "train")]
        Some(Command::Train(args)) => train::run(&args),
        #[cfg(feature = "train")]
        Some(Command::TrainEval(args)) => train_eval::run(&args),
        Some(Command::Perft(args)) => perft::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
