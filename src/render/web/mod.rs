//! What the pages in `web/` are given, as `web/shared/types.js` describes it. They know nothing of the rules, so they get
//! every position that they may show. Text from games reaches them only as JSON, and is shown only as text.

mod analysis;
mod exported;
mod files;
mod position;
mod preparation;
mod review;
mod study;
mod tree;
mod verdict;

pub(crate) use analysis::{ByRatingView, ChallengeView, ForecastView, LinesView};
pub use exported::ReviewPage;
pub(crate) use exported::{ExportedPage, raw};
pub(crate) use files::FILES;
pub(crate) use position::{BothSides, Frame, GameView, MoveView, PositionView, Side};
pub(crate) use preparation::{BookView, PreparationView};
pub(crate) use review::ReviewView;
pub(crate) use study::StudyView;
pub(crate) use tree::TreeView;
pub(crate) use verdict::{Lesson, Verdict};
