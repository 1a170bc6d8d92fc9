//! One thread's state: the line that it stands on, and making and unmaking moves along it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use arrayvec::ArrayVec;

use super::{
    Control, Depth, Guard, Limits,
    clock::Budget,
    history::{Butterfly, Context, History, NO_MOVE, PieceTo},
    table::Table,
    tablebase::Tablebases,
};
use crate::{
    chess::{Game, Key, Move, Position},
    eval::{EvalNet, Evaluator, MAX_PLY, Score},
    net::Cpu,
};

/// The limits are looked at about every quarter of a millisecond.
const NODES_PER_POLL: u64 = 512;
/// The first iteration may overrun the limits by this much, so that even `go nodes 1` is scored.
const FIRST_ITERATION_GRACE: u64 = 4096;
/// Frames before the root's, so that looking back four plies needs no test.
const FRAMES_BEFORE_ROOT: usize = 6;
/// A power of two, so that indexing needs no bounds check.
const FRAMES: usize = 2 * MAX_PLY;

/// What all threads of one search share.
pub(super) struct Job<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) guard: Option<Guard>,
    pub(super) control: &'a Control,
    pub(super) budget: Budget,
    pub(super) table: &'a Table,
    pub(super) tablebases: Option<&'a Tablebases>,
    /// Set by the main thread to call the helpers back.
    pub(super) is_over: AtomicBool,
    pub(super) nodes: AtomicU64,
    pub(super) tablebase_hits: AtomicU64,
}

/// What a node leaves for its relatives to see.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// `None` in check.
    pub(super) static_eval: Option<Score>,
    pub(super) is_besieged: bool,
    /// The move being searched.
    pub(super) played: PieceTo,
    /// Set if that move is quiet.
    pub(super) butterfly: Option<Butterfly>,
    /// By how many plies that move is reduced.
    pub(super) reduction: i32,
    pub(super) killer: Option<Move>,
    /// How many nodes at this ply have cut off since their grandparent was entered.
    pub(super) cutoffs: u32,
}

const BLANK_FRAME: Frame = Frame {
    static_eval: None,
    is_besieged: false,
    played: NO_MOVE,
    butterfly: None,
    reduction: 0,
    killer: None,
    cutoffs: 0,
};

/// What a thread keeps between searches, so that a search allocates nothing in the tree.
pub(super) struct Memory {
    pub(super) history: Box<History>,
    pub(super) evaluator: Evaluator,
    /// The best line found from each ply.
    pub(super) lines: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The keys of the positions before the current one, the game's included.
    keys: Vec<Key>,
    frames: [Frame; FRAMES],
}

impl Memory {
    pub(super) fn new(cpu: Cpu, net: Arc<EvalNet>) -> Self {
        Self {
            history: History::new(),
            evaluator: Evaluator::new(cpu, net),
            lines: vec![ArrayVec::new(); MAX_PLY + 1],
            keys: Vec::new(),
            frames: [BLANK_FRAME; FRAMES],
        }
    }
}

pub(super) struct Worker<'a> {
    pub(super) cpu: Cpu,
    pub(super) job: &'a Job<'a>,
    pub(super) table: &'a Table,
    pub(super) memory: &'a mut Memory,
    pub(super) is_main: bool,
    /// The distance from the root.
    pub(super) ply: usize,
    pub(super) root_depth: Depth,
    pub(super) deepest_ply: usize,
    /// No null move is tried before this ply while one is being verified.
    pub(super) null_move_barrier: usize,
    /// Once set, every score is void and the tree unwinds.
    pub(super) is_stopped: bool,
    /// Whether the search goes on only because it is pondering.
    pub(super) has_thought_enough: bool,
    pub(super) nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// How many of the latest plies were real moves: no repetition reaches across a null move.
    plies_since_null: usize,
}

impl<'a> Worker<'a> {
    pub(super) fn new(cpu: Cpu, job: &'a Job<'a>, memory: &'a mut Memory, is_main: bool) -> Self {
        let (keys, root) = (job.game.keys(), job.game.position());
        memory.keys.clear();
        memory.keys.extend(&keys[keys.len().saturating_sub(root.halfmoves())..]);
        memory.keys.reserve(MAX_PLY);
        memory.frames.fill(BLANK_FRAME);
        memory.evaluator.reset(root);
        Self {
            cpu,
            job,
            table: job.table,
            plies_since_null: memory.keys.len(),
            memory,
            is_main,
            ply: 0,
            root_depth: Depth::ONE,
            deepest_ply: 0,
            null_move_barrier: 0,
            is_stopped: false,
            has_thought_enough: false,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
        }
    }

