//! The times that a comment gives for its move.

/// In seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MoveTimes {
    /// The mover's after the move, from `[%clk 0:04:31.5]`.
    pub(crate) left: Option<f64>,
    /// From `[%emt 0:00:17]`, or from Chess.com's `[%timestamp 175]` in tenths.
    pub(crate) taken: Option<f64>,
}

impl MoveTimes {
    /// With those that it lacks and the `comment` has.
    pub(super) fn with(mut self, comment: &str) -> Self {
        for start in memchr::memchr_iter(b'%', comment.as_bytes()).filter(|&start| comment[..start].ends_with('[')) {
            let time = |command: &str| {
                let rest = comment[start..].strip_prefix(command)?;
                let time = &rest[..rest.bytes().take(64).position(|byte| byte == b']')?];
                time.trim().split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))
            };
            self.left = self.left.or_else(|| time("%clk"));
            self.taken = self.taken.or_else(|| time("%emt")).or_else(|| Some(time("%timestamp")? / 10.0));
        }
        self
    }
}
