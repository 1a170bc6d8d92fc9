//! The `board` net's layer for moves: `logit = relu(piece's rows + move's rows + bias) · query`.

use burn::{
    module::Module,
    tensor::{Tensor, activation::relu},
};

use super::{EmbeddingBag, MoveBags, Ragged, SparseMatrix, Tape, move_kernel::MovePass, operation::with_gradient};
use crate::{
    net::Cpu,
    train::device::{CpuMatrix, Device, matrix_on},
};

#[derive(Module, Debug)]
pub(crate) struct MoveLayer {
    pub(crate) table: EmbeddingBag,
}

/// The legal moves of some samples, in the form that a device wants.
pub(crate) enum Moves {
    Bags(MoveBags),
    Matrices(Box<MoveMatrices>),
}

pub(crate) struct MoveMatrices {
    pieces: SparseMatrix,
    moves: SparseMatrix,
    sample_of_piece: SparseMatrix,
    piece_of_move: SparseMatrix,
    choices: Ragged,
}

impl Moves {
    /// For a table of so many `rows`. Every sample has a move.
    pub(crate) fn new(bags: MoveBags, rows: usize, device: &Device) -> Self {
        if device.has_cpu_kernels {
            return Self::Bags(bags);
        }
        let MoveBags { pieces, moves, places } = bags;
        let counts: Vec<_> = places.chunk_by(|one, other| one.sample == other.sample).map(<[_]>::len).collect();
        let mut owners = vec![0; pieces.len()];
        for place in &places {
            owners[place.piece] = place.sample;
        }
        Self::Matrices(Box::new(MoveMatrices {
            sample_of_piece: SparseMatrix::picking(owners, counts.len()),
            piece_of_move: SparseMatrix::picking(places.iter().map(|place| place.piece), pieces.len()),
            choices: Ragged::new(&counts),
            pieces: SparseMatrix::new(pieces, rows),
            moves: SparseMatrix::new(moves, rows),
        }))
    }
}

impl MoveLayer {
    /// The logits. They, `bias` and `query` have a row for each sample.
    pub(crate) fn forward(&self, moves: Moves, bias: Tensor<2>, query: Tensor<2>, tape: &Tape) -> Tensor<2> {
        match moves {
            Moves::Bags(bags) => self.forward_on_cpu(bags, bias, query, tape.clone()),
            Moves::Matrices(matrices) => {
                let MoveMatrices { pieces, moves, sample_of_piece, piece_of_move, choices } = *matrices;
                let shared = pieces.times(self.table.weight.val()) + sample_of_piece.times(bias);
                let neurons = relu(moves.times(self.table.weight.val()) + piece_of_move.times(shared));
                choices.logits(neurons, query, None, tape)
            }
        }
    }

    fn forward_on_cpu(&self, bags: MoveBags, bias: Tensor<2>, query: Tensor<2>, tape: Tape) -> Tensor<2> {
        let (id, width, device) = (self.table.weight.id, bias.dims()[1], bias.device().without_autodiff());
        let inputs = [self.table.weight.val(), bias, query];
        let [table, bias, query] = inputs.clone().map(CpuMatrix::new);
        let (mut pass, logits) = Cpu::detect().run_widest(
            #[inline(always)]
            |_| MovePass::forward(bags, &table, &bias, query, width),
        );
        with_gradient(inputs, matrix_on(&device, logits, pass.columns), move |logit_slopes| {
            let logit_slopes = CpuMatrix::new(logit_slopes);
            let slopes = Cpu::detect().run_widest(
                #[inline(always)]
                |_| pass.backward(&logit_slopes),
            );
            let matrix = |values| matrix_on(&device, values, width);
            tape.record(id, pass.bags.pieces, matrix(slopes.pieces));
            tape.record(id, pass.bags.moves, matrix(slopes.moves));
            [None, Some(matrix(slopes.bias)), Some(matrix(slopes.query))]
        })
    }
}
