//! A practice game as PGN.

use std::time::Duration;

use crate::{
    games::POOL_TAG,
    pgn::{Note, Outcome, Transcript, Variation},
    player::{Conclusion, Player, Scoresheet, TimeControl},
};

/// `date` is as in `1960.03.15`, and `time` as in `17:30:00`.
pub(crate) fn scoresheet(sheet: &Scoresheet, date: &str, time: Option<&str>) -> String {
    let mut tags = vec![("Event".to_owned(), "Practice game".to_owned()), ("Date".into(), date.into())];
    tags.extend(time.map(|time| ("Time".into(), time.into())));
    // A double's games must not pass for the player's own.
    let engine = sheet.opponent.name.as_ref().map_or("Touchmove".into(), |name| format!("{name} (Touchmove)"));
    for (side, player) in [("White", sheet.players.white), ("Black", sheet.players.black)] {
        tags.push((side.into(), if player == Player::Human { Scoresheet::HUMAN.into() } else { engine.clone() }));
        let rating = sheet.opponent.rating.filter(|_| player == Player::Engine);
        tags.extend(rating.map(|rating| (format!("{side}Elo"), rating.points.to_string())));
    }
    let pool = sheet.opponent.rating.and_then(|rating| rating.pool);
    tags.extend(pool.map(|pool| (POOL_TAG.into(), pool.name().into())));
    if let Some(TimeControl { base, increment }) = sheet.time_control {
        tags.push(("TimeControl".into(), format!("{}+{}", base.as_secs(), increment.as_secs())));
    }
    if let Some(Conclusion::Flag { .. }) = sheet.conclusion() {
        tags.push(("Termination".into(), "time forfeit".into()));
    }
    let mut tree = Variation::of(sheet.game().moves());
    for (ply, node) in tree.nodes.iter_mut().enumerate() {
        node.notes.extend(sheet.time_after(ply).map(clock_comment));
    }
    let outcome = sheet.conclusion().map(Outcome::from);
    Transcript { tags, game: sheet.game(), tree: &tree, outcome }.to_string()
}

fn clock_comment(time: Duration) -> Note {
    let seconds = time.as_secs();
    Note::Comment(format!("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60))
}
