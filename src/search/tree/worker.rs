//! One thread's state: the line that it stands on, and making and unmaking moves along it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use arrayvec::ArrayVec;
use shakmaty::Color;

use super::{
    corrections::{Corrections, Similarities},
    cycle::ReversibleMoves,
    history::{Butterfly, Context, History, NO_MOVE, PieceTo},
    siege::is_besieged,
};
use crate::{
    chess::{Game, Key, Move, Position},
    eval::{Evaluator, MAX_PLY, Nnue, Score},
    net::Cpu,
    search::{
        Control, Depth, Guard, Limits, tablebase::Tablebases, time::TimeManager, transposition::TranspositionTable,
    },
};

/// The limits are looked at about every quarter of a millisecond.
const NODES_PER_POLL: u64 = 512;
/// The first iteration may overrun the limits by this much, so that even `go nodes 1` is scored.
const FIRST_ITERATION_GRACE: u64 = 4096;
/// Entries before the root's, so that looking back needs no test.
const ENTRIES_BEFORE_ROOT: usize = 8;
/// A power of two, so that indexing needs no bounds check.
const STACK_SIZE: usize = 2 * MAX_PLY;

/// What all threads of one search share.
pub(crate) struct Job<'a> {
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) guard: Option<Guard>,
    /// In a search for mate, the side to be mated.
    pub(crate) defender: Option<Color>,
    pub(crate) uses_policy: bool,
    pub(crate) control: &'a Control,
    pub(crate) time: TimeManager,
    pub(crate) tt: &'a TranspositionTable,
    pub(crate) corrections: &'a Corrections,
    pub(crate) tablebases: Option<&'a Tablebases>,
    pub(crate) probe_limit: usize,
    /// Set by the main thread to call the helpers back.
    pub(crate) is_over: AtomicBool,
    pub(crate) nodes: AtomicU64,
    pub(crate) tablebase_hits: AtomicU64,
}

