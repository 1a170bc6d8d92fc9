//! Whose games they are: names, order, duplicates, speeds and ratings.

mod clocks;
mod count;
mod duplicates;
mod filter;
mod holdout;
mod latest;
mod names;
mod occasion;
mod player_games;
mod ratings;
mod record;
mod selector;
mod time_control;

pub(crate) use clocks::GameConditions;
pub use count::GameCount;
pub(crate) use duplicates::game_id;
pub use filter::Filter;
pub(crate) use holdout::Holdout;
pub(crate) use latest::Latest;
pub(crate) use names::{is_placeholder, is_same_person};
pub use occasion::Speed;
pub(crate) use occasion::{DRILL_ANNOTATOR, POOL_TAG, StartTime};
pub use player_games::PlayerGames;
pub(crate) use player_games::{PlayerGame, PlayerGamesBuilder};
pub use ratings::RatingSource;
pub(crate) use ratings::{PlayerRater, PlayerRating, RatingHistory, RatingOrigin};
pub use record::GameRecord;
pub(crate) use selector::Selector;
pub(crate) use time_control::first_period;
