//! The work for one colour: the opponent's usual positions, then the plan's, and then a closer look at all that is to be shown.

use std::collections::HashSet;

use super::{
    Danger, ListedMove, PlayedLine, PreparedLine, PreparedSide, WeakSpot,
    examiner::{Answers, Pairing, Question},
    lines,
    own_habits::likely_habits,
    plan_tree::PlanTree,
    weak_spots::{poor_lines, usual_positions},
};
use crate::{
    chess::Game,
    forecast::{Forecaster, Nets},
};

/// The plan is looked over again after so many more positions.
const ROUND: usize = 16;
/// A closer look may change the choice of lines, until there has been one for every so many positions.
const POSITIONS_PER_LOOK: usize = 5;
/// The tree is listed with up to so many moves.
const LISTED_MOVES: usize = 120;

pub(super) struct SideWork {
    pub(super) answers: Answers,
    usual_positions: Vec<Game>,
    user_habits: Vec<(PlayedLine, f64)>,
    /// How many positions the plan is to examine, besides the usual ones.
    positions: usize,
    /// The ends of the lines, once the plan has grown.
    chosen: Option<Vec<Game>>,
}

impl SideWork {
    pub(super) fn new(nets: &Nets, pairing: Pairing, positions: usize) -> Self {
        let (usual_positions, user_habits) = (usual_positions(pairing, positions / 2), likely_habits(nets, pairing));
        Self { answers: Answers::default(), usual_positions, user_habits, positions, chosen: None }
    }

    /// About how much of it is done, from 0 to 1.
    pub(super) fn progress(&self) -> f64 {
        let [positions, moves] = self.answers.counts().map(|count| count as f64);
        let looks = (self.positions / POSITIONS_PER_LOOK + self.user_habits.len() + ROUND) as f64;
        (0.4 * positions / (self.positions + self.usual_positions.len()) as f64 + 0.6 * moves / looks).min(1.0)
    }

    /// What is to be asked next. It is done when there is nothing.
    pub(super) fn questions(&mut self, pairing: Pairing) -> Vec<Question> {
        let answers = &self.answers;
        let [positions, moves] = answers.counts();
        if positions < self.usual_positions.len() {
            return self.usual_positions.iter().cloned().map(Question::Position).collect();
        }
        let spots = WeakSpot::among(&self.usual_positions, pairing.opponent, answers);
        let unchecked = spots.iter().map(|spot| (&spot.game, spot.mistake.comparison.played.moves[0]));
        let unchecked = unchecked.filter(|&(game, mv)| answers.of_move(game, mv).is_none());
        let mut questions: Vec<_> = unchecked.map(|(game, mv)| Question::Move(game.clone(), mv)).collect();
        questions.extend(Danger::unchecked(&self.user_habits, answers));
        if !questions.is_empty() {
            return questions;
        }
        if self.chosen.is_none() || moves < self.user_habits.len() + self.positions / POSITIONS_PER_LOOK {
            let root = PlanTree::grow(pairing, answers);
            let left = (self.usual_positions.len() + self.positions).saturating_sub(positions);
            let next = root.unexamined(pairing, &spots.iter().flat_map(WeakSpot::keys).collect(), left.min(ROUND));
            if !next.is_empty() {
                return next.into_iter().map(Question::Position).collect();
            }
            self.chosen = Some(lines::choose(&root, pairing, answers));
        }
        let mut questions: Vec<_> =
            self.chosen.iter().flatten().flat_map(|end| lines::unchecked(end, pairing, answers)).collect();
        let mut seen = HashSet::new();
        questions.retain(
            |question| matches!(question, Question::Move(game, mv) if seen.insert((game.position().key(), mv.bits()))),
        );
        questions
    }

    pub(super) fn result(&self, nets: &Nets, pairing @ Pairing { side, opponent, .. }: Pairing) -> PreparedSide {
        let mut forecaster = Forecaster::with(nets);
        let mut chances =
            |game: &Game| opponent.chances(game, forecaster.forecast_at(game, Some(opponent.rating.rating)));
        let lines: Vec<_> =
            self.chosen.iter().flatten().filter_map(|end| PreparedLine::new(end, pairing, &self.answers)).collect();
        let first = usize::from(side.is_white());
        let meets = |line: &PreparedLine, mv| match line.game.moves().get(first) {
            Some(&own) => own == mv,
            None => line.answered().any(|own| own == mv),
        };
        let coverage = lines.first().map_or(0.0, |line| {
            let is_met = |mv| lines.iter().any(|line| meets(line, mv));
            chances(&line.game.truncated(first))
                .moves()
                .filter(|&(mv, _)| is_met(mv))
                .map(|(_, probability)| probability)
                .sum()
        });
        let least = opponent.games_for_lines(!side, 1, LISTED_MOVES);
        let listed = |line: PlayedLine| ListedMove {
            chance: (line.before.turn() != side).then(|| chances(&line.before).probability_of(line.branch.mv)),
            line,
        };
        PreparedSide {
            side,
            results: opponent.results(!side),
            tree: opponent.lines(!side, least).into_iter().map(listed).collect(),
            weak_spots: WeakSpot::among(&self.usual_positions, opponent, &self.answers),
            poor_lines: poor_lines(opponent, !side),
            lines,
            coverage,
            dangers: (!self.user_habits.is_empty()).then(|| Danger::among(&self.user_habits, pairing, &self.answers)),
        }
    }
}
