//! How the engine is to play: to a plan, at a rating, as a player's double, with a varied opening, or against a person.

use std::time::Duration;

use fastrand::Rng;
use shakmaty::Role;

use super::{PracticalPlay, person::Person};
use crate::{
    chess::{Game, Move, Position, piece_value},
    coach::plan::Plan,
    engine::{Engine, HintMode},
    eval::Score,
    forecast::Forecaster,
    hint::{Conditions, Mover},
    motif::PositionFacts,
    rating::Rating,
    search::{Control, Limits},
};

/// The most that an opening move drawn from the hint may cost, in centipawns.
const VARIETY_MARGIN: i32 = 40;
/// The same for a move that serves a plan, unless a margin is set.
const PLAN_MARGIN: i32 = 10;

#[derive(Default)]
pub(crate) struct Style {
    pub(crate) plan: Option<Plan>,
    pub(crate) elo: Option<Rating>,
    /// Whether a profile only hints, like any other net, instead of playing as its person.
    pub(crate) has_full_strength: bool,
    /// For how many moves of a game they are drawn from the hint.
    pub(crate) variety: u32,
    /// Those of the next move. With clocks among them, a person takes their time.
    pub(crate) conditions: Conditions,
    /// It yields to a rating or a double.
    pub(crate) practical: Option<PracticalPlay>,
    rng: Rng,
    pub(crate) forecaster: Forecaster,
}

impl Style {
    /// Zero seeds it differently each time.
    pub(crate) fn seed(&mut self, seed: u64) {
        self.rng = if seed == 0 { Rng::new() } else { Rng::with_seed(seed) };
    }

    /// The person whom `engine` is to play as, if any.
    pub(crate) fn person(&self, engine: &Engine) -> Option<Mover> {
        let is_double =
            engine.hint_model().profile().is_some() && engine.hint_mode() != HintMode::Off && !self.has_full_strength;
        self.elo.map(Mover::Rated).or(is_double.then_some(Mover::Usual))
    }

    /// Adds the style to `limits`, unless they ask for analysis, and returns how long the move is to take at least. The search
    /// that follows must share the `control`.
    pub(crate) fn steer(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &mut Limits,
        control: &Control,
    ) -> Duration {
        if limits.wants_true_order() {
            return Duration::ZERO;
        }
        limits.bias = self.planned_moves(engine, game);
        if let Some(mover) = self.person(engine) {
            let Self { conditions, forecaster, rng, .. } = self;
            return Person { mover, conditions: *conditions, engine, forecaster, rng, control }.decide(game, limits);
        }
        if game.fullmoves().get() <= self.variety && !is_mopping_up(game.position()) {
            limits.bias.extend(engine.hint(game).draw(&mut self.rng).map(|drawn| (drawn, VARIETY_MARGIN)));
        }
        if let Some(practical) = &mut self.practical {
            practical.steer(engine, (game, limits, control), self.conditions);
        }
        limits.bias_replaces_guard = !limits.bias.is_empty();
        Duration::ZERO
    }

    /// A bias for each move that serves the plan. In a won position, a plan is dropped for the sake of progress.
    fn planned_moves(&self, engine: &mut Engine, game: &Game) -> Vec<(Move, i32)> {
        let plan = self.plan.as_ref().filter(|_| !is_mopping_up(game.position()) && engine.evaluate(game) < Score::WON);
        let Some(plan) = plan else { return Vec::new() };
        let margin = engine.hint_margin().map_or(PLAN_MARGIN, i32::from);
        plan.moves(&PositionFacts::of(game)).iter().map(|(&mv, grade)| (mv, grade.of(margin))).collect()
    }
}

