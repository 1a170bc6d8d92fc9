//! A survey as one small net learns from it.

use super::{SmallNet, Survey, Target, chances, small_net::softmax, thinking_time};

pub(crate) struct Example {
    /// One row, or for the second stage one for each choice.
    pub(crate) inputs: Vec<f32>,
    /// What is added to each output.
    pub(crate) priors: Vec<f32>,
    /// The output that came true.
    pub(crate) answer: usize,
}

impl Survey {
    /// `None` if it does not tell the answer, or there was no choice.
    pub(crate) fn example(&self, target: Target) -> Option<Example> {
        let one_row =
            |inputs: &[f32], answer| Example { inputs: inputs.into(), priors: vec![0.0; target.outputs()], answer };
        match target {
            Target::Moves => Some(self.rows()).filter(|rows| rows.len() > 1).map(|rows| Example {
                inputs: rows.iter().flat_map(|row| row.inputs).collect(),
                priors: rows.iter().map(|row| row.log_probability).collect(),
                answer: self.played.into(),
            }),
            Target::Time => {
                let seconds = self.overview.conditions().clocks.and(self.taken.checked_sub(1)).map(f64::from)? / 10.0;
                let span = thinking_time::span_of(&self.overview, seconds);
                Some(one_row(&thinking_time::inputs(&self.overview, self.played_move), span))
            }
            Target::Outcome => Some(one_row(&chances::inputs(&self.overview), self.result.checked_sub(1)?.into())),
        }
    }
}

impl Example {
    /// Of each output, by a `net` for this `target`.
    pub(crate) fn probabilities(&self, net: &SmallNet, target: Target) -> Vec<f64> {
        let logits = self.inputs.chunks(target.inputs()).flat_map(|row| net.logits(row));
        softmax(&logits.zip(&self.priors).map(|(logit, prior)| logit + prior).collect::<Vec<_>>())
    }
}
