//! How the likeliest moves shift with the rating, as a table.

use super::side;
use crate::{chess::Game, forecast::Ladder};

pub(crate) fn table(game: &Game, ladder: &Ladder) -> String {
    let moves = ladder.main_moves();
    let row = |first: String, cells: Vec<String>| {
        cells.iter().fold(format!("{first:>8}"), |row, cell| format!("{row}{cell:>8}"))
    };
    let heading = row("rating".into(), moves.iter().map(|&mv| game.san(mv)).collect());
    let mut lines = vec![format!("{} to move. What players of each rating would play:", side(game.turn())), heading];
    for (rating, forecast) in &ladder.rungs {
        let shares = moves.iter().map(|&mv| format!("{:.0}%", 100.0 * forecast.probability_of(mv)));
        lines.push(row(rung(*rating), shares.collect()));
    }
    lines.join("\n")
}

pub(crate) fn rung(rating: u16) -> String {
    if rating == Ladder::MASTER { "master".into() } else { rating.to_string() }
}
