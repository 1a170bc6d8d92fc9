//! How a player's mistakes have gone up and down.

use super::{AnalysedGame, Difference, Form, decision::score};

/// The trend has up to this many periods, each with at least this many games.
const PERIODS: usize = 5;
const LEAST_PERIOD: usize = 15;
/// A slope is real from this many standard errors.
const BEYOND_CHANCE: f64 = 2.5;

/// Of the games in the player's main pool.
pub(crate) struct Trend<'a> {
    /// Empty unless there are enough games for two.
    pub(crate) periods: Vec<Period<'a>>,
    /// How the later games differ from the earlier, if by more than chance.
    pub(crate) change: Option<Difference>,
}

pub(crate) struct Period<'a> {
    /// Never empty.
    pub(crate) games: Vec<&'a AnalysedGame<'a>>,
    pub(crate) form: Form,
}

impl Period<'_> {
    pub(crate) fn score(&self) -> Option<f64> {
        score(self.games.iter().copied())
    }

    pub(crate) fn rating(&self) -> usize {
        self.games.iter().map(|game| usize::from(game.rating.rating.points)).sum::<usize>() / self.games.len()
    }
}

impl<'a> Trend<'a> {
    pub(super) fn of(games: &'a [AnalysedGame<'a>]) -> Self {
        let games: Vec<_> = games.iter().filter(|game| game.is_in_main_pool).collect();
        let count = Some((games.len() / LEAST_PERIOD).min(PERIODS)).filter(|&count| count > 1).unwrap_or(0);
        let period = |index: usize| {
            let games = &games[index * games.len() / count..(index + 1) * games.len() / count];
            Period { games: games.into(), form: Form::of(games.iter().flat_map(|game| &game.decisions)) }
        };
        let forms: Vec<_> = games.iter().map(|game| Form::of(game.decisions.iter())).collect();
        Self { periods: (0..count).map(period).collect(), change: change(&forms).filter(|_| count > 0) }
    }
}

/// Whether mistakes a move rise or fall with the games' order. Mistakes come in runs, so the spread is that between whole games.
pub(super) fn change(games: &[Form]) -> Option<Difference> {
    let sum = |term: &dyn Fn(f64, &Form) -> f64| {
        (0..).zip(games).map(|(place, form)| term(f64::from(place), form)).sum::<f64>()
    };
    let moves = sum(&|_, form| form.moves as f64);
    let (rate, middle) =
        (sum(&|_, form| form.mistakes as f64) / moves, sum(&|place, form| place * form.moves as f64) / moves);
    let pull = |place: f64, form: &Form| (place - middle) * (form.mistakes as f64 - rate * form.moves as f64);
    let errors = sum(&pull) / sum(&|place, form| pull(place, form).powi(2)).sqrt();
    (errors.abs() >= BEYOND_CHANCE).then_some(if errors < 0.0 { Difference::Better } else { Difference::Worse })
}