/// Whether the opponent is down to king and pawns, and a piece or more behind.
fn is_mopping_up(position: &Position) -> bool {
    let is_disarmed = !(position.them() & !position.by_role(Role::Pawn)).more_than_one();
    is_disarmed && position.lead(position.turn()) >= piece_value(Role::Knight)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{
        chess::{Ending, testing::game_of},
        search::Clock,
    };

    fn play(style: &mut Style, engine: &mut Engine, mut game: Game, plies: usize, limits: &Limits) -> Game {
        engine.new_game();
        while game.ending().is_none() && game.moves().len() < plies {
            let mut limits = limits.clone();
            style.steer(engine, &game, &mut limits, &Control::new());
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
        let mut style = Style { elo: Some(800.into()), ..Style::default() };
        style.seed(1);
        let start = Game::from_fen("8/8/8/4k3/8/8/8/KR6 w").unwrap();
        let game = play(&mut style, &mut Engine::new(), start, 100, &Limits::default());
        assert!(matches!(game.ending(), Some(Ending::Checkmate { .. })), "{}", game.fen());
    }

    #[test]
    fn a_rating_opens_as_its_players_do() {
        let mut engine = Engine::new();
        let mut share_of_e5 = |rating: u16| {
            let mut style = Style { elo: Some(rating.into()), ..Style::default() };
            style.seed(1);
            let mut reply = || play(&mut style, &mut engine, game_of("e4"), 2, &Limits::default());
            (0..100).filter(|_| reply() == game_of("e4 e5")).count()
        };
        let shares = [1200, 2200].map(&mut share_of_e5);
        assert!((45..=69).contains(&shares[0]) && shares[1] < 42, "{shares:?}");
    }

    #[test]
    fn a_beginner_strays_from_the_forecast_only_after_the_first_moves() {
        let mut engine = Engine::new();
        let [early, late] = [1, 20].map(|number| {
            let fen = format!("rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 {number}");
            let game = Game::from_fen(&fen).unwrap();
            let usual = game.parse_move("d5").unwrap();
            let mut style = Style { elo: Some(400.into()), ..Style::default() };
            style.seed(1);
            let chance = style.forecaster.forecast(&game, Some(400)).probability_of(usual);
            let mut reply = || play(&mut style, &mut engine, game.clone(), 1, &Limits::default()).moves()[0];
            (0..200).filter(|_| reply() == usual).count() as f64 / 200.0 - chance
        });
        assert!(early.abs() < 0.08 && late < -0.12, "{early} {late}");
    }

    #[test]
    fn in_a_lost_game_a_master_still_keeps_the_last_rook() {
        let (mut engine, game) =
            (Engine::new(), Game::from_fen(include_str!("../../tests/cases/lost.fen").trim()).unwrap());
        let [novice, master] = [1000, 2600].map(|rating: u16| {
            let mut style = Style { elo: Some(rating.into()), ..Style::default() };
            style.seed(1);
            let mut reply = || play(&mut style, &mut engine, game.clone(), 1, &Limits::default()).moves()[0];
            (0..100).filter(|_| !game.position().see_ge(reply(), -100)).count()
        });
        assert!(2 * master < novice && master < 10, "{novice} {master}");
    }

    #[test]
    fn however_long_the_game_no_wait_uses_up_the_clock() {
        let (mut engine, game) =
            (Engine::new(), game_of("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 h6"));
        let mut style = Style { elo: Some(1200.into()), ..Style::default() };
        let (base, mut left) = (Duration::from_mins(1), Duration::from_mins(1));
        style.seed(1);
        for _ in 0..200 {
            style.conditions = Conditions::default().with_time_control(base, Duration::ZERO).with_clocks(left, None);
            let mut limits = Limits { clock: Some(Clock::new(left, Duration::ZERO)), ..Limits::default() };
            left = left.saturating_sub(style.steer(&mut engine, &game, &mut limits, &Control::new()));
        }
        assert!((1.0..5.0).contains(&left.as_secs_f64()), "{left:?}");
    }

    #[test]
    fn a_rating_keeps_to_the_moves_that_are_allowed() {
        let mut style = Style { elo: Some(2800.into()), ..Style::default() };
        let game = game_of("e4 d5 exd5 Qxd5 Nc3");
        let allowed = ["a6", "h6"].map(|text| game.parse_move(text).unwrap());
        let mut limits = Limits { search_moves: allowed.into(), ..Limits::nodes(500) };
        style.steer(&mut Engine::new(), &game, &mut limits, &Control::new());
        assert!(matches!(limits.search_moves[..], [only] if allowed.contains(&only)) && limits.nodes == Some(500));
    }

    #[test]
    fn a_plan_is_worth_at_most_the_margin_and_leaves_analysis_alone() {
        let mut engine = Engine::new();
        let game = game_of("e4 e5 Nf3 Nc6 Bb5 a6");
        let mut style = Style { plan: "simplify".parse().ok(), ..Style::default() };
        for (analysis, expected) in [(false, vec![(game.parse_move("Bxc6").unwrap(), 10)]), (true, Vec::new())] {
            let mut limits = Limits { analysis, ..Limits::default() };
            style.steer(&mut engine, &game, &mut limits, &Control::new());
            assert_eq!(limits.bias, expected);
        }
    }
}
