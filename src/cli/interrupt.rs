//! Ctrl-C and `kill`. A hang-up is left as it was found, so that `nohup` works.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::output::warn;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// From here on, an interruption only sets this flag.
pub(super) fn flag() -> Arc<AtomicBool> {
    let flag = Arc::<AtomicBool>::default();
    if let Err(error) =
        [SIGINT, SIGTERM].into_iter().try_for_each(|signal| signal_hook::flag::register(signal, flag.clone()).map(drop))
    {
        warn(format_args!("Ctrl-C will end the program without saving: {error}"));
    }
    flag
}

/// From here on, an interruption ends the program with the exit code that `last_words` gives, whatever it is waiting for.
pub(super) fn exit_after(last_words: impl FnOnce() -> i32 + Send + 'static) {
    let flag = flag();
    thread::spawn(move || {
        while !flag.load(Relaxed) {
            thread::sleep(POLL_INTERVAL);
        }
        std::process::exit(last_words());
    });
}
