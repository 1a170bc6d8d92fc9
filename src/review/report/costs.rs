//! Where a player's points go, by the kind of mistake and by the phase, beside where their peers' would in the same positions.

use std::collections::BTreeMap;

use super::{AnalysedGame, Form, MistakeInGame, MistakeKind};
use crate::motif::Phase;

const EXAMPLES: usize = 3;

/// All the mistakes of one kind.
pub(crate) struct Cost<'a> {
    pub(crate) kind: MistakeKind,
    /// The one in which they cost most.
    pub(crate) phase: Phase,
    pub(crate) form: Form,
    /// The costliest first.
    pub(crate) examples: Vec<MistakeInGame<'a>>,
}

/// Each kind that the player or their peers would make, the costliest first, and each phase that was reached.
pub(super) fn by_kind_and_phase<'a>(games: &'a [AnalysedGame<'a>]) -> (Vec<Cost<'a>>, BTreeMap<Phase, Form>) {
    let mut kinds: BTreeMap<MistakeKind, (Form, Vec<(Phase, MistakeInGame)>)> = BTreeMap::new();
    let mut phases: BTreeMap<Phase, Form> = BTreeMap::new();
    for analysed in games {
        let game = &analysed.player_game.game;
        let (mut position, mut plies) = (*game.start(), 0);
        for decision in &analysed.decisions {
            position = position.after_all(game.moves().get(plies..decision.ply).unwrap_or_default());
            plies = plies.max(decision.ply);
            let phase = Phase::of(&position, decision.ply);
            phases.entry(phase).or_default().add(decision);
            decision.risks.iter().for_each(|risk| kinds.entry(risk.kind).or_default().0.expect(risk));
            if let Some(mistake) = &decision.mistake {
                let (form, made) = kinds.entry(mistake.kind).or_default();
                form.count(mistake);
                made.push((phase, MistakeInGame { analysed, ply: decision.ply, mistake }));
            }
        }
    }
    let mut costs: Vec<_> = kinds.into_iter().map(|(kind, (form, made))| Cost::new(kind, form, made)).collect();
    costs.sort_by(|one, other| other.form.cost.total_cmp(&one.form.cost));
    (costs, phases)
}

impl<'a> Cost<'a> {
    fn new(kind: MistakeKind, form: Form, mut made: Vec<(Phase, MistakeInGame<'a>)>) -> Self {
        let cost_in = |phase: Phase| {
            made.iter().filter(|(own, _)| *own == phase).map(|(_, made)| made.mistake.cost()).sum::<f64>()
        };
        let dearer = |one, other| if cost_in(other) > cost_in(one) { other } else { one };
        let phase = [Phase::Opening, Phase::Endgame].into_iter().fold(Phase::Middlegame, dearer);
        made.sort_by(|(_, one), (_, other)| other.mistake.cost().total_cmp(&one.mistake.cost()));
        Self { kind, phase, form, examples: made.into_iter().take(EXAMPLES).map(|(_, mistake)| mistake).collect() }
    }
}
