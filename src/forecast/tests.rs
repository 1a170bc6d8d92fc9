use proptest::prelude::*;

use super::*;
use crate::{
    chess::{Game, testing::*},
    hint::{HintModel, Mover, Situation},
};

fn forecaster(nodes: u64) -> Forecaster {
    let mut forecaster = Forecaster::new();
    forecaster.set_nodes(nodes);
    forecaster
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_legal_move_gets_a_probability_whatever_was_asked_before(
        earlier in any_game(60), game in any_game(200), nodes in 0..3000u64, rating: Option<u16>, is_paper: bool,
    ) {
        let mut used = forecaster(300_000);
        used.set_hint_model(if is_paper { HintModel::paper() } else { HintModel::board() });
        used.forecast(&earlier, Some(900));
        used.set_nodes(nodes);
        let fresh = used.clone().forecast(&game, rating);
        used.forecast(&earlier, None);
        prop_assert_eq!(&used.forecast(&game, rating), &fresh);
        prop_assert_eq!(fresh.moves().len(), game.legal_moves().len());
        prop_assert!(fresh.moves().all(|(mv, probability)| game.legal_moves().contains(&mv) && probability > 0.0));
        prop_assert!(fresh.moves().len() == 0 || (fresh.probabilities().iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn no_nodes_is_the_hint_alone() {
    let game = game_of("d4 Nf6 c4");
    assert_eq!(forecaster(0).forecast(&game, None), HintModel::board().hint(&game));
}

/// The `paper` net does not see the board, so only the search can know.
#[test]
fn the_search_adds_a_move_that_the_hint_overlooks() {
    let game = game_of("e4 e5 Nf3 Qg5");
    let capture = game.parse_move("Nxg5").unwrap();
    let mut forecaster = forecaster(2000);
    forecaster.set_hint_model(HintModel::paper());
    assert!(HintModel::paper().hint(&game).probability_of(capture) < 0.1);
    assert_eq!(forecaster.forecast(&game, None).moves().next().unwrap().0, capture);
}

#[test]
fn weaker_players_fall_for_traps_more_often() {
    let traps = [
        ("e4 e5 Nf3 Nc6 Bc4 Nd4", "Nxe5"),
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5", "Nxd5"),
        ("d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5", "Nxd5"),
        ("e4 e5 Nf3 Nf6 Nxe5", "Nxe4"),
    ];
    let falls = [Some(1000), Some(2200), None].map(|rating| {
        let share = |(line, greedy)| {
            let game = game_of(line);
            Forecaster::new().forecast(&game, rating).probability_of(game.parse_move(greedy).unwrap())
        };
        traps.map(share).iter().sum::<f64>()
    });
    assert!(falls[0] > 0.8 && falls[0] > falls[1] && falls[1] > falls[2], "{falls:?}");
}

#[test]
fn a_survey_names_the_move_played_and_looks_as_far_as_its_player() {
    let game = game_of("d4 d5 c4 e6 Nc3 Nf6");
    let survey = |rating: u16, text| {
        forecaster(20_000).survey(
            &game,
            &Situation::of(&game),
            Mover::Rated(rating.into()),
            game.parse_move(text).unwrap(),
        )
    };
    let depth =
        |survey: &Survey| survey.candidates[0].scores.iter().take_while(|&&score| score != units::UNSEARCHED).count();
    let natural = survey(2600, "Bg5");
    let absurd = survey(1200, "Kd2");
    assert!(natural.played < 4 && absurd.played == absurd.count);
    assert!(depth(&absurd) == 5 && depth(&natural) > 6);
    assert_eq!((natural.check(), absurd.check()), (Ok(()), Ok(())));
    let forced = Game::from_fen("7k/8/8/8/8/8/6q1/7K w").unwrap();
    let survey = forecaster(100).survey(&forced, &Situation::of(&forced), Mover::Usual, forced.legal_moves()[0]);
    assert!(survey.check().is_ok() && survey.example(Target::Moves).is_none());
}

#[test]
fn strong_players_look_hard_at_sacrifices() {
    let chance = |fen, text, rating| {
        let game = Game::from_fen(fen).unwrap();
        Forecaster::new().forecast(&game, Some(rating)).probability_of(game.parse_move(text).unwrap())
    };
    let mate = [1400, 1800, 2200, 2600]
        .map(|rating| chance("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16", "Qb8+", rating));
    assert!(mate.is_sorted() && mate[2] > 0.2, "{mate:?}");
    let gift = chance("r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 0 8", "Bxh7+", 2600);
    assert!(gift > 0.05, "{gift}");
}

#[test]
fn a_master_takes_a_piece_however_odd_the_move_that_left_it() {
    let game = game_of("e4 e5 Nf3 Qg5");
    let chance = Forecaster::new().forecast(&game, None).probability_of(game.parse_move("Nxg5").unwrap());
    assert!(chance > 0.85, "{chance}");
}
