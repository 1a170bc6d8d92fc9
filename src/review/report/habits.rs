//! What shows only across games: the repertoire, repeated mistakes, the trend, and the use of the clock.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use shakmaty::Color;

use super::{
    AnalysedGame, MistakeInGame,
    analysis::{Decision, Risk, StoredMistake},
};
use crate::{
    chess::Move,
    hint::{Opening, Repertoire},
    review::OpeningName,
};

const OPENINGS_FOR_EACH_SIDE: usize = 6;
const REPEATED_MISTAKES: usize = 5;
/// The trend has up to this many periods, each with at least this many games.
const PERIODS: usize = 5;
const LEAST_PERIOD: usize = 15;
/// With less than this share of the first time left, a player is short of time.
const SHORT_OF_TIME: f32 = 0.15;

/// The player's mistakes and blunders, and those that their peers would make in the same positions. Costs are in points.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Form {
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) moves: usize,
    #[serde(rename = "count")]
    pub(crate) mistakes: usize,
    pub(crate) cost: f64,
    #[serde(rename = "expected_count")]
    pub(crate) expected_mistakes: f64,
    pub(crate) expected_cost: f64,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Form {
    pub(super) fn of<'a>(decisions: impl Iterator<Item = &'a Decision>) -> Self {
        let mut form = Self::default();
        decisions.for_each(|decision| form.add(decision));
        form
    }

    fn add(&mut self, decision: &Decision) {
        self.moves += 1;
        decision.risks.iter().for_each(|risk| self.expect(risk));
        decision.mistake.iter().for_each(|mistake| self.count(mistake));
    }

    pub(super) fn expect(&mut self, risk: &Risk) {
        self.expected_mistakes += f64::from(risk.probability);
        self.expected_cost += f64::from(risk.probability * risk.cost);
    }

    pub(super) fn count(&mut self, mistake: &StoredMistake) {
        self.mistakes += 1;
        self.cost += mistake.comparison().loss();
    }
}

/// The games with one side in one opening, whichever its variation.
pub(crate) struct RepertoireLine {
    pub(crate) side: Color,
    pub(crate) name: &'static str,
    /// How most of them went.
    pub(crate) moves: Vec<Move>,
    pub(crate) games: usize,
    pub(crate) score: Option<f64>,
    /// The id of the last of them.
    pub(crate) latest_game: String,
}

/// White's and then Black's, the commonest first.
pub(super) fn repertoire(games: &[AnalysedGame]) -> Vec<RepertoireLine> {
    let lines = |side| {
        let mut openings: BTreeMap<_, Vec<&AnalysedGame>> = BTreeMap::new();
        for analysed in games.iter().filter(|analysed| analysed.player_game.side == side) {
            let game = &analysed.player_game.game;
            if let Some((opening, _)) = OpeningName::along(game, game.moves()) {
                openings.entry(opening.family()).or_default().push(analysed);
            }
        }
        let mut openings = Vec::from_iter(openings);
        openings.sort_by_key(|(_, games)| Reverse(games.len()));
        openings.into_iter().take(OPENINGS_FOR_EACH_SIDE).map(move |(name, games)| {
            let repertoire = Repertoire::new(games.iter().map(|game| game.player_game.opening_game()).collect());
            let usual = repertoire.openings(side).into_iter().next();
            let moves = usual.map_or(Vec::new(), |Opening { stem, sequel, .. }| [stem, sequel].concat());
            let latest_game = games[games.len() - 1].player_game.id();
            RepertoireLine { side, name, moves, games: games.len(), score: score(games), latest_game }
        })
    };
    [Color::White, Color::Black].into_iter().flat_map(lines).collect()
}

/// From 0 to 1, if any result is known.
fn score<'a>(games: impl IntoIterator<Item = &'a AnalysedGame<'a>>) -> Option<f64> {
    Opening::score_of(games.into_iter().filter_map(|game| game.player_game.half_points()))
}

