//! A review's remarks.

use super::fault::{fault, which};
use crate::{
    chess::{Game, Move},
    coach::Fault,
    review::{Mistake, ReviewedMove, Severity},
};

/// The start of the sentence with which a remark ends.
pub(crate) const GRANDMASTERS_CHOICE: &str = "A grandmaster's likeliest move is";

/// The sentences about a move that was played in the current position of `game`.
pub(crate) fn remark(game: &Game, ReviewedMove { played, mistake, likeliest }: &ReviewedMove) -> String {
    let verdict = mistake.as_ref().map(|mistake| verdict(game, *played, mistake));
    let choice = likeliest
        .map(|(mv, probability)| format!("{GRANDMASTERS_CHOICE} {} ({:.0}%).", game.san(mv), 100.0 * probability));
    verdict.into_iter().chain(choice).collect::<Vec<_>>().join(" ")
}

fn verdict(game: &Game, played: Move, mistake: &Mistake) -> String {
    let name = match mistake.severity {
        Severity::Inaccuracy => "Inaccuracy",
        Severity::Mistake => "Mistake",
        Severity::Blunder => "Blunder",
    };
    let advice = format!("Better was {}{}.", game.san(mistake.better[0]), which(&mistake.merits));
    match &mistake.fault {
        Some(missed @ Fault::MissesBlow { .. }) => format!("{name}: it {}.", fault(game, played, missed)),
        Some(punished) => format!("{name}: it {}. {advice}", fault(game, played, punished)),
        None => format!("{name}. {advice}"),
    }
}
