//! What costs a player most, beside what it would cost their peers in the same positions.

use std::collections::BTreeMap;

use super::{Examined, Form, Lapse, Slip};
use crate::games::Phase;

const MAIN_WEAKNESSES: usize = 3;
const EXAMPLES: usize = 3;
/// A weakness is seen at least this often.
const LEAST_MISTAKES: usize = 4;
/// Study is taken to bring a kind of mistake down to this share of what it costs the player's peers.
const ATTAINABLE: f64 = 0.5;

pub(crate) struct Weakness<'a> {
    pub(crate) lapse: Lapse,
    pub(crate) phase: Phase,
    pub(crate) form: Form,
    /// The costliest first.
    pub(crate) examples: Vec<Slip<'a>>,
}

impl<'a> Weakness<'a> {
    /// Those with most to gain, the greatest first.
    pub(super) fn main(games: &'a [Examined<'a>]) -> Vec<Self> {
        let mut found = BTreeMap::new();
        for examined in games {
            let game = &examined.appearance.game;
            let (mut position, mut plies) = (*game.start(), 0);
            for decision in &examined.decisions {
                position = position.after_all(game.moves().get(plies..decision.ply).unwrap_or_default());
                plies = plies.max(decision.ply);
                let phase = Phase::of(&position, decision.ply);
                for risk in &decision.risks {
                    Self::entry(&mut found, risk.lapse, phase).form.expect(risk);
                }
                if let Some(error) = &decision.error {
                    let weakness = Self::entry(&mut found, error.lapse, phase);
                    weakness.form.count(error);
                    weakness.examples.push(Slip { examined, ply: decision.ply, error });
                }
            }
        }
        let mut weaknesses: Vec<Self> = found.into_values().collect();
        weaknesses.retain(|weakness| weakness.form.mistakes >= LEAST_MISTAKES && weakness.gain() > 0.0);
        weaknesses.sort_by(|one, other| other.gain().total_cmp(&one.gain()));
        weaknesses.truncate(MAIN_WEAKNESSES);
        for weakness in &mut weaknesses {
            weakness.examples.sort_by(|one, other| other.cost().total_cmp(&one.cost()));
            weakness.examples.truncate(EXAMPLES);
        }
        weaknesses
    }

    fn entry(found: &mut BTreeMap<(Lapse, Phase), Self>, lapse: Lapse, phase: Phase) -> &mut Self {
        found.entry((lapse, phase)).or_insert(Self { lapse, phase, form: Form::default(), examples: Vec::new() })
    }

    /// The points that working on it could save.
    fn gain(&self) -> f64 {
        self.form.cost - ATTAINABLE * self.form.expected_cost
    }
}
