//! How the engine is to play: to a plan, at a rating, or with a varied opening.

use fastrand::Rng;
use shakmaty::Role;

use super::Elo;
use crate::{
    chess::{Game, Move, Position, piece_value},
    coach::plan::Plan,
    engine::Engine,
    eval::Score,
    hint::Hint,
    motif::PositionFacts,
    search::Limits,
};

/// The most that an opening move drawn from the hint may cost, in centipawns.
const VARIETY_MARGIN: i32 = 40;
/// Enough to mate with a rook.
const TECHNIQUE_NODES: u64 = 20_000;

#[derive(Default)]
pub(crate) struct Style {
    pub(crate) plan: Option<Plan>,
    pub(crate) elo: Option<Elo>,
    /// For how many moves of a game they are drawn from the hint.
    pub(crate) variety: u32,
    rng: Rng,
}

impl Style {
    /// Zero seeds it differently each time.
    pub(crate) fn seed(&mut self, seed: u64) {
        self.rng = if seed == 0 { Rng::new() } else { Rng::with_seed(seed) };
    }

    /// Adds the style to `limits`, unless they ask for analysis. Its bias takes the place of the guard's margin.
    pub(crate) fn steer(&mut self, engine: &mut Engine, game: &Game, limits: &mut Limits) {
        if limits.wants_true_order() {
            return;
        }
        let is_mopping_up = is_mopping_up(game.position());
        let nodes = self.elo.map(|elo| if is_mopping_up { TECHNIQUE_NODES } else { elo.nodes() });
        limits.nodes = limits.nodes.into_iter().chain(nodes).min();
        if is_mopping_up {
            return;
        }
        let mut biases = match self.elo {
            Some(elo) => elo.impressions(&engine.hint(game), &mut self.rng),
            None if game.fullmoves().get() <= self.variety => {
                draw(&engine.hint(game), &mut self.rng).map(|drawn| (drawn, VARIETY_MARGIN)).into_iter().collect()
            }
            None => Vec::new(),
        };
        // In a won position, a plan is dropped for the sake of progress.
        if let Some(plan) = self.plan.as_ref().filter(|_| engine.evaluate(game) < Score::WON) {
            let margin = engine.hint_margin().into();
            biases.extend(plan.moves(&PositionFacts::of(game)).iter().map(|(&mv, grade)| (mv, grade.of(margin))));
        }
        limits.bias_replaces_guard = !biases.is_empty();
        limits.bias = biases;
    }
}

/// Whether the opponent is down to king and pawns, and a piece or more behind.
fn is_mopping_up(position: &Position) -> bool {
    let is_disarmed = !(position.them() & !position.by_role(Role::Pawn)).more_than_one();
    is_disarmed && position.lead(position.turn()) >= piece_value(Role::Knight)
}

fn draw(hint: &Hint, rng: &mut Rng) -> Option<Move> {
    let total: u64 = hint.weighted_moves().iter().map(|&(_, weight)| weight).sum();
    let lot = rng.u64(..total.max(1));
    let mut passed = 0;
    let is_drawn = |&&(_, weight): &&(Move, u64)| {
        passed += weight;
        lot < passed
    };
    hint.weighted_moves().iter().find(is_drawn).map(|&(mv, _)| mv)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::chess::{Ending, testing::game_of};

    fn play(style: &mut Style, engine: &mut Engine, mut game: Game, plies: usize, limits: &Limits) -> Game {
        engine.new_game();
        while game.ending().is_none() && game.moves().len() < plies {
            let mut limits = limits.clone();
            style.steer(engine, &game, &mut limits);
            game.push(engine.search(&game, &limits).best_move().unwrap());
        }
        game
    }

    #[test]
    fn variety_gives_different_openings_and_a_seed_repeats_them() {
        let mut engine = Engine::new();
        let mut opening = |variety, seed| {
            let mut style = Style { variety, ..Style::default() };
            style.seed(seed);
            play(&mut style, &mut engine, Game::new(), 6, &Limits::depth(4)).fen()
        };
        assert!((1..=8).map(|seed| opening(3, seed)).collect::<HashSet<_>>().len() >= 5);
        assert_eq!(opening(3, 7), opening(3, 7));
        assert_eq!(opening(0, 1), opening(0, 2));
    }

    #[test]
    fn the_weakest_level_still_mates_with_a_rook() {
        let mut style = Style { elo: Some(Elo::new(Elo::MIN)), ..Style::default() };
        let start = Game::from_fen("8/8/8/4k3/8/8/8/KR6 w").unwrap();
        let game = play(&mut style, &mut Engine::new(), start, 100, &Limits::default());
        assert!(matches!(game.ending(), Some(Ending::Checkmate { .. })), "{}", game.fen());
    }

    #[test]
    fn a_plan_is_worth_at_most_the_margin_and_leaves_analysis_alone() {
        let mut engine = Engine::new();
        let game = game_of("e4 e5 Nf3 Nc6 Bb5 a6");
        let mut style = Style { plan: "simplify".parse().ok(), ..Style::default() };
        for (analysis, expected) in [(false, vec![(game.parse_move("Bxc6").unwrap(), 10)]), (true, Vec::new())] {
            let mut limits = Limits { analysis, ..Limits::default() };
            style.steer(&mut engine, &game, &mut limits);
            assert_eq!(limits.bias, expected);
        }
    }
}
