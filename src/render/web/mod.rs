//! Self-contained web pages. Text from the games reaches them only as escaped JSON, and is shown only as text.

mod parts;
mod report;
mod review;

pub(crate) use report::ReportPage;
pub use review::ReviewPage;

const STYLE: &str = include_str!("../../../web/page.css");
const PIECES: &str = include_str!("../../../web/pieces.svg");
const BOARD_SCRIPT: &str = include_str!("../../../web/board.js");
