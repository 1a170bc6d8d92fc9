//! What the commands that read games share: the arguments that choose them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use strum::VariantNames;

use super::output::{BadUsage, note, warn};
use crate::{
    app::{Collection, Date, Filter, Speed},
    pgn::Reading,
    store::BytesRead,
};

#[derive(clap::Args)]
pub(super) struct GamesArgs {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(super) inputs: Vec<PathBuf>,
    #[command(flatten)]
    filter: FilterArgs,
}

impl GamesArgs {
    pub(super) fn select(&self) -> Result<Collection<'_>> {
        self.filter.select(&self.inputs)
    }

    pub(super) fn select_counting<'a>(&'a self, bytes: &'a BytesRead) -> Result<Collection<'a>> {
        self.filter.apply_to(Collection::from_paths_counting(&self.inputs, bytes))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub(super) struct FilterArgs {
    /// Only this player's games; what learns from moves or scores them uses only theirs. A user name, or whole words of a full name: `tal` finds "Tal, Mikhail" but not "Talla". Repeat it for one person's several names
    #[arg(long, value_name = "NAME")]
    pub(super) player: Vec<String>,
    /// Only games of this speed, by their site's own rule. It may be repeated
    #[arg(long, ignore_case = true, value_delimiter = ',', value_parser = PossibleValuesParser::new(Speed::VARIANTS).try_map(|name| name.parse::<Speed>()))]
    speed: Vec<Speed>,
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
    /// The PGN's encoding, such as windows-1251 or gbk [default: UTF-8, Windows-1252, or marked UTF-16]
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
    pub(super) fn select<'a>(&self, inputs: &'a [PathBuf]) -> Result<Collection<'a>> {
        self.apply_to(Collection::from_paths(inputs))
    }

    /// Only the games' moves and tags are read.
    fn apply_to<'a>(&self, mut games: Collection<'a>) -> Result<Collection<'a>> {
        let Self { min_elo, since, until, .. } = *self;
        let is_in_order = since.zip(until).is_none_or(|(since, until)| since.earliest() <= until.latest());
        ensure!(is_in_order, BadUsage("--since is later than --until"));
        games.reading = Reading { encoding: self.encoding.encoding, ..Reading::default() };
        games.filter =
            Filter { players: self.player.clone(), speeds: self.speed.clone(), min_elo, since, until, ..games.filter };
        games.on_warning = &|warning| warn(warning);
        games.on_note = &|count| note(count);
        Ok(games)
    }
}
