//! A game's result, and the ways in which people write it.

use shakmaty::Color;

use crate::chess::Ending;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win(Color),
    Draw,
}

impl Outcome {
    /// As PGN writes a result, which may be unknown.
    pub(crate) fn spell(outcome: Option<Self>) -> &'static str {
        match outcome {
            Some(Self::Win(winner)) => winner.fold_wb("1-0", "0-1"),
            Some(Self::Draw) => "1/2-1/2",
            None => "*",
        }
    }

    pub(crate) fn half_points(self, side: Color) -> u8 {
        match self {
            Self::Win(winner) => 2 * u8::from(winner == side),
            Self::Draw => 1,
        }
    }
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        if let Ending::Checkmate { winner } = ending { Self::Win(winner) } else { Self::Draw }
    }
}

/// The game result at the start of `text`, which may be "unknown", and its length.
pub(super) fn leading_result(text: &str) -> Option<(Option<Outcome>, usize)> {
    fn half_points(text: &str) -> Option<(u8, &str)> {
        [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)]
            .into_iter()
            .find_map(|(spelling, points)| Some((points, text.strip_prefix(spelling)?)))
    }

    if text.starts_with('*') {
        return Some((None, 1));
    }
    // A forfeit.
    for (spelling, outcome) in [
        ("+:-", Some(Outcome::Win(Color::White))),
        ("-:+", Some(Outcome::Win(Color::Black))),
        ("-:-", None),
        ("=:=", Some(Outcome::Draw)),
    ] {
        if text.starts_with(spelling) {
            return Some((outcome, spelling.len()));
        }
    }
    let (white, after_white) = half_points(text)?;
    let separator = after_white.trim_start_matches(' ').strip_prefix(['-', '‐', '‑', '–', '—', '−', ':']);
    let (black, rest) = match separator.and_then(|rest| half_points(rest.trim_start_matches(' '))) {
        Some(black) => black,
        None if white == 1 => (1, after_white),
        None => return None,
    };
    let outcome = match (white, black) {
        (2, 0) => Outcome::Win(Color::White),
        (0, 2) => Outcome::Win(Color::Black),
        (1, 1) => Outcome::Draw,
        _ => return None,
    };
    (!rest.starts_with(char::is_alphanumeric)).then_some((Some(outcome), text.len() - rest.len()))
}
