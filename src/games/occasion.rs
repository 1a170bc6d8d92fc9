//! Where, when and how fast a game was played, and so in which pool its players are rated.

use super::time_control::periods;
use strum::VariantNames;

use crate::{
    hint::ONLINE_ERA,
    pgn::{Date, Tags},
    rating::Pool,
};

/// What every drill's `Annotator` tag says.
pub(crate) const DRILL_ANNOTATOR: &str = "Touchmove drills";
/// The tag in which a practice game names the pool of its ratings.
pub(crate) const POOL_TAG: &str = "RatingPool";
/// Collections of masters' games leave the site out, so without one a rating from here up is FIDE's.
const MASTER: u16 = 2300;
/// Until this day Chess.com rated ten-minute games as blitz.
const CHESSCOM_TEN_IS_RAPID: [u16; 3] = [2020, 9, 10];
const HALF_A_DAY: f64 = 43_200.0;

/// How fast a game is, by the rule of the site that it was played on.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Speed {
    /// Under three minutes for forty moves.
    Bullet,
    /// From three minutes.
    Blitz,
    /// From eight minutes on Lichess, and about ten elsewhere.
    Rapid,
    /// From 25 minutes on Lichess, and an hour over the board.
    Classical,
    /// Days for a move.
    Daily,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Site {
    Lichess,
    Chesscom,
    OtherServer,
    /// An event on the internet as collections record it, with FIDE's ratings.
    OnlineEvent,
    OverTheBoard,
    Unknown,
}

