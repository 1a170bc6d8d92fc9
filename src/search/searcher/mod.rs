//! Runs a search on all threads (Lazy SMP), and owns what lasts from one search to the next.

mod mate;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder};
use shakmaty::Color;

use super::{
    Analysis, Control, Guard, Limits, Probe, RootMove,
    tablebase::Tablebases,
    time::TimeManager,
    transposition::TranspositionTable,
    tree::{Corrections, Job, ThreadData, Worker, play_out},
};
use crate::{
    chess::{Game, Key, Position},
    eval::{Nnue, Score},
    net::Cpu,
};

/// About what a thread's histories, accumulators and stack come to.
const THREAD_MEGABYTES: usize = 6;

/// Why the engine could not be set up as asked. Its settings stay as they were.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The machine cannot spare this many megabytes.
    #[error("cannot allocate {0} MB for the hash table")]
    Hash(usize),
    /// The machine cannot spare the memory for this many threads.
    #[error("there is not enough memory for {0} threads")]
    Threads(usize),
    /// No table was found, for these reasons.
    #[error("no tablebases were opened: {0}")]
    Tablebases(String),
}

#[derive(Clone, Copy)]
enum Aim {
    BestMove(Option<Guard>),
    /// That this side is mated.
    MateOf(Color),
}

pub(crate) struct Searcher {
    cpu: Cpu,
    pub(crate) net: Arc<Nnue>,
    tt: TranspositionTable,
    corrections: Box<Corrections>,
    pub(crate) tablebases: Option<Tablebases>,
    main: ThreadData,
    helpers: Vec<ThreadData>,
    /// A thread for each helper, asleep between searches.
    pool: Option<ThreadPool>,
    /// The time that each move loses between the engine and the clock.
    pub(crate) overhead: Duration,
    /// The most pieces with which the tablebases are consulted.
    pub(crate) probe_limit: usize,
    /// Whether the evaluation's policy head orders and reduces moves.
    pub(crate) uses_policy: bool,
    /// The side that the last search was optimistic for. What it made of draws is in the table.
    optimist: Option<Color>,
    /// The side that the last search tried to mate.
    defender: Option<Color>,
}

impl Searcher {
    /// Enough for the deepest line, even in a debug build.
    pub(crate) const STACK_BYTES: usize = 16 << 20;

    pub(crate) fn new(cpu: Cpu, net: Arc<Nnue>, hash_megabytes: usize) -> Result<Self, SetupError> {
        let tt = TranspositionTable::reserved(hash_megabytes).ok_or(SetupError::Hash(hash_megabytes))?;
        let main = ThreadData::new(cpu, net.clone());
        Ok(Self {
            cpu,
            net,
            tt,
            corrections: Corrections::new(),
            tablebases: None,
            main,
            helpers: Vec::new(),
            pool: None,
            overhead: Duration::ZERO,
            probe_limit: usize::MAX,
            uses_policy: true,
            optimist: None,
            defender: None,
        })
    }

    pub(crate) fn set_hash(&mut self, megabytes: usize) -> Result<(), SetupError> {
        let is_available = megabytes <= self.tt.megabytes() || has_spare_megabytes(megabytes - self.tt.megabytes());
        if is_available && self.tt.resize(megabytes) { Ok(()) } else { Err(SetupError::Hash(megabytes)) }
    }

    pub(crate) fn set_threads(&mut self, threads: usize) -> Result<(), SetupError> {
        let helpers = threads.saturating_sub(1);
        let added = helpers.saturating_sub(self.helpers.len());
        // The trial reservation meets any limit on the address space, which the stacks count against too.
        let can_reserve =
            Vec::<u8>::new().try_reserve_exact(added * (Self::STACK_BYTES + (THREAD_MEGABYTES << 20))).is_ok();
        if added > 0 && !(can_reserve && has_spare_megabytes(added * THREAD_MEGABYTES)) {
            return Err(SetupError::Threads(threads));
        }
        if helpers != self.helpers.len() {
            let start = || ThreadPoolBuilder::new().num_threads(helpers).stack_size(Self::STACK_BYTES).build();
            self.pool = (helpers > 0).then(start).transpose().map_err(|_| SetupError::Threads(threads))?;
        }
        self.helpers.resize_with(helpers, || ThreadData::new(self.cpu, self.net.clone()));
        Ok(())
    }

    pub(crate) fn set_net(&mut self, net: Arc<Nnue>) {
        self.net = net;
        for data in self.helpers.iter_mut().chain([&mut self.main]) {
            *data = ThreadData::new(self.cpu, self.net.clone());
        }
        self.tt.clear();
        self.corrections.clear();
    }

    /// What was wrong with a table that failed during the last search, which went on without it.
    pub(crate) fn take_tablebase_fault(&self) -> Option<String> {
        self.tablebases.as_ref()?.take_fault()
    }

    /// Forgets all earlier searches.
    pub(crate) fn clear(&mut self) {
        self.tt.clear();
        self.corrections.clear();
        for data in self.helpers.iter_mut().chain([&mut self.main]) {
            data.history.clear();
        }
    }

    #[cfg(test)]
    pub(crate) fn remembers(&self, position: &Position) -> bool {
        self.tt.probe(position.key(), 0).is_some()
    }

    pub(crate) fn evaluate(&mut self, game: &Game) -> Score {
        self.main.evaluator.reset(game.position());
        self.main.evaluator.evaluate(game.position())
    }

