//! Inference from the rules: the few things about a move that are worth saying.

use super::{
    rules::{ASIDES, BLOWS, Tactic, findings},
    scene::Scene,
};

const MAX_REASONS: usize = 3;

/// Phrases such as `develops the knight`, the weightiest first. There may be none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reasons(Vec<(Tactic, String)>);

impl Reasons {
    pub(super) fn of(scene: &Scene) -> Self {
        // What a move does is no reason for it when mate follows anyway.
        if scene.score().is_some_and(|score| score.mate_in().is_some() && score.is_loss()) {
            return Self::default();
        }
        let (mut reasons, mut implied) = (Self::default(), Vec::new());
        for (rule, words) in findings(scene) {
            let is_idle = ASIDES.contains(&rule.tactic) && !reasons.0.is_empty()
                || reasons.strike_a_blow() && !BLOWS.contains(&rule.tactic) && rule.tactic != Tactic::Pin;
            if !implied.contains(&rule.tactic) && !is_idle {
                reasons.0.push((rule.tactic, words));
                implied.extend(rule.implies);
            }
            if rule.tactic == Tactic::Mate || reasons.0.len() == MAX_REASONS {
                break;
            }
        }
        reasons
    }

    /// Whether the move mates, wins material, forks or promotes.
    pub(super) fn strike_a_blow(&self) -> bool {
        self.0.iter().any(|(tactic, _)| *tactic == Tactic::Mate || BLOWS.contains(tactic))
    }

    pub(super) fn weightiest(&self) -> Option<Tactic> {
        self.0.first().map(|&(tactic, _)| tactic)
    }

    pub(crate) fn phrases(&self) -> Vec<&str> {
        self.0.iter().map(|(_, words)| words.as_str()).collect()
    }

    /// `develops the knight and defends the pawn on e5`
    pub(crate) fn clause(&self) -> Option<String> {
        match &self.phrases()[..] {
            [] => None,
            [only] => Some((*only).into()),
            [first, last] if !first.contains(" and ") => Some(format!("{first} and {last}")),
            [others @ .., last] => Some(format!("{}, and {last}", others.join(", "))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::testing::game_of, coach::scene::Stage};

    #[test]
    fn only_the_weightiest_reasons_are_given() {
        for (moves, text, expected) in [
            ("e4 e5 Nf3", "Nc6", Some("develops the knight and defends the pawn on e5")),
            ("e4 e5 Bc4 Nc6 Qh5 Nf6", "Qxf7", Some("gives checkmate")),
            ("e4 d5 exd5", "Qxd5", Some("recaptures on d5")),
            ("", "a3", None),
        ] {
            let game = game_of(moves);
            let reasons = Reasons::of(&Scene::new(&Stage::of(&game), game.parse_move(text).unwrap()));
            assert_eq!(reasons.clause().as_deref(), expected);
        }
    }
}
