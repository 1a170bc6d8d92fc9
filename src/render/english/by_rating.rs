//! How the likeliest moves shift with the rating, as a table.

use std::fmt;

use super::side;
use crate::{forecast::ByRating, rating::Rating};

impl fmt::Display for ByRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, player, .. } = self;
        let moves = self.main_moves();
        let row = |first: String, cells: Vec<String>| {
            cells.iter().fold(format!("{first:>8}"), |row, cell| format!("{row}{cell:>8}"))
        };
        let heading = row("rating".into(), moves.iter().map(|&mv| game.san(mv)).collect());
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
        f.write_str(&lines.join("\n"))
    }
}

pub(crate) fn label(rating: Rating) -> String {
    if rating == ByRating::MASTER { "master".into() } else { rating.points.to_string() }
}
