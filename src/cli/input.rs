//! What the commands that read games share: their arguments, warnings and closing count.

use std::{fmt::Display, ops::ControlFlow, path::PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::output::{BadUsage, note, warn};
use crate::{
    games::{Career, CareerBuilder, Census, Filter, Latest, SelectedGame, Selector, Speed},
    pgn::{Date, Reading},
    render::english,
    store,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub(super) struct FilterArgs {
    /// Only this player's games; what learns from moves or scores them uses only theirs. A user name, or whole words of a full name: `tal` finds "Tal, Mikhail" but not "Talla". Repeat it for one person's several names
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only games of this speed, by their site's own rule. It may be repeated
    #[arg(long, ignore_case = true, value_delimiter = ',', value_parser = PossibleValuesParser::new(Speed::ALL.map(Speed::name)).try_map(|name| name.parse::<Speed>()))]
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

/// Which games to read, and how.
pub(super) struct Selection<'a> {
    inputs: &'a [PathBuf],
    pub(super) reading: Reading,
    pub(super) filter: Filter,
}

impl FilterArgs {
    pub(super) fn select<'a>(&self, inputs: &'a [PathBuf]) -> Selection<'a> {
        let (players, speeds) = (self.player.clone(), self.speed.clone());
        Selection {
            inputs,
            reading: Reading { encoding: self.encoding.encoding, ..Reading::default() },
            filter: Filter {
                players,
                speeds,
                min_elo: self.min_elo,
                since: self.since,
                until: self.until,
                ..Filter::default()
            },
        }
    }
}

impl Selection<'_> {
    /// For learning from: each game once, and only real games.
    pub(super) fn without_copies(mut self) -> Self {
        self.filter.drops_duplicates = true;
        self.filter.drops_drills = true;
        self
    }

    /// Hands each usable game to `use_game` until that breaks, warns of the others, and ends with their count.
    pub(super) fn for_each(&self, use_game: impl FnMut(SelectedGame) -> Result<ControlFlow<()>>) -> Result<Census> {
        self.read(use_game).inspect(|census| self.tell(census))
    }

    /// The latest `count` games, in the order of the input.
    pub(super) fn latest(&self, count: usize) -> Result<Vec<SelectedGame>> {
        let mut latest = Latest::new(count);
        let mut census = self.read_all(|selected| latest.add(selected, |selected| selected))?;
        let mut games = latest.into_games();
        games.sort_by_key(|selected| selected.number);
        census.keep_only(games.len(), "older");
        self.tell(&census);
        Ok(games)
    }

    /// The latest `most` games of the player that `--player` names, or else of the one who is in nearly all of them.
    pub(super) fn career(&self, most: usize) -> Result<Career> {
        let mut builder = CareerBuilder::new();
        let mut census = self.read_all(|selected| builder.add(selected))?;
        let career = builder.finish(!self.filter.players.is_empty(), most, &mut census);
        self.tell(&census);
        let career = career.map_err(|candidates| anyhow!(english::profile::candidates(&candidates)))?;
        if let Some(other) = &career.other_name {
            let name = &career.name;
            note(format_args!("if {other:?} is {name:?} too, add --player {name:?} --player {other:?}"));
        }
        Ok(career)
    }

    fn read_all(&self, mut add: impl FnMut(SelectedGame)) -> Result<Census> {
        self.read(|selected| {
            add(selected);
            Ok(ControlFlow::Continue(()))
        })
    }

    fn read(&self, mut use_game: impl FnMut(SelectedGame) -> Result<ControlFlow<()>>) -> Result<Census> {
        let Filter { since, until, number, .. } = self.filter;
        ensure!(
            since.zip(until).is_none_or(|(since, until)| since.earliest() <= until.latest()),
            BadUsage("--since is later than --until")
        );
        let mut failure = None;
        let mut on_game = |selected| {
            use_game(selected).unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            })
        };
        let mut on_warning = |warning: &dyn Display| warn(warning);
        let mut selector = Selector::new(&self.filter, &mut on_warning, &mut on_game);
        let read = store::read_paths(self.inputs, self.reading, &mut |found| selector.offer(found));
        let census = selector.finish();
        failure.map_or(Ok(()), Err)?;
        if let Some(number) = number.filter(|_| matches!(read, Ok(ControlFlow::Continue(())))) {
            bail!("there is no game {number}; {census}");
        }
        let _ = read?;
        ensure!(census.used > 0, "no usable game in the input; {census}");
        Ok(census)
    }

    fn tell(&self, census: &Census) {
        note(census);
        if let Some([one, other]) = self.filter.players.iter().find_map(|wanted| census.namesakes(wanted)) {
            warn(format_args!("--player matches several people, such as {one:?} and {other:?}: give more of the name"));
        }
    }
}
