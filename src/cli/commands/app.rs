//! `touchmove app`: the board in a browser.

use std::{path::PathBuf, slice, thread};

use anyhow::{Context, Result};

use crate::{
    app::{Added, Arrival, Tuner, Workspace},
    cli::{
        input::FilterArgs,
        output::{note, print, warn},
    },
    forecast::Nets,
    server::Server,
    store::{Folder, own_name},
};

#[cfg(feature = "train")]
const TUNER: Option<Tuner> = Some(|games, persona| {
    let fitted = crate::train::ProfileFit { games, persona }.fit(&|_| {});
    fitted.map_err(|error| crate::app::Error::Training(error.to_string()))
});
#[cfg(not(feature = "train"))]
const TUNER: Option<Tuner> = None;

/// Open the app in your browser, to analyse, play, review your games and study
///
/// The first line of output is its address. It needs no account, and your games stay on this machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove app\n  touchmove app games.pgn --data chess")]
pub(crate) struct Args {
    /// Games to add to the app's own: PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or -
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The port to listen on, on this machine only [default: 5254, or any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Where games, doubles and progress are kept [default: touchmove in the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let path = args.data.clone().or_else(|| Some(dirs::data_dir()?.join("touchmove")));
    let path = path.context("there is no data folder for this user: name one with --data")?;
    let folder = Folder::create(&path).with_context(|| format!("cannot make the folder {}", path.display()))?;
    let server = Server::bind(args.port).context("cannot listen on that port: give another --port, or none")?;
    let mut notes = vec![format!("Your games are kept in {folder}.")];
    let mut workspace = Workspace::new(&Nets::default(), folder);
    workspace.tuner = TUNER;
    let mut warnings = Vec::new();
    for input in &args.inputs {
        let (name, mut games) = (own_name(input), args.filter.select(slice::from_ref(input))?);
        games.on_note = &|_| {};
        let added = workspace.add_games(Arrival::File(&name), games).with_context(|| format!("cannot add {name:?}"))?;
        warnings.extend(added.warnings);
        let Added { added, known, flawed, .. } = added;
        notes.push(format!("{name:?}: games added: {added}; there already: {known}; skipped or flawed: {flawed}"));
    }
    print(server.address())?;
    warnings.iter().for_each(warn);
    notes.iter().for_each(note);
    note("Touchmove is running. Open that address in a browser; Ctrl-C ends it.");
    if !args.no_open {
        // A browser for the terminal would not return.
        let address = server.single_use_address();
        thread::spawn(move || {
            webbrowser::open(&address).map_err(|cause| warn(format_args!("cannot open a browser: {cause}")))
        });
    }
    server.run(workspace).context("the server has stopped")
}
