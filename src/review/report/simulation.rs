//! Players who err just as their peers do, or who allow forks twice as often, and what a report says of them.

use std::collections::BTreeMap;

use fastrand::Rng;
use rayon::prelude::*;

use super::{Difference, Form, GameAnalyser, MistakeKind, Theme, decision::Risk, trend};
use crate::{
    chess::Game,
    forecast::{Forecaster, Nets},
    motif::Phase,
};

const FORKS: MistakeKind = MistakeKind { theme: Theme::Fork, is_missed: false };
const GAMES: usize = 200;

/// The risks of one decision by two different lots: a player runs those of one, and is compared with the other.
type Risks = (Phase, [Vec<Risk>; 2]);

/// Whether a report names any difference, and whether it names the forks.
fn report(games: &[&Vec<Risks>], fork_factor: f32, rng: &mut Rng) -> [bool; 2] {
    let (mut kinds, mut phases) = (BTreeMap::<_, Form>::new(), BTreeMap::<_, Form>::new());
    let mut by_game = vec![Form::default(); games.len()];
    for (game, form) in games.iter().zip(&mut by_game) {
        for (phase, risks) in *game {
            let (own, phase, mut lot) = (rng.usize(..2), phases.entry(*phase).or_default(), rng.f32());
            form.moves += 1;
            for risk in &risks[1 - own] {
                kinds.entry(risk.kind).or_default().expect(risk);
                phase.expect(risk);
            }
            let is_made = |risk: &&Risk| {
                lot -= risk.probability * if risk.kind == FORKS { fork_factor } else { 1.0 };
                lot < 0.0
            };
            let forks_first = risks[own].iter().filter(|risk| risk.kind == FORKS);
            if let Some(made) = forks_first.chain(risks[own].iter().filter(|risk| risk.kind != FORKS)).find(is_made) {
                for form in [kinds.entry(made.kind).or_default(), phase, form] {
                    form.mistakes += 1;
                }
            }
        }
    }
    let differs = kinds.values().chain(phases.values()).any(|form| form.difference().is_some());
    let names_forks = kinds.get(&FORKS).and_then(Form::difference) == Some(Difference::Worse);
    [differs || trend::change(&by_game).is_some(), names_forks]
}

/// The share of ordinary players of whom a difference is claimed, and that of the others who are found out.
fn rates(pool: &[Vec<Risks>], players: u32) -> [f64; 2] {
    let mut rng = Rng::with_seed(1);
    let mut share = |fork_factor, which: usize| {
        let found = |_: &u32| {
            let games: Vec<_> = (0..GAMES).map(|_| &pool[rng.usize(..pool.len())]).collect();
            report(&games, fork_factor, &mut rng)[which]
        };
        (0..players).filter(found).count() as f64 / f64::from(players)
    };
    [share(1.0, 0), share(2.0, 1)]
}

#[test]
fn chance_is_seldom_called_a_difference_and_a_real_one_is_found() {
    use Theme::*;
    let mut rng = Rng::with_seed(2);
    let themes = [HangingPiece, HangingPiece, Position, Position, Fork, Fork, Pin, Mate, Combination, Promotion];
    let mut decision = |phase| {
        let mut risk = || {
            let kind = MistakeKind { theme: themes[rng.usize(..themes.len())], is_missed: rng.u8(..3) == 0 };
            Vec::from_iter(rng.bool().then_some(Risk { kind, probability: 0.12, cost: 0.2 }))
        };
        (phase, [risk(), risk()])
    };
    let phases = || [Phase::Opening, Phase::Middlegame, Phase::Endgame].into_iter().cycle().take(30);
    let pool: Vec<_> = (0..2000).map(|_| phases().map(&mut decision).collect()).collect();
    let [claimed, found] = rates(&pool, 200);
    assert!(claimed <= 0.1 && found >= 0.8, "{claimed} {found}");
}

#[test]
fn a_steady_fall_in_mistakes_is_a_trend() {
    let games = |slope: usize| {
        (0..60).map(move |game| Form { moves: 30, mistakes: 5 + game % 3 - slope * game / 20, ..Form::default() })
    };
    assert_eq!([0, 1].map(|slope| trend::change(&games(slope).collect::<Vec<_>>())), [None, Some(Difference::Better)]);
}

/// The figures of `docs/measurements.md`, on games that are drawn from the forecast.
#[test]
#[ignore = "it analyses 400 games"]
fn simulated_players_are_told_apart() {
    let (nets, rating) = (Nets::default(), 1500.into());
    let play = |seed: u64| {
        let (mut game, mut rng, mut risks) = (Game::new(), Rng::with_seed(seed), Vec::new());
        let (mut forecaster, mut analyser) = (Forecaster::with(&nets), GameAnalyser::new(&nets));
        while let Some(mv) =
            forecaster.forecast_at(&game, Some(rating)).draw(&mut rng).filter(|_| game.ending().is_none())
        {
            let ply = game.moves().len();
            let mut by_lot = |lot| {
                analyser.seed = lot;
                Some(analyser.decision(&game, ply, mv, rating)?.risks)
            };
            if let Some((one, other)) = (ply as u64 % 2 == seed % 2).then(|| by_lot(0).zip(by_lot(1))).flatten() {
                risks.push((Phase::of(game.position(), ply), [one, other]));
            }
            game.push(mv);
            // People resign, and their games last about 70 plies.
            if ply >= 40 && rng.u8(..40) == 0 {
                break;
            }
        }
        risks
    };
    let pool: Vec<_> = (0..GAMES as u64).into_par_iter().map(play).collect();
    let [claimed, found] = rates(&pool, 2000);
    println!("a difference is claimed for {claimed} of ordinary players; {found} of those who allow forks are found");
    assert!(claimed <= 0.1 && found >= 0.8);
}
