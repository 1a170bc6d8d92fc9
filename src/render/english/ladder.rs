//! How the likeliest moves shift with the rating, as a table.

use super::side;
use crate::{chess::Game, forecast::Ladder, rating::Rating};

/// `player` is the one whose profile was asked, if any.
pub(crate) fn table(game: &Game, ladder: &Ladder, player: Option<&str>) -> String {
    let moves = ladder.main_moves();
    let row = |first: String, cells: Vec<String>| {
        cells.iter().fold(format!("{first:>8}"), |row, cell| format!("{row}{cell:>8}"))
    };
    let heading = row("rating".into(), moves.iter().map(|&mv| game.san(mv)).collect());
    let what =
        player.map_or("players of each rating would play".into(), |name| format!("{name} would play at each rating"));
    let pool =
        ladder.rungs.first().and_then(|(rating, _)| rating.pool).map(|pool| format!(" ({pool})")).unwrap_or_default();
    let mut lines = vec![format!("{} to move. What {what}{pool}:", side(game.turn())), heading];
    for (rating, forecast) in &ladder.rungs {
        let shares = moves.iter().map(|&mv| format!("{:.0}%", 100.0 * forecast.probability_of(mv)));
        lines.push(row(rung(*rating), shares.collect()));
    }
    lines.join("\n")
}

pub(crate) fn rung(rating: Rating) -> String {
    if rating == Ladder::MASTER { "master".into() } else { rating.points.to_string() }
}
