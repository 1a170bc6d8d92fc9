//! The thread that searches, reports, and answers each `go` with exactly one `bestmove`.

use std::{
    io,
    sync::{Arc, mpsc},
    thread::{self, Thread},
    time::Duration,
};

use super::{
    command::Go,
    info,
    options::Setup,
    output::{remark, send},
    wdl,
};
use crate::{
    chess::Game,
    eval::Score,
    forecast::Nets,
    search::{Control, Limits, Searcher},
};

/// Once a mate or a dead draw is found, a hundred iterations may take a millisecond. A GUI that had to read them all
/// would do so on our clock.
const REPEAT_INTERVAL: Duration = Duration::from_secs(1);
/// Beyond this depth, a score that does not change is no news.
const ROUTINE_DEPTH: u32 = 30;

struct Task {
    setup: Box<Setup>,
    game: Game,
    go: Go,
    control: Arc<Control>,
    answered: mpsc::Sender<Box<Setup>>,
}

/// It lasts from move to move, and ends when this is dropped.
pub(super) struct SearchThread {
    thread: Thread,
    tasks: mpsc::Sender<Task>,
}

/// One `go`.
pub(super) struct RunningSearch {
    thread: Thread,
    control: Arc<Control>,
    is_infinite: bool,
    /// The setup comes back once the answer is out.
    answered: mpsc::Receiver<Box<Setup>>,
}

impl SearchThread {
    pub(super) fn new() -> io::Result<Self> {
        let (tasks, queue) = mpsc::channel::<Task>();
        let work = move || {
            for Task { mut setup, game, go, control, answered } in queue {
                think(&mut setup, game, go, &control);
                let _ = answered.send(setup);
            }
        };
        let thread = thread::Builder::new().stack_size(Searcher::STACK_BYTES).spawn(work)?;
        Ok(Self { thread: thread.thread().clone(), tasks })
    }

    pub(super) fn start(&self, setup: Box<Setup>, game: Game, go: Go, control: Control) -> RunningSearch {
        let (answered, answer) = mpsc::channel();
        let (control, is_infinite) = (Arc::new(control), go.is_infinite);
        let _ = self.tasks.send(Task { setup, game, go, control: Arc::clone(&control), answered });
        RunningSearch { thread: self.thread.clone(), control, is_infinite, answered: answer }
    }
}

impl RunningSearch {
    pub(super) fn ponder_hit(&self) {
        self.control.ponder_hit();
        self.thread.unpark();
    }

    /// Stops the search once it has had `patience`, or at once if it would never end by itself.
    pub(super) fn finish(self, patience: Duration) -> Option<Box<Setup>> {
        let will_end = !self.is_infinite && !self.control.is_pondering();
        self.answered.recv_timeout(if will_end { patience } else { Duration::ZERO }).ok().or_else(|| {
            self.control.stop();
            self.thread.unpark();
            self.answered.recv().ok()
        })
    }
}

fn think(setup: &mut Setup, mut game: Game, mut go: Go, control: &Control) {
    if setup.is_chess960 {
        game.set_chess960();
    }
    setup.style.conditions = setup.conditions(&game, &go);
    show_forecast(setup, &game, &go.limits);
    go.limits.lines = setup.lines;
    go.limits.analysis |= setup.is_analysing;
    let wanted = setup.style.steer(&mut setup.engine, &game, &mut go.limits, control);
    let person = setup.style.person(&setup.engine).filter(|_| !setup.is_analysing);
    let person = person
        .map(|mover| (Nets { hint: setup.engine.hint_model().clone(), ..setup.style.forecaster.nets.clone() }, mover));
    let (shows_wdl, conditions) = (setup.shows_wdl, setup.style.conditions);
    let wdl = |score| {
        shows_wdl.then(|| match &person {
            Some((nets, mover)) => nets.chances(&game, *mover, conditions, score).out_of(1000),
            None => wdl::permille(score, game.position()),
        })
    };
    // Among one move, a hint says nothing.
    let mut has_hinted = setup.style.person(&setup.engine).is_some() && go.limits.search_moves.len() == 1;
    let mut announce_hint = |analysis: &_| {
        if !std::mem::replace(&mut has_hinted, true) {
            info::hint(analysis).into_iter().for_each(remark);
        }
    };
    let mut reported = (None, Duration::ZERO);
    let analysis = setup.engine.search_with(&game, &go.limits, control, |analysis| {
        announce_hint(analysis);
        let score = analysis.score();
        let is_settled = analysis.depth > ROUTINE_DEPTH || score.and_then(Score::mate_in).is_some();
        if !is_settled || score != reported.0 || analysis.elapsed >= reported.1 + REPEAT_INTERVAL {
            reported = (score, analysis.elapsed);
            send(info::lines(&game, analysis, &wdl));
        }
    });
    announce_hint(&analysis);
    setup.engine.searcher.take_tablebase_fault().into_iter().for_each(remark);
    while !control.is_stopped() && (go.is_infinite || control.is_pondering()) {
        thread::park();
    }
    let time_to_go = || wanted.checked_sub(control.on_the_clock()?).filter(|_| !control.is_stopped());
    std::iter::from_fn(time_to_go).for_each(thread::park_timeout);
    // Under a style, it may be the style that chose another piece, not the search.
    info::overruling(&game, &analysis).filter(|_| go.limits.bias.is_empty()).into_iter().for_each(remark);
    send(format_args!("{}\n{}", info::lines(&game, &analysis, &wdl), info::best_move(&game, &analysis)));
}

fn show_forecast(setup: &mut Setup, game: &Game, limits: &Limits) {
    let Some(forecaster) = &mut setup.forecaster else { return };
    forecaster.follow(&setup.engine, limits);
    let rating = setup.style.elo.filter(|_| !setup.is_analysing);
    info::forecast(game, &forecaster.forecast_under(game, rating, setup.style.conditions)).into_iter().for_each(remark);
}