/// A day, and the second of it if that is known.
pub(crate) type StartTime = ([u16; 3], Option<u32>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Occasion {
    site: Site,
    pub(crate) speed: Option<Speed>,
    pub(crate) start: Option<StartTime>,
    pub(crate) year: Option<u16>,
    pool: Option<Pool>,
}

impl Occasion {
    /// A `pool` that is given outranks the tags.
    pub(super) fn of(tags: &Tags, pool: Option<Pool>) -> Self {
        let site = tags.known("Site").or(tags.known("Link")).map_or(Site::Unknown, Site::named);
        let seconds = expected_seconds(tags, site);
        let speed = seconds.map(|seconds| site.speed(seconds, tags.date)).or_else(|| named_speed(tags, site));
        let own_pool = match (site, speed) {
            (Site::Lichess, _) if seconds.is_some_and(|seconds| seconds < 30.0) => Some(Pool::LichessUltraBullet),
            (Site::Lichess, Some(Speed::Bullet)) => Some(Pool::LichessBullet),
            (Site::Lichess, Some(Speed::Blitz)) => Some(Pool::LichessBlitz),
            (Site::Lichess, Some(Speed::Rapid)) => Some(Pool::LichessRapid),
            (Site::Lichess, Some(Speed::Classical)) => Some(Pool::LichessClassical),
            (Site::Lichess, Some(Speed::Daily)) => Some(Pool::LichessDaily),
            (Site::Chesscom, Some(Speed::Bullet)) => Some(Pool::ChesscomBullet),
            (Site::Chesscom, Some(Speed::Blitz) | None) => Some(Pool::ChesscomBlitz),
            (Site::Chesscom, Some(Speed::Rapid | Speed::Classical)) => Some(Pool::ChesscomRapid),
            (Site::Chesscom, Some(Speed::Daily)) => Some(Pool::ChesscomDaily),
            (Site::OnlineEvent | Site::OverTheBoard, _) => Some(Pool::Fide),
            (Site::Lichess | Site::OtherServer | Site::Unknown, _) => None,
        };
        let pool = pool.or_else(|| tags.known(POOL_TAG)?.parse().ok()).or(own_pool);
        Self { site, speed, start: start(tags), year: tags.date.map(|date| date.earliest()[0]), pool }
    }

    pub(super) fn pool(&self) -> Option<Pool> {
        self.pool
    }

    /// The pool that a rating of so many `points` in this game's tags belongs to.
    pub(super) fn pool_of(&self, points: u16) -> Option<Pool> {
        self.pool.or((self.site == Site::Unknown && points >= MASTER).then_some(Pool::Fide))
    }

    pub(crate) fn is_online(&self) -> bool {
        !matches!(self.site, Site::OverTheBoard | Site::Unknown) || self.pool.is_some_and(|pool| pool != Pool::Fide)
    }

    /// Whether its ratings are online ones from further back than the table of pools reaches.
    pub(crate) fn has_old_scale(&self) -> bool {
        self.is_online() && self.year.is_some_and(|year| year < ONLINE_ERA)
    }
}

impl Site {
    /// Servers give their address as the site, or their initials. `INT` is the internet's country code.
    fn named(site: &str) -> Self {
        let site = site.to_lowercase();
        let has_word = |words: &[&str]| site.split(' ').any(|word| words.contains(&word));
        let mentions = |names: &[&str]| names.iter().any(|name| site.contains(name));
        match () {
            () if mentions(&["/broadcast/"]) => Self::OverTheBoard,
            () if mentions(&["/study/"]) || site == "-" => Self::Unknown,
            () if has_word(&["int"]) => Self::OnlineEvent,
            () if mentions(&["lichess"]) => Self::Lichess,
            () if mentions(&["chess.com"]) && !mentions(&["playchess"]) => Self::Chesscom,
            () if mentions(&["chess24", "playchess", "freechess", "chessclub.com"]) => Self::OtherServer,
            () if has_word(&["fics", "icc", "internet", "online"]) => Self::OtherServer,
            () => Self::OverTheBoard,
        }
    }

    fn speed(self, seconds: f64, date: Option<Date>) -> Speed {
        let [rapid, classical] = match self {
            Self::Chesscom if date.is_some_and(|date| date.latest() < CHESSCOM_TEN_IS_RAPID) => [900.0, HALF_A_DAY],
            Self::Chesscom => [600.0, HALF_A_DAY],
            Self::OverTheBoard | Self::OnlineEvent => [601.0, 3600.0],
            _ => [480.0, 1500.0],
        };
        match seconds {
            HALF_A_DAY.. => Speed::Daily,
            _ if seconds >= classical => Speed::Classical,
            _ if seconds >= rapid => Speed::Rapid,
            180.0.. => Speed::Blitz,
            _ => Speed::Bullet,
        }
    }
}

/// The time that a player has for a game of 40 moves, or of 60 by FIDE's rule.
fn expected_seconds(tags: &Tags, site: Site) -> Option<f64> {
    let moves = if matches!(site, Site::OverTheBoard | Site::OnlineEvent) { 60.0 } else { 40.0 };
    periods(tags.known("TimeControl")?).first().map(|first| first.time + moves * first.increment)
}

/// The speed of a game whose time control does not give it.
fn named_speed(tags: &Tags, site: Site) -> Option<Speed> {
    let event = tags.known("Event").unwrap_or_default().to_lowercase();
    let time_control = tags.known("TimeControl").unwrap_or_default();
    let is_daily = ["correspondence", "let's play"].iter().any(|name| event.contains(name))
        || time_control.contains("day")
        || time_control == "-" && site == Site::Lichess;
    let named = || Speed::VARIANTS.iter().find(|&name| event.contains(name))?.parse().ok();
    is_daily.then_some(Speed::Daily).or_else(named).or((site == Site::OverTheBoard).then_some(Speed::Classical))
}

/// Chess.com's older downloads give only the time at which a game ended.
pub(super) fn start(tags: &Tags) -> Option<StartTime> {
    let second = |name| {
        let mut parts = tags.known(name)?.split(' ').next()?.split(':').map(|part| part.parse::<u8>().map(u32::from));
        Some(3600 * parts.next()?.ok()? + 60 * parts.next()?.ok()? + parts.next().and_then(Result::ok).unwrap_or(0))
    };
    let day = |name| tags.known(name).and_then(|text| text.parse().ok()).or(tags.date).map(Date::earliest);
    let timed = [("UTCDate", "UTCTime"), ("Date", "StartTime"), ("Date", "Time"), ("EndDate", "EndTime")]
        .into_iter()
        .find_map(|(date, time)| second(time).and_then(|second| Some((day(date)?, Some(second)))));
    timed.or(tags.date.map(|date| (date.earliest(), None)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_site_has_its_own_rule_for_speeds_and_pools() {
        for (tags, expected) in [
            ("Site=https://lichess.org/x TimeControl=15+0", "bullet lichess-ultrabullet"),
            ("Site=https://lichess.org/x TimeControl=120+1", "bullet lichess-bullet"),
            ("Site=https://lichess.org/x TimeControl=300+5", "rapid lichess-rapid"),
            ("Site=https://lichess.org/x TimeControl=1800+0", "classical lichess-classical"),
            ("Site=https://lichess.org/x TimeControl=-", "daily lichess-daily"),
            ("Site=https://lichess.org/x Event=Rated_Blitz_game", "blitz lichess-blitz"),
            ("Site=https://lichess.org/x", "? ?"),
            ("Site=https://lichess.org/broadcast/x TimeControl=5400+30", "classical fide"),
            ("Site=Chess.com TimeControl=300+5", "blitz chesscom-blitz"),
            ("Site=Chess.com TimeControl=600 Date=2021.01.01", "rapid chesscom-rapid"),
            ("Site=Chess.com TimeControl=10|0 Date=2019.01.01", "blitz chesscom-blitz"),
            ("Site=Chess.com TimeControl=3600", "rapid chesscom-rapid"),
            ("Site=Chess.com TimeControl=1/259200", "daily chesscom-daily"),
            ("Site=chess.com_INT TimeControl=180+1", "blitz fide"),
            ("Site=playchess.com TimeControl=180", "blitz ?"),
            ("Site=Oslo_NOR", "classical fide"),
            ("Site=Oslo_NOR TimeControl=40/7200:900+30", "classical fide"),
            ("Site=? RatingPool=chesscom-rapid", "? chesscom-rapid"),
        ] {
            let occasion = Occasion::of(&Tags::of(tags), None);
            let (speed, pool) = (occasion.speed.map_or("?".into(), |speed| speed.to_string()), occasion.pool_of(1500));
            assert_eq!(format!("{speed} {}", pool.map_or("?", Pool::name)), expected, "{tags}");
        }
        assert_eq!(Occasion::of(&Tags::of("Event=Open"), None).pool_of(2500), Some(Pool::Fide));
    }

    #[test]
    fn the_time_of_day_is_taken_from_whichever_tag_has_it() {
        for tags in [
            "Date=2024.01.01 UTCDate=2024.01.02 UTCTime=01:02:03",
            "Date=2024.01.02 StartTime=1:02:03",
            "Date=2024.01.01 EndDate=2024.01.02 EndTime=1:02:03_PST",
        ] {
            assert_eq!(start(&Tags::of(tags)), Some(([2024, 1, 2], Some(3723))), "{tags}");
        }
    }
}
