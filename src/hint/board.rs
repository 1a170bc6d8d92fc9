//! The `board` net, which scores every legal move. A slot's output is the sum over its piece's moves.
//!
//! The position passes through two hidden layers and comes out as a *bias* and a *query* for the
//! moves' own hidden layer: `logit = relu(move's rows + bias) · query`.

use shakmaty::Bitboard;

use super::{
    DIRECT_FEATURES, Facts, MAX_WIDTH, MOVE_FEATURES, POSITION_FEATURES, Recent, Situation, WIDTH_STEP,
    arithmetic::{Active, Layer, positive_dot, softmax_weights},
};
use crate::{
    chess::{MAX_MOVES, Move, Position},
    net::{Block, Cpu, ModelError, ModelFile},
};

/// Room for the input rows of a position with the most moves.
const MAX_ROWS: usize = 64 * MAX_MOVES;

#[derive(Debug)]
pub(super) struct BoardNet {
    position: Layer,
    /// From the first hidden layer to the second.
    context: Layer,
    /// From both hidden layers to the bias, and to the query.
    bias: Layer,
    query: Layer,
    moves: Layer,
}

/// Room for one net to work in, so that it allocates nothing.
pub(super) struct Workspace {
    /// The position's rows, then for each piece its own and those of each of its moves.
    rows: Vec<u16>,
    /// Which move each run of rows describes, or none for a piece, and where the run ends.
    bags: Vec<(Option<usize>, usize)>,
    active: Active,
    first: Vec<Block>,
    second: Vec<Block>,
    bias: Vec<Block>,
    query: Vec<Block>,
    /// The moves' layer with the rows of one piece, and then with those of one of its moves.
    piece: Vec<Block>,
    hidden: Vec<Block>,
}

impl BoardNet {
    pub(super) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        let width = |name| file.width(name, WIDTH_STEP, MAX_WIDTH);
        let (first, second, per_move) = (width("position")?, width("context")?, width("moves")?);
        let layer = |name, shape: [usize; 2]| Ok(Layer::new(file.matrix(name, shape, i16::MAX)?, shape[0]));
        // Version 1 knows no side effects, so their rows stay zero.
        let move_rows = if file.format == 1 { DIRECT_FEATURES } else { MOVE_FEATURES };
        Ok(Self {
            position: layer("position", [POSITION_FEATURES, first])?,
            context: layer("context", [first + 1, second])?,
            bias: layer("bias", [first + second + 1, per_move])?,
            query: layer("query", [first + second + 1, per_move])?,
            moves: Layer::new(file.matrix("moves", [move_rows, per_move], i16::MAX)?, MOVE_FEATURES),
        })
    }

    pub(super) fn workspace(&self) -> Workspace {
        Workspace {
            rows: Vec::with_capacity(MAX_ROWS),
            bags: Vec::with_capacity(2 * MAX_MOVES),
            active: Active::new(self.position.width + self.context.width),
            first: self.position.neurons(),
            second: self.context.neurons(),
            bias: self.moves.neurons(),
            query: self.moves.neurons(),
            piece: self.moves.neurons(),
            hidden: self.moves.neurons(),
        }
    }

    /// A weight for each of `legal_moves`, in proportion to its probability.
    pub(super) fn weigh(&self, situation: &Situation, legal_moves: &[Move]) -> Vec<u64> {
        let mut logits = vec![0; legal_moves.len()];
        self.score(&mut self.workspace(), (&situation.position, &situation.recent), legal_moves, &mut logits);
        softmax_weights(&logits)
    }

    /// Writes the logit of each of `moves`.
    pub(super) fn score(
        &self,
        space: &mut Workspace,
        (position, recent): (&Position, &Recent),
        moves: &[Move],
        logits: &mut [i32],
    ) {
        let cpu = Cpu::detect();
        cpu.run(
            #[inline(always)]
            || {
                // The tables outgrow the cache, so all rows are named and sent for before any is read.
                let (facts, Workspace { rows, bags, .. }) = (Facts::new(position, recent), &mut *space);
                rows.clear();
                bags.clear();
                facts.position_rows(rows);
                self.position.prefetch(cpu, rows);
                let position_rows = rows.len();
                for from in moves.iter().map(|legal| legal.from()).collect::<Bitboard>() {
                    let mut start = rows.len();
                    facts.piece_rows(from, rows);
                    bags.push((None, rows.len()));
                    for (index, &legal) in moves.iter().enumerate() {
                        if legal.from() == from {
                            facts.move_rows(legal, rows);
                            bags.push((Some(index), rows.len()));
                            self.moves.prefetch(cpu, &rows[std::mem::replace(&mut start, rows.len())..]);
                        }
                    }
                }
                self.read_position(space, position_rows);
                self.read_moves(space, position_rows, logits);
            },
        )
    }

    /// Works out the bias and the query from the rows before `end`.
    #[inline(always)]
    fn read_position(&self, space: &mut Workspace, end: usize) {
        self.position.sum(&mut space.first, &[], &space.rows[..end]);
        space.active.clear();
        space.active.extend(self.position.outputs(&space.first));
        self.context.apply(&mut space.second, &space.active);
        space.active.extend(self.context.outputs(&space.second));
        self.bias.apply(&mut space.bias, &space.active);
        self.query.apply(&mut space.query, &space.active);
    }

    #[inline(always)]
    fn read_moves(&self, space: &mut Workspace, mut start: usize, logits: &mut [i32]) {
        for &(owner, end) in &space.bags {
            let rows = &space.rows[std::mem::replace(&mut start, end)..end];
            if let Some(index) = owner {
                self.moves.sum(&mut space.hidden, &space.piece, rows);
                logits[index] = positive_dot(&space.hidden, &space.query);
            } else {
                self.moves.sum(&mut space.piece, &space.bias, rows);
            }
        }
    }
}