impl<'a> Job<'a> {
    /// With no guard, clock or tablebases.
    pub(crate) fn new(
        (game, limits, control): (&'a Game, &'a Limits, &'a Control),
        tt: &'a TranspositionTable,
        corrections: &'a Corrections,
    ) -> Self {
        Self {
            game,
            limits,
            guard: None,
            defender: None,
            uses_policy: true,
            control,
            time: TimeManager::default(),
            tt,
            corrections,
            tablebases: None,
            probe_limit: 0,
            is_over: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
        }
    }

    /// The rules for a siege find more mates, but win no more games, so a game on the clock goes without.
    #[inline(always)]
    fn heeds_sieges(&self) -> bool {
        self.limits.clock.is_none() || self.defender.is_some()
    }
}

/// What a node leaves for its relatives to see.
#[derive(Clone, Copy)]
pub(crate) struct StackEntry {
    /// `None` in check.
    pub(crate) static_eval: Option<Score>,
    pub(crate) is_besieged: bool,
    pub(crate) similarities: Similarities,
    /// The move being searched.
    pub(crate) played: PieceTo,
    /// Set if that move is quiet.
    pub(crate) butterfly: Option<Butterfly>,
    /// By how many plies that move is reduced.
    pub(crate) reduction: i32,
    /// Its place among the node's moves, from 1.
    pub(crate) number: i32,
    /// Its history, if it is quiet.
    pub(crate) history: i32,
    pub(crate) killer: Option<Move>,
    /// How many nodes at this ply have cut off since their grandparent was entered.
    pub(crate) cutoffs: i32,
}

const BLANK_ENTRY: StackEntry = StackEntry {
    static_eval: None,
    is_besieged: false,
    similarities: Similarities::NONE,
    played: NO_MOVE,
    butterfly: None,
    reduction: 0,
    number: 0,
    history: 0,
    killer: None,
    cutoffs: 0,
};

/// What a thread keeps between searches, so that a search allocates nothing in the tree.
pub(crate) struct ThreadData {
    pub(crate) cpu: Cpu,
    pub(crate) history: Box<History>,
    pub(crate) evaluator: Evaluator,
    /// The triangular PV table: the best line found from each ply.
    pub(crate) pv: Vec<ArrayVec<Move, MAX_PLY>>,
    /// The keys of the positions before the current one, the game's included.
    keys: Vec<Key>,
    stack: [StackEntry; STACK_SIZE],
}

impl ThreadData {
    pub(crate) fn new(cpu: Cpu, net: Arc<Nnue>) -> Self {
        Self {
            cpu,
            history: History::new(),
            evaluator: Evaluator::new(cpu, net),
            pv: vec![ArrayVec::new(); MAX_PLY + 1],
            keys: Vec::new(),
            stack: [BLANK_ENTRY; STACK_SIZE],
        }
    }
}

pub(crate) struct Worker<'a> {
    pub(crate) cpu: Cpu,
    pub(crate) job: &'a Job<'a>,
    pub(crate) tt: &'a TranspositionTable,
    pub(crate) data: &'a mut ThreadData,
    pub(crate) is_main: bool,
    /// The distance from the root.
    pub(crate) ply: usize,
    pub(crate) root_depth: Depth,
    /// How far the root's beta is above its alpha.
    pub(crate) root_width: i32,
    /// How often a root move has displaced the leader in this iteration.
    pub(crate) changes: u32,
    pub(crate) seldepth: usize,
    /// No null move is tried before this ply while one is being verified.
    pub(crate) nmp_min_ply: usize,
    /// Once set, every score is void and the tree unwinds.
    pub(crate) is_stopped: bool,
    /// Whether the search goes on only because it is pondering.
    pub(crate) has_thought_enough: bool,
    pub(crate) nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// How many of the latest plies were real moves: no repetition reaches across a null move.
    plies_since_null: usize,
    reversible_moves: &'static ReversibleMoves,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(cpu: Cpu, job: &'a Job<'a>, data: &'a mut ThreadData, is_main: bool) -> Self {
        let keys = job.game.keys();
        let root = job.game.position();
        data.keys.clear();
        data.keys.extend(&keys[keys.len().saturating_sub(root.halfmoves())..]);
        data.keys.reserve(MAX_PLY);
        data.stack.fill(BLANK_ENTRY);
        data.history.fade();
        data.evaluator.reset(root);
        Self {
            cpu,
            job,
            tt: job.tt,
            plies_since_null: data.keys.len(),
            data,
            is_main,
            ply: 0,
            root_depth: Depth::ONE,
            root_width: 1,
            changes: 0,
            seldepth: 0,
            nmp_min_ply: 0,
            is_stopped: false,
            has_thought_enough: false,
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            reversible_moves: ReversibleMoves::get(),
        }
    }

    /// The stack entry of the node `offset` plies further down the line.
    #[inline(always)]
    pub(crate) fn stack(&mut self, offset: isize) -> &mut StackEntry {
        &mut self.data.stack[(self.ply + ENTRIES_BEFORE_ROOT).wrapping_add_signed(offset) % STACK_SIZE]
    }

    /// The recent moves as the node `offset` plies further down the line saw them.
    #[inline(always)]
    pub(crate) fn context(&mut self, offset: isize) -> Context {
        [
            self.stack(offset - 1).played,
            self.stack(offset - 2).played,
            self.stack(offset - 4).played,
            self.stack(offset - 6).played,
        ]
    }

    /// Starts fetching the TT entry after `mv`. Memory is slow, so this comes before any thought of pruning it.
    #[inline(always)]
    pub(crate) fn prefetch(&self, position: &Position, mv: Move) {
        self.tt.prefetch(self.cpu, position.likely_key_after(mv));
    }

    /// Steps down the line by `mv`, turning `child`, a copy of `position`, into the position after it.
    #[inline(always)]
    pub(crate) fn make_move(&mut self, position: &Position, mv: Move, child: &mut Position) {
        self.cpu.run(
            #[inline(always)]
            move || self.step_down(position, mv, child),
        );
    }

    #[inline(always)]
    fn step_down(&mut self, position: &Position, mv: Move, child: &mut Position) {
        child.play(mv);
        self.data.evaluator.push(position, mv, child);
        let entry = self.stack(0);
        entry.played = PieceTo::new(position.mover(mv), mv.to());
        entry.butterfly = (!position.is_noisy(mv)).then(|| Butterfly::new(position, mv));
        self.data.keys.push(position.key());
        self.plies_since_null += 1;
        self.ply += 1;
        self.nodes += 1;
        self.enter(child);
    }

    /// Notes what both the `position`'s own node and its parent want to know of it.
    #[inline(always)]
    pub(crate) fn enter(&mut self, position: &Position) {
        let similarities = Similarities::of(position, self.context(0));
        self.job.corrections.prefetch(self.cpu, &similarities);
        self.stack(0).similarities = similarities;
        self.stack(0).is_besieged = self.job.heeds_sieges() && is_besieged(position);
    }

    #[inline(always)]
    pub(crate) fn unmake_move(&mut self) {
        self.data.evaluator.pop();
        self.data.keys.pop();
        self.plies_since_null -= 1;
        self.ply -= 1;
    }

    /// Runs `search` on the position in which the mover has passed. A pass is not counted as a node.
    #[inline(always)]
    pub(crate) fn after_null_move(
        &mut self,
        position: &Position,
        search: impl FnOnce(&mut Self, &Position) -> Score,
    ) -> Score {
        let mut child = *position;
        child.play_null();
        self.tt.prefetch(self.cpu, child.key());
        let entry = self.stack(0);
        entry.played = NO_MOVE;
        entry.butterfly = None;
        entry.history = 0;
        let plies_since_null = std::mem::take(&mut self.plies_since_null);
        self.ply += 1;
        self.enter(&child);
        let score = search(self, &child);
        self.ply -= 1;
        self.plies_since_null = plies_since_null;
        score
    }

    #[inline(always)]
    pub(crate) fn follows_null_move(&self) -> bool {
        self.plies_since_null == 0
    }

    /// Makes `best`, and the line found below it, this ply's line.
    #[inline(always)]
    pub(crate) fn update_pv(&mut self, best: Move) {
        if let [line, below, ..] = &mut self.data.pv[self.ply..] {
            line.clear();
            line.push(best);
            line.extend(below.iter().copied());
        }
    }

    /// One repetition inside the tree is a draw, since whoever chose it can choose it again.
    #[inline(always)]
    pub(crate) fn is_draw(&self, position: &Position) -> bool {
        if position.halfmoves() >= 100 {
            return !position.in_check() || !position.legal_moves().is_empty();
        }
        let keys = &self.data.keys;
        let mut distance = 4;
        let mut has_repeated = false;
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

    /// Whether the mover can go back to a position of this line, and so have a draw.
    #[inline(always)]
    pub(crate) fn can_repeat(&self, position: &Position) -> bool {
        let keys = &self.data.keys;
        let mut distance = 3;
        let reach = position.halfmoves().min(self.plies_since_null).min(self.ply.saturating_sub(1));
        if reach < distance {
            return false;
        }
        // The opponent's moves must have cancelled out, which is cheaper to see than the mover's way back.
        let mut theirs = position.key() ^ keys[keys.len() - 1] ^ Key::BLACK_TO_MOVE;
        while distance <= reach {
            let earlier = keys[keys.len() - distance];
            theirs ^= earlier ^ keys[keys.len() - distance + 1] ^ Key::BLACK_TO_MOVE;
            if theirs == Key(0) && self.reversible_moves.lead_to(position, earlier) {
                return true;
            }
            distance += 2;
        }
        false
    }

    #[inline(always)]
    pub(crate) fn must_stop(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_stopped
    }

    #[cold]
    fn poll(&mut self) {
        let job = self.job;
        let total = self.publish_nodes();
        let nodes_left = job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(NODES_PER_POLL);
        self.is_stopped |= if self.is_main {
            let is_due = nodes_left == 0
                || job.control.is_stopped()
                || job.time.is_spent(job.control)
                || self.has_thought_enough && !job.control.is_pondering();
            is_due && (self.root_depth > 1 || self.nodes >= FIRST_ITERATION_GRACE)
        } else {
            nodes_left == 0 || job.is_over.load(Relaxed)
        };
    }

    /// Adds this thread's new nodes to the job's count, and returns that.
    pub(crate) fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.job.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}
