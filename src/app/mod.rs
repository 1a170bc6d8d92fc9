//! Everything that a player does, for any front end: typed input in, and a result that serialises as the command
//! line's JSON. Nothing here opens a file, prints or starts a thread.
//!
//! | To | Call |
//! |---|---|
//! | Advise on a position | [`advise`], [`by_rating`] |
//! | Forecast moves | [`predict`], [`predict_under`], [`predict_game`], with a [`Row`] for input |
//! | Read and choose games | [`Collection`] |
//! | Tell a rating from moves | [`rate`], [`RatedPlayer`] |
//! | Review a game | [`review`] |
//! | Report on a player | [`ReportBuilder`] |
//! | Prepare against an opponent | [`PreparationBuilder`] |
//! | Practise | [`PracticeGame`] |
//! | Stand behind the pages of `touchmove app` | [`Workspace`] |

mod advise;
mod bench;
mod collection;
mod double;
mod error;
mod hints;
mod practice;
mod predict;
mod prepare;
mod rate;
mod report;
mod review;
mod row;
mod workspace;

pub use advise::{advise, advise_with, by_rating};
pub use bench::{BENCH_DEPTH, bench};
pub use collection::Collection;
pub(crate) use double::Double;
pub use error::Error;
pub use practice::{Action, Event, EventKind, Part, PracticeGame, PracticeOptions};
pub use predict::{predict, predict_game, predict_under};
pub use rate::{RatedGame, RatedPlayer, rate};
pub use report::{GameTask, ReportBuilder};
pub use review::review;
pub use row::Row;
pub use workspace::{Added, Arrival, Storage, StoredFile, Workspace};
pub(crate) use workspace::{Tuner, transcribe};

pub use crate::{
    coach::{
        Advice, AdviceOptions,
        plan::{Plan, PlanError},
    },
    forecast::ByRating,
    games::{Filter, GameCount, GameRecord, PlayerGames, RatingSource, Speed},
    pgn::Date,
    player::{Odds, Player, TimeControl},
    practical::OpponentModel,
    prepare::{Preparation, PreparationBuilder, PrepareOptions},
    render::{json::forecast::Prediction, web::ReviewPage},
    review::{
        Performance, Review, ReviewOptions,
        report::{AnalysedGame, Report},
    },
};
