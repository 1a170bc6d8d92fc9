//! Reviews as one self-contained web page. Text from the games reaches it only as JSON, and is shown only as text.

use serde_json::{Value, json};

use super::{
    Review,
    picture::PIECES,
    review::{evaluation, expectation},
};
use crate::{chess::Move, pgn::Outcome};

#[derive(Default)]
pub(crate) struct ReviewPage {
    games: Vec<Value>,
}

impl ReviewPage {
    /// They make a page of about 15 MB.
    pub(crate) const MAX_GAMES: usize = 500;

    /// False if the page is full.
    pub(crate) fn add(&mut self, review: &Review) -> bool {
        let has_room = self.games.len() < Self::MAX_GAMES;
        self.games.extend(has_room.then(|| describe(review)));
        has_room
    }

    pub(crate) fn to_html(&self) -> String {
        // With no `<` in it, the data cannot close its script element. It goes in last, so that it fills no other gap.
        let games = json!(self.games).to_string().replace('<', "\\u003c");
        include_str!("assets/review.html")
            .replace("@STYLE@", include_str!("assets/review.css"))
            .replace("@SCRIPT@", include_str!("assets/review.js"))
            .replace("@PIECES@", PIECES)
            .replace("@GAMES@", &games)
    }
}

/// The `Game` type of `review.js`.
fn describe(review: &Review) -> Value {
    let tag = |wanted: &str| {
        let value = review.tags.written.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        value
            .map(|(_, value)| if value.ends_with('?') { value.trim_end_matches(['?', '.']) } else { value })
            .filter(|value| !value.is_empty())
    };
    let details: Vec<_> = ["Event", "Site", "Date"].into_iter().filter_map(tag).collect();
    json!({
        "white": tag("White").unwrap_or("White"),
        "black": tag("Black").unwrap_or("Black"),
        "details": details,
        "result": Outcome::spell(review.tags.outcome),
        "stops": (0..review.stops.len()).map(|ply| describe_stop(review, ply)).collect::<Vec<_>>(),
    })
}

fn describe_stop(review: &Review, ply: usize) -> Value {
    let (stop, game) = (&review.stops[ply], review.game.truncated(ply));
    let squares = |legal: Move| [legal.from() as u8, legal.landing() as u8];
    let rounded = |share: f64| (1000.0 * share).round() / 1000.0;
    let heat = stop.hint.pieces().iter().map(|piece| (piece.square as u8, rounded(piece.probability)));
    let last_move = ply.checked_sub(1).map(|earlier| {
        let (before, played, remark) =
            (review.game.truncated(earlier), game.moves()[earlier], &review.remarks[earlier]);
        json!({
            "number": before.fullmoves(),
            "isWhite": before.turn().is_white(),
            "san": format!("{}{}", before.san(played), remark.severity.map_or("", |severity| severity.sign)),
            "squares": squares(played),
            "severity": remark.severity.map(|severity| severity.name.to_lowercase()),
            "remark": remark.text,
        })
    });
    json!({
        "fen": game.fen(),
        "evaluation": game.ending().map_or_else(|| evaluation(stop.white_score), |ending| ending.to_string()),
        "expectation": rounded(expectation(stop.white_score)),
        "heat": heat.collect::<Vec<_>>(),
        "best": stop.best.first().map(|&best| json!({"san": game.san(best), "squares": squares(best)})),
        "lastMove": last_move,
        "comment": review.own_comment(ply),
    })
}
