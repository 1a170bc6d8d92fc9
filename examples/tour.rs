//! Reviews a game, prints a report and plays a rated game, through the public API alone.
//!
//! `cargo run --release --example tour -- games.pgn`

use std::{env, error::Error, io, ops::ControlFlow, time::Duration};

use touchmove::{
    Forecaster, Game, Nets, Pool, Rating,
    app::{self, Action, Collection, GameTask, Player, PracticeGame, PracticeOptions, ReportBuilder, ReviewOptions},
};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let path = env::args().nth(1).ok_or("name a PGN file of one player's games")?;
    tour(&std::fs::read(path)?, &mut io::stdout())
}

fn tour(pgn: &[u8], out: &mut impl io::Write) -> Outcome {
    let (nets, games) = (Nets::default(), Collection::from_bytes("the games", pgn));

    for record in games.latest(1)? {
        let review = app::review(&nets, record, &ReviewOptions::default(), |_| ControlFlow::Continue(()))?;
        writeln!(out, "{}", review.pgn())?;
    }

    let builder = ReportBuilder::new(&nets, games.player_games(20)?, None, None);
    let analysed: Vec<_> = builder.tasks().map(GameTask::run).collect();
    writeln!(out, "{}\n", builder.report(&analysed)?)?;

    let mut options = PracticeOptions::default();
    options.rating = Some(Rating::new(1600, Some(Pool::LichessBlitz)));
    options.time_control = Some("3+2".parse()?);
    let (mut practice, mut forecaster) = (PracticeGame::new(&nets, Game::new(), &options), Forecaster::with(&nets));
    while let Some(mover) = practice.mover() {
        let events = if mover == Player::Engine {
            practice.act(Action::EngineMove, Duration::ZERO)?
        } else {
            // Our side takes five seconds over the likeliest move of a player rated 900.
            let forecast = app::predict(&mut forecaster, practice.game(), Some(900.into())).forecast;
            let (likeliest, _) = forecast.moves().next().ok_or("there is no legal move")?;
            practice.act(Action::Move(&practice.game().san(likeliest)), Duration::from_secs(5))?
        };
        events.iter().try_for_each(|event| writeln!(out, "{}", event.text))?;
    }
    Ok(())
}

#[test]
fn the_tour_reviews_reports_and_plays_to_the_end() {
    let mut out = Vec::new();
    tour(b"[Black \"Ann\"] [BlackElo \"1500\"] 1. f3 e5 2. g4 h6 1-0", &mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    for expected in ["h6 $4", "you made 1 mistake", "Touchmove plays 1...", "The game is over: "] {
        assert!(out.contains(expected), "{expected}: {out}");
    }
}
