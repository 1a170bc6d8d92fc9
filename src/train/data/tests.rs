use shakmaty::ByColor;

use super::*;
use crate::{
    chess::Game,
    games::GameConditions,
    hint::{Conditions, Persona},
    train::testing::*,
};

#[test]
fn the_spool_gives_back_the_chosen_sides_moves() {
    let mut game = Game::from_fen("4k3/8/8/8/8/8/8/5KR1 b G -").unwrap();
    for text in ["Kd7", "O-O", "Kd6"] {
        game.play(text).unwrap();
    }
    let mut spool = spool_of([(game.clone(), ByColor { white: None, black: Some(CLUB_PLAYER) }, 0)]);
    let played: Vec<_> = spool.draw(usize::MAX).unwrap().iter().map(|sample| (sample.played, sample.persona)).collect();
    assert_eq!((spool.len(), played), (2, vec![(game.moves()[0], CLUB_PLAYER), (game.moves()[2], CLUB_PLAYER)]));
}

#[test]
fn the_spool_keeps_a_games_conditions() {
    let first = Conditions { lead: -120, pace: Some(260.0), increment: 2.0, clocks: None };
    let conditions = GameConditions { first, times_left: vec![Some(180.0), Some(179.5), None, Some(0.0)] };
    let mut spool = SpoolWriter::new(&std::env::temp_dir()).unwrap();
    spool.add(&game(), &conditions, BOTH, 0).unwrap();
    let samples = spool.finish().unwrap().draw(usize::MAX).unwrap();
    assert!(samples.iter().map(|sample| sample.situation.conditions).eq((0..18).map(|plies| conditions.after(plies))));
}

/// Each game has two samples.
fn balanced(games_by_rating: &[(Option<u16>, usize)]) -> Balanced {
    let games = |&(rating, games): &(Option<u16>, usize)| {
        let persona = Persona { rating, ..CLUB_PLAYER };
        std::iter::repeat_n((game().truncated(2), ByColor::new_with(|_| Some(persona)), band_of(persona)), games)
    };
    Balanced::new(spool_of(games_by_rating.iter().flat_map(games)))
}

#[test]
fn every_band_has_the_same_share_of_a_pass() {
    let mut data = balanced(&[(Some(850), 30), (Some(1500), 200), (Some(1599), 99), (Some(2400), 25), (None, 46)]);
    let mut samples = Vec::new();
    for block in data.pass(&mut rng_for([0])) {
        data.read_block(block as usize, &mut samples).unwrap();
    }
    assert_eq!(data.draw(320).unwrap().len(), 60 + 80 + 50 + 80);
    for ratings in [&[Some(850)][..], &[Some(1500), Some(1599)], &[Some(2400)], &[None]] {
        assert_eq!(samples.iter().filter(|sample| ratings.contains(&sample.persona.rating)).count(), 200);
    }
    let common = |seed| data.pass(&mut rng_for([seed])).into_iter().filter(|block| (30..329).contains(block));
    let [first, second] = [1, 2].map(|seed| common(seed).collect::<std::collections::BTreeSet<_>>());
    assert!(first.len() == 100 && first != second);
}

#[test]
fn a_band_that_would_be_learnt_by_heart_joins_its_neighbour() {
    let table = balanced(&[(Some(1500), 300), (Some(2000), 98), (Some(2900), 1), (None, 1)]).to_string();
    let words: Vec<_> =
        table.lines().skip(2).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(words, ["1400 to 1599 602 0.66", "2000 to 2999 198 2.02"]);
}

#[test]
fn a_player_who_made_no_move_is_in_no_band() {
    let sides = [(BOTH.white, None), (None, BOTH.black)].map(|(white, black)| ByColor { white, black });
    let data = Balanced::new(spool_of((0..).zip(sides).map(|(band, side)| (game().truncated(1), side, band))));
    assert_eq!((data.len(), data.to_string().lines().count()), (1, 3));
}
