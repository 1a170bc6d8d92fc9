use super::{replies::Replies, *};
use crate::{
    chess::{Game, Move, testing::game_of},
    forecast::Nets,
    hint::Conditions,
    search::{Control, Limits, Searcher},
};

fn with_lookahead<T>(rating: u16, control: &Control, task: impl FnOnce(&mut Lookahead) -> T) -> T {
    let (nets, opponent) = (Nets::default(), OpponentModel::rated(rating.into()));
    task(&mut Lookahead {
        searcher: &mut Searcher::short(&nets.eval, 100_000),
        forecaster: &mut opponent.forecaster(&nets),
        mover: opponent.mover(),
        conditions: Conditions::default(),
        trust: Trust::FULL,
        optimism: None,
        control,
        deadline: None,
    })
}

#[test]
fn a_trap_gains_more_than_a_trade_and_more_against_a_novice() {
    let game = game_of("e4 e5 Bc4 Nc6");
    let moves = ["Qh5", "Bxf7"].map(|text| game.parse_move(text).unwrap());
    let gains = |rating| {
        let prospects = with_lookahead(rating, &Control::new(), |ahead| ahead.prospects(&game, &moves, 1000, 40_000));
        moves.map(|mv| prospects.iter().find(|prospect| prospect.line.moves[0] == mv).unwrap().gain)
    };
    let [novice, master] = [700, 2600].map(gains);
    assert!(novice[0] > novice[1] + 20.0 && novice[0] > master[0] + 20.0, "{novice:?} {master:?}");
}

#[test]
fn a_lookahead_that_is_stopped_promises_nothing() {
    let (game, control) = (Game::new(), Control::new());
    control.stop();
    assert!(
        with_lookahead(1500, &control, |ahead| ahead.prospects(&game, &game.legal_moves(), 100, 10_000_000)).is_empty()
    );
}

/// After Black has made every move by `choose`, against a White who plays as people do.
fn trust_in(mut choose: impl FnMut(&Game, &mut Lookahead) -> Move) -> (f64, Game, TrackRecord) {
    let (mut game, mut record) = (Game::new(), TrackRecord::default());
    with_lookahead(1200, &Control::new(), |ahead| {
        while game.moves().len() < 60 && game.ending().is_none() {
            let mv = if game.turn().is_white() { likeliest(&game, ahead) } else { choose(&game, ahead) };
            game.push(mv);
            if game.turn().is_white() {
                ahead.observe(&game, &mut record, 6000);
            }
        }
    });
    (record.trust().share(), game, record)
}

fn likeliest(game: &Game, ahead: &mut Lookahead) -> Move {
    ahead.forecaster.forecast(game, Some(1200)).moves().next().unwrap().0
}

#[test]
fn trust_falls_with_an_opponent_who_keeps_finding_the_answers_or_is_not_foreseen() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (person, ..) = trust_in(|game, ahead| ahead.forecaster.forecast(game, Some(1200)).draw(&mut rng).unwrap());
    let (engine, ..) = trust_in(|game, ahead| ahead.searcher.best_line(game, &Limits::nodes(10_000)).unwrap().moves[0]);
    let (random, game, mut record) = trust_in(|game, _| rng.choice(game.legal_moves()).unwrap());
    assert!(person > 0.7 && engine < 0.3 && random < 0.1, "{person} {engine} {random}");

    // Moves that are taken back are forgotten.
    assert!(record.is_up_to_date(&game.truncated(0)));
    assert!((record.trust().share() - TrackRecord::default().trust().share()).abs() < 1e-9);
}

#[test]
fn replies_that_are_not_trusted_are_counted_on_less() {
    let moves = Game::new().legal_moves();
    let reply = |place: usize, probability, loss| replies::Reply { mv: moves[place], probability, loss };
    let replies = Replies { moves: vec![reply(0, 0.6, 300), reply(1, 0.4, 0)], ..Replies::default() };
    assert!((Trust::FULL.probabilities(&replies)[0] - 0.6).abs() < 1e-9);
    assert!(TrackRecord::default().trust().probabilities(&replies)[0] < 0.45);
}