    /// The evaluation once the captures that pay have been made. It neither reads nor changes any table.
    pub(crate) fn after_captures(&mut self, position: &Position) -> Score {
        self.main.evaluator.reset(position);
        play_out(&mut self.main.evaluator, position, -Score::INFINITE, Score::INFINITE, 0)
    }

    /// Sorts the moves that the tablebases prefer to the front.
    pub(crate) fn rank(&self, game: &Game, moves: &mut [RootMove]) {
        if let Some(tablebases) = &self.tablebases {
            tablebases.rank(game, self.probe_limit, moves);
        }
    }

    /// About how long a search within these `limits` takes, if they give a time.
    pub(crate) fn usual_time(&self, limits: &Limits) -> Option<Duration> {
        TimeManager::new(limits, self.overhead).usual()
    }

    /// Lets `steer` search the current position on this thread, within the nodes and the time of the `limits`.
    pub(crate) fn probe<T>(&mut self, game: &Game, limits: &Limits, steer: impl FnOnce(&mut Probe) -> T) -> T {
        self.probe_with((game, limits, &Control::new()), steer)
    }

    pub(crate) fn probe_with<T>(
        &mut self,
        (game, limits, control): (&Game, &Limits, &Control),
        steer: impl FnOnce(&mut Probe) -> T,
    ) -> T {
        self.begin(limits, None);
        let job = Job {
            time: TimeManager::new(limits, self.overhead),
            ..Job::new((game, limits, control), &self.tt, &self.corrections)
        };
        steer(&mut Probe(Worker::new(self.cpu, &job, &mut self.main, true)))
    }

    fn begin(&mut self, limits: &Limits, defender: Option<Color>) {
        let optimist = limits.optimism.map(|optimism| optimism.side);
        if std::mem::replace(&mut self.optimist, optimist).is_some_and(|last| Some(last) != optimist) {
            self.tt.clear();
        }
        // A search for mate has estimates of its own.
        if std::mem::replace(&mut self.defender, defender) != defender {
            self.corrections.clear();
        }
        self.tt.begin_search(Key::numbered(defender.map_or(0, |color| 1 + color as u64)));
    }

    /// Searches `moves`, starting with the first. With no moves, the report has no lines.
    pub(crate) fn search(
        &mut self,
        request @ (_, limits, _): (&Game, &Limits, &Control),
        moves: Vec<RootMove>,
        guard: Option<Guard>,
        on_iteration: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        if limits.mate.is_some() && limits.lines <= 1 {
            self.search_for_mate(request, moves, on_iteration)
        } else {
            self.search_on_threads(request, moves, Aim::BestMove(guard), on_iteration)
        }
    }

    fn search_on_threads(
        &mut self,
        (game, limits, control): (&Game, &Limits, &Control),
        moves: Vec<RootMove>,
        aim: Aim,
        on_iteration: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let (guard, defender) = match aim {
            Aim::BestMove(guard) => (guard, None),
            Aim::MateOf(defender) => (None, Some(defender)),
        };
        let Some(first) = moves.first() else { return Analysis::default() };
        // Once the root is ranked by distance, probes could only make all its good moves look alike.
        let is_ranked = first.tablebase_score.is_some();
        self.begin(limits, defender);
        let job = &Job {
            guard,
            defender,
            uses_policy: self.uses_policy,
            time: TimeManager::new(limits, self.overhead),
            tablebases: self.tablebases.as_ref().filter(|_| !first.has_distance),
            probe_limit: self.probe_limit,
            tablebase_hits: AtomicU64::new(if is_ranked { moves.len() as u64 } else { 0 }),
            ..Job::new((game, limits, control), &self.tt, &self.corrections)
        };
        let cpu = self.cpu;
        let mut main = Worker::new(cpu, job, &mut self.main, true);
        let mut opinions = vec![Analysis::default(); self.helpers.len()];
        let own = match &self.pool {
            None => main.iterative_deepening(moves, on_iteration),
            Some(pool) => pool.in_place_scope(|scope| {
                let _recall = StopHelpers(&job.is_over);
                for (data, opinion) in self.helpers.iter_mut().zip(&mut opinions) {
                    let moves = moves.clone();
                    scope.spawn(move |_| {
                        *opinion = Worker::new(cpu, job, data, false).iterative_deepening(moves, &mut |_| {})
                    });
                }
                main.iterative_deepening(moves, on_iteration)
            }),
        };
        let mut elected = own.put_to_vote(opinions);
        main.tally(&mut elected);
        elected
    }
}

/// Calls the helpers back when it is dropped, so that a panic in the caller's callback cannot leave them searching.
struct StopHelpers<'a>(&'a AtomicBool);

impl Drop for StopHelpers<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Systems grant more memory than they have and kill the process when it is used, so it is not
/// enough that an allocation succeeds.
#[cfg(not(target_family = "wasm"))]
fn has_spare_megabytes(megabytes: usize) -> bool {
    let Ok(mut system) = sysinfo::System::new() else { return true };
    system.refresh_memory();
    let in_cgroup = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory() == 0 || system.available_memory().min(in_cgroup) >> 20 >= megabytes as u64
}

#[cfg(target_family = "wasm")]
fn has_spare_megabytes(_: usize) -> bool {
    true
}
