//! The paper's fuzzy sets. It gives none for `GetArea` and its tactic, so those are ours.

use touchmove::fuzzy::FuzzySet;

use crate::shapes::Shape;

/// The equations' MOYO is Table 3's `IncreaseMoYo`, and their SEME (attack) is its `ThreatenOpponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    Moyo,
    GetArea,
    Seme,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tactic {
    Escape,
    Blockade,
    KickOut,
    Enclose,
}

/// Equation 10: "threaten right group and survive lower".
pub fn papers_plan() -> FuzzySet<Strategy> {
    FuzzySet::from_percents([(Strategy::Moyo, 80), (Strategy::Seme, 100)])
}

/// Equations 8 and 9.
pub fn shapes_of(plan: &FuzzySet<Strategy>) -> FuzzySet<Shape> {
    plan.compose(|&strategy| tactics(strategy)).compose(|&tactic| shapes(tactic))
}

/// Equation 34, with Table 3.
pub fn counter(plan: &FuzzySet<Strategy>) -> FuzzySet<Strategy> {
    plan.compose(|strategy| {
        let column = match strategy {
            Strategy::Moyo => [80, 100, 80],
            Strategy::GetArea => [100, 80, 80],
            Strategy::Seme => [0, 80, 0],
        };
        FuzzySet::from_percents([Strategy::Moyo, Strategy::GetArea, Strategy::Seme].into_iter().zip(column))
    })
}

/// Equations 11 and 12.
fn tactics(strategy: Strategy) -> FuzzySet<Tactic> {
    FuzzySet::from_percents(match strategy {
        Strategy::Moyo => [(Tactic::Escape, 100), (Tactic::Blockade, 90)],
        Strategy::Seme => [(Tactic::KickOut, 100), (Tactic::Blockade, 100)],
        Strategy::GetArea => [(Tactic::Enclose, 100), (Tactic::Escape, 50)],
    })
}

/// Equations 13 to 15.
fn shapes(tactic: Tactic) -> FuzzySet<Shape> {
    FuzzySet::from_percents(match tactic {
        Tactic::Escape => [(Shape::Tobi, 100), (Shape::Keima, 90), (Shape::Kosumi, 80)],
        Tactic::Blockade => [(Shape::Boushi, 100), (Shape::Kake, 90), (Shape::Tobi, 80)],
        Tactic::KickOut => [(Shape::Nobikomi, 100), (Shape::Kosumituke, 90), (Shape::Suberi, 90)],
        Tactic::Enclose => [(Shape::Hiraki, 100), (Shape::Suberi, 90), (Shape::Keima, 70)],
    })
}

#[cfg(test)]
mod tests {
    use super::{Shape::*, *};

    #[test]
    fn equations_10_to_15_reduce_to_equation_22() {
        let expected = [
            (Nobikomi, 100),
            (Boushi, 100),
            (Suberi, 90),
            (Kosumituke, 90),
            (Kake, 90),
            (Tobi, 80),
            (Kosumi, 80),
            (Keima, 80),
        ];
        assert_eq!(shapes_of(&papers_plan()), FuzzySet::from_percents(expected));
    }

    #[test]
    fn table_3_answers_an_attack_by_taking_area() {
        let attack = FuzzySet::from_percents([(Strategy::Seme, 100)]);
        assert_eq!(counter(&attack), FuzzySet::from_percents([(Strategy::GetArea, 80)]));
    }
}
