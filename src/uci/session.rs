//! What each command does.

use std::{ops::ControlFlow, time::Duration};

use shakmaty::CastlingMode;

use super::{
    command, genfens,
    options::{self, OPTIONS, Setup},
    output::{remark, send},
    search_thread::{RunningSearch, SearchThread},
};
use crate::{chess::Game, search::Control};

/// How long a limited search may go on once the input has ended, so that `echo go depth 9 | touchmove` works.
const GRACE_AFTER_INPUT: Duration = Duration::from_millis(700);

#[derive(Default)]
pub(super) struct Session {
    game: Game,
    /// A copy of the option, which a `position` needs even during a search.
    is_chess960: bool,
    /// Built when it is first needed, so that `uciok` comes at once. The search thread has it during a search.
    setup: Option<Box<Setup>>,
    search_thread: Option<SearchThread>,
    search: Option<RunningSearch>,
}

impl Session {
    pub(super) fn obey(&mut self, line: &str) -> ControlFlow<()> {
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        // The protocol says to skip unknown words, and obey the rest of the line.
        for start in 0..words.len() {
            match words[start..] {
                ["debug" | "register", ..] => {}
                ["uci", ..] => identify(),
                ["isready", ..] => self.get_ready(),
                ["setoption", ..] => self.set_option(line),
                ["ucinewgame", ..] => self.idle_setup().new_game(),
                ["position", ref rest @ ..] => self.set_position(rest),
                ["go", ref rest @ ..] => self.go(rest),
                ["ponderhit", ..] => self.search.iter().for_each(RunningSearch::ponder_hit),
                ["stop", ..] => self.stop(),
                ["genfens", ref rest @ ..] => genfens::run(rest, self.idle_setup()).unwrap_or_else(remark),
                #[cfg(feature = "tune")]
                ["spsa"] => super::tuning::spsa_input().for_each(send),
                ["quit", ..] => {
                    self.stop();
                    return ControlFlow::Break(());
                }
                _ => continue,
            }
            return ControlFlow::Continue(());
        }
        words.iter().take(1).for_each(|unknown| remark(format_args!("unknown command {unknown:?}")));
        ControlFlow::Continue(())
    }

    pub(super) fn end_of_input(&mut self) {
        self.stop_after(GRACE_AFTER_INPUT);
    }

    fn stop(&mut self) {
        self.stop_after(Duration::ZERO);
    }

    /// Ends any search, which gives its `bestmove`, and takes the engine back. If it is lost, so is the thread.
    fn stop_after(&mut self, patience: Duration) {
        if let Some(search) = self.search.take() {
            self.setup = search.finish(patience);
            self.search_thread.take_if(|_| self.setup.is_none());
        }
    }

    pub(super) fn idle_setup(&mut self) -> &mut Setup {
        self.stop();
        self.setup.get_or_insert_default()
    }

    /// Every other command is finished before the next is read, so only the first set-up can be outstanding.
    fn get_ready(&mut self) {
        if self.search.is_none() {
            self.idle_setup();
        }
        send("readyok");
    }

    fn set_option(&mut self, line: &str) {
        match command::option(line) {
            Some((name, value)) => options::set(self.idle_setup(), &name, value).unwrap_or_else(remark),
            None => return remark("setoption needs a name"),
        }
        self.is_chess960 = self.idle_setup().is_chess960;
    }

    fn set_position(&mut self, words: &[&str]) {
        let (game, faults) = command::position(words, CastlingMode::from_chess960(self.is_chess960));
        faults.into_iter().for_each(remark);
        if let Some(game) = game {
            self.game = game;
        }
    }

    fn go(&mut self, words: &[&str]) {
        let go = command::go(words, &self.game);
        let control = if go.ponders { Control::pondering() } else { Control::new() };
        self.stop();
        go.faults.iter().for_each(remark);
        match self.search_thread.take().map_or_else(SearchThread::new, Ok) {
            Ok(search_thread) => {
                let setup = self.setup.take().unwrap_or_default();
                self.search =
                    Some(self.search_thread.insert(search_thread).start(setup, self.game.clone(), go, control));
            }
            Err(error) => {
                remark(format_args!("cannot start the search: {error}"));
                send("bestmove (none)");
            }
        }
    }
}

fn identify() {
    let options = OPTIONS.iter().map(ToString::to_string);
    #[cfg(feature = "tune")]
    let options = options.chain(super::tuning::declarations());
    send(format_args!(
        "id name Touchmove {}\nid author the Touchmove developers\n{}\nuciok",
        env!("CARGO_PKG_VERSION"),
        options.collect::<Vec<_>>().join("\n")
    ));
}
