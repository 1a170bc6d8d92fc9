//! What is said during a practice game.

use std::time::Duration;

use super::{fault::fault, side};
use crate::{
    chess::{Game, Move},
    coach::Mistake,
    player::{Conclusion, Identity},
};

/// `The game is over: White has resigned.`
pub(crate) fn conclusion(conclusion: Conclusion) -> String {
    let how = match conclusion {
        Conclusion::ByRule(ending) => ending.to_string(),
        Conclusion::Resignation { loser, is_lost: true } => format!("{} has resigned", side(loser)),
        Conclusion::Resignation { loser, .. } => format!("drawn, as {} has resigned but cannot be mated", side(loser)),
        Conclusion::Agreement => "drawn by agreement".into(),
        Conclusion::Flag { late, is_lost: true } => format!("{} has lost on time", side(late)),
        Conclusion::Flag { late, .. } => format!("drawn, as {} is out of time but cannot be mated", side(late)),
    };
    format!("The game is over: {how}.")
}

pub(crate) fn name(opponent: &Identity) -> &str {
    opponent.name.as_deref().unwrap_or("Touchmove")
}

pub(crate) fn introduction(opponent: &Identity) -> String {
    let who = opponent.name.as_ref().map_or("Touchmove".into(), |name| format!("the double of {name}"));
    let level = match opponent.rating {
        Some(rating) if opponent.is_rating_estimated => format!("rated about {rating} (estimated from their moves)"),
        Some(rating) => format!("rated {rating}"),
        None if opponent.is_practical => "at full strength, and playing for your likely errors".into(),
        None => "at full strength".into(),
    };
    format!("Your opponent is {who}, {level}.")
}

/// `4:07`
pub(crate) fn time(time: Duration) -> String {
    let seconds = time.as_secs_f64().ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// It does not give the better move away.
pub(crate) fn warning(game: &Game, mv: Move, mistake: &Mistake) -> String {
    let why = match mistake.fault() {
        Some(punished) if !punished.kind.is_missed_chance() => fault(game, mv, punished),
        _ => "is far worse than your best move".into(),
    };
    format!("Careful: {} {why}.", game.san(mv))
}
