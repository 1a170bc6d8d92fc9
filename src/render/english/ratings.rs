//! How the likeliest moves shift with the rating, as a table, and ratings that were told from moves.

use std::fmt;

use shakmaty::Color;

use super::side;
use crate::{chess::Move, forecast::ByRating, pgn::Tags, rating::Rating, strength::Estimate};

const LISTED_MOVES: usize = 6;

impl fmt::Display for ByRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, player, .. } = self;
        let moves = self.main_moves(LISTED_MOVES);
        let row = |first: String, cells: Vec<String>| {
            cells.iter().fold(format!("{first:>8}"), |row, cell| format!("{row}{cell:>8}"))
        };
        let heading = row("rating".into(), moves.iter().map(|&mv| marked(self, mv)).collect());
        let what = player
            .as_ref()
            .map_or("players of each rating would play".into(), |name| format!("{name} would play at each rating"));
        let pool = self.forecasts.first().and_then(|(rating, _)| rating.pool);
        let pool = pool.map(|pool| format!(" ({pool})")).unwrap_or_default();
        let mut lines = vec![format!("{} to move. What {what}{pool}:", side(game.turn())), heading];
        for (rating, forecast) in &self.forecasts {
            let shares = moves.iter().map(|&mv| format!("{:.0}%", 100.0 * forecast.probability_of(mv)));
            lines.push(row(label(*rating), shares.collect()));
        }
        lines.extend(self.best.map(|_| "* The best move.".into()));
        f.write_str(&lines.join("\n"))
    }
}

/// The best move has a star.
pub(crate) fn marked(ByRating { game, best, .. }: &ByRating, mv: Move) -> String {
    format!("{}{}", if *best == Some(mv) { "*" } else { "" }, game.san(mv))
}

pub(crate) fn label(rating: Rating) -> String {
    if rating == ByRating::MASTER { "master".into() } else { rating.points.to_string() }
}

/// `1540 in Lichess blitz (1290 to 1790)`
pub(crate) fn estimate(Estimate { rating, low, high, pool }: Estimate) -> String {
    format!("{} ({low} to {high})", Rating::new(rating, pool))
}

/// The `sides` are White and Black.
pub(crate) fn game(number: u64, tags: &Tags, sides: [Option<Estimate>; 2]) -> String {
    let describe = |(color, found): (Color, Option<Estimate>)| {
        let name = tags.known(side(color)).unwrap_or(side(color)).replace(char::is_control, " ");
        format!("{name} {}", found.map_or("made no choice".into(), |found| found.to_string()))
    };
    let parts: Vec<_> = [Color::White, Color::Black].into_iter().zip(sides).map(describe).collect();
    let pool = sides.iter().flatten().find_map(|found| found.pool).map(|pool| format!(" ({pool})"));
    format!("Game {number}{}: {}", pool.unwrap_or_default(), parts.join(", "))
}

pub(crate) fn player(name: &str, found: Estimate) -> String {
    format!("Over all these games, {name} played at {}.", estimate(found))
}