    /// The frame of the node `offset` plies further down the line.
    #[inline(always)]
    pub(super) fn frame(&mut self, offset: isize) -> &mut Frame {
        &mut self.memory.frames[(self.ply + FRAMES_BEFORE_ROOT).wrapping_add_signed(offset) % FRAMES]
    }

    /// The recent moves as the node `offset` plies further down the line saw them.
    #[inline(always)]
    pub(super) fn context(&mut self, offset: isize) -> Context {
        [self.frame(offset - 1).played, self.frame(offset - 2).played, self.frame(offset - 4).played]
    }

    /// Starts fetching the hash entry after `legal`. Memory is slow, so this comes before any thought of pruning it.
    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position, legal: Move) {
        self.table.prefetch(self.cpu, position.likely_key_after(legal));
    }

    /// Steps down the line by `legal`, turning `child`, a copy of `position`, into the position after it.
    #[inline(always)]
    pub(super) fn make(&mut self, position: &Position, legal: Move, child: &mut Position) {
        child.play(legal);
        self.memory.evaluator.push(position, legal, child);
        let frame = self.frame(0);
        frame.played = PieceTo::new(position.mover(legal), legal.to());
        frame.butterfly = (!position.is_noisy(legal)).then(|| Butterfly::new(position, legal));
        self.memory.keys.push(position.key());
        self.plies_since_null += 1;
        self.ply += 1;
        self.nodes += 1;
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self) {
        self.memory.evaluator.pop();
        self.memory.keys.pop();
        self.plies_since_null -= 1;
        self.ply -= 1;
    }

    /// Runs `search` on the position in which the mover has passed. A pass is not counted as a node.
    #[inline(always)]
    pub(super) fn after_null_move(
        &mut self,
        position: &Position,
        search: impl FnOnce(&mut Self, &Position) -> Score,
    ) -> Score {
        let mut child = *position;
        child.play_null();
        self.table.prefetch(self.cpu, child.key());
        let frame = self.frame(0);
        (frame.played, frame.butterfly) = (NO_MOVE, None);
        let plies_since_null = std::mem::take(&mut self.plies_since_null);
        self.ply += 1;
        let score = search(self, &child);
        self.ply -= 1;
        self.plies_since_null = plies_since_null;
        score
    }

    #[inline(always)]
    pub(super) fn follows_null_move(&self) -> bool {
        self.plies_since_null == 0
    }

    /// Makes `best`, and the line found below it, this ply's line.
    #[inline(always)]
    pub(super) fn extend_line(&mut self, best: Move) {
        if let [line, below, ..] = &mut self.memory.lines[self.ply..] {
            line.clear();
            line.push(best);
            line.extend(below.iter().copied());
        }
    }

    /// One repetition inside the tree is a draw, since whoever chose it can choose it again.
    #[inline(always)]
    pub(super) fn is_draw(&self, position: &Position) -> bool {
        if position.halfmoves() >= 100 {
            return !position.in_check() || !position.legal_moves().is_empty();
        }
        let keys = &self.memory.keys;
        let (mut distance, mut has_repeated) = (4, false);
        while distance <= position.halfmoves().min(self.plies_since_null) {
            if keys[keys.len() - distance] == position.key() {
                if distance < self.ply || has_repeated {
                    return true;
                }
                has_repeated = true;
            }
            distance += 2;
        }
        position.is_dead()
    }

    #[inline(always)]
    pub(super) fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_stopped
    }

    #[cold]
    fn poll(&mut self) {
        let (job, total) = (self.job, self.publish_nodes());
        let nodes_left = job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(NODES_PER_POLL);
        self.is_stopped |= if self.is_main {
            let is_due = nodes_left == 0
                || job.control.is_stopped()
                || job.budget.is_spent(job.control)
                || self.has_thought_enough && !job.control.is_pondering();
            is_due && (self.root_depth > 1 || self.nodes >= FIRST_ITERATION_GRACE)
        } else {
            nodes_left == 0 || job.is_over.load(Relaxed)
        };
    }

    /// Adds this thread's new nodes to the job's count, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.job.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}
