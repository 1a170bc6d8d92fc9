//! The `board` net, which scores every legal move. A slot's output is the sum over its piece's moves.
//!
//! The position passes through two hidden layers and comes out as a *bias* and a *query* for the
//! moves' own hidden layer: `logit = relu(move's rows + bias) · query`.

use shakmaty::Bitboard;

use super::{
    Facts, MAX_WIDTH, MOVE_FEATURES, Mover, POSITION_FEATURES, Persona, Situation, WIDTH_STEP,
    arithmetic::{Layer, positive_dot, softmax_weights},
    sparse::SparseLayer,
};
use crate::{
    chess::{Move, Slot},
    net::{Block, Cpu, ModelError, ModelFile},
};

#[derive(Debug)]
pub(super) struct BoardNet {
    position: SparseLayer,
    /// From the first hidden layer to the second.
    context: Layer,
    /// From both hidden layers to the bias, and to the query.
    bias: Layer,
    query: Layer,
    moves: SparseLayer,
    /// Whom it takes after when it is told no rating.
    pub(super) usual: Persona,
    /// The rows for ratings start at zero, and stay so in a net that never sees one.
    pub(super) knows_ratings: bool,
}

impl BoardNet {
    pub(super) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        let width = |name| file.width(name, WIDTH_STEP, MAX_WIDTH);
        let first = width("position")?;
        let second = width("context")?;
        let per_move = width("moves")?;
        let persona = file
            .matrices
            .contains_key(Persona::TENSOR)
            .then(|| file.matrix(Persona::TENSOR, [1, 3], i16::MAX))
            .transpose()?;
        let position = &file.matrix("position", [POSITION_FEATURES, first], i16::MAX)?.values;
        // Older files have no checksum, and this tensor lies at the end of their weights.
        if file.matrix("query", [first + second + 1, per_move], i16::MAX)?.values.iter().all(|&weight| weight == 0) {
            return Err(file.error("the file is damaged: its last weights are all zero"));
        }
        Ok(Self {
            knows_ratings: position
                .chunks(first)
                .skip(Persona::RATING_ROWS.start)
                .take(Persona::RATING_ROWS.len())
                .flatten()
                .any(|&weight| weight != 0),
            usual: persona.map_or(Persona::GRANDMASTER, |stored| {
                Persona::from_numbers([0, 1, 2].map(|index| stored.values[index] as u16))
            }),
            position: SparseLayer::load(file, "position", [POSITION_FEATURES, first])?,
            context: Layer::load(file, "context", [first + 1, second])?,
            bias: Layer::load(file, "bias", [first + second + 1, per_move])?,
            query: Layer::load(file, "query", [first + second + 1, per_move])?,
            moves: SparseLayer::load(file, "moves", [MOVE_FEATURES, per_move])?,
        })
    }

    /// What the mover adds to the first layer.
    #[inline(always)]
    fn neurons_for(&self, mover: Mover) -> Vec<Block> {
        let mut mixed = self.position.neurons();
        for (persona, share) in mover.mixture(self.usual) {
            let mut own = self.position.neurons();
            let mut rows = Vec::new();
            persona.rows(&mut rows);
            self.position.accumulate(&mut own, &rows);
            for (sum, &neuron) in
                bytemuck::cast_slice_mut::<_, i16>(&mut mixed).iter_mut().zip(self.position.outputs(&own))
            {
                *sum += (i32::from(neuron) * share / Mover::WHOLE) as i16;
            }
        }
        mixed
    }

    /// A weight for each of `legal_moves`, in proportion to its probability.
    pub(super) fn weigh(&self, cpu: Cpu, situation: &Situation, mover: Mover, legal_moves: &[Move]) -> Vec<u64> {
        cpu.run(
            #[inline(always)]
            || {
                // All rows are listed before any is added, so that they are fetched while the others are worked out.
                let facts = Facts::new(situation);
                let mut position_rows = Vec::with_capacity(160);
                facts.position_rows(&mut position_rows);
                situation.conditions.rows(&mut position_rows);
                self.position.prefetch(cpu, &position_rows);
                let mut rows = Vec::with_capacity(48 * legal_moves.len());
                // Each piece's rows and then each of its moves', as where they end and which move's they are.
                let mut bags = Vec::with_capacity(Slot::COUNT + legal_moves.len());
                for from in legal_moves.iter().map(|mv| mv.from()).collect::<Bitboard>() {
                    let first_row = rows.len();
                    facts.piece_rows(from, &mut rows);
                    self.moves.prefetch(cpu, &rows[first_row..]);
                    bags.push((rows.len(), None));
                    for (index, &mv) in legal_moves.iter().enumerate().filter(|(_, mv)| mv.from() == from) {
                        let first_row = rows.len();
                        facts.move_rows(mv, &mut rows);
                        self.moves.prefetch(cpu, &rows[first_row..]);
                        bags.push((rows.len(), Some(index)));
                    }
                }

                let mut first = self.neurons_for(mover);
                self.position.accumulate(&mut first, &position_rows);
                let first = self.position.outputs(&first);
                let both = [first, self.context.outputs(&self.context.dense(cpu, first))].concat();
                let bias = self.bias.dense(cpu, &both);
                let query = self.query.dense(cpu, &both);

                let mut piece = bias.clone();
                let mut hidden = bias.clone();
                let mut logits = vec![0; legal_moves.len()];
                let mut start = 0;
                for (end, index) in bags {
                    let (neurons, base) = if index.is_some() { (&mut hidden, &piece) } else { (&mut piece, &bias) };
                    neurons.copy_from_slice(base);
                    self.moves.accumulate(neurons, &rows[start..end]);
                    if let Some(index) = index {
                        logits[index] = positive_dot(&hidden, &query);
                    }
                    start = end;
                }
                softmax_weights(&logits)
            },
        )
    }
}