/// The most often made first.
pub(super) fn repeated<'a>(games: &'a [AnalysedGame<'a>]) -> Vec<Vec<MistakeInGame<'a>>> {
    let mut mistakes: BTreeMap<_, Vec<MistakeInGame>> = BTreeMap::new();
    for mistake in games.iter().flat_map(AnalysedGame::mistakes) {
        let alike = mistakes.entry((mistake.game().position().key().0, mistake.played().bits())).or_default();
        alike.extend(alike.last().is_none_or(|last| last.game_number() != mistake.game_number()).then_some(mistake));
    }
    let mut repeated: Vec<_> = mistakes.into_values().filter(|alike| alike.len() > 1).collect();
    repeated.sort_by_key(|alike| (Reverse(alike.len()), alike[0].ply));
    repeated.truncate(REPEATED_MISTAKES);
    repeated
}

pub(crate) struct Period<'a> {
    /// Never empty.
    pub(crate) games: Vec<&'a AnalysedGame<'a>>,
    pub(crate) form: Form,
}

impl Period<'_> {
    pub(crate) fn score(&self) -> Option<f64> {
        score(self.games.iter().copied())
    }

    pub(crate) fn rating(&self) -> usize {
        self.games.iter().map(|game| usize::from(game.rating.rating.points)).sum::<usize>() / self.games.len()
    }
}

/// Of the games in the player's main pool. Empty unless there are enough for two periods.
pub(super) fn trend<'a>(games: &'a [AnalysedGame<'a>]) -> Vec<Period<'a>> {
    let games: Vec<_> = games.iter().filter(|game| game.is_in_main_pool).collect();
    let count = Some((games.len() / LEAST_PERIOD).min(PERIODS)).filter(|&count| count > 1).unwrap_or(0);
    let period = |index: usize| {
        let games = &games[index * games.len() / count..(index + 1) * games.len() / count];
        Period { games: games.into(), form: Form::of(games.iter().flat_map(|game| &game.decisions)) }
    };
    (0..count).map(period).collect()
}

#[derive(Default, Serialize)]
pub(crate) struct TimeTrouble {
    /// Those with clock times, and those in which time ran short.
    pub(crate) games: usize,
    pub(crate) games_short_of_time: usize,
    /// `None` if none is known, but there may be some.
    pub(crate) lost_on_time: Option<usize>,
    /// Losses whose records do not say how they came about.
    pub(crate) unexplained_losses: usize,
    pub(crate) short_of_time: Form,
    pub(crate) otherwise: Form,
}

impl TimeTrouble {
    pub(super) fn of(games: &[AnalysedGame]) -> Option<Self> {
        let player_games = || games.iter().map(|analysed| analysed.player_game);
        let losses =
            |how| player_games().filter(|game| game.half_points() == Some(0) && game.ended_on_time == how).count();
        let (flagged, unexplained_losses) = (losses(Some(true)), losses(None));
        let can_tell = unexplained_losses == 0 && player_games().any(|game| game.ended_on_time.is_some());
        let mut trouble =
            Self { lost_on_time: (flagged > 0 || can_tell).then_some(flagged), unexplained_losses, ..Self::default() };
        for AnalysedGame { player_game, decisions, .. } in games {
            let own_times = || player_game.own_plies().filter_map(|ply| player_game.conditions.left_after(ply));
            let Some(least) = own_times().next().map(|start| start * SHORT_OF_TIME) else { continue };
            trouble.games += 1;
            trouble.games_short_of_time += usize::from(own_times().any(|time| time < least));
            for decision in decisions {
                // What counts is the time that there was to think with.
                let left = decision.ply.checked_sub(2).and_then(|ply| player_game.conditions.left_after(ply));
                if left.is_some_and(|left| left < least) { &mut trouble.short_of_time } else { &mut trouble.otherwise }
                    .add(decision);
            }
        }
        (trouble.games > 0 || flagged > 0).then_some(trouble)
    }
}
