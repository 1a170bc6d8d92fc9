//! What a profile has learnt.

use shakmaty::Color;

use super::side;
use crate::{
    chess::Game,
    hint::{Opening, Repertoire},
};
use crate::{
    games::{PlayerRating, RatingOrigin},
    hint::{Mover, Pace, Profile, Venue},
};

const LISTED_OPENINGS: usize = 5;

/// Why the player could not be told from the games alone.
pub(crate) fn candidates(names: &[(String, usize)]) -> String {
    if names.is_empty() {
        return "the games name no player: put the name in their White and Black tags".into();
    }
    let lines: Vec<_> = names.iter().map(|(name, games)| format!("{games:>7}  {name:?}")).collect();
    format!("no one player is in nearly every game: name one with --player. The most games have\n{}", lines.join("\n"))
}

/// `1500 (Chess.com rapid)`
pub(crate) fn rating(PlayerRating { rating, origin }: PlayerRating) -> String {
    let origin = match (origin, rating.pool, Mover::persona_at(rating).venue) {
        (RatingOrigin::Given, ..) => Some("as given"),
        (RatingOrigin::Estimated, ..) => Some(Profile::ESTIMATED),
        (RatingOrigin::Tags, None, Venue::Online) => Some("online"),
        (RatingOrigin::Tags, None, Venue::OverTheBoard) => Some("over the board"),
        (RatingOrigin::Tags, Some(_), _) => None,
    };
    let remarks: Vec<String> = rating.pool.iter().map(ToString::to_string).chain(origin.map(Into::into)).collect();
    format!("{} ({})", rating.points, remarks.join(", "))
}

/// The commonest openings with each colour.
pub(crate) fn openings(repertoire: &Repertoire) -> String {
    let table = |color| {
        let openings = repertoire.openings(color);
        let rows: Vec<_> = openings.iter().take(LISTED_OPENINGS).map(row).collect();
        let title = format!("As {}", side(color));
        (!rows.is_empty()).then(|| format!("\n{title:16}  games  score  and usually\n{}\n", rows.join("\n")))
    };
    [Color::White, Color::Black].into_iter().filter_map(table).collect()
}

fn row(Opening { stem, sequel, games, score }: &Opening) -> String {
    let mut game = Game::new();
    let name = game.numbered(stem);
    for &mv in stem {
        game.push(mv);
    }
    let score = score.map_or("-".into(), |score| format!("{:.0}%", 100.0 * score));
    format!("  {name:14}{games:>7}{score:>7}  {}", game.numbered(sequel)).trim_end().into()
}

pub(crate) fn pace(Pace([opening, middle, end]): Pace) -> String {
    format!("{opening:.1} times the usual time up to move 10, {middle:.1} up to move 30, and {end:.1} after that")
}
