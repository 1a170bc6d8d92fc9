//! Going over a finished game, move by move, on any number of threads.

use std::{
    iter,
    num::NonZero,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use super::{
    Review, ReviewedMove, Summary,
    game::ReviewedPosition,
    reviewed_move::{MoveReviewer, REVIEW_NODES},
    timeline::Timeline,
};
use crate::{
    chess::Game,
    eval::Score,
    forecast::Nets,
    games::{GameRecord, RatingSource},
    hint::{Mover, Situation},
    pgn::erase_reviews,
    search::{Limits, Line, Searcher},
};

/// For a first look at a whole game, and at any one position of it.
const SKETCH_NODES: u64 = 600_000;
const SKETCH_NODES_A_MOVE: u64 = 8000;

/// How to review.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The depth or time for each move, or the nodes for one whose verdict stays in doubt. With none, 300,000 nodes.
    pub limits: Limits,
    /// For saying how many players would find a move.
    pub ratings: RatingSource,
    /// By default, one for each core. The review is the same on any number.
    pub threads: usize,
    /// Whether to judge the moves that a reader of its page might try in place of each mistake. It is on by default, and only a page
    /// shows them.
    pub is_for_page: bool,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        Self { limits: Limits::default(), ratings: RatingSource::default(), threads, is_for_page: true }
    }
}

/// A review that is made some moves at a time.
pub(crate) struct ReviewBuilder {
    /// Until it is done it lacks the later moves, and its summary has only the opening.
    pub(crate) review: Review,
    nets: Nets,
    options: ReviewOptions,
}

/// A position, and the move that was played there.
type ReviewedPly = (ReviewedPosition, Option<ReviewedMove>);

impl ReviewBuilder {
    pub(crate) fn new(nets: &Nets, mut record: GameRecord, options: &ReviewOptions) -> Self {
        record.tree.nodes.iter_mut().for_each(erase_reviews);
        let (timeline, summary) = (Timeline::of(&record.game), Summary::of(&record.game, &[], &[]));
        let review = Review { record, timeline, positions: Vec::new(), moves: Vec::new(), summary };
        let limits = options.limits.or(Limits::nodes(REVIEW_NODES));
        Self { review, nets: nets.clone(), options: ReviewOptions { limits, ..options.clone() } }
    }

    /// Judges further positions until the review is done, or `goes_on` says no. That is told how many are done, each time that one is.
    pub(crate) fn advance(&mut self, mut goes_on: impl FnMut(usize) -> bool) {
        let (first, last) = (self.review.positions.len(), self.review.record.game.moves().len());
        let (next, is_stopped, (sender, results)) = (AtomicUsize::new(first), AtomicBool::new(false), mpsc::channel());
        let work = |deliver: &mut dyn FnMut((usize, ReviewedPly))| {
            let mut reviewer = MoveReviewer::new(&self.nets, &self.options.limits);
            while let Some(ply) =
                (!is_stopped.load(Relaxed)).then(|| next.fetch_add(1, Relaxed)).filter(|&ply| ply <= last)
            {
                deliver((ply, self.review_ply(&mut reviewer, ply)));
            }
        };
        let mut done = Vec::new();
        let mut take = |reviewed| {
            done.push(reviewed);
            if !is_stopped.load(Relaxed) && !goes_on(first + done.len()) {
                is_stopped.store(true, Relaxed);
            }
        };
        thread::scope(|scope| {
            // This thread works too, so the review is made even if no other can be started.
            for _ in 1..self.options.threads.min((last + 1).saturating_sub(first)) {
                let sender = sender.clone();
                let help = move || work(&mut |reviewed| drop(sender.send(reviewed)));
                let _ = thread::Builder::new().stack_size(Searcher::STACK_BYTES).spawn_scoped(scope, help);
            }
            work(&mut |reviewed| iter::once(reviewed).chain(results.try_iter()).for_each(&mut take));
        });
        results.try_iter().for_each(&mut take);
        done.sort_by_key(|&(ply, _)| ply);
        for (ply, (position, played)) in done {
            self.review.positions.push(position);
            self.review.moves.extend(played);
            if ply == last {
                self.summarise();
            }
        }
    }

    fn review_ply(&self, reviewer: &mut MoveReviewer, ply: usize) -> ReviewedPly {
        let Review { record, timeline, .. } = &self.review;
        let (game, (judged, claim)) = (timeline.at(ply), timeline.to_judge(ply));
        let rating = self.options.ratings.rating(record, game.turn());
        let hint = self.nets.hint.hint_for(&Situation::of(&game), Mover::rated(rating));
        let played = record.game.moves().get(ply);
        let (mut found, best) = played.map(|&played| reviewer.review(&judged, played, &hint, rating, claim)).unzip();
        let best = best.or_else(|| reviewer.best(&judged));
        if let Some(found) = found.as_mut().filter(|found| self.options.is_for_page && !found.better().is_empty()) {
            let mistake = found.mistake.iter();
            found.alternatives =
                mistake.flat_map(|mistake| reviewer.alternatives(&judged, &mistake.comparison)).collect();
        }
        let is_claimed = |line: &&Line| claim.is_some() && (played.is_none() || line.score <= Score::DRAW);
        let score = score_of(&game, best.as_ref().filter(|line| !is_claimed(line)));
        let (white_score, best) = (score.for_white(game.turn()), best.map(|line| line.moves[0]));
        (ReviewedPosition { hint, score, white_score, best }, found)
    }

    fn summarise(&mut self) {
        let Review { record, positions, moves, summary, .. } = &mut self.review;
        let white_scores: Vec<_> = positions.iter().map(|position| position.white_score).collect();
        *summary = Summary::of(&record.game, moves, &white_scores);
        let (evidence, pool) = record.evidence(&self.nets.hint);
        for (performance, evidence) in summary.sides.iter_mut().zip(evidence) {
            performance.played_at = evidence.map(|evidence| evidence.estimate(pool));
        }
    }

    /// White's score in every position by a quick search, to show until the judge gets there.
    pub(crate) fn sketch(&self) -> Vec<Score> {
        let positions = self.review.record.game.moves().len() + 1;
        let limits = Limits::about((SKETCH_NODES / positions as u64).min(SKETCH_NODES_A_MOVE));
        let mut searcher = Searcher::short(&self.nets.eval, SKETCH_NODES);
        let white_score = |ply| {
            let (game, _) = self.review.timeline.to_judge(ply);
            score_of(&game, searcher.best_line(&game, &limits).as_ref()).for_white(game.turn())
        };
        (0..positions).map(white_score).collect()
    }
}

/// With no line to play, the game is over.
fn score_of(game: &Game, best: Option<&Line>) -> Score {
    let last = || if game.position().is_checkmate() { Score::mated_at(0) } else { Score::DRAW };
    best.map_or_else(last, |line| line.score)
}
