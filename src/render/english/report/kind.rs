//! The kinds of mistake in words, and what to do about each.

use crate::review::report::{MistakeKind, Theme};

/// `allowing forks`
pub(crate) fn name(kind: MistakeKind) -> String {
    let verb = if kind.is_missed { "missing" } else { "allowing" };
    match kind.theme {
        Theme::HangingPiece if kind.is_missed => "missing free material".into(),
        Theme::HangingPiece => "leaving material hanging".into(),
        Theme::Position => "positional or deep errors".into(),
        Theme::Fork => format!("{verb} forks"),
        Theme::Pin => format!("{verb} pins and skewers"),
        Theme::DiscoveredAttack => format!("{verb} discovered attacks"),
        Theme::TrappedPiece => format!("{verb} the trapping of pieces"),
        Theme::Mate => format!("{verb} mates"),
        Theme::KingAttack => format!("{verb} attacks on the king"),
        Theme::Promotion => format!("{verb} promotions"),
        Theme::Combination => format!("{verb} longer wins of material"),
        Theme::Draw => format!("{verb} draws"),
    }
}

pub(crate) fn remedy(MistakeKind { theme, is_missed }: MistakeKind) -> &'static str {
    match (theme, is_missed) {
        (Theme::HangingPiece, false) => {
            "Before you let go of a piece, look at every capture that your opponent will have."
        }
        (Theme::HangingPiece, true) => "After each of your opponent's moves, ask what it has left undefended.",
        (Theme::Fork, false) => "Keep track of your undefended pieces, and of the checks that could hit one as well.",
        (Theme::Fork, true) => {
            "Look for two loose or valuable pieces, and for a square that attacks both. Solve fork puzzles."
        }
        (Theme::Pin, _) => {
            "Notice any two pieces on one line, above all with a king or a queen. Solve pin and skewer puzzles."
        }
        (Theme::DiscoveredAttack, _) => {
            "Follow the lines of bishops, rooks and queens through the pieces that stand in their way."
        }
        (Theme::TrappedPiece, _) => "Count the safe squares of any piece that is far from home or on the edge.",
        (Theme::Mate, _) => "Look at every check, for both sides, and learn the common mating patterns.",
        (Theme::KingAttack, _) => "Count the attackers and the defenders around each king, and look at every check.",
        (Theme::Promotion, _) => {
            "Count the moves that each passed pawn needs, and study the basic pawn and rook endings."
        }
        (Theme::Combination, _) => "Follow each run of captures, checks and threats to its end before you choose.",
        (Theme::Draw, _) => "When one side is far ahead, look for stalemate, repetition and perpetual check.",
        (Theme::Position, _) => {
            "Ask what each move weakens and which piece stands worst. Play through annotated master games."
        }
    }
}
