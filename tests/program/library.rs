//! The public API, given what the command line never gives it.

use std::{ops::ControlFlow, time::Duration};

use touchmove::{
    Clock, Game, Limits, Nets,
    app::{self, Action, Collection, Player, PracticeGame, PracticeOptions, ReviewOptions, TimeControl},
};

#[test]
fn a_clock_alone_limits_a_review() {
    let mut options = ReviewOptions::default();
    options.limits.clock = Some(Clock::new(Duration::from_millis(200), Duration::ZERO));
    let record = Collection::from_bytes("game", b"1. e4 e5 *").games().unwrap().remove(0);
    let review = app::review(&Nets::default(), record, &options, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(review.pgn().matches("[%eval").count(), 2);
}

#[test]
fn an_opponent_plays_its_best_line_on_any_clock() {
    let mut options = PracticeOptions::default();
    options.white = Some(Player::Engine);
    options.time_control = Some(TimeControl { base: Duration::MAX, increment: Duration::MAX });
    options.search.limits = Limits::depth(3);
    options.search.limits.lines = 5;
    let game = Game::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w").unwrap();
    let mut practice = PracticeGame::new(&Nets::default(), game, &options);
    practice.act(Action::EngineMove, Duration::ZERO).unwrap();
    assert_eq!(practice.result(), "1-0");
}
