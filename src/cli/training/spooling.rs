//! Reading a collection into temporary files, with how far that has got and how much disk it will take.

use std::{
    ops::ControlFlow,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use indicatif::{DecimalBytes, HumanCount, HumanDuration};
use shakmaty::{ByColor, Color};

use super::progress::Status;
use crate::{
    app::{Collection, GameRecord},
    chess::Key,
    cli::output::note,
    games::Holdout,
    samples::{PersonaCounts, Personas, personas_of},
    store::BytesRead,
    train::{Balanced, SpoolWriter, TEMPORARY_FOLDER_HINT, band_of},
};

/// The need for disk is told once so many games have been read, which takes a second or two.
const GAMES_TO_JUDGE_BY: u64 = 100_000;
const STATUS_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Spooling<'a> {
    pub(super) folder: &'a Path,
    pub(super) holdout: Holdout,
    pub(super) is_balanced: bool,
    pub(super) limit: Option<u64>,
    /// That of the collection's files.
    pub(super) bytes: &'a BytesRead,
}

pub(super) struct Spooled {
    pub(super) training: Balanced,
    pub(super) held_out: Balanced,
    pub(super) games: u64,
    pub(super) fingerprint: u64,
    pub(super) personas: PersonaCounts,
}

impl Spooling<'_> {
    pub(super) fn read(&self, collection: &Collection, status: &Status) -> Result<Spooled> {
        let (mut training, mut held_out) = (SpoolWriter::new(self.folder)?, SpoolWriter::new(self.folder)?);
        let (mut games, mut fingerprint, mut personas) = (0, 0, PersonaCounts::default());
        let (started, mut shown, mut is_need_told) = (Instant::now(), Instant::now(), false);
        collection.for_each(|record: GameRecord| {
            let players = personas_of(&record);
            let spool = if self.holdout.contains(record.fingerprint) { &mut held_out } else { &mut training };
            self.groups(players)
                .try_for_each(|(players, group)| spool.add(&record.game, &record.conditions, players, group))?;
            personas.add(players);
            (games, fingerprint) = (games + 1, Key::hash(fingerprint, [record.fingerprint]));
            if record.number >= GAMES_TO_JUDGE_BY && !is_need_told {
                is_need_told = true;
                status.line(&self.need(training.bytes() + held_out.bytes(), games)?);
            }
            if shown.elapsed() >= STATUS_INTERVAL {
                shown = Instant::now();
                self.show(status, [games, record.number], started.elapsed());
            }
            anyhow::Ok(if Some(games) == self.limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        status.finish();
        if !is_need_told {
            let bytes = DecimalBytes(training.bytes() + held_out.bytes());
            note(format_args!("disk: {bytes} for the games, in {}", self.folder.display()));
        }
        let (training, held_out) = (Balanced::new(training.finish()?), Balanced::new(held_out.finish()?));
        Ok(Spooled { training, held_out, games, fingerprint, personas })
    }

    /// A game is kept once for each band of ratings that has a player in it.
    fn groups(&self, players: Personas) -> impl Iterator<Item = (Personas, u8)> {
        let groups = players.map(|player| player.map(|player| if self.is_balanced { band_of(player) } else { 0 }));
        let distinct = groups.white.into_iter().chain(groups.black.filter(|&black| Some(black) != groups.white));
        let member = move |side: Color, group| players.get(side).filter(|_| *groups.get(side) == Some(group));
        distinct.map(move |group| (ByColor::new_with(|side| member(side, group)), group))
    }

    /// How much of the reading is done, if that can be told.
    fn share_done(&self, games: u64) -> Option<f64> {
        let of_limit = self.limit.map(|limit| games as f64 / limit as f64);
        self.bytes.share().into_iter().chain(of_limit).reduce(f64::max)
    }

    /// From the bytes that so many `games` have `taken`. It is only a guess, and so stops nothing.
    fn need(&self, taken: u64, games: u64) -> Result<String> {
        let (folder, free) = (self.folder.display(), fs4::available_space(self.folder)? + taken);
        let Some(share) = self.share_done(games) else {
            let rate = DecimalBytes(1_000_000 * taken / games);
            return Ok(format!(
                "disk: {rate} for each million games, in {folder}, which has {} free",
                DecimalBytes(free)
            ));
        };
        let need = (taken as f64 / share) as u64;
        let facts =
            format!("about {} for the games, in {folder}, which has {} free", DecimalBytes(need), DecimalBytes(free));
        Ok(if need <= free {
            format!("disk: {facts}")
        } else {
            format!(
                "warning: too little disk: the run needs {facts}; use fewer with --limit, or {TEMPORARY_FOLDER_HINT}"
            )
        })
    }

    fn show(&self, status: &Status, [games, read]: [u64; 2], elapsed: Duration) {
        let share = self.share_done(games);
        let left =
            share.and_then(|share| Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / share - 1.0)).ok());
        let left = left.map(|left| format!(", {} left", HumanDuration(left))).unwrap_or_default();
        let speed = read as f64 / elapsed.as_secs_f64();
        status.show(share.unwrap_or(0.0), format!("reading: {} games, {speed:.0} games/s{left}", HumanCount(read)));
    }
}
