//! What costs a player most, beside what it would cost their peers in the same positions.

use std::collections::BTreeMap;

use super::{AnalysedGame, Form, MistakeInGame, MistakeKind};
use crate::motif::Phase;

const MAIN_WEAKNESSES: usize = 3;
const EXAMPLES: usize = 3;
/// A weakness is seen at least this often.
const LEAST_MISTAKES: usize = 4;
/// Study is taken to bring a kind of mistake down to this share of what it costs the player's peers.
const ATTAINABLE: f64 = 0.5;

pub(crate) struct Weakness<'a> {
    pub(crate) kind: MistakeKind,
    pub(crate) phase: Phase,
    pub(crate) form: Form,
    /// The costliest first.
    pub(crate) examples: Vec<MistakeInGame<'a>>,
}

impl<'a> Weakness<'a> {
    /// Those with most to gain, the greatest first.
    pub(super) fn main(games: &'a [AnalysedGame<'a>]) -> Vec<Self> {
        let mut found = BTreeMap::new();
        for analysed in games {
            let game = &analysed.player_game.game;
            let (mut position, mut plies) = (*game.start(), 0);
            for decision in &analysed.decisions {
                position = position.after_all(game.moves().get(plies..decision.ply).unwrap_or_default());
                plies = plies.max(decision.ply);
                let phase = Phase::of(&position, decision.ply);
                for risk in &decision.risks {
                    Self::entry(&mut found, risk.kind, phase).form.expect(risk);
                }
                if let Some(mistake) = &decision.mistake {
                    let weakness = Self::entry(&mut found, mistake.kind, phase);
                    weakness.form.count(mistake);
                    weakness.examples.push(MistakeInGame { analysed, ply: decision.ply, mistake });
                }
            }
        }
        let mut weaknesses: Vec<Self> = found.into_values().collect();
        weaknesses.retain(|weakness| weakness.form.mistakes >= LEAST_MISTAKES && weakness.gain() > 0.0);
        weaknesses.sort_by(|one, other| other.gain().total_cmp(&one.gain()));
        weaknesses.truncate(MAIN_WEAKNESSES);
        for weakness in &mut weaknesses {
            weakness.examples.sort_by(|one, other| other.comparison().loss().total_cmp(&one.comparison().loss()));
            weakness.examples.truncate(EXAMPLES);
        }
        weaknesses
    }

    fn entry(found: &mut BTreeMap<(MistakeKind, Phase), Self>, kind: MistakeKind, phase: Phase) -> &mut Self {
        found.entry((kind, phase)).or_insert(Self { kind, phase, form: Form::default(), examples: Vec::new() })
    }

    /// The points that working on it could save.
    fn gain(&self) -> f64 {
        self.form.cost - ATTAINABLE * self.form.expected_cost
    }
}
