//! `touchmove completions`: tab completion for a shell.

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove completions bash > touchmove.bash && source touchmove.bash")]
pub(crate) struct Args {
    /// The shell to write it for
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut program: clap::Command) -> Result<()> {
    // The generator panics if it cannot write, so it is not given a stream that may be closed.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "touchmove", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
