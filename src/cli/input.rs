//! What the commands that read games share: their arguments, warnings and closing count.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, anyhow, ensure};
use encoding_rs::Encoding;

use super::output::{BadUsage, warn};
use crate::{
    corpus::{self, Archive, Career, Census, Filter, Selected},
    pgn::{Date, Reading},
    render::english,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub(super) struct FilterArgs {
    /// Only this player's games; what learns from moves or scores them uses only theirs. Whole words of the name, in any case: `tal` finds "Tal, Mikhail" but not "Talla"
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only games in which both players, or the one named by --player, are rated at least this
    #[arg(long, value_name = "ELO")]
    min_elo: Option<u16>,
    /// Only games from this date on: 1960, 1960.03 or 1960.03.15
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    since: Option<Date>,
    /// Only games up to and including this date
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    until: Option<Date>,
    #[command(flatten)]
    encoding: EncodingArg,
}

#[derive(clap::Args)]
pub(super) struct EncodingArg {
    /// The PGN's encoding, such as windows-1251 or gbk [default: UTF-8, UTF-16 or Windows-1252]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub(super) encoding: Option<&'static Encoding>,
}

fn parse_encoding(text: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(text.as_bytes())
        .ok_or("expected an encoding, such as windows-1251, koi8-r or shift_jis")
}

fn parse_date(text: &str) -> Result<Date, &'static str> {
    let starts_with_year = text.bytes().take_while(u8::is_ascii_digit).count() == 4;
    if starts_with_year { text.parse() } else { Err("write the year first, as in 1960.03.15") }
}

impl FilterArgs {
    pub(super) fn filter(&self, drops_duplicates: bool) -> Filter {
        Filter {
            reading: Reading { encoding: self.encoding.encoding, ..Reading::default() },
            min_elo: self.min_elo,
            player: self.player.clone(),
            since: self.since,
            until: self.until,
            drops_duplicates,
            held_out: None,
        }
    }
}

/// Hands each usable game to `use_game` until that breaks, warns of the others, and ends with their count.
pub(super) fn for_each_game(
    inputs: &[PathBuf],
    filter: &Filter,
    mut use_game: impl FnMut(Selected) -> Result<ControlFlow<()>>,
) -> Result<Census> {
    ensure!(
        filter.since.zip(filter.until).is_none_or(|(since, until)| since.earliest() <= until.latest()),
        BadUsage("--since is later than --until")
    );
    let mut failure = None;
    let census = corpus::read_games(inputs, filter, &mut |warning| warn(warning), &mut |selected| {
        use_game(selected).unwrap_or_else(|error| {
            failure = Some(error);
            ControlFlow::Break(())
        })
    })?;
    failure.map_or(Ok(()), Err)?;
    ensure!(census.used > 0, "no usable game in the input; {census}");
    super::output::note(&census);
    if let Some([one, other]) = census.namesakes() {
        warn(format_args!("--player matches several people, such as {one:?} and {other:?}: give more of the name"));
    }
    Ok(census)
}

/// The games of the player that `--player` names, or else of the one who is in nearly all of them.
pub(super) fn read_career(inputs: &[PathBuf], filter: &Filter) -> Result<Career> {
    let mut archive = Archive::default();
    for_each_game(inputs, filter, |selected| {
        archive.add(selected);
        Ok(ControlFlow::Continue(()))
    })?;
    archive
        .into_career(filter.player.is_some())
        .map_err(|candidates| anyhow!(english::profile::candidates(&candidates)))
}
