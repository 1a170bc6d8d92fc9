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

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let pgn = b"[WhiteElo \"900\"] 1. e4 e5 2. Nf3 Qg5 3. Nc3 Qd8 4. Bc4 Ba3 5. d3 Bc5 6. Ng5 Nf6 *";
    let review = |threads| {
        let (record, mut options) =
            (Collection::from_bytes("a", pgn).games().unwrap().remove(0), ReviewOptions::default());
        (options.threads, options.limits) = (threads, Limits::nodes(10_000));
        app::review(&Nets::default(), record, &options, |_| ControlFlow::Continue(())).unwrap().pgn()
    };
    assert_eq!(review(1), review(5));
}
