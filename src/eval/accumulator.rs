//! The NNUE's accumulators along the line being searched, updated lazily.

use std::sync::Arc;

use bytemuck::Zeroable;
use shakmaty::{Color, Piece, Square};

use super::{MAX_PLY, Nnue, Patterns, Perspective, Score, Surprises, endgame, output_bucket, refresh::RefreshCache};
use crate::{
    chess::{Move, MoveKind, Position},
    net::{Block, Bytes, Cpu, add_rows},
};

type Placement = (Piece, Square);

/// What one move changed, and for which sides the accumulator already reflects it.
#[derive(Clone, Copy)]
struct DirtyPieces {
    from: Placement,
    to: Placement,
    /// The victim, or the castling rook.
    also_removed: Option<Placement>,
    also_added: Option<Placement>,
    perspectives: [Perspective; 2],
    is_computed: [bool; 2],
}

/// Evaluates the positions along a line of moves.
pub(crate) struct Evaluator {
    cpu: Cpu,
    net: Arc<Nnue>,
    /// The root, then one for each move pushed.
    stack: Vec<DirtyPieces>,
    /// For each ply, Black's and then White's.
    accumulators: Vec<Block>,
    cache: RefreshCache,
    /// Those of the position last evaluated.
    patterns: Patterns,
    /// Room for the policy head's work.
    neurons: Vec<Bytes>,
}

impl Evaluator {
    pub(crate) fn new(cpu: Cpu, net: Arc<Nnue>) -> Self {
        let blocks = net.blocks();
        let accumulators = vec![Block::zeroed(); (MAX_PLY + 1) * 2 * blocks];
        let (cache, neurons) = (RefreshCache::new(&net), vec![Bytes::zeroed(); blocks]);
        Self {
            cpu,
            net,
            stack: Vec::with_capacity(MAX_PLY + 1),
            accumulators,
            cache,
            patterns: Patterns::NONE,
            neurons,
        }
    }

    /// Starts a new line at `root`.
    pub(crate) fn reset(&mut self, root: &Position) {
        let nowhere = (Color::White.king(), Square::A1);
        self.stack.clear();
        self.stack.push(DirtyPieces {
            from: nowhere,
            to: nowhere,
            also_removed: None,
            also_added: None,
            perspectives: self.perspectives(root),
            is_computed: [false; 2],
        });
        self.evaluate(root);
    }

    /// Notes that `mv` led from `before` to `after`. A null move needs no note.
    #[inline(always)]
    pub(crate) fn push(&mut self, before: &Position, mv: Move, after: &Position) {
        let mover = before.mover(mv);
        let (also_removed, also_added) = match mv.kind() {
            MoveKind::Castle => (Some((mover.color.rook(), mv.to())), Some((mover.color.rook(), mv.rook_landing()))),
            MoveKind::EnPassant => (Some((after.turn().pawn(), mv.en_passant_victim())), None),
            _ => (before.role_at(mv.to()).map(|victim| (victim.of(after.turn()), mv.to())), None),
        };
        self.stack.push(DirtyPieces {
            from: (mover, mv.from()),
            to: (mv.promotion().unwrap_or(mover.role).of(mover.color), mv.landing()),
            also_removed,
            also_added,
            perspectives: self.perspectives(after),
            is_computed: [false; 2],
        });
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.stack.pop();
    }

