//! The command line. The subcommands are in `commands`, `practice` and `training`, and what they share is beside them.

mod commands;
mod input;
mod interrupt;
mod output;
mod pipeline;
mod position;
mod position_lines;
mod practice;
mod settings;
#[cfg(feature = "train")]
mod training;

use std::{
    env,
    io::{self, IsTerminal},
    panic,
    process::ExitCode,
    thread::{self, JoinHandle},
};

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};

use crate::{search::Searcher, uci};

/// A chess engine in which a network trained on grandmaster games hints which piece to move.
///
/// `touchmove app` opens it in your browser. With no command, it speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "touchmove", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<commands::Command>,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    // Windows gives the main thread 1 MB of stack, and the deepest lines need about that.
    let worker = thread::Builder::new().stack_size(Searcher::STACK_BYTES).spawn(run);
    let joined = worker.context("cannot start a thread").map(JoinHandle::join);
    match joined.and_then(|joined| joined.unwrap_or_else(|panic| panic::resume_unwind(panic))) {
        Err(error) if !is_closed_pipe(&error) => {
            output::note(format_args!("error: {error:#}"));
            if error.is::<output::BadUsage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> Result<()> {
    // OpenBench passes whole UCI lines as arguments.
    let arguments: Vec<String> = env::args_os().skip(1).map(|argument| argument.to_string_lossy().into()).collect();
    if arguments.first().is_some_and(|first| first.starts_with("genfens ")) {
        return uci::run_script(&arguments).map_err(anyhow::Error::msg);
    }
    if let Some(command) = Cli::parse().command {
        return command.run(Cli::command);
    }
    if io::stdin().is_terminal() {
        output::note(
            "Touchmove is waiting for UCI commands. Type `quit`, then try `touchmove app` or `touchmove --help`.",
        );
    }
    uci::run();
    Ok(())
}

/// Whoever was reading has seen enough, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
