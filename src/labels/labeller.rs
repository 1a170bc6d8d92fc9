//! Labels positions with the engine's own search, from master games or from self-play.
//!
//! Work comes in numbered chunks. A chunk's labels depend only on its number, the seed and the
//! settings, so chunks can be made in any order and on any machine.

use std::{ops::RangeInclusive, sync::Arc};

use fastrand::Rng;

use super::Label;
use crate::{
    chess::{Game, Key, Move},
    eval::{Nnue, Score},
    forecast::{Forecaster, Survey},
    games::GameRecord,
    hint::Mover,
    pgn::Outcome,
    samples::{Sample, personas_of, samples_of},
    search::{Limits, Searcher},
};

/// Earlier positions recur in too many master games.
const FIRST_MASTER_PLY: usize = 8;
/// One master position in this many also gets a detour.
const DETOUR_ODDS: u32 = 6;
const MAX_DETOUR_PLIES: usize = 6;
const RANDOM_PLIES: RangeInclusive<usize> = 6..=11;
/// Where self-play takes over from a real game.
const TAKEOVER_PLIES: RangeInclusive<usize> = 8..=32;
/// One self-play game in this many starts from a Chess960 position.
const CHESS960_ODDS: u32 = 8;
const MAX_OPENING_CENTIPAWNS: i32 = 400;
/// Later in a game most random moves lose something, so the bar is higher.
const MAX_TAKEOVER_CENTIPAWNS: i32 = 200;
const MAX_GAME_PLIES: usize = 320;
/// A self-play game is won once the score has stayed this high for this many plies.
const RESIGNATION: (i32, usize) = (1200, 6);
/// And it is drawn once the score has stayed this low for this many plies.
const DEAD_DRAW: (i32, usize) = (6, 24);
const MAX_LABEL_CENTIPAWNS: i32 = 3000;

/// Whose moves the labels of a real game teach.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trust {
    /// The players', and with them the game's course and result.
    Players,
    /// The search's. Each label stands alone, as what followed it was decided by blunders.
    Search,
}

pub(crate) struct Labeller {
    searcher: Searcher,
    limits: Limits,
    rng: Rng,
}

impl Labeller {
    /// Each search finishes the iteration in which it passes `nodes`.
    pub(crate) fn new(eval: &Arc<Nnue>, nodes: u64, seed: u64, chunk: u64) -> Self {
        Self {
            searcher: Searcher::short(eval, nodes),
            limits: Limits::past_nodes(nodes, 20),
            rng: chunk_rng(seed, chunk),
        }
    }

    /// Labels a game's quiet positions: a random one in every `thinning`.
    pub(crate) fn label_game(&mut self, record: &GameRecord, thinning: u32, trust: Trust, labels: &mut Vec<Label>) {
        let mut game = record.game.truncated(0);
        let first_label = labels.len();
        let mut detours = Vec::new();
        for (ply, &played) in record.game.moves().iter().enumerate() {
            let position = game.position();
            let is_quiet = !position.in_check() && !position.is_noisy(played);
            if ply >= FIRST_MASTER_PLY && is_quiet && self.rng.u32(..thinning) == 0 {
                let found = self.search(&game).filter(|&(best, _)| !position.is_noisy(best));
                let taught = found.map(|(best, score)| (if trust == Trust::Players { played } else { best }, score));
                labels.extend(taught.and_then(|taught| quiet_label(&game, taught)));
                if self.rng.u32(..DETOUR_ODDS) == 0 {
                    detours.extend(self.label_detour(game.clone()));
                }
            }
            game.push(played);
        }
        if trust == Trust::Players {
            Label::join(&mut labels[first_label..], record.tags.outcome);
        }
        labels.append(&mut detours);
    }

    /// Masters seldom blunder, but a search mostly looks at blunders. This plays a random move, and
    /// labels the position in which the dust has settled.
    fn label_detour(&mut self, mut game: Game) -> Option<Label> {
        game.push(self.rng.choice(game.position().legal_moves())?);
        for _ in 0..MAX_DETOUR_PLIES {
            let found = self.search(&game)?;
            if let Some(label) = quiet_label(&game, found) {
                return Some(label);
            }
            game.push(found.0);
        }
        None
    }

    /// Plays one game from a random opening, and labels its quiet positions.
    pub(crate) fn label_self_play(&mut self, labels: &mut Vec<Label>) {
        let start = if self.rng.u32(..CHESS960_ODDS) == 0 { Game::chess960(self.rng.u32(..960)) } else { Game::new() };
        let opening = self.random_opening(&start);
        self.play_out(opening, labels);
    }