    /// The value of `position`, which is the one that the pushed moves lead to.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, position: &Position) -> Score {
        self.cpu.run_widest(
            #[inline(always)]
            |cpu| {
                // First, so that their rows arrive while the accumulators are updated.
                if let Some(table) = &self.net.patterns {
                    self.patterns.find(cpu, position, table);
                }
                for color in Color::ALL {
                    self.bring_up_to_date(position, color);
                }
                let net = &*self.net;
                let [ours, theirs] =
                    [position.turn(), !position.turn()].map(|color| self.offset(self.stack.len() - 1, color));
                let ours = &self.accumulators[ours..][..net.blocks()];
                let theirs = &self.accumulators[theirs..][..net.blocks()];
                let centipawns =
                    net.output(cpu, [ours, theirs], &self.patterns, output_bucket(position.occupied().count()));
                Score::estimate(endgame::corrected(position, centipawns))
            },
        )
    }

    /// Sets the policy head's `surprises` for these `quiets` of the same position, if the net has one.
    #[inline(always)]
    pub(crate) fn score_quiets(&mut self, position: &Position, quiets: &[Move], surprises: &mut Surprises) {
        self.cpu.run_widest(
            #[inline(always)]
            |cpu| {
                self.bring_up_to_date(position, position.turn());
                let accumulator = &self.accumulators[self.offset(self.stack.len() - 1, position.turn())..];
                if let Some(policy) = &self.net.policy {
                    policy.score(cpu, (accumulator, &mut self.neurons), position, quiets, surprises);
                }
            },
        )
    }

    #[inline(always)]
    fn perspectives(&self, position: &Position) -> [Perspective; 2] {
        [
            Perspective::new(Color::Black, position.king(Color::Black), self.net.king_buckets),
            Perspective::new(Color::White, position.king(Color::White), self.net.king_buckets),
        ]
    }

    #[inline(always)]
    fn offset(&self, ply: usize, color: Color) -> usize {
        (2 * ply + color as usize) * self.net.blocks()
    }

    /// Replays the moves since the last computed ply, unless the king has changed wings or buckets since.
    #[inline(always)]
    fn bring_up_to_date(&mut self, position: &Position, color: Color) {
        let side = color as usize;
        let last = self.stack.len() - 1;
        let perspective = self.stack[last].perspectives[side];
        match self.stack.iter().rposition(|dirty| dirty.is_computed[side] || dirty.perspectives[side] != perspective) {
            Some(known) if self.stack[known].perspectives[side] == perspective => {
                for ply in known + 1..=last {
                    self.update(ply, color);
                }
            }
            _ => self.refresh(position, color),
        }
    }

    #[inline(always)]
    fn update(&mut self, index: usize, color: Color) {
        let previous = self.offset(index - 1, color);
        let current = self.offset(index, color);
        let net = &*self.net;
        let dirty = &mut self.stack[index];
        let (earlier, later) = self.accumulators.split_at_mut(current);
        let base = &earlier[previous..][..net.blocks()];
        let sum = &mut later[..net.blocks()];
        let row = |(piece, square)| net.row(dirty.perspectives[color as usize].feature(piece, square));
        match (dirty.also_added, dirty.also_removed) {
            (_, None) => add_rows(sum, base, [row(dirty.to)], [row(dirty.from)]),
            (None, Some(victim)) => add_rows(sum, base, [row(dirty.to)], [row(dirty.from), row(victim)]),
            (Some(rook_to), Some(rook_from)) => {
                add_rows(sum, base, [row(dirty.to), row(rook_to)], [row(dirty.from), row(rook_from)])
            }
        }
        dirty.is_computed[color as usize] = true;
    }

    #[inline(always)]
    fn refresh(&mut self, position: &Position, color: Color) {
        let last = self.stack.len() - 1;
        let offset = self.offset(last, color);
        let net = &*self.net;
        let dirty = &mut self.stack[last];
        let sum = self.cache.accumulator(net, position, dirty.perspectives[color as usize]);
        add_rows(&mut self.accumulators[offset..][..net.blocks()], sum, [], []);
        dirty.is_computed[color as usize] = true;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::{Game, testing::*};

    fn fresh(position: &Position) -> Score {
        let mut evaluator = Evaluator::new(Cpu::BASELINE, Nnue::builtin());
        evaluator.reset(position);
        evaluator.evaluate(position)
    }

    impl Evaluator {
        fn current_accumulators(&self) -> &[Block] {
            &self.accumulators[self.offset(self.stack.len() - 1, Color::Black)..][..2 * self.net.blocks()]
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        /// Only some positions are evaluated, going down and coming back, so updates are caught up in every way.
        #[test]
        fn incremental_accumulators_equal_fresh_ones(game in any_game(MAX_PLY), seed: u64) {
            let positions: Vec<Position> = replay(&game).map(|stage| *stage.position()).collect();
            let mut evaluator = Evaluator::new(Cpu::detect(), Nnue::builtin());
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut sometimes_compare = |evaluator: &mut Evaluator, position| {
                if rng.u8(..3) == 0 {
                    let mut other = Evaluator::new(Cpu::BASELINE, Nnue::builtin());
                    other.reset(position);
                    assert_eq!(evaluator.evaluate(position), other.evaluate(position));
                    assert_eq!(evaluator.current_accumulators(), other.current_accumulators());
                }
            };
            evaluator.reset(&positions[0]);
            for (pair, &mv) in positions.windows(2).zip(game.moves()) {
                evaluator.push(&pair[0], mv, &pair[1]);
                sometimes_compare(&mut evaluator, &pair[1]);
            }
            for position in positions.iter().rev().skip(1) {
                evaluator.pop();
                sometimes_compare(&mut evaluator, position);
            }
        }
    }

    #[test]
    fn colours_and_wings_are_alike_and_material_counts() {
        let value = |fen| fresh(Game::from_fen(fen).unwrap().position()).raw();
        let knight_up = value("6k1/pp3ppp/8/8/8/2N5/PP3PPP/6K1 w - -");
        assert_eq!(knight_up, value("6k1/pp3ppp/2n5/8/8/8/PP3PPP/6K1 b - -"));
        assert_eq!(knight_up, value("1k6/ppp3pp/8/8/8/5N2/PPP3PP/1K6 w - -"));
        assert!(knight_up > 200, "{knight_up}");
    }
}
