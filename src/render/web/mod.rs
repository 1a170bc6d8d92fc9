//! Self-contained web pages. Text from the games reaches them only as escaped JSON, and is shown only as text.

mod review;

pub(crate) use review::ReviewPage;