    /// Plays one game from the opening of `record`, and labels its quiet positions.
    pub(crate) fn label_play_on(&mut self, record: &GameRecord, labels: &mut Vec<Label>) {
        let start = record.game.truncated(self.rng.usize(TAKEOVER_PLIES).min(record.game.moves().len()));
        // One random move sets apart the games that open alike.
        if let Some(opening) = self.after_random_moves(&start, &(1..=1), MAX_TAKEOVER_CENTIPAWNS) {
            self.play_out(opening, labels);
        }
    }

    fn play_out(&mut self, mut game: Game, labels: &mut Vec<Label>) {
        let first_label = labels.len();
        let mut white_scores = Vec::new();
        let outcome = loop {
            if let Some(outcome) = adjudicate(&game, &white_scores) {
                break outcome;
            }
            let Some((best, score)) = self.search(&game) else { break Outcome::Draw };
            labels.extend(quiet_label(&game, (best, score)));
            white_scores.push(game.turn().fold_wb(score, -score).raw());
            game.push(best);
        };
        Label::join(&mut labels[first_label..], Some(outcome));
    }

    /// A few random moves from `start`, or `start` itself if none leave the game open.
    pub(crate) fn random_opening(&mut self, start: &Game) -> Game {
        self.after_random_moves(start, &RANDOM_PLIES, MAX_OPENING_CENTIPAWNS).unwrap_or_else(|| start.clone())
    }

    /// The first of a hundred tries in which the game goes on, and neither side leads by more than `max_lead`.
    fn after_random_moves(&mut self, start: &Game, plies: &RangeInclusive<usize>, max_lead: i32) -> Option<Game> {
        (0..100).find_map(|_| {
            let mut game = start.clone();
            for _ in 0..self.rng.usize(plies.clone()) {
                if let Some(mv) = self.rng.choice(game.position().legal_moves()) {
                    game.push(mv);
                }
            }
            let is_open =
                game.ending().is_none() && self.search(&game).is_some_and(|(_, score)| score.raw().abs() <= max_lead);
            is_open.then_some(game)
        })
    }

    fn search(&mut self, game: &Game) -> Option<(Move, Score)> {
        self.searcher.best_line(game, &self.limits).map(|line| (line.moves[0], line.score))
    }
}

pub(crate) fn chunk_rng(seed: u64, chunk: u64) -> Rng {
    Rng::with_seed(Key::numbered(Key::numbered(seed).0 ^ chunk).0)
}

/// Surveys a game's positions for the forecast's second stage: a random one in every `thinning`.
pub(crate) fn survey_game(
    forecaster: &mut Forecaster,
    record: &GameRecord,
    thinning: u32,
    rng: &mut Rng,
) -> Vec<Survey> {
    let samples: Vec<_> = samples_of(&record.game, personas_of(record)).filter(|_| rng.u32(..thinning) == 0).collect();
    let survey = |Sample { situation, persona, played, ply }| {
        let ply = usize::from(ply);
        let situation = situation.under(record.conditions.after(ply).partly_forgotten(rng));
        let half_points = record.tags.outcome.map(|outcome| outcome.half_points(situation.position.turn()));
        let survey = forecaster.survey(&record.game.truncated(ply), &situation, Mover::Known(persona), played);
        survey.with_sequel(record.conditions.taken(ply), half_points)
    };
    samples.into_iter().map(survey).collect()
}

/// The net is only ever asked about positions with no check or capture pending.
fn quiet_label(game: &Game, (best, score): (Move, Score)) -> Option<Label> {
    let position = game.position();
    let is_quiet = !position.in_check() && !position.is_noisy(best);
    (is_quiet && score.raw().abs() <= MAX_LABEL_CENTIPAWNS).then(|| Label::new(position, score, best))
}

fn adjudicate(game: &Game, white_scores: &[i32]) -> Option<Outcome> {
    let has_held = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        white_scores.len() >= plies && white_scores.iter().rev().take(plies).all(|&score| holds(score))
    };
    match game.ending() {
        Some(ending) => Some(ending.into()),
        None if has_held(RESIGNATION.1, &|score| score >= RESIGNATION.0) => Some(Outcome::Win(shakmaty::Color::White)),
        None if has_held(RESIGNATION.1, &|score| score <= -RESIGNATION.0) => Some(Outcome::Win(shakmaty::Color::Black)),
        None if has_held(DEAD_DRAW.1, &|score| score.abs() <= DEAD_DRAW.0) => Some(Outcome::Draw),
        None => (white_scores.len() >= MAX_GAME_PLIES).then_some(Outcome::Draw),
    }
}
