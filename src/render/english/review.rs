//! A review's remarks.

use std::fmt::Display;

use shakmaty::Color;

use super::{
    fault::{harm, which},
    ratings, side,
};
use crate::{
    chess::Game,
    coach::{Mistake, Severity},
    review::{Odds, OpeningName, Performance, Review, ReviewedMove, Summary},
};

/// It is worth saying how many would find a move from this share on.
const MOST: f64 = 0.5;
/// And how many would make a mistake, from this share on.
const MANY: f64 = 0.25;

/// The sentences about the move with this index. Most moves have none.
pub(crate) fn remark(review @ Review { summary, .. }: &Review, ply: usize) -> String {
    let (game, reviewed) = (review.timeline.at(ply), &review.moves[ply]);
    let opening = summary
        .opening
        .filter(|_| summary.left_book == Some(ply))
        .map(|name| format!("This leaves the book: {}.", opening(name)));
    let verdict = reviewed.mistake.as_ref().map(|mistake| verdict(&game, reviewed, mistake));
    let praise = reviewed.odds.filter(|_| reviewed.is_praised).map(|odds| {
        format!("A good move{}. {} would find it.", which(&reviewed.merits), peers(odds.rating, odds.best))
    });
    let turn = (summary.turning_point == Some(ply)).then(|| "This is the turning point.".to_owned());
    let unclaimed = reviewed.unclaimed.filter(|_| reviewed.mistake.is_none());
    let unclaimed = unclaimed.map(|ending| format!("Nobody claims the game as {ending}, so it goes on."));
    [verdict, praise, unclaimed, turn, opening].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn verdict(game: &Game, reviewed: &ReviewedMove, mistake: &Mistake) -> String {
    let mut sentences = vec![match harm(game, &mistake.comparison) {
        Some(harm) => format!("{}: it {harm}.", mistake.severity),
        None => format!("{}.", mistake.severity),
    }];
    let Some(better) = reviewed.better().first().map(|&better| game.san(better)) else { return sentences.concat() };
    if !mistake.fault().is_some_and(|fault| fault.kind.is_missed_chance()) {
        sentences.push(format!("Better was {better}{}.", which(&reviewed.merits)));
    }
    let odds = reviewed.odds.filter(|_| mistake.severity > Severity::Inaccuracy);
    sentences.extend(odds.and_then(|odds| how_many(odds, &better, reviewed.is_best_rare_and_only)));
    sentences.join(" ")
}

fn how_many(Odds { rating, best, played }: Odds, better: &str, is_rare_and_only: bool) -> Option<String> {
    if played >= MANY {
        return Some(format!("{} would make this mistake.", peers(rating, played)));
    }
    // That few find one good move says nothing if there are others.
    (best >= MOST || is_rare_and_only).then(|| format!("{} would find {better}.", peers(rating, best)))
}

/// `Only 4% of players rated 1500`
pub(super) fn peers(rating: impl Display, share: f64) -> String {
    let share = match share {
        ..0.01 => "Under 1%".into(),
        ..MANY => format!("Only {:.0}%", 100.0 * share),
        _ => format!("About {:.0}%", 100.0 * share),
    };
    format!("{share} of players rated {rating}")
}

/// `Sicilian Defense: Najdorf Variation (B90)`
pub(crate) fn opening(OpeningName { eco, name }: OpeningName) -> String {
    format!("{name} ({eco})")
}

/// A sentence for each side that has moved.
pub(crate) fn performances(summary: &Summary) -> Vec<String> {
    let sentence = |color| {
        let Performance { accuracy, inaccuracies, mistakes, blunders, played_at } = *summary.sides.get(color);
        Some(format!(
            "{}: {:.0}% accuracy, {}, {}, {}.{}",
            side(color),
            accuracy?,
            counted(inaccuracies, "inaccuracy", "inaccuracies"),
            counted(mistakes, "mistake", "mistakes"),
            counted(blunders, "blunder", "blunders"),
            played_at.map(|found| format!(" Played at {}.", ratings::estimate(found))).unwrap_or_default()
        ))
    };
    [Color::White, Color::Black].into_iter().filter_map(sentence).collect()
}

pub(super) fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}
